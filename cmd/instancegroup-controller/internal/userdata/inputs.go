package userdata

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"k8s.io/utils/ptr"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

// inputs are the parts of a Node that its family can use, in canonical form.
type inputs struct {
	family                             Family
	cluster, endpoint, ca, serviceCIDR string
	labels                             map[string]string
	taints                             []taint
	maxPods                            int64
	runtime, arguments                 string
	mounts                             []mount
	pre, post, nodeConfig              stage

	notes []string
}

type taint struct{ key, value, effect string }

func (t taint) String() string { return t.key + "=" + t.value + ":" + t.effect }

type mount struct {
	device, fileSystem, path string
	persistent               bool
}

// oneLine joins continued and broken lines, since the kubelet's flags end up on one line of a systemd file.
var oneLine = strings.NewReplacer("\\\n", " ", "\n", " ")

func inputsOf(node Node) *inputs {
	config := configuration(node.Group)
	in := &inputs{
		family:      FamilyOf(node.Group),
		cluster:     cmp.Or(node.Cluster.Name, config.ClusterName),
		serviceCIDR: cmp.Or(node.Cluster.ServiceIPv6CIDR, node.Cluster.ServiceIPv4CIDR),
		endpoint:    node.Cluster.Endpoint,
		ca:          node.Cluster.CertificateAuthority,
		labels:      node.Labels,
		maxPods:     max(node.MaxPods, 0),
		runtime:     ptr.Deref(config.BootstrapOptions, v1alpha1.BootstrapOptions{}).ContainerRuntime,
		arguments:   strings.TrimSpace(oneLine.Replace(clean(config.BootstrapArguments))),
	}
	for _, t := range config.Taints {
		in.taints = append(in.taints, taint{t.Key, t.Value, string(t.Effect)})
	}
	in.taints = taintSet(in.taints)
	in.readStages(config.UserData)
	in.readMounts(config.Volumes)

	if in.family == Bottlerocket || in.family == Windows {
		in.serviceCIDR = ""
	}
	if in.family == Windows && node.WindowsLooksUpCluster {
		in.endpoint, in.ca = "", ""
	}
	if in.runtime != "" && (in.family == Bottlerocket || in.family == AmazonLinux2023) {
		if in.runtime != "containerd" {
			in.note("bootstrapOptions.containerRuntime has no effect on %s, which always runs containerd", in.family)
		}
		in.runtime = ""
	}
	if in.arguments != "" && in.family == Bottlerocket {
		in.note("bootstrapArguments has no effect on %s: put settings.kubernetes in userData instead", in.family)
		in.arguments = ""
	}
	if in.family == AmazonLinux2023 && (strings.Contains(in.arguments, "'$") || strings.Contains(in.arguments, `'"$`)) {
		in.note("bootstrapArguments is passed as text, so no variable or command in it is expanded")
	}
	return in
}

func (in *inputs) note(format string, args ...any) {
	in.notes = append(in.notes, fmt.Sprintf(format, args...))
}

func taintSet(taints []taint) []taint {
	slices.SortFunc(taints, func(a, b taint) int { return strings.Compare(a.String(), b.String()) })
	return slices.Compact(taints)
}

// readMounts leaves out unusable options without a note, which the check of the spec gives.
func (in *inputs) readMounts(volumes []v1alpha1.Volume) {
	for _, volume := range volumes {
		switch options := volume.MountOptions; {
		case options == nil:
		case in.family == Bottlerocket || in.family == Windows:
			in.note("the mountOptions of volume %q have no effect on %s", volume.Name, in.family)
		case path.IsAbs(options.Mount) && supported(options.FileSystem):
			in.mounts = append(in.mounts,
				mount{volume.Name, options.FileSystem, path.Clean(options.Mount), ptr.Deref(options.Persistent, true)})
		}
	}
	sortMounts(in.mounts)
}

func supported(fileSystem string) bool { return fileSystem == "xfs" || fileSystem == "ext4" }

// sortMounts puts each mount after those that it lies within.
func sortMounts(mounts []mount) {
	slices.SortFunc(mounts, func(a, b mount) int {
		return cmp.Or(strings.Compare(a.path, b.path), strings.Compare(a.device, b.device))
	})
}

func (in *inputs) kubeletFlags() []string {
	var labels, taints, flags []string
	for _, key := range slices.Sorted(maps.Keys(in.labels)) {
		labels = append(labels, key+"="+in.labels[key])
	}
	for _, t := range in.taints {
		taints = append(taints, t.String())
	}
	if len(labels) > 0 {
		flags = append(flags, labelsFlag+"="+strings.Join(labels, ","))
	}
	if len(taints) > 0 {
		flags = append(flags, taintsFlag+"="+strings.Join(taints, ","))
	}
	switch {
	case in.arguments == "":
	case in.family == AmazonLinux2:
		flags = append(flags, forSystemd(in.arguments))
	default:
		flags = append(flags, in.arguments)
	}
	if in.maxPods > 0 {
		flags = append(flags, fmt.Sprintf("%s=%d", maxPodsFlag, in.maxPods))
	}
	return flags
}

const (
	labelsFlag  = "--node-labels"
	taintsFlag  = "--register-with-taints"
	maxPodsFlag = "--max-pods"
)

// checkFlags refuses what the kubelet would read as a further label, taint or flag. Its flags have no way to escape.
func (in *inputs) checkFlags() error {
	if in.family == Bottlerocket {
		return nil
	}
	separates := func(r rune) bool { return r == ',' || unicode.IsSpace(r) || unicode.IsControl(r) }
	for _, key := range slices.Sorted(maps.Keys(in.labels)) {
		if strings.ContainsFunc(key+in.labels[key], separates) {
			return fmt.Errorf("the label %q holds a comma or white space, which the kubelet cannot take: remove it", key)
		}
	}
	for _, t := range in.taints {
		if strings.ContainsFunc(t.String(), separates) {
			return fmt.Errorf("the taint %q holds a comma or white space, which the kubelet cannot take: remove it", t.key)
		}
	}
	return nil
}

package userdata

import (
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"sigs.k8s.io/yaml"
)

// reading is what a text without a seal says. Each function that fills it returns false when in doubt.
type reading struct {
	cluster, endpoint, ca, runtime string
	labels                         map[string]string
	taints                         []taint
	maxPods                        int64
	mounts                         []mount
	// lacksArguments is set if some of the wanted bootstrapArguments are absent, and otherArguments if there are more.
	lacksArguments, otherArguments bool
	waitsInPool                    bool
	// joinsAt is the offset between the two stages, or 0 where their order means nothing.
	joinsAt int
}

// read parses text, from which the user's scripts have been cut, as that of a family.
func read(family Family, text string, node Node) (reading, bool) {
	want := inputsOf(node)
	got := reading{waitsInPool: strings.Contains(text, "Warmed") || strings.Contains(text, "should-wait")}
	arguments := plain(configuration(node.Group).BootstrapArguments)
	text = strings.TrimRight(text, " \n")
	var ok bool
	switch start := strings.TrimSpace(text); family {
	case AmazonLinux2:
		ok = strings.HasPrefix(start, "#!") && got.readCall(text, shellCall, arguments) && got.readMounts(text, want)
	case AmazonLinux2023:
		ok = got.readParts(text, arguments) && got.readMounts(text, want)
	case Bottlerocket:
		ok = got.readSettings(text)
	case Windows:
		ok = strings.HasPrefix(start, "<powershell>") && got.readCall(text, windowsCall, arguments)
	}
	return got, ok
}

// readParts reads the last NodeConfig for the kubelet, and any before it for the cluster.
func (r *reading) readParts(text, arguments string) bool {
	message, err := mail.ReadMessage(strings.NewReader(strings.TrimSpace(text) + "\n"))
	if err != nil {
		return false
	}
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	if err != nil {
		return false
	}
	var last nodeKubelet
	for parts := multipart.NewReader(message.Body, parameters["boundary"]); ; {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return false
		}
		if !strings.HasPrefix(part.Header.Get("Content-Type"), nodeConfigPart) {
			continue
		}
		var config nodeConfig
		if body, err := io.ReadAll(part); err != nil || yaml.Unmarshal(body, &config) != nil {
			return false
		}
		if cluster := config.Spec.Cluster; cluster.Name != "" {
			r.cluster, r.endpoint, r.ca = cluster.Name, cluster.Endpoint, cluster.CA
		}
		if len(config.Spec.Kubelet.Flags) > 0 {
			last = config.Spec.Kubelet
		}
	}
	r.maxPods, r.joinsAt = last.Config.MaxPods, max(strings.LastIndex(text, labelsFlag), 0)

	// instance-manager left the arguments out here, so a flag that they repeat is its own unless there are others.
	flags, alone := strings.Join(last.Flags, " "), *r
	if alone.readKubeletFlags(flags, "") && !alone.otherArguments {
		*r = alone
		r.lacksArguments = strings.TrimSpace(arguments) != ""
		return true
	}
	return r.readKubeletFlags(flags, arguments)
}

func (r *reading) readSettings(text string) bool {
	var document struct {
		Settings struct {
			Kubernetes struct {
				Name     string            `toml:"cluster-name"`
				Endpoint string            `toml:"api-server"`
				CA       string            `toml:"cluster-certificate"`
				MaxPods  int64             `toml:"max-pods"`
				Labels   map[string]string `toml:"node-labels"`
				Taints   table             `toml:"node-taints"`
			}
		}
	}
	if toml.Unmarshal([]byte(text), &document) != nil {
		return false
	}
	found := document.Settings.Kubernetes
	r.cluster, r.endpoint, r.ca, r.maxPods, r.labels = found.Name, found.Endpoint, found.CA, found.MaxPods, found.Labels
	for key, value := range found.Taints {
		values, isList := value.([]any)
		if !isList {
			values = []any{value}
		}
		for _, value := range values {
			text, ok := value.(string)
			if !ok {
				return false
			}
			r.taints = append(r.taints, parseTaint(key+"="+text))
		}
	}
	return r.cluster != ""
}

var (
	formatLine = regexp.MustCompile(`(?m)^[ \t]*mkfs\.(\w+)[ \t]+(\S+)[ \t]*$`)
	mountLine  = regexp.MustCompile(`(?m)^[ \t]*mount[ \t]+(\S+)[ \t]+(/.*?)[ \t]*$`)
	fstabLine  = regexp.MustCompile(`(?m)^[ \t]*echo[ \t]+["']?(\S+)[ \t].*>>[ \t]*/etc/fstab[ \t]*$`)
)

func (r *reading) readMounts(text string, want *inputs) bool {
	fileSystems, persistent := map[string]string{}, map[string]bool{}
	for _, line := range formatLine.FindAllStringSubmatch(text, -1) {
		fileSystems[line[2]] = line[1]
	}
	for _, line := range fstabLine.FindAllStringSubmatch(text, -1) {
		persistent[line[1]] = true
	}
	for _, line := range mountLine.FindAllStringSubmatch(text, -1) {
		switch device := line[1]; {
		case fileSystems[device] == "":
			return false
		case supported(fileSystems[device]):
			r.mounts = append(r.mounts, mount{device, fileSystems[device], path.Clean(line[2]), persistent[device]})
		}
	}
	sortMounts(r.mounts)

	// A device or fstab that is named in a way that we do not know may well be set up as wanted.
	for _, wanted := range want.mounts {
		understood := slices.ContainsFunc(r.mounts, func(m mount) bool { return m.device == wanted.device }) &&
			plainWord.MatchString(wanted.path)
		if !understood && strings.Contains(text, wanted.device) {
			return false
		}
	}
	return len(r.mounts) == 0 || strings.Count(text, "/etc/fstab") == len(persistent)
}

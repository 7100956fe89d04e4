package userdata

import (
	"maps"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

// Verdict is what existing user data turns out to be.
type Verdict string

// The first two verdicts are for text with a seal, and the others for text without.
const (
	// Sealed is ours, and intact.
	Sealed Verdict = "Sealed"
	// Tampered is ours, but edited.
	Tampered Verdict = "Tampered"
	// Agrees means what the node asks for, apart from what is pending.
	Agrees Verdict = "Agrees"
	// Differs surely means something else.
	Differs Verdict = "Differs"
	// Unreadable is anything in doubt, and a seal of a later version.
	Unreadable Verdict = "Unreadable"
)

// Examination is the result of Examine.
type Examination struct {
	Verdict Verdict
	// Fingerprint is the one that Sealed text was made from.
	Fingerprint string
	// Differences name the inputs that make the verdict Differs.
	Differences []string
	// Pending name the inputs that the text lacks because instance-manager ignored them. They replace no node.
	Pending []string
}

// Examine judges existing user data: ours by its seal, and instance-manager's by its meaning.
func Examine(text string, node Node) Examination {
	want := inputsOf(node)
	if len(text) > maxSize {
		return Examination{Verdict: Unreadable}
	}
	if result, sealed := want.examineSeal(text); sealed {
		return result
	}
	text = plain(text)

	// Users' scripts can look like anything, so they go before the rest is read.
	rest, scripts := want.cutScripts(text)
	if got, ok := read(want.family, rest, node); ok {
		if scripts == doubtful || want.checkFlags() != nil {
			return Examination{Verdict: Unreadable}
		}
		return want.compare(got, node, scripts == present && inOrder(rest, got.joinsAt))
	}
	for _, family := range families {
		if _, ok := read(family, rest, node); ok {
			return Examination{Verdict: Differs, Differences: []string{"family"}}
		}
	}
	return Examination{Verdict: Unreadable}
}

func (in *inputs) compare(got reading, node Node, sameScripts bool) Examination {
	var result Examination
	// check records an input that is not as wanted: as pending, if there is an excuse for that.
	check := func(name string, same, excused bool) {
		switch {
		case same:
		case excused:
			result.Pending = append(result.Pending, name)
		default:
			result.Differences = append(result.Differences, name)
		}
	}
	nodeadm := in.family == AmazonLinux2023

	check("cluster", got.cluster == "" || strings.EqualFold(got.cluster, in.cluster), false)
	check("cluster", got.cluster != "" || strings.Contains(in.nodeConfig.text(), "apiServerEndpoint"), true)
	check("endpoint", sameIfGiven(bareEndpoint(got.endpoint), bareEndpoint(node.Cluster.Endpoint)), false)
	check("certificateAuthority", sameIfGiven(got.ca, node.Cluster.CertificateAuthority), false)

	// The image is compared as a launch setting, so a label that is not an ID says nothing.
	image, lifecycle := got.labels[v1alpha1.LabelImage], got.labels[v1alpha1.LabelLifecycle]
	check("labels", maps.Equal(ordinaryLabels(got.labels), ordinaryLabels(in.labels)), false)
	check("imageLabel", image == in.labels[v1alpha1.LabelImage], !strings.HasPrefix(image, "ami-"))
	check("lifecycleLabel", lifecycle == in.labels[v1alpha1.LabelLifecycle], lifecycle == "")

	check("taints", slices.Equal(taintSet(got.taints), in.taints), false)
	check("maxPods", got.maxPods == in.maxPods, nodeadm && got.maxPods == 0)
	check("containerRuntime", got.runtime == in.runtime, false)
	check("bootstrapArguments", !got.lacksArguments && !got.otherArguments, nodeadm && !got.otherArguments)
	check("mounts", slices.Equal(got.mounts, in.mounts), false)
	check("scripts", sameScripts, false)
	check("warmPool", got.waitsInPool || node.Group.Spec.EKS == nil || node.Group.Spec.EKS.WarmPool == nil ||
		strings.Contains(in.pre.text()+in.post.text(), "should-wait"), true)

	if result.Verdict = Agrees; len(result.Differences) > 0 {
		result.Verdict = Differs
	}
	return result
}

func sameIfGiven(a, b string) bool { return a == "" || b == "" || a == b }

func bareEndpoint(url string) string {
	return strings.TrimPrefix(strings.TrimRight(strings.ToLower(url), "/"), "https://")
}

// ordinaryLabels leaves out the two that have rules of their own. An empty value may be written as a pair of quotes.
func ordinaryLabels(labels map[string]string) map[string]string {
	ordinary := map[string]string{}
	for key, value := range labels {
		if key != v1alpha1.LabelImage && key != v1alpha1.LabelLifecycle {
			ordinary[key] = strings.Trim(value, `"`)
		}
	}
	return ordinary
}

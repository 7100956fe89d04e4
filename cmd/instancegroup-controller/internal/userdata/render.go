// Package userdata writes the user data that makes an instance join its cluster, and judges user data that exists.
package userdata

import (
	"cmp"
	"fmt"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

// maxSize is EC2's limit, before base64.
const maxSize = 16 << 10

// Node is what user data is made from.
type Node struct {
	// Group is normalised.
	Group   *v1alpha1.InstanceGroup
	Cluster cloud.Cluster
	// Labels are all of the node's.
	Labels map[string]string
	// MaxPods is 0 to let the image decide.
	MaxPods int64
	// WindowsLooksUpCluster leaves the endpoint and the CA out on Windows.
	WindowsLooksUpCluster bool
}

// Rendered is sealed user data.
type Rendered struct {
	// Text is not in base64.
	Text string
	// Fingerprint changes with the inputs that apply to the family, and with nothing else.
	Fingerprint string
	// Notes name the inputs that have no effect.
	Notes []string
}

// Render writes a node's user data. Its errors never quote a script, which may hold secrets. With an error only Text is
// empty, so that user data that exists can still be judged and kept.
func Render(node Node) (Rendered, error) {
	in := inputsOf(node)
	text, err := in.sealedText()
	return Rendered{Text: text, Fingerprint: in.fingerprint(), Notes: in.notes}, err
}

func (in *inputs) sealedText() (string, error) {
	// Checked first, so that no parser gets more than this.
	if size := len(in.pre.text()) + len(in.post.text()) + len(in.nodeConfig.text()); size > maxSize {
		return "", tooLarge(size)
	}
	if err := cmp.Or(in.checkFlags(), in.checkExpansions()); err != nil {
		return "", err
	}
	text, err := in.write()
	if err != nil {
		return "", err
	}
	if text = closeSeal(text); len(text) > maxSize {
		return "", tooLarge(len(text))
	}
	return text, nil
}

func (in *inputs) write() (string, error) {
	switch in.family {
	case AmazonLinux2023:
		return in.writeAmazonLinux2023()
	case Bottlerocket:
		return in.writeBottlerocket()
	case Windows:
		return in.writeWindows(), nil
	default:
		return in.writeAmazonLinux2(), nil
	}
}

func tooLarge(size int) error {
	return fmt.Errorf("user data comes to at least %d bytes, and EC2 takes 16 KB (%d): shorten userData, "+
		"or have it download the rest", size, maxSize)
}

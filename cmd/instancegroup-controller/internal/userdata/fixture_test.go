package userdata

import (
	"flag"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"strings"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
)

func init() {
	_ = flag.Set("rapid.seed", "1") // A default only: the command line is parsed later.
}

const ownConfig = `apiVersion: node.eks.aws/v1alpha1
kind: NodeConfig
spec:
  cluster: {name: prod, apiServerEndpoint: "https://proxy.example", certificateAuthority: b3du, cidr: 10.9.0.0/16}
  kubelet: {flags: ["--node-labels=own=yes"]}
`

// example uses every input that the family can.
func example(family Family) Node {
	config := &v1alpha1.Configuration{
		ClusterName: "prod",
		Taints:      []corev1.Taint{{Key: "gpu", Value: "yes", Effect: "NoSchedule"}, {Key: "bare", Effect: "NoExecute"}},
		UserData:    []v1alpha1.UserData{pre("echo one"), post("echo two")},
	}
	switch family {
	case Bottlerocket:
		config.UserData = []v1alpha1.UserData{post("[settings.kubernetes]\npod-pids-limit = 900\n")}
	case Windows:
		config.BootstrapArguments = "--v=2"
	default:
		config.BootstrapArguments = "--v=2"
		config.Volumes = []v1alpha1.Volume{{Name: "/dev/xvda"}, volume("/dev/xvdf", "ext4", "/scratch")}
	}
	group := &v1alpha1.InstanceGroup{Spec: v1alpha1.InstanceGroupSpec{EKS: &v1alpha1.EKSSpec{Configuration: config}}}
	group.Annotations = map[string]string{v1alpha1.AnnotationOSFamily: string(family)}
	return Node{
		Group: group,
		Cluster: cloud.Cluster{
			Name: "prod", Endpoint: "https://api.example", CertificateAuthority: "Y2E=", ServiceIPv4CIDR: "10.100.0.0/16",
		},
		Labels:  map[string]string{"blank": "", "tier": "web", v1alpha1.LabelImage: "ami-1", v1alpha1.LabelLifecycle: "normal"},
		MaxPods: 30,
	}
}

func (n *Node) config() *v1alpha1.Configuration { return n.Group.Spec.EKS.Configuration }

func (n *Node) add(entries ...v1alpha1.UserData) {
	n.config().UserData = append(n.config().UserData, entries...)
}

func pre(data string) v1alpha1.UserData {
	return v1alpha1.UserData{Stage: v1alpha1.StagePreBootstrap, Data: data}
}

func post(data string) v1alpha1.UserData {
	return v1alpha1.UserData{Stage: v1alpha1.StagePostBootstrap, Data: data}
}

func configEntry(data string) v1alpha1.UserData {
	return v1alpha1.UserData{Stage: v1alpha1.StageNodeConfig, Data: data}
}

func volume(device, fileSystem, path string) v1alpha1.Volume {
	return v1alpha1.Volume{Name: device, MountOptions: &v1alpha1.MountOptions{FileSystem: fileSystem, Mount: path}}
}

func render(g Gomega, node Node) Rendered {
	rendered, err := Render(node)
	g.Expect(err).NotTo(HaveOccurred())
	return rendered
}

// parts reads a MIME document as nodeadm does.
func parts(g Gomega, text string) (scripts, configs []string) {
	message, err := mail.ReadMessage(strings.NewReader(text))
	g.Expect(err).NotTo(HaveOccurred())
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	g.Expect(err).NotTo(HaveOccurred())
	for reader := multipart.NewReader(message.Body, parameters["boundary"]); ; {
		part, err := reader.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped one means that the last boundary is missing.
			return scripts, configs
		}
		g.Expect(err).NotTo(HaveOccurred())
		body, err := io.ReadAll(part)
		g.Expect(err).NotTo(HaveOccurred())
		if kind := part.Header.Get("Content-Type"); kind == "application/node.eks.aws" {
			configs = append(configs, string(body))
		} else {
			g.Expect(kind).To(HavePrefix("text/x-shellscript"))
			scripts = append(scripts, string(body))
		}
	}
}

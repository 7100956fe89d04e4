package userdata

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/pelletier/go-toml/v2"
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

func TestFamilyOf(t *testing.T) {
	g := NewWithT(t)
	g.Expect(FamilyOf(&v1alpha1.InstanceGroup{})).To(Equal(AmazonLinux2))
	g.Expect(FamilyOf(example("plan9").Group)).To(Equal(AmazonLinux2))
	node := example("BottleRocket")
	g.Expect(FamilyOf(node.Group)).To(Equal(Bottlerocket))
	node.add(v1alpha1.UserData{Stage: "nodeconfigyaml"})
	g.Expect(FamilyOf(node.Group)).To(Equal(AmazonLinux2023))
}

func TestImageParameter(t *testing.T) {
	g := NewWithT(t)
	for _, c := range []struct {
		family                      Family
		architecture, release, want string
	}{
		{AmazonLinux2, "x86_64", "", "eks/optimized-ami/1.32/amazon-linux-2/recommended"},
		{AmazonLinux2, "arm64", "r1", "eks/optimized-ami/1.32/amazon-linux-2-arm64/r1"},
		{AmazonLinux2023, "arm64", "", "eks/optimized-ami/1.32/amazon-linux-2023/arm64/standard/recommended"},
		{Bottlerocket, "x86_64", "", "bottlerocket/aws-k8s-1.32/x86_64/latest"},
		{Bottlerocket, "arm64", "1.30.0", "bottlerocket/aws-k8s-1.32/arm64/1.30.0"},
		{Windows, "x86_64", "", "ami-windows-latest/Windows_Server-2019-English-Core-EKS_Optimized-1.32"},
	} {
		g.Expect(c.family.ImageParameter("1.32", c.architecture, c.release)).To(Equal("/aws/service/" + c.want + "/image_id"))
	}
	g.Expect(Windows.ImageParameter("1.32", "arm64", "")).Error().To(MatchError(ContainSubstring("arm64")))
	g.Expect(AmazonLinux2.ImageParameter("1.32", "i386", "")).Error().To(MatchError(ContainSubstring("i386")))
	g.Expect(AmazonLinux2.ImageParameter("1.32", "x86_64", "/my/ami")).Error().To(MatchError(ContainSubstring("not a path")))
}

// A new value here replaces the nodes of every group. Change the code instead.
func TestFingerprintIsPinned(t *testing.T) {
	g := NewWithT(t)
	got := map[Family]string{}
	for _, family := range families {
		node := example(family)
		node.config().BootstrapOptions = &v1alpha1.BootstrapOptions{ContainerRuntime: "containerd"}
		if family == AmazonLinux2023 {
			node.add(configEntry(ownConfig))
		}
		got[family] = render(g, node).Fingerprint
	}
	g.Expect(got).To(Equal(map[Family]string{
		AmazonLinux2:    "d84212c4039f55d2369e1e300ee9b4cf7664c53e5d7eed969ad5d85bba7409ef",
		AmazonLinux2023: "c8f6a07ee060d2ab37dd63839a6388ce74a4a0f8831cc5f84a0d14d0d0fd456a",
		Bottlerocket:    "3e2b7da05fd7549284b494239ea42450326c9835c6d702574da2bc990b041081",
		Windows:         "c03650a772afe24e4d45f61c6541b0c25e8981b500c16f4547d8274a423abfc7",
	}))
}

func TestWhatChangesTheFingerprint(t *testing.T) {
	linux := []Family{AmazonLinux2, AmazonLinux2023}
	rewrite := func(how func(string) string) func(*Node) {
		return func(n *Node) { n.config().UserData[0].Data = how(n.config().UserData[0].Data) }
	}
	encode := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	saved := func(s string) string { return "\uFEFF" + strings.ReplaceAll(s+"\n", "\n", "\r\n") }
	wide := func(s string) string { return "\xff\xfe" + strings.Join(strings.Split(s, ""), "\x00") + "\x00" }
	for name, c := range map[string]struct {
		change func(*Node)
		on     []Family
	}{
		"label":     {func(n *Node) { n.Labels["blank"] = "x" }, families},
		"taint":     {func(n *Node) { n.config().Taints[0].Effect = "NoExecute" }, families},
		"max pods":  {func(n *Node) { n.MaxPods = 0 }, families},
		"endpoint":  {func(n *Node) { n.Cluster.Endpoint += "2" }, families},
		"CA":        {func(n *Node) { n.Cluster.CertificateAuthority = "eA==" }, families},
		"script":    {func(n *Node) { n.add(pre("# more")) }, families},
		"stage":     {func(n *Node) { n.config().UserData[0].Stage = "Never" }, families},
		"arguments": {func(n *Node) { n.config().BootstrapArguments += " --x" }, append(linux, Windows)},
		"CIDR":      {func(n *Node) { n.Cluster.ServiceIPv4CIDR = "10.1.0.0/16" }, linux},
		"mount":     {func(n *Node) { n.config().Volumes = []v1alpha1.Volume{volume("/dev/xvdg", "xfs", "/b")} }, linux},
		"look-up":   {func(n *Node) { n.WindowsLooksUpCluster = true }, []Family{Windows}},
		"runtime": {
			func(n *Node) { n.config().BootstrapOptions = &v1alpha1.BootstrapOptions{ContainerRuntime: "dockerd"} },
			[]Family{AmazonLinux2, Windows},
		},
		"warm pool":    {func(n *Node) { n.Group.Spec.EKS.WarmPool = &v1alpha1.WarmPool{} }, nil},
		"version":      {func(n *Node) { n.Cluster.Version = "1.40" }, nil},
		"taint order":  {func(n *Node) { slices.Reverse(n.config().Taints) }, nil},
		"script name":  {func(n *Node) { n.config().UserData[0].Name = "new" }, nil},
		"empty script": {func(n *Node) { n.add(pre(" \n")) }, nil},
		"bad mount":    {func(n *Node) { n.config().Volumes = append(n.config().Volumes, volume("/dev/xvdg", "zfs", "/b")) }, nil},
		"base64":       {rewrite(encode), nil},
		"BOM and CRLF": {rewrite(saved), nil},
		"UTF-16":       {rewrite(func(s string) string { return encode(wide(s)) }), nil},
	} {
		for _, family := range families {
			t.Run(name+" on "+string(family), func(t *testing.T) {
				g, node := NewWithT(t), example(family)
				before := render(g, node)
				c.change(&node)
				after, changes := render(g, node), slices.Contains(c.on, family)
				g.Expect(after.Fingerprint != before.Fingerprint).To(Equal(changes))
				g.Expect(after.Text != before.Text).To(Equal(changes))
			})
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, c := range map[string]struct {
		family Family
		change func(*Node)
	}{
		"at least 20":         {AmazonLinux2, func(n *Node) { n.add(pre(strings.Repeat("SECRET ", 2900))) }},
		"16 KB":               {Windows, func(n *Node) { n.add(pre(strings.Repeat("SECRET ", 2300))) }},
		"userData[1] is not":  {Bottlerocket, func(n *Node) { n.add(pre("[settings]\nmotd = SECRET")) }},
		"line 1, column":      {Bottlerocket, func(n *Node) { n.add(post("SECRET SECRET")) }},
		"is not valid TOML":   {Bottlerocket, func(n *Node) { n.add(post("SECRET = 1\nSECRET = 2")) }},
		"nested more than":    {Bottlerocket, func(n *Node) { n.add(post("[" + strings.Repeat("a.", 5000) + "SECRET]")) }},
		"is not a NodeConfig": {AmazonLinux2023, func(n *Node) { n.add(configEntry("spec: *SECRET")) }},
		`label "tier"`:        {AmazonLinux2, func(n *Node) { n.Labels["tier"] = "web --register-node=false" }},
		`taint "gpu"`:         {AmazonLinux2023, func(n *Node) { n.config().Taints[0].Value = "a:NoExecute,b=c" }},
	} {
		t.Run(want, func(t *testing.T) {
			g, node := NewWithT(t), example(c.family)
			c.change(&node)
			rendered, err := Render(node)
			g.Expect(err).To(MatchError(And(ContainSubstring(want), Not(ContainSubstring("SECRET")))))
			g.Expect(rendered).To(Equal(Rendered{Fingerprint: inputsOf(node).fingerprint()}))
		})
	}
}

func TestNotes(t *testing.T) {
	g := NewWithT(t)
	for _, family := range families {
		g.Expect(render(g, example(family)).Notes).To(BeEmpty())
	}
	node := example(Bottlerocket)
	node.config().BootstrapArguments = "--v=2"
	node.config().BootstrapOptions = &v1alpha1.BootstrapOptions{ContainerRuntime: "dockerd"}
	node.config().Volumes = []v1alpha1.Volume{volume("/dev/xvdb", "xfs", "/b")}
	node.add(post("# [a]\n[other]\nstray = 1"))
	g.Expect(render(g, node).Notes).To(ConsistOf(ContainSubstring("bootstrapArguments"), ContainSubstring("containerRuntime"),
		ContainSubstring("/dev/xvdb"), ContainSubstring("outside settings")))
	node.add(post("stray = 1"))
	refused, err := Render(node)
	g.Expect(err).To(HaveOccurred())
	g.Expect(refused.Notes).To(HaveLen(4))

	node = example(AmazonLinux2023)
	node.config().BootstrapArguments = "--node-ip='$(hostname -i)'"
	node.add(configEntry("kind: NodeConfig"), configEntry(ownConfig))
	g.Expect(render(g, node).Notes).To(ConsistOf(HavePrefix("userData[2] has no effect"), ContainSubstring("as text")))
}

func TestNodeConfigs(t *testing.T) {
	g, node := NewWithT(t), example(AmazonLinux2023)
	node.add(configEntry("# nothing yet"))
	_, configs := parts(g, render(g, node).Text)
	g.Expect(configs).To(HaveLen(2))

	node.add(configEntry(ownConfig))
	_, configs = parts(g, render(g, node).Text)
	const head = "apiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec:\n"
	g.Expect(configs).To(HaveExactElements(
		MatchYAML(head+`  cluster: {name: prod, apiServerEndpoint: "https://api.example", certificateAuthority: Y2E=,
    cidr: 10.100.0.0/16}`),
		Equal(ownConfig),
		MatchYAML(head+`  kubelet: {config: {maxPods: 30}, flags: ["`+exampleLabels+`", "`+exampleTaints+`", --v=2, --max-pods=30]}`),
	))
}

func TestBottlerocketMergesFragments(t *testing.T) {
	g, node := NewWithT(t), example(Bottlerocket)
	node.Labels = map[string]string{"a.b/c": "1"}
	node.config().Taints = append(node.config().Taints, corev1.Taint{Key: "gpu", Value: "yes", Effect: "NoExecute"})
	node.add(pre("[settings]\nmotd = 'hi'\nkubernetes.max-pods = 1"), post("[settings.kubernetes.node-labels]\nown = 'x'"))
	var got table
	g.Expect(toml.Unmarshal([]byte(render(g, node).Text), &got)).To(Succeed())
	g.Expect(got).To(Equal(table{"settings": table{
		"motd":        "hi",
		"autoscaling": table{"should-wait": true},
		"kubernetes": table{
			"cluster-name": "prod", "api-server": "https://api.example", "cluster-certificate": "Y2E=",
			"max-pods": int64(30), "pod-pids-limit": int64(900),
			"node-labels": table{"a.b/c": "1", "own": "x"},
			"node-taints": table{"bare": []any{":NoExecute"}, "gpu": []any{"yes:NoExecute", "yes:NoSchedule"}},
		},
	}}))
}

func TestWindows(t *testing.T) {
	g, node := NewWithT(t), example(Windows)
	node.config().BootstrapOptions = &v1alpha1.BootstrapOptions{ContainerRuntime: "containerd"}
	g.Expect(render(g, node).Text).To(MatchRegexp(`(?s)^<powershell>\n.*echo one\n.*Warmed.*Start-EKSBootstrap.ps1" ` +
		`-EKSClusterName 'prod' -APIServerEndpoint 'https://api.example' -Base64ClusterCA 'Y2E=' -ContainerRuntime 'containerd' ` +
		`-KubeletExtraArgs '` + exampleFlags + `'.*\necho two\n+</powershell>\n$`))
	node.WindowsLooksUpCluster = true
	g.Expect(render(g, node).Text).To(ContainSubstring("'prod' -ContainerRuntime"))

	g.Expect(powerShellString("it's $a<1")).To(Equal(`'it''s $a<1'`))
	g.Expect(powerShellString("’</x")).To(Equal(`(''+[char]8217+''+[char]60+[char]47+'x')`))
}

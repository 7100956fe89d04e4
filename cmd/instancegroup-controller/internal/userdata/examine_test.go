package userdata

import (
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

const (
	oldLabels = `--node-labels=blank="",instancemgr.keikoproj.io/image=ami-1,instancemgr.keikoproj.io/lifecycle=normal,tier=web`
	oldTaints = "--register-with-taints=gpu=yes:NoSchedule,bare=:NoExecute"
	oldFlags  = "'" + oldLabels + " " + oldTaints + " {arguments} --max-pods=30'"
	oldStart  = `#!/bin/bash
{PreBootstrap}
mkfs.ext4 /dev/xvdf
mkdir /scratch
mount /dev/xvdf /scratch
echo "/dev/xvdf /scratch ext4 defaults 0 2" >> /etc/fstab
if lifecycle | grep -q Warmed; then
	exit 0
fi
`
)

// oldShapes are the example's user data in the manner of instance-manager.
var oldShapes = map[Family]string{
	AmazonLinux2: oldStart + "/etc/eks/bootstrap.sh prod --use-max-pods false --b64-cluster-ca Y2E= " +
		"--apiserver-endpoint https://api.example --dns-cluster-ip 10.100.0.10 --kubelet-extra-args " + oldFlags + "\n{PostBootstrap}",
	AmazonLinux2023: `MIME-Version: 1.0
Content-Type: multipart/mixed; boundary="EDGE"

--EDGE
Content-Type: text/x-shellscript

` + oldStart + `--EDGE
Content-Type: application/node.eks.aws

{NodeConfigYaml}

--EDGE
Content-Type: application/node.eks.aws

kind: NodeConfig
spec:
  kubelet:
    flags:
    - ` + oldLabels + `
    - ` + oldTaints + `

--EDGE
Content-Type: text/x-shellscript

#!/bin/bash
{PostBootstrap}
--EDGE--`,
	Bottlerocket: `
{PreBootstrap}
[settings.kubernetes]
cluster-name = "prod"
api-server = "https://api.example"
cluster-certificate = "Y2E="
max-pods = 30
[settings.kubernetes.node-labels]
"tier" = "web"
"blank" = ""
"instancemgr.keikoproj.io/image" = "ami-1"
"instancemgr.keikoproj.io/lifecycle" = "normal"
[settings.kubernetes.node-taints]
"gpu" = "yes:NoSchedule"
"bare" = [":NoExecute"]
{PostBootstrap}`,
	Windows: `
<powershell>
  {PreBootstrap}
  $BootstrapFile = "$env:ProgramFiles\Amazon\EKS\Start-EKSBootstrap.ps1"
  if ($state -notlike "*Warmed*") {
    & $BootstrapFile -EKSClusterName prod -Base64ClusterCA Y2E= -APIServerEndpoint https://api.example -KubeletExtraArgs ` +
		oldFlags + ` 3>&1
    {PostBootstrap}
  }
</powershell>`,
}

// old pastes the node's scripts and arguments, just as they are, into its family's shape.
func old(node Node) string {
	pairs := []string{"{arguments}", node.config().BootstrapArguments}
	for _, name := range []string{v1alpha1.StagePreBootstrap, v1alpha1.StagePostBootstrap, v1alpha1.StageNodeConfig} {
		var joined strings.Builder
		for _, entry := range node.config().UserData {
			if entry.Stage == name {
				joined.WriteString(decode(entry.Data))
			}
		}
		pairs = append(pairs, "{"+name+"}", joined.String())
	}
	return strings.NewReplacer(pairs...).Replace(oldShapes[FamilyOf(node.Group)])
}

var (
	withCall  = []Family{AmazonLinux2, Windows}
	withShell = []Family{AmazonLinux2, AmazonLinux2023}
	notMIME   = []Family{AmazonLinux2, Bottlerocket, Windows}
	notTOML   = []Family{AmazonLinux2, AmazonLinux2023, Windows}
)

func TestAChangedSpecDiffers(t *testing.T) {
	for _, c := range []struct {
		want   string
		on     []Family
		change func(*Node)
	}{
		{"labels", families, func(n *Node) { n.Labels["tier"] = "db" }},
		{"labels", families, func(n *Node) { delete(n.Labels, "blank") }},
		{"imageLabel", families, func(n *Node) { n.Labels[v1alpha1.LabelImage] = "ami-2" }},
		{"lifecycleLabel", families, func(n *Node) { n.Labels[v1alpha1.LabelLifecycle] = "spot" }},
		{"taints", families, func(n *Node) { n.config().Taints[0].Effect = "NoExecute" }},
		{"taints", families, func(n *Node) { n.config().Taints = nil }},
		{"maxPods", notMIME, func(n *Node) { n.MaxPods = 31 }},
		{"maxPods", notMIME, func(n *Node) { n.MaxPods = 0 }},
		{"cluster", notMIME, func(n *Node) { n.Cluster.Name = "test" }},
		{"endpoint", notMIME, func(n *Node) { n.Cluster.Endpoint = "https://new.example" }},
		{"certificateAuthority", notMIME, func(n *Node) { n.Cluster.CertificateAuthority = "eA==" }},
		{"bootstrapArguments", withCall, func(n *Node) { n.config().BootstrapArguments = "--v=20" }},
		{"bootstrapArguments", withCall, func(n *Node) { n.config().BootstrapArguments = "" }},
		{"containerRuntime", withCall, func(n *Node) {
			n.config().BootstrapOptions = &v1alpha1.BootstrapOptions{ContainerRuntime: "containerd"}
		}},
		{"mounts", withShell, func(n *Node) { n.config().Volumes[1].MountOptions.Mount = "/other" }},
		{"mounts", withShell, func(n *Node) { n.config().Volumes[1].MountOptions.FileSystem = "xfs" }},
		{"mounts", withShell, func(n *Node) { n.config().Volumes[1].MountOptions.Persistent = new(false) }},
		{"mounts", withShell, func(n *Node) { n.config().Volumes[0] = volume("/dev/xvdg", "xfs", "/new") }},
		{"mounts", withShell, func(n *Node) { n.config().Volumes = nil }},
		{"scripts", families, func(n *Node) { n.add(post("# new")) }},
		{"scripts", notTOML, func(n *Node) { n.config().UserData[0].Data = "echo three" }},
		{"scripts", notTOML, func(n *Node) { n.config().UserData[0].Stage = v1alpha1.StagePostBootstrap }},
		{"scripts", []Family{AmazonLinux2023}, func(n *Node) { n.add(configEntry(ownConfig)) }},
	} {
		for _, family := range c.on {
			t.Run(c.want+" on "+string(family), func(t *testing.T) {
				node := example(family)
				text := old(node)
				c.change(&node)
				NewWithT(t).Expect(Examine(text, node)).To(And(HaveField("Verdict", Differs), HaveField("Differences", []string{c.want})))
			})
		}
	}
}

func TestAChangedFamilyDiffers(t *testing.T) {
	for _, from := range families {
		for _, to := range slices.DeleteFunc(slices.Clone(families), func(f Family) bool { return f == from }) {
			node := example(from)
			text := old(node)
			node.Group.Annotations[v1alpha1.AnnotationOSFamily] = string(to)
			NewWithT(t).Expect(Examine(text, node).Differences).To(Equal([]string{"family"}), "%s to %s", from, to)
		}
	}
}

func TestAnUnchangedSpecAgrees(t *testing.T) {
	arguments := func(text string) func(*Node) { return func(n *Node) { n.config().BootstrapArguments = text } }
	for name, c := range map[string]struct {
		on    []Family
		setUp func(*Node)
	}{
		"plain":             {families, func(*Node) {}},
		"joined scripts":    {notTOML, func(n *Node) { n.add(pre("echo three"), post("ZWNobyBmb3Vy")) }},
		"BOM and CRLF":      {families, func(n *Node) { n.add(pre("\uFEFF# a\r\n# b\r\n")) }},
		"blank script":      {families, func(n *Node) { n.config().UserData = []v1alpha1.UserData{post("\n\uFEFF")} }},
		"own mount":         {withShell, func(n *Node) { n.add(pre("\nmkfs.xfs /dev/xvdz\nmount /dev/xvdz /z\n")) }},
		"own bootstrap":     {notTOML, func(n *Node) { n.add(post("\n" + old(example(AmazonLinux2)))) }},
		"own seal":          {families, func(n *Node) { n.add(post("\n" + inputsOf(*n).openSeal())) }},
		"own NodeConfig":    {[]Family{AmazonLinux2023}, func(n *Node) { n.add(configEntry(ownConfig)) }},
		"own TOML labels":   {[]Family{Bottlerocket}, func(n *Node) { n.add(pre("[settings.kubernetes.node-labels]\na = 'b'")) }},
		"repeated flags":    {families, arguments("--node-labels=a=b --max-pods=9 " + oldTaints)},
		"the same flag":     {families, arguments(oldTaints)},
		"quoted arguments":  {families, arguments(`--a='b c' --d="e"`)},
		"lines of flags":    {families, arguments("--a=b \\\n  --c=d\n")},
		"no arguments":      {families, arguments("")},
		"cluster looked up": {families, func(n *Node) { n.WindowsLooksUpCluster = true }},
	} {
		for _, family := range c.on {
			t.Run(name+" on "+string(family), func(t *testing.T) {
				node := example(family)
				c.setUp(&node)
				NewWithT(t).Expect(Examine(old(node), node)).To(HaveField("Verdict", Agrees))
			})
		}
	}
}

func TestOtherReleases(t *testing.T) {
	agrees, unreadable := Examination{Verdict: Agrees}, Examination{Verdict: Unreadable}
	pending := func(name string) Examination { return Examination{Verdict: Agrees, Pending: []string{name}} }
	for _, c := range []struct {
		from, to string
		want     Examination
	}{
		{"--b64-cluster-ca Y2E= --apiserver-endpoint https://api.example --dns-cluster-ip 10.100.0.10", "", agrees},
		{"Y2E= ", " ", agrees},
		{"api.example", "API.example/", agrees},
		{" --kubelet-extra-args", " \\\n  --kubelet-extra-args", agrees},
		{oldLabels + " " + oldTaints, oldTaints + "   " + oldLabels, agrees},
		{"fi\n", "fi\nmkfs.zfs /dev/xvdz\nmount /dev/xvdz /z\n", agrees},
		{"bare=:", "bare:", agrees},
		{"\n", "\r\n", agrees},
		{"instancemgr.keikoproj.io/image=ami-1,", "", pending("imageLabel")},
		{"instancemgr.keikoproj.io/lifecycle=normal,", "", pending("lifecycleLabel")},
		{"=normal", "=spot", Examination{Verdict: Differs, Differences: []string{"lifecycleLabel"}}},
		{"bootstrap.sh prod", "bootstrap.sh $CLUSTER", unreadable},
		{"=web", "=$TIER", unreadable},
		{"args '", "args $FLAGS'", unreadable},
		{"mount /dev", "mount -o noatime /dev", unreadable},
		{">> /etc/fstab", "| tee -a /etc/fstab", unreadable},
		{"echo one", "true && echo one", unreadable},
		{"#!/bin/bash", "#cloud-config", unreadable},
		{"fi\n", "fi\n/etc/eks/bootstrap.sh prod\n", unreadable},
		{"fi\n", "fi\n" + sealPrefix + "v2 anything\n", unreadable},
		{"fi\n", "fi\n" + strings.Repeat("\n", maxSize), unreadable},
	} {
		node := example(AmazonLinux2)
		NewWithT(t).Expect(old(node)).To(ContainSubstring(c.from))
		NewWithT(t).Expect(Examine(strings.ReplaceAll(old(node), c.from, c.to), node)).To(Equal(c.want), "%q", c.from)
	}
}

func TestWhatWasIgnoredIsPending(t *testing.T) {
	g, node := NewWithT(t), example(AmazonLinux2023)
	g.Expect(Examine(old(node), node).Pending).To(ConsistOf("cluster", "maxPods", "bootstrapArguments"))
	node.add(configEntry(ownConfig))
	node.MaxPods, node.config().BootstrapArguments = 0, ""
	g.Expect(Examine(old(node), node)).To(Equal(Examination{Verdict: Agrees}))

	node = example(Bottlerocket)
	node.Group.Spec.EKS.WarmPool = &v1alpha1.WarmPool{}
	g.Expect(Examine(old(node), node)).To(Equal(Examination{Verdict: Agrees, Pending: []string{"warmPool"}}))
}

func TestASealOfTheFirstVersionIsRead(t *testing.T) {
	inputs := strings.Repeat("ab", 32)
	text := "#!/bin/bash\n# instancegroup-controller seal v1 inputs=" + inputs + " checksum=" +
		"5e8427b2a2b051edb67692ab7296b7257af3b0ead2fabfa2966d8befe0c3e5f8\nany wording\n"
	NewWithT(t).Expect(Examine(text, example(Windows))).To(Equal(Examination{Verdict: Sealed, Fingerprint: inputs}))
}

package userdata

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

var pieces = []string{
	"a", "'", `"`, "''", `"""`, "$HOME", "$(echo)", "`echo`", `\`, ";", "&", "#", "*", "!", "=", ":", ".", "[x]", "{", "%s",
	"’", "é", "</powershell>", "<persist>", "--BOUNDARY--", "--node-labels=z=1", "--max-pods=1", checksumKey[1:],
}

// hostile draws text from the pieces, and from any more that are given.
func hostile(t *rapid.T, name string, more ...string) string {
	return "x" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(more, pieces...)), 0, 6).Draw(t, name), "") + "x"
}

// hostileNode returns a node, and the flags that its kubelet must get.
func hostileNode(t *rapid.T, family Family) (Node, string) {
	node, key, value := example(family), hostile(t, "key"), hostile(t, "value")
	node.Cluster.Name, node.Labels = hostile(t, "cluster", " ", "\n"), map[string]string{key: value}
	node.config().Taints, node.config().BootstrapArguments = nil, hostile(t, "arguments", " ", ", ")
	if family != AmazonLinux2023 { // Single quotes have rules of their own there.
		node.config().BootstrapArguments = strings.ReplaceAll(node.config().BootstrapArguments, "'", "")
	}
	return node, "--node-labels=" + key + "=" + value + " " + node.config().BootstrapArguments + " --max-pods=30"
}

func TestValuesStayTextInTheShell(t *testing.T) {
	m := newMachine(t)
	rapid.Check(t, func(t *rapid.T) {
		g, path := NewWithT(t), "/"+hostile(t, "path", " ")
		node, flags := hostileNode(t, AmazonLinux2)
		node.config().Volumes = []v1alpha1.Volume{volume("/dev/xvdf", "xfs", path)}
		g.Expect(m.boot(g, node, "InService")).To(HaveEach(MatchRegexp(`^(one|two|bootstrap|mkfs.xfs /dev/xvdf|mount /dev/xvdf /.*)$`)))
		arguments := m.bootstrapArguments(g)
		g.Expect(arguments).To(HaveLen(11))
		g.Expect([]string{arguments[0], arguments[10]}).To(Equal([]string{node.Cluster.Name, flags}))
		g.Expect(m.read(g, "fstab")).To(ContainSubstring(strings.NewReplacer(`\`, `\134`, " ", `\040`).Replace(path) + " xfs"))
	})
}

func TestValuesStayTextInMIMEAndYAML(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := NewWithT(t)
		node, flags := hostileNode(t, AmazonLinux2023)
		script := hostile(t, "script", "\n", "\n--"+render(g, node).Fingerprint[:32]+"--\n")
		node.add(post(script + " "))
		scripts, configs := parts(g, render(g, node).Text)
		g.Expect(scripts).To(HaveExactElements(ContainSubstring("echo one"), ContainSubstring(script)))
		g.Expect(configs).To(HaveLen(2))
		var merged nodeConfig
		for _, config := range configs {
			g.Expect(yaml.UnmarshalStrict([]byte(config), &merged)).To(Succeed())
		}
		g.Expect(merged.Spec.Cluster.Name).To(Equal(node.Cluster.Name))
		g.Expect(strings.Join(merged.Spec.Kubelet.Flags, " ")).To(Equal(flags))
	})
}

func TestValuesStayTextInTOML(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, node := NewWithT(t), example(Bottlerocket)
		key, value := hostile(t, "key", " ", "\n", "\x01", "\x7f"), hostile(t, "value", " ", "\n", "\x01", "\x7f")
		node.Labels, node.Cluster.Name = map[string]string{key: value}, value
		node.config().Taints[0].Key = key
		var got struct{ Settings struct{ Kubernetes table } }
		g.Expect(toml.Unmarshal([]byte(render(g, node).Text), &got)).To(Succeed())
		g.Expect(got.Settings.Kubernetes).To(And(
			HaveKeyWithValue("cluster-name", value),
			HaveKeyWithValue("node-labels", table{key: value}),
			HaveKeyWithValue("node-taints", HaveKeyWithValue(key, []any{"yes:NoSchedule"})),
		))
	})
}

func TestNothingEndsThePowerShellBlock(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := NewWithT(t)
		node, _ := hostileNode(t, Windows)
		node.add(pre(hostile(t, "script", "\n") + " "))
		g.Expect(agentTag.FindAllString(render(g, node).Text, -1)).To(Equal([]string{"<powershell", "</powershell"}))
	})
}

func TestAnyEditBreaksTheSeal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, family := NewWithT(t), rapid.SampledFrom(families).Draw(t, "family")
		node, _ := hostileNode(t, family)
		rendered := render(g, node)
		g.Expect(render(g, node)).To(Equal(rendered))
		g.Expect(Examine(rendered.Text, example(AmazonLinux2))).
			To(Equal(Examination{Verdict: Sealed, Fingerprint: rendered.Fingerprint}))

		at := rapid.IntRange(0, len(rendered.Text)).Draw(t, "at")
		edited := rendered.Text[:at] + "0" + rendered.Text[at:]
		verdict := Examine(edited, node).Verdict
		g.Expect(verdict).NotTo(Equal(Sealed))
		if strings.Contains("\n"+edited, "\n"+sealPrefix+"v1 ") {
			g.Expect(verdict).To(Equal(Tampered))
		}
	})
}

// The spec and the text always match here, whatever the user's scripts and arguments look like.
func TestUsersTextNeverCausesADifference(t *testing.T) {
	lines := []string{
		"\n", "\n", "\r\n", " ", "\uFEFF", "#!/bin/bash\n", "fi\n", "}\n", "mkfs.xfs /dev/xvdz\nmount /dev/xvdz /z\n",
		"mkfs.ext4 /dev/xvdf\n", "mount /dev/xvdf /scratch\n", "echo '/dev/xvdz /z' >> /etc/fstab\n", "\n--EDGE\n",
		"/etc/eks/bootstrap.sh other --kubelet-extra-args '--node-labels=a=b'\n", "[settings.kubernetes]\n", "max-pods = 1\n",
		"& $BootstrapFile -EKSClusterName other -KubeletExtraArgs '--max-pods=2'\n", "\n" + sealPrefix + "v1 pasted\n", "c3luYw==",
	}
	flags := []string{" ", "\n", " \\\n", " --max-pods=30 ", " --node-labels a=b ", " " + oldTaints + " ", " " + oldLabels + " "}
	text := func(more []string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(more), rapid.SampledFrom(pieces)), 0, 5),
			func(drawn []string) string { return strings.Join(drawn, "") })
	}
	rapid.Check(t, func(t *rapid.T) {
		for _, family := range families {
			node := example(family)
			node.config().UserData, node.config().BootstrapArguments = nil, text(flags).Draw(t, "arguments")
			for _, data := range rapid.SliceOfN(text(lines), 0, 4).Draw(t, "scripts") {
				node.add(rapid.SampledFrom([]v1alpha1.UserData{pre(data), post(data)}).Draw(t, "entry"))
			}
			NewWithT(t).Expect(Examine(old(node), node)).To(HaveField("Verdict", BeElementOf(Agrees, Unreadable)), old(node))
		}
	})
}

func FuzzExamine(f *testing.F) {
	for _, family := range families {
		f.Add(old(example(family)), "echo one", "--v=2")
		f.Add(render(NewWithT(f), example(family)).Text, "fi", "'")
	}
	f.Fuzz(func(t *testing.T, text, script, arguments string) {
		for _, family := range families {
			node := example(family)
			node.config().UserData[0].Data, node.config().BootstrapArguments = script, arguments
			if got := Examine(text, node); (got.Verdict == Differs) != (len(got.Differences) > 0) ||
				(got.Verdict == Sealed) != (got.Fingerprint != "") {
				t.Errorf("%s: %+v contradicts itself", family, got)
			}
		}
	})
}

package userdata

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestQuotesInArgumentsOnAmazonLinux2(t *testing.T) {
	g, m, node := NewWithT(t), newMachine(t), example(AmazonLinux2)
	for given, want := range map[string]string{
		`--system-reserved='cpu=1' --v=2`:       `--system-reserved=cpu=1 --v=2`,
		`--eviction-hard='memory.available<5%'`: `--eviction-hard=memory.available<5%`,
		`--a='b c' --d 'e f' --g ''`:            `"--a=b c" --d "e f" --g ""`,
		`--a='\''b c'\''`:                       `"--a=b c"`,
		`--a='"'"'$b'"'"'`:                      `--a=$b`,
		`--a=it's --b`:                          `"--a=it\'s" --b`,
		`--a="it's" --b="it's"`:                 `--a="it\'s" --b="it\'s"`,
		`--a="b c"  --d=$HOME --e="$(id)"`:      `--a="b c"  --d=$HOME --e="$(id)"`,
		`--a='b' --c=$HOME --d='^e$'`:           `--a=b --c=$HOME --d=^e$`,
	} {
		node.config().BootstrapArguments = given
		m.boot(g, node, "InService")
		g.Expect(m.bootstrapArguments(g)).To(ContainElement(strings.Replace(exampleFlags, "--v=2", want, 1)), "%s", given)
	}
}

func TestArgumentsStayAsTheyAreElsewhere(t *testing.T) {
	g, node := NewWithT(t), example(Windows)
	node.config().BootstrapArguments = `--a='b c' --d=$e --f=''$g''`
	g.Expect(render(g, node).Text).To(ContainSubstring(` --a=''b c'' --d=$e --f=''''$g'''' `))

	node = example(AmazonLinux2023)
	node.config().BootstrapArguments = `--a='$b'`
	g.Expect(render(g, node).Text).To(ContainSubstring(`- --a='$b'`))
}

func TestWhatCannotBeWrittenCanBeAdopted(t *testing.T) {
	arguments := func(text string) func(*Node) { return func(n *Node) { n.config().BootstrapArguments = text } }
	const expanded = "between single quotes"
	for name, c := range map[string]struct {
		on    []Family
		setUp func(*Node)
		want  string
	}{
		"variable":        {withCall, arguments(`--node-labels=zone='$AZ'`), expanded},
		"quoted variable": {withCall, arguments(`--a='b' --node-labels=zone='"x-${AZ}"'`), expanded},
		"command":         {withCall, arguments(`--node-ip='$(hostname -i)'`), expanded},
		"backquotes":      {[]Family{AmazonLinux2}, arguments("--node-ip='`hostname`'"), expanded},
		"nearly full": {[]Family{AmazonLinux2023}, func(n *Node) {
			n.add(pre("\n#" + strings.Repeat("x", maxSize-len(old(*n))-10)))
		}, "16 KB"},
		"no header": {[]Family{Bottlerocket}, func(n *Node) {
			n.config().UserData[0].Data = "# see [docs]\n\"own\" = \"yes:NoSchedule\"\n"
		}, "userData[0] has keys before any header"},
		"continued table": {[]Family{Bottlerocket}, func(n *Node) { n.add(post("eviction-hard.a = '1'\n")) }, "before any header"},
		"continued value": {[]Family{Bottlerocket}, func(n *Node) { n.add(post("a = [\n"), post("1]\n")) }, "not valid TOML"},
	} {
		for _, family := range c.on {
			t.Run(name+" on "+string(family), func(t *testing.T) {
				g, node := NewWithT(t), example(family)
				c.setUp(&node)
				_, err := Render(node)
				g.Expect(err).To(MatchError(ContainSubstring(c.want)))
				g.Expect(Examine(old(node), node)).To(HaveField("Verdict", Agrees))
			})
		}
	}
}

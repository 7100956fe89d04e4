package pbs

import (
	"os"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func FuzzListing(f *testing.F) {
	for _, name := range []string{"pbsnodes.txt", "qstat.txt", "qstat-server.txt"} {
		recorded, err := os.ReadFile("testdata/" + name)
		NewWithT(f).Expect(err).NotTo(HaveOccurred())
		f.Add(string(recorded))
	}
	f.Add("    state = free\nJob Id: \n\t = \r\n")
	f.Fuzz(func(t *testing.T, before string) {
		objects := parse([]byte(before + "\n\nJob Id: 7.head\n    job_state = R\n    exec_vnode = (a:ncpus=1)+(b\n\t-0:ncpus=1)\n"))
		g, last := NewWithT(t), objects[len(objects)-1]
		g.Expect(last.name).To(Equal("7.head"), "what comes before a job does not change it")
		g.Expect(last.nodes()).To(Equal([]string{"a", "b-0"}))
	})
}

func FuzzSettingStaysOneDirective(f *testing.F) {
	for _, value := range []string{"10", "", `say "it"`, "it's", `"'`, "1\ndelete queue workq", "a; b # c"} {
		f.Add("resources_max.ncpus", value)
	}
	f.Add("a = 1,b", "2")
	f.Fuzz(func(t *testing.T, name, value string) {
		settings := layout{serverObject: {}}
		if settings.add(serverObject, map[string]string{name: value}) != nil {
			return
		}
		g, directive := NewWithT(t), steps(nil, settings)[0].do
		target, quoted, _ := strings.Cut(directive, " = ")
		g.Expect(directive).NotTo(ContainSubstring("\n"))
		g.Expect(strings.Fields(target)).To(Equal([]string{"set", serverObject, name}))
		g.Expect(strings.Split(quoted, quoted[:1])).To(Equal([]string{"", strings.TrimSpace(value), ""}))
	})
}

func FuzzConfigIsEditedOnce(f *testing.F) {
	for _, seed := range []string{"", "$clienthost old\r\n", "resources: \"ncpus, mem\"\n", "# resources: \"\"\n\tresources: \""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, config string) {
		g, mom, scheduler := NewWithT(t), momConfig(config, "head"), schedulerConfig(config)
		g.Expect(mom).To(ContainSubstring(strings.Trim(config, "\n")))
		g.Expect(momConfig(mom, "head")).To(Equal(mom))
		g.Expect(schedulerConfig(scheduler)).To(Equal(scheduler))
	})
}

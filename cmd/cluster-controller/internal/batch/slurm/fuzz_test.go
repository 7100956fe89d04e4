package slurm

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func FuzzNodesAreReadLineByLine(f *testing.F) {
	recorded, err := os.ReadFile("testdata/nodes.txt")
	NewWithT(f).Expect(err).NotTo(HaveOccurred())
	f.Add(string(recorded), "bad disk")
	f.Add("NodeName=\nNodeName=last State=DOWN*", "State=IDLE NodeName=other Reason=x [a@b]")
	f.Fuzz(func(t *testing.T, before, reason string) {
		reason, _, _ = strings.Cut(reason, "\n")
		last := parseNodes(before + "\nNodeName=last State=IDLE+DRAIN Reason=" + reason)["last"]
		NewWithT(t).Expect(last.states).To(Equal([]string{"IDLE", "DRAIN"}), "neither other lines nor a reason change a state")
	})
}

func FuzzJobs(f *testing.F) {
	recorded, err := os.ReadFile("testdata/jobs.txt")
	NewWithT(f).Expect(err).NotTo(HaveOccurred())
	for _, seed := range []string{string(recorded), "1|a|n-[0-99999999999]\n", "0||n[9223372036854775807-1]\n", "1|a\n", "||[,-]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, output string) {
		g := NewWithT(t)
		jobs, err := parseJobs(output)
		if err == nil && output != "" {
			g.Expect(jobs).To(HaveLen(strings.Count(strings.TrimSuffix(output, "\n"), "\n") + 1))
		}
		for _, job := range jobs {
			g.Expect(len(job.nodes)).To(BeNumerically("<=", (strings.Count(output, "-")+1)*maxNodes+len(output)))
		}
	})
}

func FuzzHostRange(f *testing.F) {
	f.Add(uint16(0), uint8(2), uint8(0))
	f.Add(uint16(98), uint8(5), uint8(3))
	f.Fuzz(func(t *testing.T, from uint16, more, width uint8) {
		first, digits := int(from), int(width%8)
		want := []string{"head"}
		for i := range int(more) + 1 {
			want = append(want, fmt.Sprintf("a-%0*d", digits, first+i))
		}
		NewWithT(t).Expect(expand(fmt.Sprintf("head,a-[%0*d-%0*d]", digits, first, digits, first+int(more)))).To(Equal(want))
	})
}

func FuzzSettingStaysOneOption(f *testing.F) {
	for _, value := range []string{"30", "", "a b", "a#b", "1\nInclude /etc/passwd", `a\`, `" Nodes=ALL "`, "a\u2028b"} {
		f.Add("MaxTime", value)
	}
	f.Add("Max Time", "1")
	oneOption := regexp.MustCompile(`^[A-Za-z0-9]+=(([^\s"#\\]|\\#)+|"([^\n"#\\]|\\#)*")$`)
	f.Fuzz(func(t *testing.T, key, value string) {
		written, err := options("", map[string]string{key: value}, whyNotInPartition)
		if err != nil {
			return
		}
		g := NewWithT(t)
		g.Expect(oneOption.MatchString(written[0].String())).To(BeTrue(), "%q", written[0])
		g.Expect(strings.NewReplacer(`\#`, "#", `"`, "").Replace(written[0].value)).To(Equal(strings.TrimSpace(value)))
	})
}

package pbs

import (
	"io/fs"
	"os"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

func TestOnlyTheHeadHasAServerAndLastingState(t *testing.T) {
	for name, want := range map[string][]string{
		"c-server-0": {"PBS_HOME=/var/lib/quintet/pbs", "PBS_START_SERVER=1"},
		"c-cpu-0":    {"PBS_HOME=/var/spool/pbs", "PBS_START_SERVER=0"},
	} {
		conf := pbsConf(agent.Pod{Config: batch.Config{Head: "c-server-0"}, Node: batch.Node{Name: name}})
		for _, line := range append(want, "PBS_SERVER=c-server-0", "PBS_START_MOM=1", "PBS_MOM_NODE_NAME="+name) {
			NewWithT(t).Expect(conf).To(ContainSubstring(line + "\n"))
		}
	}
}

func TestEditsKeepTheRestAndCanBeRepeated(t *testing.T) {
	mom := func(config string) string { return momConfig(config, "h") }
	hosts := func(hosts string) string { return withPin(hosts, "10.0.0.2 h") }
	for _, test := range []struct {
		change        func(string) string
		before, after string
	}{
		{mom, "", "$clienthost h\n$usecp *:/ /\n"},
		{mom, "$clienthost h\r\n$logevent 255", "$clienthost h\r\n$logevent 255\n$usecp *:/ /\n"},
		{schedulerConfig, "#resources: \"a\"\nresources: \"mem\"\n", "#resources: \"a\"\nresources: \"mem, ngpus, replica_type\"\n"},
		{schedulerConfig, "resources: \"ngpus,mem\"\r\n", "resources: \"ngpus,mem, replica_type\"\r\n"},
		{hosts, "10.0.0.1 h" + pinMark + "::1 localhost", "::1 localhost\n10.0.0.2 h" + pinMark},
	} {
		g := NewWithT(t)
		g.Expect(test.change(test.before)).To(Equal(test.after))
		g.Expect(test.change(test.after)).To(Equal(test.after))
	}
}

func TestAnImagesOwnFilesWin(t *testing.T) {
	g, share, opt := NewWithT(t), t.TempDir(), t.TempDir()
	write := func(path, content string) { g.Expect(agent.WriteFile(path, []byte(content), 0o755)).To(Succeed()) }
	g.Expect(provide(share, opt)).To(MatchError(errNoPBS))

	for _, file := range []string{"/pbs/sbin/pbs_mom", "/pbs/etc/pbs_holidays", "/postgres/bin/psql"} {
		write(share+file, "theirs")
	}
	write(opt+"/pbs/etc/pbs_holidays", "own")
	g.Expect(provide(share, opt)).To(Succeed())
	g.Expect(os.ReadFile(opt + "/pbs/etc/pbs_holidays")).To(BeEquivalentTo("own"))
	g.Expect(os.ReadFile(opt + "/pbs/pgsql/bin/psql")).To(BeEquivalentTo("theirs"))

	write(share+"/pbs/bin/newer", "theirs")
	g.Expect(provide(share, opt)).To(Succeed())
	g.Expect(opt+"/pbs/bin/newer").NotTo(BeAnExistingFile(), "an installation is not mixed with another")
}

func TestWhatAnFSGroupGrantedIsTakenBack(t *testing.T) {
	for granted, want := range map[fs.FileMode]fs.FileMode{
		0o660: 0o600, 0o664: 0o644, 0o771 | fs.ModeSetgid: 0o751, 0o777 | fs.ModeSetgid | fs.ModeSticky: 0o777 | fs.ModeSticky,
	} {
		g, home := NewWithT(t), t.TempDir()
		g.Expect(os.WriteFile(home+"/file", nil, 0o600)).To(Succeed())
		g.Expect(os.Chmod(home+"/file", granted)).To(Succeed())
		g.Expect(restorePermissions(home, os.Getgid())).To(Succeed())
		g.Expect(os.Stat(home + "/file")).To(HaveField("Mode()", want))
	}
}

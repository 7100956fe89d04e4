package slurm

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

type texts = map[string]string

func configWith(cluster texts, partitions map[string]texts) batch.Config {
	return batch.Config{
		Cluster: "c", Head: "c-controller-0", ControllerPort: 7000, NodePort: 7001,
		Settings: batch.Settings{Cluster: cluster, Partitions: partitions},
	}
}

func refusedWith(cause string) OmegaMatcher {
	return And(BeAssignableToTypeOf(&batch.RefusedError{}), MatchError(ContainSubstring(cause)))
}

func TestRender(t *testing.T) {
	for name, test := range map[string]struct {
		cluster    texts
		partitions map[string]texts
		want       []string
		wantNo     string
	}{
		"no settings": {want: []string{
			"ClusterName=c", "SlurmctldHost=machine(c-controller-0)", "SlurmctldPort=7000", "SlurmdPort=7001",
			"StateSaveLocation=/var/lib/quintet/slurm", "DefMemPerCPU=1",
			"PartitionName=all Nodes=ALL Default=YES MaxTime=INFINITE State=UP",
		}},
		"another case":      {cluster: texts{"defmempercpu": "9"}, want: []string{"defmempercpu=9"}, wantNo: "DefMemPerCPU=1"},
		"a default's rival": {cluster: texts{"DefMemPerNode": "9"}, want: []string{"DefMemPerNode=9"}, wantNo: "DefMemPerCPU=1"},
		"a line ending":     {cluster: texts{"KillWait": " 5\r\n"}, want: []string{"KillWait=5"}},
		"a second option":   {cluster: texts{"KillWait": "5 SlurmUser=x"}, want: []string{`KillWait="5 SlurmUser=x"`}},
		"a comment":         {cluster: texts{"MailDomain": "a#b"}, want: []string{`MailDomain=a\#b`}},
		"an empty value":    {cluster: texts{"MailDomain": ""}, want: []string{`MailDomain=""`}},
		"partitions": {
			partitions: map[string]texts{"gpu": {"MaxTime": "10", "Default": "YES"}, "big-mem": nil},
			want: []string{
				"NodeSet=type_big-mem Feature=big-mem", "PartitionName=big-mem Nodes=type_big-mem",
				"NodeSet=type_gpu Feature=gpu", "PartitionName=gpu Nodes=type_gpu Default=YES MaxTime=10",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			text, err := Render(configWith(test.cluster, test.partitions), "machine")
			g.Expect(err).NotTo(HaveOccurred())
			lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
			g.Expect(lines).To(ContainElements(test.want))
			g.Expect(lines).NotTo(ContainElement(test.wantNo))
		})
	}
}

func TestRenderRefuses(t *testing.T) {
	for _, test := range []struct {
		cluster    texts
		partitions map[string]texts
		want       string
	}{
		{cluster: texts{"slurmctldport": "1"}, want: `"slurmctldport" cannot be set, because the cluster depends on it`},
		{cluster: texts{"Include": "/etc/passwd"}, want: `"Include" cannot be set`},
		{cluster: texts{"NodeName": "x"}, want: `"NodeName" cannot be set`},
		{cluster: texts{"AuthInfo": "x"}, want: `"AuthInfo" cannot be set`},
		{cluster: texts{"PriorityType": "x"}, want: `"PriorityType" cannot be set, because Slurm would have to restart`},
		{cluster: texts{"Include /etc/passwd #": ""}, want: "is not a Slurm option"},
		{cluster: texts{"": "1"}, want: "is not a Slurm option"},
		{cluster: texts{"KillWait": "1", "killwait": "2"}, want: `"killwait" is given twice`},
		{cluster: texts{"KillWait": "1\nInclude /etc/passwd"}, want: "must be one line"},
		{cluster: texts{"KillWait": `1\`}, want: "must be one line"},
		{cluster: texts{"KillWait": `1" SlurmUser="x`}, want: "must be one line"},
		{cluster: texts{"MailDomain": strings.Repeat("a", maxValueBytes+1)}, want: "is longer than 4096 bytes"},
		{partitions: map[string]texts{"cpu": {"nodes": "ALL"}}, want: `"nodes" of partition cpu cannot be set`},
		{partitions: map[string]texts{"cpu": {"MaxTime": "1\nx"}}, want: `"MaxTime" of partition cpu must be one line`},
		{partitions: map[string]texts{"all": nil}, want: `cannot be named "all"`},
		{partitions: map[string]texts{"default": nil}, want: `cannot be named "default"`},
		{partitions: map[string]texts{"a b": nil}, want: `cannot be named "a b"`},
	} {
		_, err := Render(configWith(test.cluster, test.partitions), "machine")
		NewWithT(t).Expect(err).To(refusedWith(test.want))
	}
}

func TestAComplaintReadsTheSameEachTime(t *testing.T) {
	for log, want := range map[string]string{
		"slurmctld: error: _parse_next_key: Parsing error at unrecognized key: Bogus\n" +
			"slurmctld: fatal: Unable to process configuration file\n": "Parsing error at unrecognized key: Bogus; " +
			"Unable to process configuration file",
		"[2026-01-02T03:04:05] error: in " + trialDirectory + "/slurm.conf line 29\n": "in slurm.conf line 29",
		"started\nerror: a\nerror: b\nerror: c\nerror: c\nfatal: d\n":                 "b; c; d",
	} {
		NewWithT(t).Expect(complaint(log)).To(Equal(want))
	}
}

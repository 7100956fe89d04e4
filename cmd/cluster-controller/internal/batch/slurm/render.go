package slurm

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

// maxNodes is as many as the controller allows a cluster.
const maxNodes = 4096

const wholePartition = "all"

// option is a key of slurm.conf, with its value as written there.
type option struct {
	key, value string
}

func (o option) String() string { return o.key + "=" + o.value }

// site is where a slurmctld runs.
type site struct {
	// host is what its machine calls itself, and address is how others reach it.
	host, address string
	port          int
	state, pid    string
}

// Render returns a cluster's slurm.conf, or a batch.RefusedError for settings that cannot be written in it. The host
// is the head's short host name, which under hostNetwork is not its pod's.
func Render(config batch.Config, host string) (string, error) {
	return render(config, site{host, config.Head, int(config.ControllerPort), stateDirectory, localDirectory + "/slurmctld.pid"})
}

func render(config batch.Config, at site) (string, error) {
	lines := fixed(config, at)
	extra, err := options("", config.Settings.Cluster, func(key string) string { return whyNotInCluster(lines, key) })
	if err != nil {
		return "", err
	}
	partitions, err := renderPartitions(config.Settings.Partitions)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.WriteString("# This file is generated. To change it, edit the KubeCluster's settings.\n")
	for _, line := range slices.Concat(lines, defaults(extra), extra) {
		fmt.Fprintln(&text, line)
	}
	return text.String() + partitions, nil
}

func fixed(config batch.Config, at site) []option {
	return []option{
		{"ClusterName", config.Cluster},
		{"SlurmctldHost", at.host + "(" + at.address + ")"},
		{"SlurmctldPort", strconv.Itoa(at.port)},
		{"SlurmdPort", strconv.Itoa(int(config.NodePort))},
		{"SlurmUser", "root"},
		{"SlurmdUser", "root"},
		{"AuthType", "auth/munge"},
		{"StateSaveLocation", at.state},
		{"SlurmdSpoolDir", spoolDirectory},
		{"SlurmctldPidFile", at.pid},
		{"SlurmdPidFile", localDirectory + "/slurmd.pid"},
		// Workers fetch this file from the head, and register themselves, with the size of their pod.
		{"SlurmctldParameters", "enable_configless"},
		{"SlurmdParameters", "config_overrides"},
		{"MaxNodeCount", strconv.Itoa(maxNodes)},
		{"TreeWidth", "65533"},
		// Pods come back.
		{"ReturnToService", "2"},
		{"SchedulerType", "sched/backfill"},
		{"SelectType", "select/cons_tres"},
		{"SelectTypeParameters", "CR_Core_Memory"},
		{"GresTypes", "gpu"},
		// Neither needs cgroups.
		{"ProctrackType", "proctrack/linuxproc"},
		{"TaskPlugin", "task/none"},
	}
}

// defaults returns the options that yield to a user's.
func defaults(extra []option) []option {
	var lines []option
	// Without a default, a job that asks for no memory takes all of its node's.
	if !has(extra, "DefMemPerCPU") && !has(extra, "DefMemPerNode") {
		lines = append(lines, option{"DefMemPerCPU", "1"})
	}
	// Slurm logs an error if the program is missing, as its default is from most images.
	if !has(extra, "MailProg") {
		lines = append(lines, option{"MailProg", "/bin/true"})
	}
	return lines
}

// renderPartitions gives each type the workers that have its name as a feature. Of several defaults, Slurm takes the last.
func renderPartitions(partitions map[string]map[string]string) (string, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "PartitionName=%s Nodes=ALL Default=YES MaxTime=INFINITE State=UP\n", wholePartition)
	for _, name := range slices.Sorted(maps.Keys(partitions)) {
		if !typeName.MatchString(name) || name == wholePartition || name == "default" {
			return "", refuse("a partition cannot be named %.64q: rename its replica type", name)
		}
		extra, err := options(" of partition "+name, partitions[name], whyNotInPartition)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&text, "NodeSet=type_%[1]s Feature=%[1]s\nPartitionName=%[1]s Nodes=type_%[1]s", name)
		for _, option := range extra {
			fmt.Fprint(&text, " ", option)
		}
		text.WriteString("\n")
	}
	return text.String(), nil
}

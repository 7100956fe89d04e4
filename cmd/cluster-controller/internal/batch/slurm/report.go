package slurm

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

// node is Slurm's record of one.
type node struct {
	// fields holds those whose values have no spaces.
	fields map[string]string
	// states holds the state and its flags.
	states []string
	reason string
}

var (
	// Slurm signs a reason with a user and a time. Other free text may follow.
	signedReason = regexp.MustCompile(`^(.*?) \[[^\s\[\]]+@[^\[\]]+\](?: \w+=.*)?$`)
	// Older versions write a star for NOT_RESPONDING, and other marks for other flags.
	stateWord = regexp.MustCompile(`[A-Z_]+|\*`)
)

// parseNodes reads the output of "scontrol --oneliner show nodes".
func parseNodes(output string) map[string]node {
	nodes := map[string]node{}
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "NodeName=") {
			continue
		}
		fields, text, _ := strings.Cut(strings.TrimSpace(line), " Reason=")
		found := node{fields: map[string]string{}, reason: signedReason.ReplaceAllString(text, "$1")}
		for _, field := range slices.Backward(strings.Fields(fields)) { // The first wins over one in a comment.
			key, value, _ := strings.Cut(field, "=")
			found.fields[key] = value
		}
		found.states = stateWord.FindAllString(found.fields["State"], -1)
		nodes[found.fields["NodeName"]] = found
	}
	return nodes
}

func (n node) is(states ...string) bool {
	return slices.ContainsFunc(n.states, func(state string) bool { return slices.Contains(states, state) })
}

func (n node) up() bool {
	return n.is("IDLE", "MIXED", "ALLOCATED") && !n.is("NOT_RESPONDING", "*", "INVALID_REG")
}

func (n node) drained() bool { return n.is("DRAIN", "FAIL") }

// jobFormat has squeue print whole values, with a bar between them.
const jobFormat = "BatchFlag:0|,Partition:0|,NodeList:0"

type job struct {
	// batch is false for a job that lives only as long as its srun or salloc.
	batch      bool
	partitions []string
	nodes      []string
}

func parseJobs(output string) ([]job, error) {
	var jobs []job
	for line := range strings.Lines(output) {
		fields := strings.Split(strings.TrimSpace(line), "|")
		if len(fields) != 3 {
			return nil, fmt.Errorf("squeue printed %q, which is not a job", line)
		}
		jobs = append(jobs, job{batch: fields[0] != "0", partitions: strings.Split(fields[1], ","), nodes: expand(fields[2])})
	}
	return jobs, nil
}

var hostRange = regexp.MustCompile(`([^,\[]+)(?:\[([-,0-9]+)\])?`)

// expand lists the names in a host list, such as "a-[0-2,5],b-0".
func expand(list string) []string {
	var names []string
	for _, match := range hostRange.FindAllStringSubmatch(list, -1) {
		for span := range strings.SplitSeq(match[2], ",") {
			from, to, _ := strings.Cut(span, "-")
			names = append(names, match[1]+from)
			first, _ := strconv.Atoi(from)
			last, _ := strconv.Atoi(to) // It is 0 where there is no range.
			for step := range min(last-first, maxNodes) {
				names = append(names, fmt.Sprintf("%s%0*d", match[1], len(from), first+1+step))
			}
		}
	}
	return names
}

func newReport(nodes map[string]node, jobs []job) batch.Report {
	report := batch.Report{Nodes: map[string]batch.NodeState{}, Jobs: len(jobs)}
	// A node's state is no guide. It is idle under a suspended job, and before 23.11 it can stay allocated for ever after
	// a job that ran through "scontrol reconfigure".
	hasJob := map[string]bool{}
	for _, job := range jobs {
		if !job.batch {
			report.Attached++
		}
		for _, name := range job.nodes {
			hasJob[name] = true
		}
	}
	for name, node := range nodes {
		report.Nodes[name] = batch.NodeState{
			Up:      node.up(),
			Busy:    hasJob[name] || node.is("COMPLETING") || node.fields["CPUAlloc"] != "0",
			Drained: node.drained(),
			Ours:    node.drained() && node.reason == reasonDrained,
		}
	}
	return report
}

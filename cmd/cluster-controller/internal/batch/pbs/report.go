package pbs

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

func (s server) Report(ctx context.Context) (batch.Report, error) {
	nodes, err := s.nodes(ctx)
	if err != nil {
		return batch.Report{}, err
	}
	return s.report(ctx, nodes)
}

func (s server) report(ctx context.Context, nodes []object) (batch.Report, error) {
	jobs, err := s.jobs(ctx)
	if err != nil {
		return batch.Report{}, err
	}
	report := batch.Report{Nodes: map[string]batch.NodeState{}}
	// A suspended job is not among those that its node lists.
	occupied := map[string]bool{}
	for _, job := range jobs {
		if job.finished() {
			continue
		}
		report.Jobs++
		if job.attached() {
			report.Attached++
		}
		for _, name := range job.nodes() {
			occupied[name] = true
		}
	}
	for _, node := range nodes {
		report.Nodes[node.name] = batch.NodeState{
			Up:      node.up(),
			Busy:    occupied[node.name] || node.attributes["jobs"] != "",
			Drained: node.offline(),
			Ours:    node.drainedByUs(),
		}
	}
	return report, nil
}

func (s server) nodes(ctx context.Context) ([]object, error) {
	output, err := s.shell(ctx, pbsnodes, "-a")
	if says(err, "Server has no node list") {
		return nil, nil
	}
	return parse(output), err
}

// jobs returns the members of an array in its place. With -w, a line break in a user's text is escaped.
func (s server) jobs(ctx context.Context) ([]object, error) {
	output, err := s.shell(ctx, qstat, "-f", "-w", "-t")
	return slices.DeleteFunc(parse(output), func(job object) bool { return strings.Contains(job.name, "[]") }), err
}

// object is a node or a job.
type object struct {
	name       string
	attributes map[string]string
}

// parse reads the long listings of pbsnodes and qstat. Their JSON is no use: PBS 19 does not escape all of it.
func parse(listing []byte) []object {
	var objects []object
	unfolded := strings.NewReplacer("\r\n\t", "", "\n\t", "").Replace(string(listing))
	heading := true
	for line := range strings.Lines(unfolded) {
		line = strings.TrimRight(line, "\r\n")
		switch key, value, isAttribute := strings.Cut(line, " = "); {
		case heading && line != "" && !isAttribute:
			objects = append(objects, object{strings.TrimPrefix(line, "Job Id: "), map[string]string{}})
		case isAttribute && len(objects) > 0:
			objects[len(objects)-1].attributes[strings.TrimSpace(key)] = value
		}
		heading = line == ""
	}
	return objects
}

func (node object) inState(states ...string) bool {
	return slices.ContainsFunc(strings.Split(node.attributes["state"], ","), func(state string) bool {
		return slices.Contains(states, state)
	})
}

func (node object) up() bool {
	return !node.inState("", "down", "state-unknown", "unresolvable", "Stale", "initializing")
}

func (node object) offline() bool { return node.inState("offline") }

func (node object) drainedByUs() bool {
	return node.offline() && strings.HasPrefix(node.attributes["comment"], drainComment)
}

// lastingComment leaves out what the server itself says of a lost node.
func (node object) lastingComment() string {
	if comment := node.attributes["comment"]; !strings.HasPrefix(comment, "node down") {
		return comment
	}
	return ""
}

// theirComment is what an administrator wrote, without our mark.
func (node object) theirComment() string {
	if rest, ours := strings.CutPrefix(node.lastingComment(), drainComment); ours {
		return strings.TrimPrefix(rest, commentSeparator)
	}
	return node.lastingComment()
}

// finished is true of a member of an array that has ended, while others have not.
func (job object) finished() bool {
	return slices.Contains([]string{"X", "F", "M"}, job.attributes["job_state"])
}

// chunkNode finds the names in an exec_vnode, such as (a:ncpus=1+b:ncpus=1)+(c:ncpus=2).
var chunkNode = regexp.MustCompile(`[(+]([^():+]+)`)

// nodes returns those on which it has processes.
func (job object) nodes() []string {
	if !slices.Contains([]string{"R", "E", "S", "U"}, job.attributes["job_state"]) {
		return nil
	}
	var names []string
	for _, match := range chunkNode.FindAllStringSubmatch(job.attributes["exec_vnode"], -1) {
		names = append(names, match[1])
	}
	return names
}

// attached reports whether it runs on the head, or has a qsub waiting for it, which is most likely there.
func (job object) attached() bool {
	head, _, _ := strings.Cut(job.attributes["server"], ".")
	return slices.Contains(job.nodes(), head) || job.attributes["interactive"] != "" || job.attributes["block"] != ""
}

func (job object) rerunnable() bool {
	return job.attributes["Rerunable"] == "True" && job.attributes["job_state"] != "E"
}

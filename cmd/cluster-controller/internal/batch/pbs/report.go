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

func (o object) inState(states ...string) bool {
	return slices.ContainsFunc(strings.Split(o.attributes["state"], ","), func(state string) bool {
		return slices.Contains(states, state)
	})
}

// up, like offline and the methods about comments, is for a node.
func (o object) up() bool {
	return !o.inState("", "down", "state-unknown", "unresolvable", "Stale", "initializing")
}

func (o object) offline() bool { return o.inState("offline") }

func (o object) drainedByUs() bool {
	return o.offline() && strings.HasPrefix(o.attributes["comment"], drainComment)
}

// lastingComment leaves out what the server itself says of a lost node.
func (o object) lastingComment() string {
	if comment := o.attributes["comment"]; !strings.HasPrefix(comment, "node down") {
		return comment
	}
	return ""
}

// theirComment is what an administrator wrote, without our mark.
func (o object) theirComment() string {
	if rest, ours := strings.CutPrefix(o.lastingComment(), drainComment); ours {
		return strings.TrimPrefix(rest, commentSeparator)
	}
	return o.lastingComment()
}

// finished is true of a member of an array that has ended, while others have not.
func (o object) finished() bool {
	return slices.Contains([]string{"X", "F", "M"}, o.attributes["job_state"])
}

// chunkNode finds the names in an exec_vnode, such as (a:ncpus=1+b:ncpus=1)+(c:ncpus=2).
var chunkNode = regexp.MustCompile(`[(+]([^():+]+)`)

// nodes returns those on which a job has processes.
func (o object) nodes() []string {
	if !slices.Contains([]string{"R", "E", "S", "U"}, o.attributes["job_state"]) {
		return nil
	}
	var names []string
	for _, match := range chunkNode.FindAllStringSubmatch(o.attributes["exec_vnode"], -1) {
		names = append(names, match[1])
	}
	return names
}

// attached reports whether a job runs on the head, or has a qsub waiting for it, which is most likely there.
func (o object) attached() bool {
	head, _, _ := strings.Cut(o.attributes["server"], ".")
	return slices.Contains(o.nodes(), head) || o.attributes["interactive"] != "" || o.attributes["block"] != ""
}

func (o object) rerunnable() bool {
	return o.attributes["Rerunable"] == "True" && o.attributes["job_state"] != "E"
}

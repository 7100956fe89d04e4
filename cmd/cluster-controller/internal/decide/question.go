package decide

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/link"
)

// A batch system has no watch, so it is asked again: soon while something is changing, and later ever less so.
const (
	soon   = 2 * time.Second
	atRest = time.Minute
)

// unreachable says why the batch system cannot be asked, or has not answered, if that is so.
func (p *Plan) unreachable() string {
	switch head := p.head(); {
	case !head.ready():
		return "its head is not ready"
	case !head.takesCommands():
		return "its head's pod has no node or no address, so no command can be run in it"
	case p.fromHead():
		return p.Answer.Fault
	default:
		return ""
	}
}

func (p *Plan) fromHead() bool {
	head := p.head()
	return p.Answer != nil && head.ready() && p.Answer.Head == head.UID
}

// answered reports whether the present head has given a report, and the last exchange did not fail.
func (p *Plan) answered() bool { return p.fromHead() && p.Answer.Fault == "" }

// ask tells the batch system which nodes there are, and which of them are to go.
func (p *Plan) ask() {
	head := p.head()
	if !head.takesCommands() {
		return
	}
	nodes := sets.KeySet(p.byName)
	for i := range p.cluster.Types {
		for index := range p.counts[p.cluster.Types[i].Name] {
			nodes.Insert(p.cluster.NodeName(&p.cluster.Types[i], index))
		}
	}
	request := batch.Request{
		Config: p.cluster.Config(p.cluster.Settings()),
		Nodes:  sets.List(nodes),
		Fixed:  p.cluster.Adopted != nil,
	}
	request.Absent = slices.DeleteFunc(slices.Clone(request.Nodes), func(name string) bool { return p.byName[name].ready() })
	for _, draining := range p.next.Draining {
		request.Drain = append(request.Drain, draining.Name)
	}
	slices.Sort(request.Drain)
	p.Question = &link.Question{
		Head:       head.UID,
		Namespace:  head.Namespace,
		Container:  p.mainOf(head),
		Generation: p.Cluster.Generation,
		Request:    request,
	}
	p.Every = p.interval(request)
}

// mainOf returns the name that the main container had when a pod was made.
func (p *Plan) mainOf(live pod) string {
	for _, container := range live.Spec.Containers {
		if slices.Contains(container.Command, batch.Agent) {
			return container.Name
		}
	}
	return p.cluster.Main
}

func (p *Plan) interval(request batch.Request) time.Duration {
	if p.answered() && p.lateNode() {
		return soon
	}
	interval := atRest
	if p.answered() && (p.headWaits || !request.Settled(p.report())) {
		interval = freshFor
	}
	for _, draining := range p.next.Draining {
		interval = min(interval, max(soon, p.Now.Sub(draining.Since.Time)/20))
	}
	return interval
}

// lateNode reports whether a pod has turned ready within the last while, and the batch system does not say so yet.
func (p *Plan) lateNode() bool {
	return slices.ContainsFunc(p.pods, func(live pod) bool {
		return live.ready() && p.runsJobs(live) && !p.report().Nodes[live.Name].Up && p.Now.Sub(live.readySince()) < atRest
	})
}

func (p *Plan) runsJobs(live pod) bool {
	return !p.cluster.Slurm() || live.typeName != p.cluster.Types[0].Name
}

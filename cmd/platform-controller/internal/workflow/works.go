package workflow

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

// workState is ordered from best to worst.
type workState int

const (
	workReady workState = iota
	workMisplaced
	workPending
	workFailing
)

// readiness returns a Work's Ready condition, unless that is about an older spec. Kratix recorded no generation in it.
func readiness(work *v1alpha1.Work) *metav1.Condition {
	ready := meta.FindStatusCondition(work.Status.Conditions, v1alpha1.ConditionReady)
	if ready == nil || cmp.Or(ready.ObservedGeneration, work.Generation) != work.Generation {
		return nil
	}
	return ready
}

func stateOf(work *v1alpha1.Work) workState {
	switch ready := readiness(work); {
	case ready != nil && ready.Reason == v1alpha1.ReasonPlacementsFailing:
		return workFailing
	case ready == nil || work.DeletionTimestamp != nil:
		return workPending
	case ready.Status == metav1.ConditionTrue:
		return workReady
	case ready.Reason == v1alpha1.ReasonMisplaced:
		return workMisplaced
	default:
		return workPending
	}
}

// worstWorks returns the worst state among Works, and a list of those that are in it.
func worstWorks(works []v1alpha1.Work) (worst workState, list string) {
	var inState []v1alpha1.Work
	for i := range works {
		if state := stateOf(&works[i]); state > worst {
			worst, inState = state, works[i:i+1:i+1]
		} else if state == worst {
			inState = append(inState, works[i])
		}
	}
	return worst, ListWorks(inState)
}

// ListWorks names Works, each with its trouble if it tells of any.
func ListWorks(works []v1alpha1.Work) string {
	items := make([]string, len(works))
	for i := range works {
		items[i] = works[i].Namespace + "/" + works[i].Name
		scheduled := meta.FindStatusCondition(works[i].Status.Conditions, v1alpha1.ConditionScheduleSucceeded)
		if scheduled != nil && scheduled.Status == metav1.ConditionFalse && readiness(&works[i]) != nil {
			items[i] += " (" + scheduled.Message + ")"
		}
	}
	slices.Sort(items)
	return strings.Join(items, ", ")
}

// lostWork returns the name of a pipeline whose Work someone has deleted, if there is one.
func (p *pass) lostWork() string {
	// A Job that leaves no receipt, as on a simulated node, has made no Work either.
	if progress := &p.next.Progress; p.next.Phase() == v1alpha1.PhaseSucceeded && (progress.Receipt != nil || progress.Run.Adopted) {
		for _, entry := range progress.Pipelines {
			made := func(work v1alpha1.Work) bool { return work.Labels[v1alpha1.LabelPipelineName] == entry.Name }
			if !slices.ContainsFunc(p.Works, made) {
				return entry.Name
			}
		}
	}
	return ""
}

// staleWorks returns the Works of pipelines that have been removed, renamed, or moved to another namespace. It waits
// until the new ones have been scheduled, so that files which they share pass from one to the other.
func (p *pass) staleWorks() (stale []*v1alpha1.Work) {
	for i := range p.Works {
		work := &p.Works[i]
		name, fromPipeline := work.Labels[v1alpha1.LabelPipelineName]
		switch {
		case !fromPipeline || work.Labels[v1alpha1.LabelWorkType] == v1alpha1.TypeStaticDependency:
		case work.DeletionTimestamp != nil:
		case work.Namespace != p.Namespace || !slices.Contains(p.Pipelines, name):
			stale = append(stale, work)
		case readiness(work) == nil:
			return nil
		}
	}
	return stale
}

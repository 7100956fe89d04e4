package adapter

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/adapter/metadata"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/adapter/output"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/naming"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/task"
)

func from(source v1alpha1.SelectorSource) v1alpha1.SourcedSelector {
	return v1alpha1.SourcedSelector{Source: source, Selector: v1alpha1.Selector{MatchLabels: map[string]string{"a": "b"}}}
}

var (
	fromPromise          = from(v1alpha1.SourcePromise)
	fromPromiseWorkflow  = from(v1alpha1.SourcePromiseWorkflow)
	fromResourceWorkflow = from(v1alpha1.SourceResourceWorkflow)
)

func selecting(directories ...string) (selectors []metadata.Selector) {
	for i, directory := range directories {
		selectors = append(selectors, metadata.Selector{Selector: fromPromise.Selector, Directory: directory, Line: i + 1})
	}
	return selectors
}

func TestGroupsFollowTheFileAndTheRootComesLast(t *testing.T) {
	g := NewWithT(t)
	files := []v1alpha1.Workload{{Filepath: "a/b/c"}, {Filepath: "ab/c"}, {Filepath: "file"}}
	produced := output.Output{Files: files, Directories: sets.New("a", "ab", "empty")}
	request := task.Work{ResourceName: "db", Selectors: []v1alpha1.SourcedSelector{fromPromise}}
	content, err := arrange(request, produced, selecting("empty", ".", "a"))
	g.Expect(err).NotTo(HaveOccurred())
	var work v1alpha1.Work
	g.Expect(content.fill(&work, time.Now())).To(Succeed())

	own := []v1alpha1.SourcedSelector{fromResourceWorkflow}
	g.Expect(work.Annotations).To(BeEmpty())
	g.Expect(work.Spec.WorkloadGroups).To(Equal([]v1alpha1.WorkloadGroup{
		{ID: naming.MD5("empty"), Directory: "empty", DestinationSelectors: own},
		{ID: naming.MD5("a"), Directory: "a", Workloads: files[:1], DestinationSelectors: own},
		{
			ID: "5058f1af8388633f609cadb75a75dc9d", Directory: ".", Workloads: files[1:],
			DestinationSelectors: []v1alpha1.SourcedSelector{fromPromise, fromResourceWorkflow},
		},
	}))

	g.Expect(arrange(request, produced, selecting("a", "file"))).Error().
		To(MatchError(ContainSubstring("line 2: the entry's directory is not in /kratix/output")))
}

func TestThePromiseWorkflowConstrainsOnlyNewRequests(t *testing.T) {
	both := []v1alpha1.SourcedSelector{fromPromise, fromPromiseWorkflow}
	content := workContent{task: task.Work{ResourceName: "db", Selectors: both}}
	for name, test := range map[string]struct {
		previous []v1alpha1.WorkloadGroup
		want     []v1alpha1.SourcedSelector
	}{
		"a new Work":           {nil, both},
		"no root group so far": {[]v1alpha1.WorkloadGroup{newGroup("a", nil)}, both},
		"already constrained":  {[]v1alpha1.WorkloadGroup{newGroup(".", nil, fromPromiseWorkflow)}, both},
		"placed without it":    {[]v1alpha1.WorkloadGroup{newGroup(".", nil, fromPromise)}, both[:1]},
	} {
		NewWithT(t).Expect(content.rootSelectors(v1alpha1.WorkSpec{WorkloadGroups: test.previous})).To(Equal(test.want), name)
	}
}

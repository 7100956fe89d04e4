package definition

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/naming"
	"github.com/quintet-io/quintet/internal/lenient"
)

const longestID = 60

// Workflow names one of a Promise's four lists of pipelines.
type Workflow struct {
	// Type is v1alpha1.TypePromise or v1alpha1.TypeResource.
	Type   string
	Action v1alpha1.WorkflowAction
}

// Workflows returns all four.
func Workflows() []Workflow {
	return []Workflow{
		{v1alpha1.TypePromise, v1alpha1.ActionConfigure},
		{v1alpha1.TypePromise, v1alpha1.ActionDelete},
		{v1alpha1.TypeResource, v1alpha1.ActionConfigure},
		{v1alpha1.TypeResource, v1alpha1.ActionDelete},
	}
}

// ID returns the name of a pipeline's service account and roles.
func (w Workflow) ID(promise, pipeline string) string {
	return naming.Join(promise, w.Type, string(w.Action), pipeline)
}

func (w Workflow) entries(all *v1alpha1.Workflows) []runtime.RawExtension {
	pair := all.Resource
	if w.Type == v1alpha1.TypePromise {
		pair = all.Promise
	}
	if w.Action == v1alpha1.ActionDelete {
		return pair.Delete
	}
	return pair.Configure
}

func parseWorkflows(promise string, all *v1alpha1.Workflows) (map[Workflow][]v1alpha1.Pipeline, error) {
	parsed := map[Workflow][]v1alpha1.Pipeline{}
	for _, workflow := range Workflows() {
		for i, entry := range workflow.entries(all) {
			pipeline, err := parsePipeline(entry.Raw)
			if err == nil {
				err = checkName(workflow.ID(promise, pipeline.Metadata.Name), pipeline.Metadata.Name, parsed[workflow])
			}
			if err != nil {
				return nil, fmt.Errorf("spec.workflows.%s.%s[%d]: %w", workflow.Type, workflow.Action, i, err)
			}
			parsed[workflow] = append(parsed[workflow], pipeline)
		}
	}
	return parsed, nil
}

func parsePipeline(entry []byte) (pipeline v1alpha1.Pipeline, err error) {
	// This finds a bad value by its path, and before a huge quantity can hold up the decoder.
	if _, unreadable, _ := lenient.Decode[v1alpha1.Pipeline](entry); len(unreadable) > 0 {
		return pipeline, fmt.Errorf("%s has a value of the wrong type or range", unreadable[0])
	}
	// Unlike the decoders of Kubernetes, this one takes a field's name in any letter case, as published Promises need.
	decoder := json.NewDecoder(bytes.NewReader(entry))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&pipeline)
	switch {
	case pipeline.GroupVersionKind() != v1alpha1.GroupVersion.WithKind(v1alpha1.KindPipeline):
		return pipeline, fmt.Errorf("kind %q of %q is not a Pipeline of %s", pipeline.Kind, pipeline.APIVersion, v1alpha1.GroupVersion)
	case err != nil:
		return pipeline, errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	return pipeline, firstFault(metav1validation.ValidateLabels(pipeline.Metadata.Labels, field.NewPath("metadata", "labels")))
}

func checkName(id, name string, earlier []v1alpha1.Pipeline) error {
	if len(id) > longestID {
		return fmt.Errorf("its ID %q is longer than %d characters; shorten the name of the Promise or the pipeline", id, longestID)
	}
	if faults := validation.IsDNS1123Subdomain(name); len(faults) > 0 {
		return fmt.Errorf("metadata.name %q is invalid: %s", name, faults[0])
	}
	if slices.ContainsFunc(earlier, func(other v1alpha1.Pipeline) bool { return other.Metadata.Name == name }) {
		return fmt.Errorf("an earlier pipeline of this workflow is named %q too", name)
	}
	return nil
}

// firstFault picks the same fault each time, although maps are validated in any order.
func firstFault(faults field.ErrorList) error {
	if len(faults) == 0 {
		return nil
	}
	return slices.MinFunc(faults, func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) })
}

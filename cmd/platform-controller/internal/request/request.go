// Package request serves the requests of all Promises: one controller, with a watch for each Promise's kind that
// starts and stops while the process runs.
package request

import (
	"encoding/json"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/definition"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workflow"
	"github.com/quintet-io/quintet/internal/lenient"
)

// Request is an object of any Promise's kind. Of its spec, which may hold passwords, only a digest is kept, so it can
// be patched but never updated.
type Request struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	SpecDigest string `json:"-"`
	Status     Status `json:"-"`
}

// Status is ours, and whatever pipelines have added. A stored one is never changed.
type Status struct {
	ours
	others map[string]json.RawMessage
}

type ours struct {
	v1alpha1.WorkflowSummary `json:",inline"`

	Kratix struct {
		Workflows v1alpha1.WorkflowProgress `json:"workflows,omitzero"`
	} `json:"kratix,omitzero"`
	LastSuccess    *metav1.Time `json:"lastSuccessfulConfigureWorkflowTime,omitempty"`
	PromiseVersion string       `json:"promiseVersion,omitempty"`
	BindingVersion string       `json:"resourceBindingVersion,omitempty"`
}

// UnmarshalJSON implements json.Unmarshaler. A pipeline may have given one of our fields a value of the wrong type.
func (r *Request) UnmarshalJSON(data []byte) error {
	var parts struct {
		metav1.TypeMeta `json:",inline"`

		Metadata metav1.ObjectMeta `json:"metadata"`
		Spec     json.RawMessage   `json:"spec"`
		Status   json.RawMessage   `json:"status"`
	}
	if err := kjson.Unmarshal(data, &parts); err != nil {
		return err
	}
	*r = Request{TypeMeta: parts.TypeMeta, ObjectMeta: parts.Metadata, SpecDigest: definition.Digest(parts.Spec)}
	if json.Unmarshal(parts.Status, &r.Status.others) != nil {
		return nil // It has no status, or none that is an object.
	}
	r.Status.ours, _, _ = lenient.Decode[ours](parts.Status)
	for name := range r.Status.members() {
		delete(r.Status.others, name)
	}
	return nil
}

// DeepCopyObject implements runtime.Object.
func (r *Request) DeepCopyObject() runtime.Object {
	copied := *r
	r.DeepCopyInto(&copied.ObjectMeta)
	return &copied
}

// MarshalJSON implements json.Marshaler.
func (s Status) MarshalJSON() ([]byte, error) {
	members := map[string]json.RawMessage{}
	maps.Copy(members, s.others)
	maps.Copy(members, s.members())
	return json.Marshal(members)
}

func (o ours) members() (members map[string]json.RawMessage) {
	encoded, _ := json.Marshal(o) //nolint:errchkjson // All its fields can be encoded.
	_ = json.Unmarshal(encoded, &members)
	return members
}

func workflowStatus(r *Request) workflow.Status {
	return workflow.Status{WorkflowSummary: r.Status.WorkflowSummary, Progress: r.Status.Kratix.Workflows}
}

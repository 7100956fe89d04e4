// Package definition reads a Promise's spec: it checks it, and works out the CRD, the pipelines and the dependencies.
package definition

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/naming"
)

const shortestInterval = time.Minute

// Definition is a Promise's spec that has passed every check that needs no cluster. It is never changed.
type Definition struct {
	// Name is the Promise's.
	Name string
	// Digest changes with the spec.
	Digest string
	// CRD is nil if the Promise has no API.
	CRD *apiextensionsv1.CustomResourceDefinition
	// Dependencies is the static manifests as one YAML file, or nil.
	Dependencies []byte
	// Selectors holds the Promise's, merged into one, or nothing.
	Selectors []v1alpha1.SourcedSelector
	// PipelineNamespace and Interval are zero unless the Promise sets them.
	PipelineNamespace string
	Interval          time.Duration
	Pipelines         map[Workflow][]v1alpha1.Pipeline
}

// Parse returns the definition of a Promise, or the first reason why its spec cannot work.
func Parse(name string, spec *v1alpha1.PromiseSpec) (*Definition, error) {
	if faults := validation.IsValidLabelValue(name); len(faults) > 0 {
		return nil, fmt.Errorf("metadata.name goes into labels, so it %s", faults[0])
	}
	encoded, err := json.Marshal(spec)
	if err != nil {
		return nil, err
	}
	config := spec.Workflows.Config
	d := &Definition{Name: name, Digest: Digest(encoded), PipelineNamespace: config.PipelineNamespace}
	if faults := validation.IsDNS1123Label(d.PipelineNamespace); d.PipelineNamespace != "" && len(faults) > 0 {
		return nil, fmt.Errorf("spec.workflows.config.pipelineNamespace is not a namespace's name: %s", strings.Join(faults, "; "))
	}
	if config.ReconciliationInterval != "" {
		if d.Interval, err = ParseInterval(config.ReconciliationInterval); err != nil {
			return nil, fmt.Errorf("spec.workflows.config.reconciliationInterval: %w", err)
		}
	}
	if d.CRD, err = generateCRD(name, spec.API); err != nil {
		return nil, fmt.Errorf("spec.api: %w", err)
	}
	if d.Dependencies, err = joinDependencies(spec.Dependencies); err != nil {
		return nil, err
	}
	if d.Selectors, err = mergeSelectors(spec.DestinationSelectors); err != nil {
		return nil, err
	}
	if d.Pipelines, err = parseWorkflows(name, &spec.Workflows); err != nil {
		return nil, err
	}
	return d, nil
}

// ParseInterval parses a reconciliation interval.
func ParseInterval(text string) (time.Duration, error) {
	interval, err := time.ParseDuration(text)
	if err != nil {
		return 0, fmt.Errorf("%q is not a duration, such as 30m or 2h", text)
	}
	if interval < shortestInterval {
		return 0, errors.New(text + " is shorter than the least allowed, 1m")
	}
	return interval, nil
}

// Digest returns the MD5 of a JSON value, whatever its spacing and the order of its keys. Digests are stored, and a
// new one starts pipelines, so this cannot change.
func Digest(encoded []byte) string {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.UseNumber()
	_ = decoder.Decode(&value)          // It is JSON, or else empty, which counts as null.
	canonical, _ := json.Marshal(value) //nolint:errchkjson // It has just been decoded.
	return naming.MD5(string(canonical))
}

// VersionOf returns the version of a Promise.
func VersionOf(promise *v1alpha1.Promise) string {
	if version := promise.Labels[v1alpha1.LabelPromiseVersion]; version != "" {
		return version
	}
	return v1alpha1.VersionNotSet
}

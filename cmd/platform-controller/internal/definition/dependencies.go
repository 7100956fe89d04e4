package definition

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

func joinDependencies(manifests []runtime.RawExtension) ([]byte, error) {
	if len(manifests) == 0 {
		return nil, nil
	}
	documents := make([][]byte, len(manifests))
	for i, manifest := range manifests {
		var err error
		if documents[i], err = yaml.JSONToYAML(manifest.Raw); err != nil {
			return nil, fmt.Errorf("spec.dependencies[%d]: %w", i, err)
		}
	}
	return bytes.Join(documents, []byte("---\n")), nil
}

// HasDependencies reports whether a YAML file holds the definition's manifests, in whatever format.
func (d *Definition) HasDependencies(file []byte) bool {
	if bytes.Equal(file, d.Dependencies) {
		return true
	}
	var manifests []runtime.RawExtension
	for decoder := utilyaml.NewYAMLToJSONDecoder(bytes.NewReader(file)); ; {
		var manifest runtime.RawExtension
		if err := decoder.Decode(&manifest); err != nil {
			joined, _ := joinDependencies(manifests)
			return errors.Is(err, io.EOF) && bytes.Equal(joined, d.Dependencies)
		}
		manifests = append(manifests, manifest)
	}
}

// mergeSelectors joins selectors into one. On a key that several name, only the earliest counts.
func mergeSelectors(selectors []v1alpha1.Selector) ([]v1alpha1.SourcedSelector, error) {
	merged := v1alpha1.Selector{MatchLabels: map[string]string{}}
	named := sets.New[string]()
	for i, selector := range selectors {
		faults := metav1validation.ValidateLabelSelector(
			&metav1.LabelSelector{MatchLabels: selector.MatchLabels, MatchExpressions: selector.MatchExpressions},
			metav1validation.LabelSelectorValidationOptions{}, field.NewPath("spec", "destinationSelectors").Index(i))
		if err := firstFault(faults); err != nil {
			return nil, err
		}
		earlier := named.Clone()
		for key, value := range selector.MatchLabels {
			if named.Insert(key); !earlier.Has(key) {
				merged.MatchLabels[key] = value
			}
		}
		for _, expression := range selector.MatchExpressions {
			if named.Insert(expression.Key); !earlier.Has(expression.Key) {
				merged.MatchExpressions = append(merged.MatchExpressions, expression)
			}
		}
	}
	if named.Len() == 0 {
		return nil, nil
	}
	return []v1alpha1.SourcedSelector{{Selector: merged, Source: v1alpha1.SourcePromise}}, nil
}

package handoff

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

// These two annotations say that a resource is a group's. Resources in the field have them, so neither can change.
const (
	annotationManager = "app.kubernetes.io/managed-by"
	manager           = "instance-manager"
	annotationScope   = "instancemgr.keikoproj.io/upgrade-scope"
)

const (
	maxName     = 63
	shortPrefix = "instancemgr-"
)

// render returns the resource to submit for a launch.
func render(group *v1alpha1.InstanceGroup, launchID string) (*unstructured.Unstructured, error) {
	text, err := execute(group.Spec.Strategy.CRD.Spec, group)
	if err != nil {
		return nil, err
	}
	document, err := onlyDocument(text)
	if err != nil {
		return nil, err
	}
	// The accessors of Unstructured hide a value of the wrong type, which would turn into a default.
	var head metav1.PartialObjectMetadata
	if err := json.Unmarshal(document, &head); err != nil {
		return nil, err
	}
	if head.APIVersion == "" || head.Kind == "" {
		return nil, errors.New("the resource lacks apiVersion or kind")
	}
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(document); err != nil {
		return nil, err
	}
	annotations := map[string]string{}
	maps.Copy(annotations, head.Annotations)
	annotations[annotationManager], annotations[annotationScope] = manager, group.Status.ActiveScalingGroupName
	if object.Object["metadata"] == nil {
		delete(object.Object, "metadata")
	}
	object.SetAnnotations(annotations)
	object.SetName(resourceName(head.ObjectMeta, launchID))
	object.SetGenerateName("")
	object.SetNamespace(cmp.Or(head.Namespace, metav1.NamespaceDefault))
	return object, nil
}

func onlyDocument(text []byte) (json.RawMessage, error) {
	var documents []json.RawMessage
	for decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(text)); ; {
		var document json.RawMessage
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && len(documents) == 1:
			return documents[0], nil
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("the template must give one YAML object, and gives %d", len(documents))
		case err != nil:
			return nil, err
		case len(document) > 0 && string(document) != "null":
			documents = append(documents, document)
		}
	}
}

// resourceName always ends in the launch's ID.
func resourceName(given metav1.ObjectMeta, launchID string) string {
	stem := cmp.Or(given.GenerateName, given.Name)
	name := stem
	if given.GenerateName != "" || !strings.HasSuffix(name, launchID) {
		name += "-" + launchID
	}
	if stem == "" || len(name) > maxName {
		return shortPrefix + launchID
	}
	return name
}

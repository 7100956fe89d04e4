package release

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"

	yamlv2 "go.yaml.in/yaml/v2"
	yamlv3 "go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

const (
	// maxMarks bounds the memory of parsing, which takes some hundred bytes for each value, however short. Every value
	// needs one of these marks. A Promise as large as etcd can store has about half as many.
	maxMarks = 200_000
	marks    = ",:[{-?"
	// valueBytes is what a value counts for, beside its text, when aliases are expanded.
	valueBytes = 12
)

var (
	faultyLine = regexp.MustCompile(`^yaml: (line \d+):`)
	errNotJSON = errors.New("its YAML has no equivalent in JSON")
)

// decode returns the one Promise in a body. The parsers' errors quote the body, so they are not passed on.
func decode(body []byte) (*v1alpha1.Promise, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	if err != nil {
		return nil, errors.New("it is not text")
	}
	document, err := onlyDocument(text)
	if err != nil {
		return nil, err
	}
	var kind metav1.TypeMeta
	if json.Unmarshal(document, &kind) != nil || kind.GroupVersionKind() != v1alpha1.GroupVersion.WithKind(v1alpha1.KindPromise) {
		return nil, fmt.Errorf("it is not of kind Promise and apiVersion %s", v1alpha1.GroupVersion)
	}
	var promise v1alpha1.Promise
	err = json.Unmarshal(document, &promise)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s has a value of the wrong type, where a %s belongs", mistyped.Field, mistyped.Type.Kind())
	} else if err != nil {
		return nil, errors.New("one of its timestamps is malformed")
	}
	if promise.Name == "" {
		return nil, errors.New("it has no metadata.name")
	}
	return &promise, nil
}

// onlyDocument returns, as JSON, the one document that is not empty. Its values mean what they do to kubectl.
func onlyDocument(text []byte) ([]byte, error) {
	count := 0
	for _, mark := range []byte(marks) {
		count += bytes.Count(text, []byte{mark})
	}
	if count > maxMarks {
		return nil, fmt.Errorf("it has too many values: over %d of the marks %s", maxMarks, marks)
	}
	if json.Valid(text) {
		return text, nil
	}
	if err := checkYAML(text); err != nil {
		return nil, err
	}
	var documents []any
	for decoder := yamlv2.NewDecoder(bytes.NewReader(text)); len(documents) < 2; {
		var document any
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, errNotJSON
		}
		if document != nil {
			documents = append(documents, document)
		}
	}
	if len(documents) == 0 {
		return nil, errors.New("it is empty")
	} else if len(documents) > 1 {
		return nil, errors.New("it holds more than one document")
	}
	alone, marshalErr := yamlv2.Marshal(documents[0])
	converted, err := yaml.YAMLToJSON(alone)
	if marshalErr != nil || err != nil {
		return nil, errNotJSON
	}
	return converted, nil
}

// checkYAML finds a syntax error, and a text that its aliases would blow up, without expanding them.
func checkYAML(text []byte) error {
	budget := maxBytes
	for decoder := yamlv3.NewDecoder(bytes.NewReader(text)); ; {
		var document yamlv3.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			if line := faultyLine.FindStringSubmatch(err.Error()); line != nil {
				return fmt.Errorf("it is not valid YAML or JSON, near %s", line[1])
			}
			return errors.New("it is not valid YAML or JSON")
		}
		if budget -= expandedSize(&document, map[*yamlv3.Node]int{}); budget < 0 {
			return fmt.Errorf("with its aliases expanded, %w", errTooLarge)
		}
	}
}

// expandedSize stops counting past the limit.
func expandedSize(node *yamlv3.Node, anchors map[*yamlv3.Node]int) int {
	if node.Alias != nil {
		return anchors[node.Alias]
	}
	size := valueBytes + len(node.Value)
	for _, child := range node.Content {
		size = min(size+expandedSize(child, anchors), maxBytes+1)
	}
	if node.Anchor != "" {
		anchors[node] = size
	}
	return size
}

package metadata

import (
	"cmp"
	"log/slog"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/validation"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

// Selector says where one directory of the output goes.
type Selector struct {
	v1alpha1.Selector
	// Directory is one name, or a dot for the root group.
	Directory string
	// Line is where the entry starts.
	Line int
}

// Selectors reads destination-selectors.yaml. No two of them have the same directory.
func (d Directory) Selectors() ([]Selector, error) {
	return load(d, SelectorsFile, func(document *yaml.Node, log *slog.Logger) ([]Selector, error) {
		lines := map[string]int{}
		return list(document, "the file", func(node *yaml.Node) (Selector, error) {
			entry, err := decodeSelector(node, log)
			if err != nil {
				return Selector{}, err
			}
			if line, taken := lines[entry.Directory]; taken {
				return Selector{}, at(node, "the entry is for the same directory as that on line %d; merge them", line)
			}
			lines[entry.Directory] = entry.Line
			return entry, nil
		})
	})
}

func decodeSelector(node *yaml.Node, log *slog.Logger) (Selector, error) {
	fields, err := record(node, "an entry", log, "directory", "matchLabels", "matchExpressions")
	if err != nil {
		return Selector{}, err
	}
	directory, directoryErr := text(fields["directory"], "directory")
	labels, labelsErr := decodeLabels(fields["matchLabels"])
	expressions, expressionsErr := list(fields["matchExpressions"], "matchExpressions",
		func(node *yaml.Node) (metav1.LabelSelectorRequirement, error) { return decodeExpression(node, log) })
	if err := cmp.Or(directoryErr, labelsErr, expressionsErr); err != nil {
		return Selector{}, err
	}
	directory = path.Clean(directory)
	switch {
	case len(labels)+len(expressions) == 0:
		return Selector{}, at(node, "the entry selects nothing; give it matchLabels or matchExpressions")
	case strings.Contains(directory, "/") || directory == "..":
		return Selector{}, at(fields["directory"], "directory must be a name at the top of the output, not a nested or absolute path")
	}
	selector := v1alpha1.Selector{MatchLabels: labels, MatchExpressions: expressions}
	return Selector{Selector: selector, Directory: directory, Line: node.Line}, nil
}

func decodeLabels(node *yaml.Node) (map[string]string, error) {
	entries, err := newMapping(node, "matchLabels")
	if len(entries) == 0 {
		return nil, err
	}
	labels := make(map[string]string, len(entries))
	for _, key := range entries.keys() {
		if labels[key], err = text(entries[key], "a label's value"); err != nil {
			return nil, err
		}
		if len(validation.ValidateLabels(map[string]string{key: labels[key]}, nil)) > 0 {
			return nil, at(entries[key], "matchLabels has a key or a value that no Kubernetes label can have")
		}
	}
	return labels, nil
}

func decodeExpression(node *yaml.Node, log *slog.Logger) (metav1.LabelSelectorRequirement, error) {
	fields, fieldsErr := record(node, "an expression", log, "key", "operator", "values")
	key, keyErr := text(fields["key"], "key")
	operator, operatorErr := text(fields["operator"], "operator")
	values, valuesErr := list(fields["values"], "values", func(node *yaml.Node) (string, error) { return text(node, "a value") })
	expression := metav1.LabelSelectorRequirement{Key: key, Operator: metav1.LabelSelectorOperator(operator), Values: values}
	if err := cmp.Or(fieldsErr, keyErr, operatorErr, valuesErr); err != nil {
		return expression, err
	}
	if len(validation.ValidateLabelSelectorRequirement(expression, validation.LabelSelectorValidationOptions{}, nil)) > 0 {
		return expression, at(node, "an expression needs a label's key, and the operator In or NotIn with label values, "+
			"or Exists or DoesNotExist without")
	}
	return expression, nil
}

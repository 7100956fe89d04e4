// Package yamldoc reads the YAML that people keep in a ConfigMap, within limits that aliases cannot get around.
package yamldoc

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	kyaml "sigs.k8s.io/yaml"
)

const (
	maxMiB   = 4
	maxDepth = 32
	// valueBytes is what a value counts for beside its text.
	valueBytes = 16
)

// lineBreak matches all that the parser counts as one.
var lineBreak = regexp.MustCompile("[\n\u0085\u2028\u2029]")

// Document is a YAML document in two forms.
type Document struct {
	// Node has its comments and layout, and is nil if the text holds no value.
	Node *yaml.Node
	// JSON has its meaning, as Kubernetes reads YAML.
	JSON []byte
}

// Parse reads a text that holds at most one document that is not empty.
func Parse(text string) (Document, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\uFEFF"))
	node, err := onlyDocument(text)
	if err != nil {
		return Document{}, err
	}
	if node == nil {
		return Document{JSON: []byte("null")}, nil
	}
	budget := maxMiB << 20
	if err := weigh(node, 0, &budget); err != nil {
		return Document{}, err
	}
	// The converter reads only a first document, so it starts at this one.
	lines := lineBreak.Split(text, node.Line)
	data, err := kyaml.YAMLToJSON([]byte(lines[len(lines)-1]))
	return Document{Node: node, JSON: data}, err
}

func onlyDocument(text string) (only *yaml.Node, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return only, nil
		case err != nil:
			return nil, err
		case document.Content[0].Kind == yaml.ScalarNode && document.Content[0].ShortTag() == "!!null":
		case only != nil:
			return nil, fmt.Errorf("a second document starts at line %d, and only one is allowed", document.Line)
		default:
			only = &document
		}
	}
}

func weigh(node *yaml.Node, depth int, budget *int) error {
	*budget -= valueBytes + len(node.Value)
	switch {
	case *budget < 0:
		return fmt.Errorf("it is over %d MiB with its aliases expanded", maxMiB)
	case depth > maxDepth:
		return fmt.Errorf("line %d is nested more than %d deep", node.Line, maxDepth)
	case node.Kind == yaml.AliasNode:
		return weigh(node.Alias, depth, budget)
	}
	for _, child := range node.Content {
		if err := weigh(child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

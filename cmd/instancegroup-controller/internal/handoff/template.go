package handoff

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"text/template/parse"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

const (
	// maxText bounds both a template and its output.
	maxText = 256 << 10
	// maxWork bounds time and memory. It counts the bytes that functions make, and the template's length (at least
	// minTurn) for each turn of a loop and each call of a template.
	maxWork = 8 << 20
	minTurn = 1 << 10
	// maxWidth is the most padding that wideVerb lets through.
	maxWidth = 999
)

var (
	errTooLong = fmt.Errorf("the template or its output is over %d KiB", maxText>>10)
	errTooMuch = errors.New("the template loops or computes too much")

	wideVerb = regexp.MustCompile(`%[^a-zA-Z%]*(\*|\d{4})`)
)

// Check reports whether the strategy's template parses.
func Check(strategy *v1alpha1.CRDStrategy) error {
	_, err := parseTemplate(strategy.Spec)
	return err
}

func parseTemplate(source string) (*template.Template, error) {
	if len(source) > maxText {
		return nil, errTooLong
	}
	return template.New("spec").Option("missingkey=zero").Parse(strings.TrimPrefix(source, "\uFEFF"))
}

func execute(source string, group *v1alpha1.InstanceGroup) ([]byte, error) {
	parsed, err := parseTemplate(source)
	if err != nil {
		return nil, err
	}
	for _, defined := range parsed.Templates() {
		markLoops(defined.Root)
		mark(defined.Root)
	}
	run := &meter{turn: max(len(source), minTurn)}
	err = parsed.Funcs(template.FuncMap{
		"printf": run.printf, "print": run.metered(fmt.Sprint), "println": run.metered(fmt.Sprintln),
		"html": run.metered(template.HTMLEscaper), "js": run.metered(template.JSEscaper),
		"urlquery": run.metered(template.URLQueryEscaper),
	}).Execute(run, templateData(group))
	return run.output.Bytes(), err
}

// mark makes a body start with an empty write. A running template can be stopped only by a write or a call that fails.
func mark(body *parse.ListNode) {
	body.Nodes = slices.Insert(body.Nodes, 0, parse.Node(&parse.TextNode{NodeType: parse.NodeText}))
}

func markLoops(list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		var branch parse.BranchNode
		switch node := node.(type) {
		case *parse.IfNode:
			branch = node.BranchNode
		case *parse.WithNode:
			branch = node.BranchNode
		case *parse.RangeNode:
			branch = node.BranchNode
			mark(node.List)
		}
		markLoops(branch.List)
		markLoops(branch.ElseList)
	}
}

// meter collects a template's output, and stops it at the limits.
type meter struct {
	output     bytes.Buffer
	turn, work int
}

func (m *meter) Write(text []byte) (int, error) {
	if text == nil {
		return 0, m.charge(m.turn)
	}
	if m.output.Len()+len(text) > maxText {
		return 0, errTooLong
	}
	return m.output.Write(text)
}

func (m *meter) charge(work int) error {
	if m.work += work; m.work > maxWork {
		return errTooMuch
	}
	return nil
}

// chargeFor pays beforehand for printing each argument so many times.
func (m *meter) chargeFor(args []any, times int) error {
	for _, arg := range args {
		if err := m.charge(times * len(fmt.Sprint(arg))); err != nil {
			return err
		}
	}
	return nil
}

func (m *meter) metered(format func(...any) string) func(...any) (string, error) {
	return func(args ...any) (string, error) {
		if err := m.chargeFor(args, 1); err != nil {
			return "", err
		}
		return format(args...), nil
	}
}

func (m *meter) printf(format string, args ...any) (string, error) {
	if wideVerb.MatchString(strings.ReplaceAll(format, "%%", "")) {
		return "", fmt.Errorf("a width must be a number up to %d", maxWidth)
	}
	verbs := strings.Count(format, "%")
	if err := cmp.Or(m.charge(len(format)+verbs*maxWidth), m.chargeFor(args, max(verbs, 1))); err != nil {
		return "", err
	}
	// A width pads each member of a list or map, so the result can be longer than was paid for.
	text := fmt.Sprintf(format, args...)
	return text, m.charge(len(text))
}

package metadata

import (
	"encoding/json"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

func TestHowAStatusIsApplied(t *testing.T) {
	f := newFixture(t)
	for _, test := range []struct{ before, file, want string }{
		{`{"a":{"b":1,"c":2},"kept":1}`, `a: {b: 3}`, `{"a":{"b":3},"kept":1}`},
		{`{"a":1}`, `a: null`, `{}`},
		{`null`, "a: 1\na: 2", `{"a":2}`},
		{`{}`, `{big: 9007199254740993, half: 0.5, hex: 0x10}`, `{"big":9007199254740993,"half":0.5,"hex":16}`},
		{`{}`, `{a: yes, b: "yes", c: 2026-01-02, 1: [], y: {}}`, `{"1":[],"a":true,"b":"yes","c":"2026-01-02","y":{}}`},
		{`{}`, `message: 1.10`, `{"message":"1.10"}`},
		{`{}`, `{a: &a {x: 1, z: 1}, b: {x: 2, <<: *a}}`, `{"a":{"x":1,"z":1},"b":{"x":2,"z":1}}`},
		{`{"conditions":[{"type":"A"}]}`, `conditions: []`, `{"conditions":[{"type":"A"}]}`},
		{
			`{"conditions":[{"reason":"Old","type":"A"},{"type":"B"}]}`,
			`conditions: [{type: C, lastTransitionTime: ""}, {type: A, status: True}, {status: "False"}, {type: ""}, null]`,
			`{"conditions":[{"status":"True","type":"A"},{"type":"B"},{"type":"C"}]}`,
		},
		{
			`{}`, `conditions: [{type: A, lastTransitionTime: 2026-01-02 03:04:05+01:00, own: 1}]`,
			`{"conditions":[{"lastTransitionTime":"2026-01-02T03:04:05+01:00","own":1,"type":"A"}]}`,
		},
	} {
		var before map[string]any
		f.Expect(json.Unmarshal([]byte(test.before), &before)).To(Succeed())
		status, err := f.with(StatusFile, test.file).Status(false)
		f.Expect(err).NotTo(HaveOccurred(), test.file)
		f.Expect(json.Marshal(status.AppliedTo(before))).To(BeEquivalentTo(test.want), test.file)
		f.Expect(json.Marshal(before)).To(MatchJSON(test.before), "the original must stay as it was")
	}
}

func TestAPromiseTakesOnlyAMessage(t *testing.T) {
	f := newFixture(t)
	status, err := f.with(StatusFile, "message: hello\nconditions: "+secret).Status(true)
	f.Expect(err).NotTo(HaveOccurred())
	f.Expect(status.AppliedTo(nil)).To(Equal(map[string]any{"message": "hello"}))
	f.Expect(f.log.String()).To(And(ContainSubstring("line=2"), Not(ContainSubstring(secret))))
	f.Expect(f.with(StatusFile, "kratix: {}").Status(true)).Error().To(MatchError(ContainSubstring("kratix belongs")))
}

func TestBadStatuses(t *testing.T) {
	expectRefusals(t, StatusFile, map[string]string{
		"a: b\nkratix:":           "line 2: the key kratix belongs to the controller",
		"message: [hunter2]":      "message must be a string",
		"conditions: hunter2":     "conditions must be a list",
		"conditions: [hunter2]":   "a condition must be a map",
		"{[hunter2]: a}":          "a key must be a string",
		"a: 9223372036854775808":  "put it in quotes",
		"a: 99999999999999999999": "put it in quotes",
		"a: .nan":                 "put it in quotes",

		"conditions: [{type: A, lastTransitionTime: hunter2}]": "lastTransitionTime must be a time",
		"conditions: [{type: A, observedGeneration: hunter2}]": "observedGeneration must be an integer",
	})
}

func TestControls(t *testing.T) {
	f := newFixture(t)
	for file, want := range map[string]Control{
		`{suspend: true, message: waiting}`:  {Suspend: true, Message: "waiting"},
		`{Suspend: yes, retryAfter: ""}`:     {Suspend: true},
		`{suspend: false, retryAfter: 90s}`:  {Suspend: true, RetryAfter: "90s"},
		`{suspend: false, message: waiting}`: {},
		`{suspend: null, pause: true}`:       {},

		"suspend: true\nmessage: " + strings.Repeat("é", 600): {Suspend: true, Message: strings.Repeat("é", 510) + "…"},
	} {
		f.Expect(f.with(ControlFile, file).Control()).To(Equal(want), file)
	}
	f.Expect(f.log.String()).To(ContainSubstring("Ignored an unknown key"))
}

func TestBadControls(t *testing.T) {
	expectRefusals(t, ControlFile, map[string]string{
		"suspend: hunter2":      "suspend must be true or false",
		"\nretryAfter: hunter2": "line 2: retryAfter must be a positive duration",
		"retryAfter: 90":        "positive duration",
		"retryAfter: 0s":        "positive duration",
		"retryAfter: -1m":       "positive duration",
		"message: {a: hunter2}": "message must be a string",
	})
}

func TestSelectors(t *testing.T) {
	f := newFixture(t).with(SelectorsFile, `
- {directory: ./a/, matchLabels: {version: 1.10, country: no, empty: }}
- matchExpressions: [{key: zone, operator: In, values: [eu, 1]}]`)
	f.Expect(f.Selectors()).To(Equal([]Selector{
		{Line: 2, Directory: "a", Selector: v1alpha1.Selector{
			MatchLabels: map[string]string{"version": "1.10", "country": "no", "empty": ""},
		}},
		{Line: 3, Directory: ".", Selector: v1alpha1.Selector{
			MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "zone", Operator: "In", Values: []string{"eu", "1"}}},
		}},
	}))
}

func TestBadSelectors(t *testing.T) {
	const entry = "- matchLabels: {a: b}\n"
	expectRefusals(t, SelectorsFile, map[string]string{
		"matchLabels: {a: hunter2}":       "the file must be a list",
		"- hunter2":                       "an entry must be a map",
		"- directory: hunter2":            "selects nothing",
		"- matchLabels: {}":               "selects nothing",
		"- matchLabels: {a: hunter2!}":    "no Kubernetes label",
		"- matchLabels: {hunter2!: b}":    "no Kubernetes label",
		"- matchLabels: {a: [hunter2]}":   "a label's value must be a string",
		entry + "  directory: hunter2/b":  "line 2: directory must be a name at the top",
		entry + "  directory: /hunter2":   "a name at the top",
		entry + "  directory: ..":         "a name at the top",
		entry + entry + "  directory: ./": "line 2: the entry is for the same directory as that on line 1",

		"- matchExpressions: [{key: a, operator: hunter2}]":                  "an expression needs",
		"- matchExpressions: [{key: a, operator: In}]":                       "an expression needs",
		"- matchExpressions: [{key: a, operator: In, values: [hunter2!]}]":   "an expression needs",
		entry + "  directory: hunter2\n" + entry + "  directory: hunter2/\n": "same directory",
	})
}

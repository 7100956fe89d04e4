package spec

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// maxSize is the most that AWS's numbers hold.
	maxSize = math.MaxInt32
	// maxFindings keeps a condition's message readable.
	maxFindings = 12
)

type findings struct {
	faults, notes []string
}

func (f *findings) result() (notes []string, err error) {
	if len(f.faults) > 0 {
		err = errors.New(strings.Join(first(f.faults, "fields are at fault"), "; "))
	}
	return first(f.notes, "fields have no effect"), err
}

func first(lines []string, rest string) []string {
	if len(lines) <= maxFindings+1 {
		return lines
	}
	return append(lines[:maxFindings], fmt.Sprintf("%d more %s", len(lines)-maxFindings, rest))
}

// field is a place in a group, about which findings are made.
type field struct {
	*findings
	path string
}

func (f field) at(name string) field { return field{f.findings, f.path + "." + name} }
func (f field) item(i int) field     { return field{f.findings, fmt.Sprintf("%s[%d]", f.path, i)} }
func (f field) key(key string) field {
	return field{f.findings, fmt.Sprintf("%s[%.130s]", f.path, key)}
}
func (f field) metadata() field { return field{f.findings, "metadata"} }

func (f field) annotation(key string) field { return f.metadata().at("annotations").key(key) }

func (f field) faultf(format string, args ...any) {
	f.faults = append(f.faults, f.path+" "+fmt.Sprintf(format, args...))
}

func (f field) notef(format string, args ...any) {
	f.notes = append(f.notes, f.path+" "+fmt.Sprintf(format, args...))
}

func (f field) unused(when string) { f.notef("has no effect %s", when) }

func (f field) required(present bool) bool {
	if !present {
		f.faultf("is required")
	}
	return present
}

func (f field) oneOf(value string, known ...string) {
	if !slices.Contains(known, value) {
		f.faultf("is %.64q, and must be %s", value, alternatives(known))
	}
}

// choice is oneOf for a value that matches in any case.
func (f field) choice(value *string, known ...string) {
	respell(value, known...)
	f.oneOf(*value, known...)
}

// lenientChoice is choice for a value that falls back to the first known one.
func (f field) lenientChoice(value *string, known ...string) {
	if respell(value, known...) {
		return
	}
	if *value != "" {
		f.notef("is %.64q, not %s, and counts as %s", *value, alternatives(known), known[0])
	}
	*value = known[0]
}

func (f field) between(value, least, most int64) {
	if value < least || value > most {
		f.faultf("is %d, and must be from %d to %d", value, least, most)
	}
}

func (f field) atMost(count, most int, what string) {
	if count > most {
		f.faultf("has %d %s, and AWS allows %d", count, what, most)
	}
}

func (f field) noLongerThan(text string, most int) {
	f.atMost(utf8.RuneCountInString(text), most, "characters")
}

func (f field) arn(value string) {
	const sections = 6
	if !strings.HasPrefix(value, "arn:") || len(strings.SplitN(value, ":", sections)) < sections {
		f.faultf("is %.64q, and must be an ARN", value)
	}
}

func (f field) optionalARN(value string) {
	if value != "" {
		f.arn(value)
	}
}

// unique checks a name that is required, and adds it to those seen.
func (f field) unique(name string, seen map[string]bool) {
	if f.required(name != "") && seen[name] {
		f.faultf("repeats %.64q", name)
	}
	seen[name] = true
}

// sizes checks the minSize and maxSize of a block.
func (f field) sizes(least, most, floorOfMost int64) {
	f.at("minSize").between(least, 0, maxSize)
	f.at("maxSize").between(most, floorOfMost, maxSize)
	if least > most {
		f.at("minSize").faultf("is %d, which is above maxSize, %d", least, most)
	}
}

// respell gives a value the spelling of the known one that it matches in any case, and reports whether there is one.
func respell(value *string, known ...string) bool {
	i := slices.IndexFunc(known, func(name string) bool { return strings.EqualFold(name, *value) })
	if i >= 0 {
		*value = known[i]
	}
	return i >= 0
}

func alternatives(known []string) string {
	last := len(known) - 1
	if last == 0 {
		return known[0]
	}
	return strings.Join(known[:last], ", ") + " or " + known[last]
}

package fakeaws

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// form is part of a request in the query protocol, whose keys are paths such as Tags.member.1.Key.
type form struct {
	values url.Values
	path   string
}

func (f form) at(name string) form {
	return form{f.values, strings.Trim(f.path+"."+name, ".")}
}

func (f form) text(name string) string { return f.values.Get(f.at(name).path) }

func (f form) has(name string) bool {
	path := f.at(name).path
	for key := range f.values {
		if rest, found := strings.CutPrefix(key, path); found && (rest == "" || rest[0] == '.') {
			return true
		}
	}
	return false
}

func (f form) number(name string) int64 { return f.numberOr(name, 0) }

func (f form) numberOr(name string, absent int64) int64 {
	if number, err := strconv.ParseInt(f.text(name), 10, 64); err == nil {
		return number
	}
	return absent
}

func (f form) textOr(name, absent string) string {
	if f.has(name) {
		return f.text(name)
	}
	return absent
}

func (f form) isTrue(name string) bool { return f.text(name) == "true" }

func (f form) flag(name string) *bool {
	if !f.has(name) {
		return nil
	}
	return new(f.isTrue(name))
}

func (f form) list(name string) (items []form) {
	for n := 1; f.at(name).has(strconv.Itoa(n)); n++ {
		items = append(items, f.at(name).at(strconv.Itoa(n)))
	}
	return items
}

func (f form) texts(name string) []string { return f.pluck(name, "") }

// pluck returns one field of each item of a list.
func (f form) pluck(list, field string) (texts []string) {
	for _, item := range f.list(list) {
		texts = append(texts, item.text(field))
	}
	return texts
}

func (f form) tags(name string) map[string]string {
	tags := map[string]string{}
	for _, tag := range f.list(name) {
		tags[tag.text("Key")] = tag.text("Value")
	}
	return tags
}

// page cuts one page out of a list. The request's token is an offset.
func page[T any](a *AWS, items []T, token string, size int64) (cut []T, next string) {
	start, _ := strconv.Atoi(token)
	start = min(max(start, 0), len(items))
	end := start + min(int(max(size, 1)), cmp.Or(a.options.PageSize, len(items)))
	if end >= len(items) {
		return items[start:], ""
	}
	return items[start:end], strconv.Itoa(end)
}

// checkRange refuses a number that is sent and is out of range.
func (f form) checkRange(code, name string, least, most int64) *refusal {
	if number := f.numberOr(name, least); number < least || number > most {
		return bad(code, "Value '%d' at '%s' failed to satisfy constraint: Member must be between %d and %d",
			number, name, least, most)
	}
	return nil
}

// checkOneOf refuses a text that is sent and is not allowed.
func (f form) checkOneOf(code, name string, allowed ...string) *refusal {
	if value := f.textOr(name, allowed[0]); !slices.Contains(allowed, value) {
		return bad(code, "Value '%s' at '%s' failed to satisfy constraint: Member must satisfy enum value set: %v",
			value, name, allowed)
	}
	return nil
}

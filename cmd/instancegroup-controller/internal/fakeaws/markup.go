package fakeaws

import (
	"encoding/xml"
	"fmt"
	"strings"
	"time"
)

// markup is XML, and for EKS and SSM it is JSON.
type markup string

func join(parts ...markup) markup {
	var joined strings.Builder
	for _, part := range parts {
		joined.WriteString(string(part))
	}
	return markup(joined.String())
}

func element(name string, children ...markup) markup {
	return markup("<"+name+">") + join(children...) + markup("</"+name+">")
}

// section is an element that is left out if it has no children.
func section(name string, children ...markup) markup {
	if join(children...) == "" {
		return ""
	}
	return element(name, children...)
}

func escaped(text string) markup {
	var safe strings.Builder
	_ = xml.EscapeText(&safe, []byte(text))
	return markup(safe.String())
}

func field[T string | int64 | bool](name string, value T) markup {
	return element(name, escaped(fmt.Sprint(value)))
}

// optional is a field that is left out at its zero value.
func optional[T string | int64](name string, value T) markup {
	var zero T
	if value == zero {
		return ""
	}
	return field(name, value)
}

func optionalFlag(name string, value *bool) markup {
	if value == nil {
		return ""
	}
	return field(name, *value)
}

func timestamp(name string, moment time.Time) markup {
	return field(name, moment.UTC().Format(time.RFC3339Nano))
}

// members is a list as Auto Scaling and IAM write it, and items is one as EC2 does.
func members[T any](name string, list []T, write func(T) markup) markup {
	return element(name, repeated("member", list, write))
}

func items[T any](name string, list []T, write func(T) markup) markup {
	return section(name, repeated("item", list, write))
}

func repeated[T any](name string, list []T, write func(T) markup) markup {
	parts := make([]markup, len(list))
	for i, item := range list {
		parts[i] = element(name, write(item))
	}
	return join(parts...)
}

// longAgo is when everything says that it was made.
var longAgo = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)

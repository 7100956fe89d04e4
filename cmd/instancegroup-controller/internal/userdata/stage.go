package userdata

import (
	"encoding/base64"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

// script is an entry of userData.
type script struct {
	// field names it in a message.
	field string
	// data is as the spec has it, and text is decoded, clean, and ends in one newline.
	data, text string
}

// stage is the scripts that run together, in order.
type stage []script

// text ends each script with an empty line, which even a trailing backslash cannot join to what follows.
func (s stage) text() string {
	var all strings.Builder
	for _, one := range s {
		all.WriteString(one.text + "\n")
	}
	return all.String()
}

// readStages skips unknown stages without a note, which the check of the spec gives.
func (in *inputs) readStages(entries []v1alpha1.UserData) {
	for i, entry := range entries {
		field := fmt.Sprintf("userData[%d]", i)
		if entry.Name != "" {
			field = fmt.Sprintf("userData %q", entry.Name)
		}
		var found stage
		if text := clean(decode(entry.Data)); strings.TrimSpace(text) != "" {
			found = stage{{field, entry.Data, strings.TrimRight(text, "\n") + "\n"}}
		}
		switch {
		case strings.EqualFold(entry.Stage, v1alpha1.StagePreBootstrap):
			in.pre = append(in.pre, found...)
		case strings.EqualFold(entry.Stage, v1alpha1.StagePostBootstrap):
			in.post = append(in.post, found...)
		case strings.EqualFold(entry.Stage, v1alpha1.StageNodeConfig):
			for _, earlier := range in.nodeConfig {
				in.note("%s has no effect, since only the last %s entry counts", earlier.field, v1alpha1.StageNodeConfig)
			}
			in.nodeConfig = found
		}
	}
}

// decode undoes base64. Go's decoder skips line breaks, which would make a script such as "sync\n" count.
func decode(data string) string {
	if decoded, err := base64.StdEncoding.DecodeString(data); err == nil && !strings.ContainsAny(data, "\r\n") {
		return string(decoded)
	}
	return data
}

// clean undoes what editors add: a byte order mark, with the UTF-16 that it may announce, and CRLF.
func clean(text string) string {
	if decoded, _, err := transform.String(unicode.BOMOverride(transform.Nop), text); err == nil {
		text = decoded
	}
	return strings.ReplaceAll(text, "\r\n", "\n")
}

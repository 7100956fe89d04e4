package userdata

import (
	"encoding/base64"
	"slices"
	"strings"
)

// presence is whether scripts are in a text. The greatest of several is theirs together.
type presence int

const (
	present presence = iota
	doubtful
	missing
)

// These comments stand where a script was cut out.
const (
	preMark  = "#<pre>"
	postMark = "#<post>"
)

// plain drops byte order marks and CRLF, which scripts brought along into the middle of a text.
var plain = strings.NewReplacer("\uFEFF", "", "\r\n", "\n").Replace

// cutScripts returns the text without the user's scripts.
func (in *inputs) cutScripts(text string) (string, presence) {
	text, pre := cutStage(text, in.pre, preMark)
	text, post := cutStage(text, in.post, postMark)
	text, config := cutStage(text, in.nodeConfig, "")
	return text, max(pre, post, config)
}

// inOrder tells whether the scripts were on their own sides of the offset at which the node joins, if there is one.
func inOrder(text string, joinsAt int) bool {
	return joinsAt == 0 || !strings.Contains(text[joinsAt:], preMark) && !strings.Contains(text[:joinsAt], postMark)
}

func cutStage(text string, scripts stage, mark string) (string, presence) {
	// instance-manager joined them with nothing between, so one may end in the middle of a line.
	if rest, ok := cutLines(text, scripts.text(), mark); ok {
		return rest, present
	}
	whole, result := squeeze(text), present
	for _, one := range scripts {
		var ok bool
		if text, ok = cutLines(text, one.text, mark); ok {
			continue
		}
		forms := []string{one.text, one.data}
		if decoded, err := base64.StdEncoding.DecodeString(one.data); err == nil {
			forms = append(forms, string(decoded))
		}
		if slices.ContainsFunc(forms, func(form string) bool { return strings.Contains(whole, squeeze(plain(form))) }) {
			result = max(result, doubtful)
		} else {
			result = missing
		}
	}
	return text, result
}

// cutLines puts the mark in place of the whole lines that spell the script, white space aside. Should there be several
// such places, a script of the last stage is the last, and any other the first.
func cutLines(text, script, mark string) (string, bool) {
	wanted, lines := squeeze(plain(script)), strings.Split(text, "\n")
	if wanted == "" {
		return text, true
	}
	squeezed := make([]string, len(lines))
	for i, line := range lines {
		squeezed[i] = squeeze(line)
	}
	from, to := -1, -1
	for start := range lines {
		if squeezed[start] == "" {
			continue
		}
		left, end := wanted, start
		for ; left != "" && end < len(lines) && strings.HasPrefix(left, squeezed[end]); end++ {
			left = left[len(squeezed[end]):]
		}
		// The first line is the text's own, though a script may begin with the same.
		if left == "" && (start > 0 || !strings.HasPrefix(text, "#!")) && (from < 0 || mark == postMark) {
			from, to = start, end
		}
	}
	if from < 0 {
		return text, false
	}
	return strings.Join(slices.Replace(lines, from, to, mark), "\n"), true
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

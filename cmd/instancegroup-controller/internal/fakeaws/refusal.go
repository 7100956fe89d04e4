package fakeaws

import (
	"fmt"
	"net/http"
	"strings"
	"unicode/utf8"
)

// refusal is an error as AWS answers it.
type refusal struct {
	status        int
	code, message string
}

func refuse(status int, code, format string, args ...any) *refusal {
	return &refusal{status, code, fmt.Sprintf(format, args...)}
}

func bad(code, format string, args ...any) *refusal {
	return refuse(http.StatusBadRequest, code, format, args...)
}

// invalid is how Auto Scaling and IAM refuse most things.
func invalid(format string, args ...any) *refusal { return bad("ValidationError", format, args...) }

func checkLength(field, value string, most int) *refusal {
	if length := utf8.RuneCountInString(value); length < 1 || length > most {
		return invalid("1 validation error detected: Value '%s' at '%s' failed to satisfy constraint: "+
			"Member must have length between 1 and %d", value, field, most)
	}
	return nil
}

// checkTags applies the limits that all services share, and refuses with the service's code.
func checkTags(code string, tags map[string]string) *refusal {
	if len(tags) > 50 {
		return bad(code, "A resource can have at most 50 tags.")
	}
	for _, key := range keys(tags) {
		if key == "" || utf8.RuneCountInString(key) > 128 || utf8.RuneCountInString(tags[key]) > 256 {
			return bad(code, "The tag '%s' must have a key of 1 to 128 characters and a value of at most 256.", key)
		}
		if strings.HasPrefix(strings.ToLower(key), "aws:") {
			return bad(code, "Tag keys starting with 'aws:' are reserved for internal use.")
		}
	}
	return nil
}

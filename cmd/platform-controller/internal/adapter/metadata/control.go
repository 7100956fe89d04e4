package metadata

import (
	"log/slog"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

const maxMessageBytes = 1024

// Control says whether the workflow goes on.
type Control struct {
	// Suspend is also set with any RetryAfter.
	Suspend bool
	// RetryAfter is empty, or a positive Go duration.
	RetryAfter string
	// Message is set only with Suspend.
	Message string
}

// Control reads workflow-control.yaml.
func (d Directory) Control() (Control, error) {
	return load(d, ControlFile, decodeControl)
}

func decodeControl(document *yaml.Node, log *slog.Logger) (Control, error) {
	fields, err := record(document, "the file", log, "suspend", "retryAfter", "message")
	if err != nil {
		return Control{}, err
	}
	var control Control
	if node := fields["suspend"]; node != nil && (node.Kind != yaml.ScalarNode || node.Decode(&control.Suspend) != nil) {
		return Control{}, at(node, "suspend must be true or false, without quotes")
	}
	if control.RetryAfter, err = text(fields["retryAfter"], "retryAfter"); err != nil {
		return Control{}, err
	}
	if control.RetryAfter != "" {
		if delay, err := time.ParseDuration(control.RetryAfter); err != nil || delay <= 0 {
			return Control{}, at(fields["retryAfter"], "retryAfter must be a positive duration, such as 90s or 1h30m")
		}
		control.Suspend = true
	}
	message, err := text(fields["message"], "message")
	if err != nil || !control.Suspend {
		return Control{}, err
	}
	control.Message = clip(message)
	return control, nil
}

func clip(message string) string {
	const ellipsis = "…"
	if len(message) <= maxMessageBytes {
		return message
	}
	return strings.ToValidUTF8(message[:maxMessageBytes-len(ellipsis)], "") + ellipsis
}

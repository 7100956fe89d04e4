package agent

import (
	"bytes"
	"io"
)

// lastWordsLimit is how many bytes of a daemon's output go in the termination message.
const lastWordsLimit = 512

// transcript passes a daemon's output to a log, and keeps its last lines.
type transcript struct {
	log   io.Writer
	noise []byte
	last  []byte
}

func (t *transcript) Write(output []byte) (int, error) {
	kept := bytes.ReplaceAll(output, t.noise, nil)
	_, _ = t.log.Write(kept) // A log that fails must not stop the daemon.
	t.last = append(t.last, kept...)
	if excess := len(t.last) - lastWordsLimit; excess > 0 {
		t.last = t.last[excess:]
		if _, whole, _ := bytes.Cut(t.last, []byte("\n")); len(whole) > 0 {
			t.last = whole
		}
	}
	return len(output), nil
}

package servers

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
)

// Stage is a moment in a push, named for the hook that Git runs then.
type Stage string

// The stages at which a push can be held.
const (
	// BeforeRefMoves is when the objects have arrived, and the branch is as it was.
	BeforeRefMoves Stage = "pre-receive"
	// AfterRefMoves is when the branch has moved, and the client has not been told.
	AfterRefMoves Stage = "reference-transaction"
)

// holdScript takes an armed hold, so that only one push does, and waits for its verdict.
const holdScript = `
mv "$0.armed" "$0.taken" 2>/dev/null || exit 0
hold=$(cat "$0.taken")
exec 3<"$hold/verdict"
echo >"$hold/reached"
read -r verdict <&3 && [ "$verdict" = release ]
`

// configure makes the repository as strict as a hosted one, and installs the hooks.
func (r *Repository) configure() error {
	var errs []error
	for name, content := range map[string]string{
		"config": "[core]\nrepositoryformatversion = 0\nbare = true\nfsync = none\n" +
			"[receive]\nfsckObjects = true\ndenyNonFastForwards = true\nautoGC = false\n",
		"pushes":                          "",
		"hooks/" + string(BeforeRefMoves): "#!/bin/sh\ncat >/dev/null\necho >>pushes" + holdScript,
		"hooks/" + string(AfterRefMoves):  "#!/bin/sh\ncat >/dev/null\n[ \"$1\" = committed ] || exit 0" + holdScript,
	} {
		errs = append(errs, os.WriteFile(filepath.Join(r.dir, name), []byte(content), 0o700)) //nolint:gosec // Hooks are run.
	}
	return errors.Join(errs...)
}

// Pushes counts those that have arrived, whether or not they were accepted.
func (r *Repository) Pushes() (int, error) {
	lines, err := os.ReadFile(filepath.Join(r.dir, "pushes"))
	return len(lines), err
}

// Hold stops one push in its course. End it with Release or Cut.
type Hold struct {
	// Reached is closed once the push is waiting.
	Reached <-chan struct{}

	verdict *os.File
	gate    *Gate
}

// HoldPush stops the next push at a stage.
func (r *Repository) HoldPush(stage Stage) (*Hold, error) {
	dir, err := os.MkdirTemp(r.dir, "hold-")
	if err != nil {
		return nil, err
	}
	signal, err := namedPipe(filepath.Join(dir, "reached"))
	if err != nil {
		return nil, err
	}
	verdict, err := namedPipe(filepath.Join(dir, "verdict"))
	if err != nil {
		return nil, errors.Join(err, signal.Close())
	}
	reached := make(chan struct{})
	go func() {
		defer signal.Close()
		if _, err := signal.Read(make([]byte, 1)); err == nil {
			close(reached)
		}
	}()
	armed := filepath.Join(dir, "armed")
	if err := os.WriteFile(armed, []byte(dir), 0o600); err != nil {
		return nil, err
	}
	return &Hold{reached, verdict, r.gate}, os.Rename(armed, filepath.Join(r.dir, "hooks", string(stage)+".armed"))
}

// namedPipe opens both ends, so that neither side waits for the other to open it.
func namedPipe(path string) (*os.File, error) {
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_RDWR, 0)
}

// Release lets a push that has been Reached go on.
func (h *Hold) Release() {
	_, _ = fmt.Fprintln(h.verdict, "release")
	_ = h.verdict.Close()
}

// Cut ends a push that has been Reached with no answer, by cutting the server's connections. For an outage that lasts,
// call Down first.
func (h *Hold) Cut() {
	h.gate.cut()
	_ = h.verdict.Close()
}

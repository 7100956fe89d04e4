package testbed

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
)

var repositoryRoot = sync.OnceValues(func() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.work")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("the testbed must run inside the repository, and no folder above this one has a go.work")
})

// Path returns an absolute path for one that is relative to the repository's root.
func Path(path string) (string, error) {
	if filepath.IsAbs(path) {
		return path, nil
	}
	root, err := repositoryRoot()
	return filepath.Join(root, path), err
}

// Build compiles the main package in a folder and returns the binary, which is kept so that the next call is quick.
// The name of each package goes to progress, if there is one, as it is compiled.
func Build(ctx context.Context, dir string, progress io.Writer) (string, error) {
	binary, err := Path(filepath.Join("bin", "testbed", filepath.Base(dir)))
	if err != nil {
		return "", err
	}
	// Go may remove the file before it writes it. A suite that waits its turn finds it up to date, and leaves it alone.
	held, err := lock(binary + ".lock")
	if err != nil {
		return "", err
	}
	defer held.Close()
	if _, err := output(ctx, progress, "go", "build", "-v", "-o", binary, "./"+dir); err != nil {
		return "", err
	}
	return binary, nil
}

// lock waits until no one else holds a file, and holds it until it is closed.
func lock(path string) (io.Closer, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return nil, err
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		return nil, errors.Join(fmt.Errorf("lock %s: %w", path, err), file.Close())
	}
	return file, nil
}

// Fetch installs a tool of tools/fetch if need be, and returns the folder that holds its executables.
func Fetch(ctx context.Context, tool string, progress io.Writer) (string, error) {
	dir, err := output(ctx, progress, "tools/fetch", tool)
	return strings.TrimSpace(string(dir)), err
}

// output runs a program to its end, in the repository's root.
func output(ctx context.Context, progress io.Writer, program string, args ...string) ([]byte, error) {
	root, err := repositoryRoot()
	if err != nil {
		return nil, err
	}
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(program, args...) //nolint:noctx // The programs are ours, and are stopped below.
	cmd.Dir, cmd.Stdout, cmd.Stderr = root, &stdout, io.MultiWriter(&stderr, cmp.Or(progress, io.Discard))
	running, err := spawn(cmd)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, running.kill)()
	if err := running.wait(); err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, cmp.Or(ctx.Err(), err), lastLines(stderr.String()))
	}
	return stdout.Bytes(), nil
}

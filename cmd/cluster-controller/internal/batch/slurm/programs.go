package slurm

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/agent"
)

var errNoSlurm = errors.New("the image has no Slurm, and the pod has no toolkit: " +
	"install Slurm 22.05 or later and munge in the image, or remove spec.toolkit: false")

// findProgram also looks where daemons are kept, which an image's PATH may leave out.
func findProgram(name string) (string, error) {
	for _, directory := range []string{"", "/usr/local/sbin", "/usr/sbin"} {
		if path, err := exec.LookPath(filepath.Join(directory, name)); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("the image has a Slurm of its own, but no %s on its PATH: "+
		"install it, or use an image with no Slurm, which gets the toolkit's", name)
}

// provideSlurm links the toolkit into an image that has no Slurm at all. Parts of two do not work together.
func provideSlurm() error {
	if slices.ContainsFunc([]string{"slurmctld", "slurmd", "scontrol"}, func(name string) bool {
		_, err := findProgram(name)
		return err == nil
	}) {
		return nil
	}
	if _, err := os.Stat(agent.Toolkit); err != nil {
		return errNoSlurm
	}
	if err := agent.CopyTree(filepath.Join(agent.Toolkit, "links"), "/"); err != nil {
		return fmt.Errorf("linking the toolkit into the image, which needs a writable root file system: %w", err)
	}
	return nil
}

// provideRoot names user and group 0 in an image that does not. Slurm looks them up.
func provideRoot() error {
	return errors.Join(ensureEntry("/etc/passwd", "root:x:0:0:root:/:/bin/sh\n"), ensureEntry("/etc/group", "root:x:0:\n"))
}

func ensureEntry(path, entry string) error {
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if bytes.HasPrefix(content, []byte("root:")) || bytes.Contains(content, []byte("\nroot:")) {
		return nil
	}
	return agent.WriteFile(path, append([]byte(entry), content...), readable)
}

package servers

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Git is what the Git servers have in common: a gate, and a folder of repositories.
type Git struct {
	Gate
	dir string
	// base is the URL of the folder.
	base string
}

// gitEnvironment keeps the user's and the machine's settings away from git.
func gitEnvironment() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "LC_ALL=C"}
}

// Create makes a repository. With files, it has one commit on main; without, it is empty.
func (g *Git) Create(name string, files map[string]string) (*Repository, error) {
	repository := &Repository{URL: g.base + "/" + name + ".git", dir: filepath.Join(g.dir, name+".git"), gate: &g.Gate}
	if err := os.MkdirAll(filepath.Join(repository.dir, "hooks"), 0o700); err != nil {
		return nil, err
	}
	if _, err := repository.Git("", "init", "--quiet", "--bare", "--template=", "--initial-branch=main"); err != nil {
		return nil, err
	}
	if err := repository.configure(); err != nil || len(files) == 0 {
		return repository, err
	}
	return repository, repository.Commit("main", Edit{Write: files})
}

// Close stops the server and deletes its repositories.
func (g *Git) Close() {
	g.Down()
	_ = os.RemoveAll(g.dir)
}

// run gives a program its input and returns its output.
func run(dir, input, program string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...) //nolint:noctx // It works on local files, and ends by itself.
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = dir, gitEnvironment(), strings.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", cmd, err, &stderr)
	}
	return string(output), nil
}

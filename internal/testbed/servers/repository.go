package servers

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Repository is a bare repository on a server. Its methods work on the server's disk, so they are not counted as
// requests, and they work while the server is down.
type Repository struct {
	URL string

	dir  string
	gate *Gate
}

// Commit is one of a branch's commits.
type Commit struct {
	SHA, Subject, Body string
	// Author and Committer are "name <email>".
	Author, Committer string
}

// Edit is another writer's commit.
type Edit struct {
	Write  map[string]string
	Remove []string
	// Modes are Git's, for the files that are not plain: 100755, 120000 for a link, or 160000 for a submodule, whose
	// content is a SHA.
	Modes map[string]string
}

// Git runs git in the repository, without its hooks.
func (r *Repository) Git(input string, args ...string) (string, error) {
	return run(r.dir, input, "git", append([]string{"--git-dir=.", "-c", "core.hooksPath=/dev/null"}, args...)...)
}

// Tip returns the SHA of a branch, or nothing if there is no such branch.
func (r *Repository) Tip(branch string) (string, error) {
	tip, err := r.Git("", "for-each-ref", "--format=%(objectname)", "refs/heads/"+branch)
	return strings.TrimSpace(tip), err
}

// Files returns the content of a branch by path, without submodules. A missing branch has none.
func (r *Repository) Files(branch string) (map[string]string, error) {
	files := map[string]string{}
	tip, err := r.Tip(branch)
	if tip == "" {
		return files, err
	}
	listing, err := r.Git("", "ls-tree", "-r", "-z", tip)
	if err != nil {
		return nil, err
	}
	var paths []string
	var blobs strings.Builder
	for entry := range strings.SplitSeq(listing, "\x00") {
		description, path, _ := strings.Cut(entry, "\t")
		if _, sha, isBlob := strings.Cut(description, " blob "); isBlob {
			paths = append(paths, path)
			fmt.Fprintln(&blobs, sha)
		}
	}
	contents, err := r.Git(blobs.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		header, rest, _ := strings.Cut(contents, "\n")
		size, err := strconv.Atoi(header)
		if err != nil {
			return nil, err
		}
		files[path], contents = rest[:size], rest[size+1:]
	}
	return files, nil
}

// Commits returns a branch's history, newest first. A missing branch has none.
func (r *Repository) Commits(branch string) ([]Commit, error) {
	tip, err := r.Tip(branch)
	if tip == "" {
		return nil, err
	}
	log, err := r.Git("", "log", "-z", "--format=%H%n%an <%ae>%n%cn <%ce>%n%s%n%b", tip)
	if err != nil {
		return nil, err
	}
	var commits []Commit
	for entry := range strings.SplitSeq(strings.TrimSuffix(log, "\x00"), "\x00") {
		field := strings.SplitN(entry, "\n", 5)
		commits = append(commits, Commit{SHA: field[0], Author: field[1], Committer: field[2], Subject: field[3], Body: field[4]})
	}
	return commits, nil
}

// Commit adds to a branch as another writer, on top of whatever is pushed meanwhile.
func (r *Repository) Commit(branch string, edit Edit) error {
	for {
		tip, err := r.Tip(branch)
		if err != nil {
			return err
		}
		if _, err = r.Git(edit.stream(branch, tip), "fast-import", "--quiet"); err == nil {
			return nil
		}
		if now, _ := r.Tip(branch); now == tip && !strings.Contains(err.Error(), "cannot lock ref") {
			return err
		}
	}
}

// Rewrite replaces a branch's history with one commit of these files, and leaves no trace of the old one.
func (r *Repository) Rewrite(branch string, files map[string]string) error {
	if _, err := r.Git(Edit{Write: files}.stream(branch, ""), "fast-import", "--quiet", "--force"); err != nil {
		return err
	}
	_, err := r.Git("", "gc", "--quiet", "--prune=now")
	return err
}

// Verify runs Git's strictest check of every object.
func (r *Repository) Verify() error {
	_, err := r.Git("", "fsck", "--strict", "--full")
	return err
}

// stream is the edit as input to git fast-import.
func (e Edit) stream(branch, parent string) string {
	const message = "Edit by hand\n"
	var stream strings.Builder
	fmt.Fprintf(&stream, "commit refs/heads/%s\ncommitter other <other@example.com> %d +0000\ndata %d\n%s",
		branch, time.Now().Unix(), len(message), message)
	if parent != "" {
		fmt.Fprintln(&stream, "from", parent)
	}
	for _, path := range e.Remove {
		fmt.Fprintln(&stream, "D", path)
	}
	for path, content := range e.Write {
		switch mode := e.Modes[path]; mode {
		case "160000":
			fmt.Fprintln(&stream, "M", mode, content, path)
		case "":
			mode = "100644"
			fallthrough
		default:
			fmt.Fprintf(&stream, "M %s inline %s\ndata %d\n%s\n", mode, path, len(content), content)
		}
	}
	return stream.String()
}

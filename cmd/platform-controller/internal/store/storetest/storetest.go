// Package storetest holds the specs that every store.Backend must pass, and the words for writing more.
package storetest

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// Files is content by path.
type Files = map[string]string

// Must fails the spec on an error.
func Must[T any](value T, err error) T {
	GinkgoHelper()
	Expect(err).NotTo(HaveOccurred())
	return value
}

// Fixed is an update that makes the same change whatever the store holds.
func Fixed(name string, change store.Change) store.Update {
	return store.Update{Name: name, Plan: func(context.Context, store.Files) (store.Change, error) { return change, nil }}
}

// Put is an update that writes some files and removes others.
func Put(name string, files Files, remove ...string) store.Update {
	return Fixed(name, store.Change{Write: inOrder(files), Remove: remove})
}

// Own is an update that makes the directory of its name hold exactly these files.
func Own(name string, files Files) store.Update {
	plan := func(ctx context.Context, held store.Files) (store.Change, error) {
		paths, err := held.List(ctx, name)
		stale := slices.DeleteFunc(paths, func(path string) bool { return files[path] != "" })
		return store.Change{Write: inOrder(files), Remove: stale}, err
	}
	return store.Update{Name: name, Deleting: len(files) == 0, Plan: plan}
}

// Append is an update that adds to a file, so that doing it twice or on an old version shows.
func Append(path, text string) store.Update {
	return store.Update{Name: path, Plan: func(ctx context.Context, held store.Files) (store.Change, error) {
		content, err := held.Read(ctx, path)
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		return store.Change{Write: inOrder(Files{path: string(content) + text})}, err
	}}
}

func inOrder(files Files) (list []store.File) {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		list = append(list, store.File{Path: path, Content: []byte(files[path])})
	}
	return list
}

// Apply is Backend.Apply for a list of updates.
func Apply(backend store.Backend, updates ...store.Update) []store.Outcome {
	return backend.Apply(context.Background(), updates)
}

// Changed matches the outcome of an update that succeeded, with or without a change.
func Changed(changed bool) types.GomegaMatcher {
	return And(HaveField("Err", Succeed()), HaveField("Changed", changed))
}

// Failed matches the outcome of an update that failed with these words.
func Failed(words string) types.GomegaMatcher {
	return HaveField("Err", MatchError(ContainSubstring(words)))
}

// Behaves declares the specs. Each has an empty store, and held returns its files as another client sees them.
func Behaves(backend func() store.Backend, held func() Files) {
	It("writes, replaces and removes an owner's files, and nobody else's", func(ctx SpecContext) {
		Expect(backend().Check(ctx)).To(Succeed())
		Expect(held()).To(BeEmpty())
		others := Files{"app.yaml": "", "app-2/ü +%20#?.yaml": "\ufeffa\r\n\x00\xff"}
		Expect(Apply(backend(), Put("others", others), Own("app", Files{"app/a": "1", "app/b/c": "2"}))).To(HaveEach(Changed(true)))
		Expect(Apply(backend(), Put("others", others, "missing", "app"), Own("app", Files{"app/a": "3"}))).
			To(HaveExactElements(Changed(false), Changed(true)))
		Expect(held()).To(And(HaveLen(3), HaveKeyWithValue("app/a", "3")))
		Expect(Apply(backend(), Own("app", nil), Own("app", nil))).To(HaveExactElements(Changed(true), Changed(false)))
		Expect(held()).To(Equal(others))
		Expect(Apply(backend(), Own(".", nil))).To(HaveEach(Changed(true)))
		Expect(held()).To(BeEmpty())
	})

	It("shows each update the work of the earlier ones, and fails one alone", func() {
		broken := store.Update{Plan: func(context.Context, store.Files) (store.Change, error) { return store.Change{}, fs.ErrInvalid }}
		Expect(Apply(backend(), Append("log", "a"), broken, Append("log", "b"))).
			To(HaveExactElements(Changed(true), HaveField("Err", fs.ErrInvalid), Changed(true)))
		Expect(held()).To(Equal(Files{"log": "ab"}))
	})

	It("ends with the last thing that a change does to a path", func() {
		Expect(Apply(backend(), Fixed("order", store.Change{
			Write:  inOrder(Files{"index": "both", "gone": "1", "back": "1"}),
			Remove: []string{"gone", "back"},
			Last:   inOrder(Files{"index": "new", "back": "1"}),
		}))).To(HaveEach(Changed(true)))
		Expect(held()).To(Equal(Files{"index": "new", "back": "1"}))
	})

	It("lets a file and a directory trade places", func() {
		for _, files := range []Files{{"app/x": "file"}, {"app/x/y": "below"}, {"app/x": "file again"}} {
			Expect(Apply(backend(), Own("app", files))).To(HaveEach(Changed(true)))
			Expect(held()).To(Equal(files))
		}
	})

	It("does nothing of an update with a path that is unclean or leads elsewhere", func() {
		for _, path := range []string{
			"", ".", "../x", "a/../b", "/a", "a/", "a//b", "./a", ".git/config", "a/.GIT/x", "git~1/x", ".g\u200cit/x", `a\b`, "a\x00b",
			strings.Repeat("a/", 600) + "a",
		} {
			Expect(Apply(backend(), Put("w", Files{"!first": "1", path: "1"}), Put("r", Files{"!first": "1"}, path), Append(path, "1"))).
				To(HaveEach(Failed("the path")), "%q", path)
		}
		Expect(Apply(backend(), Own("..", nil))).To(HaveEach(Failed("leads outside")))
		Expect(held()).To(BeEmpty())
	})

	It("refuses to read a file past the limit", func() {
		Expect(Apply(backend(), Put("big", Files{"big": strings.Repeat("x", store.MaxReadBytes+1)}), Append("big", "x"))).
			To(HaveExactElements(Changed(true), Failed("larger than the limit of 32 MiB")))
	})
}

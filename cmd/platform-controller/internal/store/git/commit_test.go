package git_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
	"github.com/quintet-io/quintet/internal/testbed/servers"
)

// noise does not compress.
func noise(seed, size int) string {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(content)
	return string(content)
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // The second empties the pools.
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

var _ = Describe("A Git store's commits", func() {
	var b *bench
	var backend store.Backend
	BeforeEach(func() {
		b, _ = overHTTPS()
		backend = b.connect()
	})

	It("name what changed, and are not made for nothing", func() {
		Expect(apply(backend, own("a", nil))).To(HaveEach(changed(false)))
		outcomes := apply(backend, own("a", files{"a/f": "1"}), put("idle", nil))
		apply(backend, own("a", files{"a/f": "1"}))
		apply(backend, put("undone", files{"x": "1"}), put("undoing", nil, "x"))
		apply(backend, put("b\n\nSigned-off-by: x", files{"b/f": "1"}), put("idle", nil), own("a", nil))
		apply(backend, own("b", nil))

		Expect(b.commits()).To(HaveExactElements(
			HaveField("Subject", "Delete from: b"),
			And(HaveField("Subject", `Update from: b\n\nSigned-off-by: x and 1 more`),
				HaveField("Body", `Update from: b\n\nSigned-off-by: x`+"\nDelete from: a\n")),
			Equal(servers.Commit{SHA: outcomes[0].Version, Subject: "Update from: a", Author: "kratix <>", Committer: "kratix <>"}),
		))
		Expect(b.repo.Pushes()).To(Equal(3))
	})

	It("start a missing branch, as the author that is set", func() {
		b.edit(files{"theirs": "1"})
		b.spec.Branch, b.spec.GitAuthor = "env/prod", v1alpha1.GitAuthor{Name: "Platform Bot", Email: "bot@example.com"}
		Expect(apply(b.connect(), put("a", files{"a": "1"}))).To(HaveEach(changed(true)))
		Expect(b.repo.Commits("env/prod")).To(ConsistOf(HaveField("Author", "Platform Bot <bot@example.com>")))
		Expect(b.files()).To(Equal(files{"theirs": "1"}))
	})

	It("hold 500 updates in one push", func() {
		var updates []store.Update
		for i := range 500 {
			updates = append(updates, own(fmt.Sprint("app-", i), files{fmt.Sprintf("app-%d/f", i): fmt.Sprint(i)}))
		}
		Expect(apply(backend, updates...)).To(HaveEach(changed(true)))
		Expect(b.files()).To(HaveLen(500))
		Expect(b.commits()).To(ConsistOf(HaveField("Body", ContainSubstring("Update from: app-499\n"))))
		Expect(b.server.Requests()).To(HaveLen(3))
	})

	It("skip a recent fetch, but never trust it to say that there is nothing to do", func() {
		apply(backend, put("a", files{"a": "1"}))
		before := len(b.server.Requests())
		apply(backend, put("a", files{"a": "2"}))
		Expect(b.server.Requests()[before:]).To(HaveEach(HaveSuffix("git-receive-pack")))

		b.edit(files{"theirs": "1"}, "a")
		Expect(apply(backend, put("a", files{"a": "2"}), put("b", nil, "theirs"))).To(HaveEach(changed(true)))
		Expect(b.files()).To(Equal(files{"a": "2"}))
	})

	It("follow a fetch each, if no interval is set", func() {
		b.settings.MinimumFetchInterval = 0
		backend = b.connect()
		apply(backend, put("a", files{"a": "1"}))
		apply(backend, put("a", files{"a": "2"}))
		Expect(b.server.Requests()[3]).To(HaveSuffix("service=git-upload-pack"))
	})

	It("lose nothing when stores share a branch", func() {
		var writers sync.WaitGroup
		for _, letter := range []string{"a", "b", "c"} {
			backend := b.connect()
			writers.Go(func() {
				defer GinkgoRecover()
				for range 4 {
					Expect(apply(backend, appendTo("log", letter))).To(HaveEach(changed(true)))
				}
			})
		}
		writers.Wait()
		Expect(b.files()).To(HaveKeyWithValue("log", HaveLen(12)))
	})

	It("keep others' modes, and go through no file, link or submodule", func() {
		Expect(b.repo.Commit("main", servers.Edit{
			Write: files{"d/run": "1", "d/link": "../e", "d/module": strings.Repeat("1", 40), "e/f": "1", `odd/a\b`: "1"},
			Modes: map[string]string{"d/run": "100755", "d/link": "120000", "d/module": "160000"},
		})).To(Succeed())
		Expect(apply(backend,
			put("partly", files{"a": "1", "d/link/f": "2"}, "e/f"),
			put("module", files{"d/module/f": "2"}),
			put("over a module", files{"d/module": "2"}),
			put("file", files{"e/f/g": "2"}),
			put("directory", files{"e": "2"}),
			put("itself", files{"new": "2", "new/f": "2"}),
			put("remove", nil, "d/link/f"),
			put("sorted", files{"d/run": "2", "d.yaml": "2", "d0": "2", "d-": "2"}),
			own("odd", nil),
		)).To(HaveExactElements(
			failed(`"d/link" is a symbolic link`), failed("is a submodule"), failed("is a submodule"), failed(`"e/f" is a file`),
			failed(`"e" is a directory`), failed(`"new" is a file`), changed(false), changed(true), changed(true),
		))
		Expect(b.files()).To(Equal(files{"d/run": "2", "d/link": "../e", "e/f": "1", "d.yaml": "2", "d0": "2", "d-": "2"}))
		Expect(b.repo.Git("", "ls-tree", "main:d")).To(MatchRegexp(`^120000 .*link\n160000 .*module\n100755 .*run\n$`))

		Expect(apply(backend, appendTo("d/link", "plain"))).To(HaveEach(changed(true)))
		Expect(b.files()).To(And(HaveKeyWithValue("d/link", "plain"), HaveKeyWithValue("e/f", "1")))
	})

	It("hold no file that would make Git call them corrupt", func() {
		Expect(apply(backend,
			put("a", files{"a/.gitmodules": "[submodule \"../x\"]\npath = -x"}),
			put("b", files{".GitAttributes/f": "1"}),
			put("c", files{".gitattributes": strings.Repeat("x", 2048)}),
			put("d", files{".gitattributes": "* text\n", ".gitignore": "x", ".github/x": "x"}),
		)).To(HaveExactElements(failed("Git keeps for itself"), failed("Git keeps for itself"), failed("Git's limit"), changed(true)))
	})

	Context("on a server that refuses some", func() {
		var updates []store.Update
		refuseIf := func(script string) {
			hooks := filepath.Join(strings.TrimSpace(must(b.repo.Git("", "rev-parse", "--absolute-git-dir"))), "hooks")
			Expect(os.WriteFile(filepath.Join(hooks, "update"), []byte("#!/bin/sh\n! "+script), 0o700)).To(Succeed())
		}
		BeforeEach(func() {
			updates = nil
			for i := range 20 {
				updates = append(updates, put(fmt.Sprint(i), files{fmt.Sprint("file-", i): "1"}))
			}
		})

		It("leave out only the update that is to blame", func() {
			refuseIf(`git cat-file -e "$3:file-7"`)
			outcomes := apply(backend, updates...)
			Expect(outcomes[7]).To(failed("the server refused the commit: hook declined"))
			Expect(append(outcomes[:7], outcomes[8:]...)).To(HaveEach(changed(true)))
			Expect(b.files()).To(HaveLen(19))
		})

		It("reach the others in the next batch, if too many are to blame for one", func() {
			refuseIf(`git ls-tree --name-only "$3" | grep -q '^file-[0-9]$'`)
			apply(backend, updates...)
			outcomes := apply(backend, updates...)
			Expect(outcomes[:10]).To(HaveEach(failed("hook declined")))
			Expect(outcomes[10:]).To(HaveEach(HaveField("Err", Succeed())))
			Expect(b.files()).To(HaveLen(10))
		})

		It("are not tried for each update if all are refused", func() {
			refuseIf("true")
			Expect(apply(backend, updates...)).To(HaveEach(failed("hook declined")))
			Expect(b.repo.Pushes()).To(Equal(16))
		})
	})

	It("take memory for the newest alone, whoever made the others", func() {
		const size = 1 << 20
		for i := range 8 {
			b.edit(files{"theirs": noise(i, size)})
		}
		before := liveHeap()
		for i := range 8 {
			b.edit(files{"theirs": noise(10+i, size)})
			Expect(apply(backend, put("a", files{"a": noise(20+i, size), "zeros": strings.Repeat("0", 4*size)}))).
				To(HaveEach(changed(true)))
		}
		Expect(liveHeap() - before).To(BeNumerically("<", 4*size))
	})

	It("read what the server sends as differences, within a fetch and from the last one", func() {
		text := fmt.Sprintf("%x", noise(1, 100_000))
		b.edit(files{"a": text + "a", "b": text + "b"})
		must(b.repo.Git("", "gc", "--quiet"))
		apply(backend, appendTo("a", "1"), appendTo("b", "1"))
		b.edit(files{"a": text + "c"})
		before := b.server.BytesSent()
		apply(backend, appendTo("a", "2"))
		Expect(b.server.BytesSent() - before).To(BeNumerically("<", 10_000))
		Expect(b.files()).To(Equal(files{"a": text + "c2", "b": text + "b1"}))
	})

	It("are not held up by a tree that repeats itself into a billion files", func() {
		entry := "100644 blob " + strings.TrimSpace(must(b.repo.Git("x", "hash-object", "-w", "--stdin")))
		var tree string
		for range 30 {
			tree = strings.TrimSpace(must(b.repo.Git(entry+"\ta\n"+entry+"\tb\n", "mktree")))
			entry = "040000 tree " + tree
		}
		commit := must(b.repo.Git("", "-c", "user.name=other", "-c", "user.email=other@example.com", "commit-tree", "-m", "x", tree))
		must(b.repo.Git("", "update-ref", "refs/heads/main", strings.TrimSpace(commit)))
		Expect(apply(backend, own("a", nil), put("c", files{"c": "1"}))).
			To(HaveExactElements(failed("more than the limit of 200000 entries"), changed(true)))
	})

	It("are refused on a branch that holds a file past the limit", func(ctx SpecContext) {
		b.edit(files{"huge": strings.Repeat("0", 100<<20+1)})
		Expect(backend.Check(ctx)).To(MatchError(HaveSuffix("a file that is larger than the limit of 100 MiB")))
	})
})

package git_test

import (
	"context"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store/storetest"
	"github.com/quintet-io/quintet/internal/testbed/servers"
)

var _ = DescribeTableSubtree("A Git store", func(start func(SpecContext) *bench) {
	var b *bench
	var backend store.Backend
	BeforeEach(func(ctx SpecContext) {
		b = start(ctx)
		backend = b.connect()
	})

	storetest.Behaves(func() store.Backend { return backend }, func() files { return b.files() })

	It("builds on a second writer's commits, whenever they land", func() {
		Expect(apply(backend, appendTo("log", "a"))).To(HaveEach(changed(true)))
		b.edit(files{"log": "ab", "theirs": "1"})
		Expect(b.interrupt(backend, servers.BeforeRefMoves, func(push *servers.Hold) {
			b.edit(files{"log": "abc"})
			push.Release()
		}, appendTo("log", "d"))).To(HaveEach(changed(true)))
		Expect(b.files()).To(Equal(files{"log": "abcd", "theirs": "1"}))
		Expect(b.commits()).To(HaveLen(4))
	})

	It("follows a history that is rewritten, wound back or deleted", func() {
		apply(backend, put("a", files{"old": "1"}))
		Expect(b.repo.Rewrite("main", files{"new": "1"})).To(Succeed())
		Expect(apply(backend, put("a", files{"a": "1"}))).To(HaveEach(changed(true)))
		Expect(b.files()).To(Equal(files{"new": "1", "a": "1"}))

		apply(backend, put("a", nil, "new"))
		must(b.repo.Git("", "update-ref", "refs/heads/main", "main~2"))
		Expect(apply(backend, appendTo("new", "2"))).To(HaveEach(changed(true)))
		Expect(b.files()).To(Equal(files{"new": "12"}))

		must(b.repo.Git("", "update-ref", "-d", "refs/heads/main"))
		Expect(apply(backend, appendTo("new", "3"))).To(HaveEach(changed(true)))
		Expect(b.files()).To(Equal(files{"new": "3"}))
	})

	DescribeTable("makes one commit of a push", func(stage servers.Stage, outage bool) {
		b.edit(files{"theirs": "1"})
		update := put("a", files{"a": "1"})
		outcomes := b.interrupt(backend, stage, func(push *servers.Hold) {
			if outage {
				b.server.Down()
			}
			push.Cut()
		}, update)
		if outage {
			Expect(outcomes).To(HaveEach(failed("connection refused")))
			Expect(b.server.Up()).To(Succeed())
			outcomes = apply(backend, update)
		}
		Expect(outcomes).To(HaveEach(And(changed(true), HaveField("Version", must(b.repo.Tip("main"))))))
		Expect(b.files()).To(Equal(files{"theirs": "1", "a": "1"}))
		Expect(b.commits()).To(HaveLen(2))
		Expect(apply(backend, update)).To(HaveEach(changed(false)))
	},
		Entry("that is cut before the branch moves", servers.BeforeRefMoves, false),
		Entry("whose answer is lost", servers.AfterRefMoves, false),
		Entry("that an outage stops before the branch moves", servers.BeforeRefMoves, true),
		Entry("whose answer an outage swallows", servers.AfterRefMoves, true),
	)

	It("says the same each time that its credentials are refused", func(ctx SpecContext) {
		Expect(backend.Check(ctx)).To(Succeed())
		b.revoke()
		err := backend.Check(ctx)
		Expect(err).To(MatchError(HavePrefix(`could not fetch branch "main" at %s: the credentials were refused`, b.server.Address())))
		Expect(apply(backend, put("a", files{"a": "1"}), put("b", nil))).To(HaveEach(HaveField("Err", MatchError(err.Error()))))
	})

	It("says that a repository is missing", func(ctx SpecContext) {
		b.spec.URL = strings.Replace(b.spec.URL, "state.git", "it's-missing.git", 1)
		Expect(b.connect().Check(ctx)).To(MatchError(Or(
			ContainSubstring("the repository was not found"),
			ContainSubstring("it's-missing.git' does not appear to be a git repository"),
		)))
	})

	It("gives up on a server that hangs, at the timeout or when told to", func(ctx SpecContext) {
		b.settings.Timeout = 100 * time.Millisecond
		b.server.Hang()
		Expect(apply(b.connect(), put("a", files{"a": "1"}))).To(HaveEach(failed("it timed out")))
		Expect(b.server.Up()).To(Succeed())

		hold := must(b.repo.HoldPush(servers.BeforeRefMoves))
		defer hold.Cut()
		impatient, cancel := context.WithCancel(ctx)
		go func() {
			<-hold.Reached
			cancel()
		}()
		Expect(backend.Apply(impatient, []store.Update{put("a", files{"a": "1"})})).To(HaveEach(failed("context canceled")))
	})

	It("leaves no connection open", func() {
		Expect(apply(backend, put("a", files{"a": "1"}))).To(HaveEach(changed(true)))
		backend.Close()
		Eventually(b.server.Connections).Should(BeZero())
	})
},
	Entry("over HTTPS", func(SpecContext) *bench {
		b, _ := overHTTPS()
		return b
	}),
	Entry("over SSH", Label("openssh"), func(ctx SpecContext) *bench {
		b, _ := overSSH(ctx)
		return b
	}),
)

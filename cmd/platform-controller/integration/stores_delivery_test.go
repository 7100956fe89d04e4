package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed/servers"
)

var _ = Describe("A state store", func() {
	const written = "AllWorkplacementsScheduled"

	DescribeTable("takes, updates and removes files, across a change of credentials", func(serve func() servedStore) {
		store := serve()
		work := createWork("db", files{"a.yaml": "1", "old/b.yaml": "2"})
		work.Reaches("Ready", isTrue, written)
		Expect(store.all()).To(Equal(files{storedAs("a.yaml"): "1", storedAs("old/b.yaml"): "2"}))

		By("saying that its credentials are refused")
		renewed := store.rotate()
		work.Edit(withFiles(files{"a.yaml": "3"}))
		store.Reaches("Ready", isFalse, "ErrorValidatingPermissions", "the credentials were refused")
		work.Reaches("Ready", isFalse, "WorkplacementsFailing")

		By("catching up once the Secret is renewed")
		Secrets.Named("$NS").Edit(secretOf(renewed))
		store.Reaches("Ready", isTrue, "StateStoreReady")
		work.Reaches("Ready", isTrue, written)
		Expect(store.all()).To(Equal(files{storedAs("a.yaml"): "3"}))

		work.Remove()
		work.Goes()
		Expect(store.all()).To(BeEmpty())
	},
		Entry("in Git over HTTPS", serveGitOverHTTPS),
		Entry("in Git over SSH", Label("openssh"), serveGitOverSSH),
		Entry("in a bucket", Label("minio"), serveBucket),
	)

	It("recovers with no edit when the server accepts its credentials again", func() {
		target := createDestination()
		target.store.Reaches("Ready", isTrue, "StateStoreReady")
		target.store.server.SetPassword("revoked")
		work := createWork("db", files{"a.yaml": "1"})
		target.store.Reaches("Ready", isFalse, "ErrorValidatingPermissions", "the credentials were refused")

		target.store.server.SetPassword(SecretContent)

		target.store.Reaches("Ready", isTrue, "StateStoreReady")
		work.Reaches("Ready", isTrue, written)
		Expect(target.files()).To(HaveLen(1))
	})

	It("shares its branch with a second writer, and follows a rewritten history", func() {
		store := serveGitOverHTTPS()
		push := holdPushOf(store.repository, servers.BeforeRefMoves, func() { createWork("db", files{"a.yaml": "1"}) })
		Expect(store.repository.Commit("main", servers.Edit{Write: files{"README": "theirs"}})).To(Succeed())
		push.Release()
		store.comesToHold(files{"README": "theirs", storedAs("a.yaml"): "1"})
		works.Named("db").Reaches("Ready", isTrue, written)

		squashed := files{"LICENSE": "theirs", storedAs("a.yaml"): "1"}
		Expect(store.repository.Rewrite("main", squashed)).To(Succeed())
		works.Named("db").Edit(withFiles(files{"b.yaml": "2"}))

		store.comesToHold(files{"LICENSE": "theirs", storedAs("b.yaml"): "2"})
		Expect(store.repository.Commits("main")).To(HaveLen(2))
	})

	DescribeTable("loses no file and doubles no commit in an outage", func(serve func() servedStore, stage servers.Stage) {
		store := serve()
		push := holdPushOf(store.repository, stage, func() { createWork("db", files{"a.yaml": "1"}) })
		store.gate.Down()
		push.Cut()
		store.Reaches("Ready", isFalse, "ErrorValidatingPermissions", "connection refused")
		works.Named("db").Reaches("Ready", isFalse, "WorkplacementsFailing")

		Expect(store.gate.Up()).To(Succeed())

		works.Named("db").Reaches("Ready", isTrue, written)
		Expect(store.all()).To(Equal(files{storedAs("a.yaml"): "1"}))
		commits := Must(store.repository.Commits("main"))
		Expect(commits).To(HaveLen(1))
		placements.All()[0].Has(`status: {versionID: "` + commits[0].SHA + `"}`)
	},
		Entry("before the branch moves, over SSH", Label("openssh"), serveGitOverSSH, servers.BeforeRefMoves),
		Entry("after the branch moves, over HTTPS", serveGitOverHTTPS, servers.AfterRefMoves),
	)

	It("is not delayed by another that hangs", func() {
		hung, healthy := createStore("$NS-hung").createDestination("$NS-hung"), createDestination()
		hung.store.Reaches("Ready", isTrue, "StateStoreReady")
		const everywhere = `spec: {resourceName: null}`
		push := holdPushOf(hung.store.repository, servers.BeforeRefMoves, func() {
			createWork("first", files{"a.yaml": "1"}, everywhere)
		})
		createWork("second", files{"b.yaml": "2"}, everywhere, `spec: {promiseName: other}`)

		Eventually(healthy.files).WithPolling(aMoment / 3).Should(HaveLen(2))
		Expect(hung.files()).To(BeEmpty())

		push.Release()
		hung.comesToHold(healthy.files())
	})

	It("has its push finished on SIGTERM", func() {
		store := serveGitOverHTTPS()
		push := holdPushOf(store.repository, servers.BeforeRefMoves, func() { createWork("db", files{"a.yaml": "1"}) })
		stopped, earlier := make(chan error, 1), len(shared.Logs())
		go func() { stopped <- shared.Stop() }()
		Eventually(func() string { return shared.Logs()[earlier:] }).Should(ContainSubstring("All workers finished"))
		Expect(stopped).NotTo(Receive())

		push.Release()

		Eventually(stopped).Should(Receive(Succeed()))
		Restart()
		Expect(store.all()).To(Equal(files{storedAs("a.yaml"): "1"}))
		works.Named("db").Reaches("Ready", isTrue, written)
		Expect(store.repository.Pushes()).To(Equal(1))
	})
})

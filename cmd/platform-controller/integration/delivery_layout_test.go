package integration_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed/servers"
)

var _ = Describe("The layouts", func() {
	It("give a nested placement a directory that holds exactly its files", func() {
		target := createDestination()
		work := delivered(createWork("db", files{"a.yaml": "a", "more/b.yaml": "b"}))
		target.holds(files{nestedPath("db", "a.yaml"): "a", nestedPath("db", "more/b.yaml"): "b"})
		commit := target.store.commits()[0]
		Expect(commit.Subject).To(Equal(Expand("Update from: db.$NS-5058f")))
		placementOn(work, target).Has(`status: {versionID: "` + commit.SHA + `"}`)

		work.Edit(`spec: {lastExecutionTimestamp: "2030-01-01T00:00:00Z"}`)
		delivered(work)
		Expect(target.store.commits()[0]).To(Equal(commit))
		placementOn(work, target).Has(`status: {versionID: "` + commit.SHA + `"}`)

		work.Edit(withFiles(files{"more": "now a file"}))
		delivered(work)
		target.holds(files{nestedPath("db", "more"): "now a file"})

		work.Remove()
		work.Goes()
		target.holds(files{})
		Expect(target.store.commits()[0].Subject).To(Equal(Expand("Delete from: db.$NS-5058f")))
	})

	It("tell requests apart by their own namespaces when their Works share one", func() {
		target := createDestination()
		of := func(namespace string) string {
			return `{metadata: {labels: {kratix.io/resource-namespace: ` + namespace + `}}, spec: {resourceName: db}}`
		}
		a, b := createWork("a", files{"db.yaml": "a"}, of("a")), createWork("b", files{"db.yaml": "b"}, of("b"))
		older := delivered(createWork("older", files{"db.yaml": "c"}))
		older.Edit(`{metadata: {labels: {kratix.io/resource-namespace: c}}, spec: {lastExecutionTimestamp: "2030-01-01T00:00:00Z"}}`)
		delivered(older)
		delivered(b)
		delivered(a).Remove()
		a.Goes()
		target.holds(files{"resources/b/manual/db/hand/5058f/db.yaml": "b", nestedPath("older", "db.yaml"): "c"})
	})

	It("let one placement hold a path in mode none, across a restart, until it goes", func() {
		target := createDestination(inModeNone)
		second := delivered(createWork("second", files{"own.yaml": "own"}))
		first := delivered(createWork("first", files{"app.yaml": "first"}))
		second.Edit(withFiles(files{"own.yaml": "own", "app.yaml": "second"}))
		third := createWork("third", files{"app.yaml": "third"})
		for _, work := range []Object{second, third} {
			placementOn(work, target).Reaches("WriteSucceeded", isFalse, "WorkloadsFailedWrite", "conflict", "app.yaml", "/first.")
			work.Reaches("Ready", isFalse, "WorkplacementsFailing", "Failing")
		}

		Restart()
		third.Remove()
		third.Goes()
		target.holds(files{
			"app.yaml": "first", indexPath("first"): indexListing("app.yaml"),
			"own.yaml": "own", indexPath("second"): indexListing("own.yaml"),
		})

		first.Remove()
		delivered(second)
		target.comesToHold(files{"app.yaml": "second", "own.yaml": "own", indexPath("second"): indexListing("app.yaml", "own.yaml")})
		target.neverLost("app.yaml")
	})

	DescribeTable("pass files to a Work that replaces another, with no commit that lacks them", func(mode, path string) {
		target := createDestination(mode)
		old := delivered(createWork("db", files{"db.yaml": "old"}))
		target.store.createDestination("$NS-emptier", mode).Reaches("Ready", isTrue, "DestinationReady")

		replacement := createWork("replacement", files{"db.yaml": "new"}, `spec: {resourceName: db}`)
		old.Remove()

		old.Goes()
		delivered(replacement)
		Eventually(target.files).Should(HaveKeyWithValue(Expand(path), "new"))
		target.neverLost(path)
	},
		Entry("nested", "{}", nestedPath("db", "db.yaml")),
		Entry("in mode none", inModeNone, "db.yaml"),
		Entry("aggregated", inModeAggregated, "aggregated.yaml"),
	)

	It("keep a placement's last good content in an aggregated file, across a restart", func() {
		target := createDestination(inModeAggregated)
		b, a := createWork("b", files{"1.yaml": "b: 1", "2.yaml": "b: 2"}), createWork("a", files{"1.yaml": "a: 1"})
		delivered(a)
		delivered(b)
		target.holds(files{"aggregated.yaml": "a: 1\n---\nb: 1\n---\nb: 2"})

		b.Edit(strings.Replace(withFiles(files{"1.yaml": ""}), `content: "`, `content: "AAAA`, 1))
		b.Reaches("ScheduleSucceeded", isFalse, "WorkplacementsFailing", "not gzip")
		WhileControllerIsDown(func() { a.Edit(withFiles(files{"1.yaml": "a: changed"})) })
		delivered(a)
		target.holds(files{"aggregated.yaml": "a: changed\n---\nb: 1\n---\nb: 2"})

		b.Remove()
		b.Goes()
		target.holds(files{"aggregated.yaml": "a: changed"})
		a.Remove()
		a.Goes()
		target.holds(files{})
	})

	It("refuse a path that is not a Work's to have, and write nothing of that group", func() {
		target := createDestination(inModeNone)
		target.store.createDestination("$NS-inner", `{metadata: {labels: {spec: $NS-inner}}, spec: {path: $NS/inner}}`)
		for name, refusal := range map[string]struct{ path, cause string }{
			"outside": {"../other/x.yaml", "leads outside"},
			"canary":  {"kratix-canary-namespace.yaml", "canary"},
			"index":   {".kratix/x.yaml", "indexes"},
			"inner":   {"inner/x.yaml", Expand(`Destination "$NS-inner"`)},
		} {
			work := createWork(name, files{"fine.yaml": "fine", refusal.path: "x"})
			placementOn(work, target).Reaches("WriteSucceeded", isFalse, "WorkloadsFailedWrite", refusal.path, refusal.cause)
			work.Remove()
			work.Goes()
		}
		Expect(target.store.commits()).To(BeEmpty())
	})

	It("remove a placement whose index is missing or lists what is not its own", func() {
		target := createDestination(inModeNone)
		lost, forged := createWork("lost", files{"lost.yaml": "1"}), createWork("forged", files{"forged.yaml": "2"})
		delivered(lost)
		delivered(forged)
		Expect(target.store.repository.Commit("main", servers.Edit{
			Write: expandPaths(files{
				"outside.yaml": "keep", "$NS/" + indexPath("forged"): indexListing("forged.yaml", "../outside.yaml"),
			}),
			Remove: []string{Expand("$NS/" + indexPath("lost"))},
		})).To(Succeed())

		lost.Remove()
		forged.Remove()
		lost.Goes()
		forged.Goes()
		Expect(target.store.files()).To(Equal(files{"outside.yaml": "keep"}))
	})
})

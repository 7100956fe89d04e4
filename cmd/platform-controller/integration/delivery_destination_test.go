package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("A Destination", func() {
	It("has canary files until they are turned off", func() {
		target := createDestination(withCanaries)
		target.Reaches("Ready", isTrue, "TestDocumentsWritten")
		Expect(target.files()).To(SatisfyAll(HaveLen(2),
			HaveKeyWithValue("dependencies/kratix-canary-namespace.yaml", ContainSubstring("name: kratix-worker-system")),
			HaveKeyWithValue("resources/kratix-canary-configmap.yaml", ContainSubstring("name: kratix-info"))))

		target.Edit(`spec: {initWorkloads: {enabled: false}}`)
		target.Reaches("Ready", isTrue, "DestinationReady")
		target.holds(files{})
	})

	DescribeTable("moves its files with its path, and then with its store while the controller is down", func(mode string) {
		target := createDestination(mode, withCanaries)
		work := delivered(createWork("db", files{"db.yaml": "db"}))
		target.Reaches("Ready", isTrue, "TestDocumentsWritten")
		count := len(target.files())
		allIn := func(directory string) OmegaMatcher {
			return And(HaveLen(count), ContainElement("db"), Not(HaveKey(Not(HavePrefix(directory)))))
		}

		target.Edit(`spec: {path: moved}`)
		Eventually(target.store.files).Should(allIn("moved/"))
		Expect(target.store.commits()[0].Subject).To(HavePrefix("Delete from"), "the old copies go last")
		placementOn(work, target).ComesToHave(`status: {locations: [{path: moved}]}`)
		target.ComesToHave(`status: {locations: [{path: moved}]}`)

		other := createStore("$NS-other", `spec: {path: top}`)
		WhileControllerIsDown(func() {
			Expect(cluster.Unchecked.Patch(ctx, target.Manifest(), MergePatch(`spec: {stateStoreRef: {name: $NS-other}}`))).To(Succeed())
		})
		Eventually(target.store.files).Should(BeEmpty())
		Eventually(other.files).Should(allIn("top/moved/"))
		delivered(work)
	},
		Entry("nested", "{}"), Entry("in mode none", inModeNone), Entry("aggregated", inModeAggregated),
	)

	It("keeps its files when its new store is the same branch", func() {
		target := createDestination(inModeNone, withCanaries)
		work := delivered(createWork("db", files{"db.yaml": "db"}))
		target.Reaches("Ready", isTrue, "TestDocumentsWritten")
		commits := target.store.commits()

		removeAfterSpec(gitStores.Named("$NS-renamed").Create("spec: " + target.store.JSON("spec")))
		target.Edit(`spec: {stateStoreRef: {name: $NS-renamed}}`)

		placementOn(work, target).ComesToHave(`status: {locations: [{store: {name: $NS-renamed}}]}`)
		target.ComesToHave(`status: {locations: [{store: {name: $NS-renamed}}]}`)
		Expect(target.store.commits()).To(Equal(commits))
	})

	It("yields its path to an older one, if admission did not see it", func() {
		older := createDestination(withCanaries)
		older.Reaches("Ready", isTrue, "TestDocumentsWritten")
		younger := older.store.createDestination("$NS-younger", `spec: {path: ./$NS/, cleanup: all}`)
		younger.Reaches("Ready", isFalse, "DestinationNotReady", Expand(`older Destination "$NS"`))

		younger.Remove()
		younger.Goes()
		Expect(older.files()).To(HaveLen(2))
	})

	It("leaves its files behind by default, and holds up no Work", func() {
		target := createDestination()
		work := delivered(createWork("db", files{"db.yaml": "db"}))

		target.Remove()
		placementOn(work, target).ComesToHave(`metadata: {finalizers: null}`)
		work.Reaches("Ready", isFalse, "Misplaced")
		work.Remove()
		work.Goes()
		target.holds(files{nestedPath("db", "db.yaml"): "db"})
	})

	It("takes its files with it under cleanup: all, and its requests go elsewhere", func() {
		target := createDestination(withCanaries, `spec: {cleanup: all}`)
		work := delivered(createWork("db", files{"db.yaml": "db"}))
		other := target.store.createDestination("$NS-other")

		target.Remove()
		target.Goes()
		target.holds(files{})
		other.comesToHold(files{nestedPath("db", "db.yaml"): "db"})
		delivered(work)
	})
})

var _ = Describe("Deleting a Work", func() {
	It("removes its files first, with any propagation", func() {
		target := createDestination()
		for name, propagation := range map[string]metav1.DeletionPropagation{
			"foreground": metav1.DeletePropagationForeground, "orphan": metav1.DeletePropagationOrphan,
		} {
			work := delivered(createWork(name, files{"db.yaml": "db"}))
			Expect(cluster.Client.Delete(ctx, work.Manifest(), client.PropagationPolicy(propagation))).To(Succeed())
			work.Goes()
			target.holds(files{})
			Expect(placements.All()).To(BeEmpty())
		}
	})

	It("removes its files when its namespace goes", func() {
		target := createDestination()
		doomed := Namespaces.Named("$NS-doomed").Create()
		work := delivered(works.Named("db").In(doomed.Name).Create(withFiles(files{"db.yaml": "db"})))
		target.holds(files{"dependencies/5058f/db.yaml": "db"})

		doomed.Remove()
		work.Goes()
		target.holds(files{})
	})

	It("says why while the store has no Secret, unless nothing was written, and ends when the store goes", func() {
		target := createDestination(inModeNone)
		written := delivered(createWork("written", files{"db.yaml": "db"}))
		target.store.secret.Remove()
		target.Reaches("Ready", isFalse, "StateStoreNotReady", "no Secret")
		unwritten := createWork("unwritten", files{"other.yaml": "other"})
		unwritten.Reaches("Ready", isFalse, "WorkplacementsFailing")

		unwritten.Remove()
		written.Remove()
		unwritten.Goes()
		written.Reaches("ScheduleSucceeded", isFalse, "WorkplacementsFailing", "cannot be removed", "no Secret")
		written.GetsEvent("FailedDelete")

		target.store.Remove()
		written.Goes()
		Expect(target.files()).To(HaveKey("db.yaml"))
	})
})

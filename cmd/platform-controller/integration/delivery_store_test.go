package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed/servers"
)

var _ = Describe("A store that nobody edits", func() {
	It("is checked again, and has outside edits repaired", func() {
		WithoutSharedController()
		removeAfterSpec(ConfigMaps.Named("kratix").In(system).Create(
			`data: {config: "{stateStoreReconciliationInterval: 1s, git: {minimumFetchInterval: 0s}}"}`))
		Run(command("--store-check-interval=1s"))
		unused, target := createStore("$NS-unused"), createDestination()
		unused.Reaches("Ready", isTrue, "StateStoreReady")
		delivered(createWork("db", files{"db.yaml": "db"}))

		unused.server.SetReadOnly(true)
		Expect(target.store.repository.Commit("main", servers.Edit{Write: expandPaths(files{
			"$NS/" + nestedPath("db", "db.yaml"): "edited", "$NS/" + nestedPath("db", "stray.yaml"): "stray", "$NS/README": "kept",
		})})).To(Succeed())

		unused.Reaches("Ready", isFalse, "ErrorValidatingPermissions")
		unused.server.SetReadOnly(false)
		target.comesToHold(files{nestedPath("db", "db.yaml"): "db", "README": "kept"})
		unused.Reaches("Ready", isTrue, "StateStoreReady")
	})

	It("warns for as long as its certificate is not verified", func() {
		store := createStore("$NS")
		store.Reaches("TLSVerified", isFalse, "VerificationSkipped", "spec.caBundle")
		store.GetsEvent("VerificationSkipped").Has(`type: Warning`)

		store.Edit(fmt.Sprintf(`spec: {caBundle: %q}`, store.server.CA))
		store.ComesToHave(`status: {status: Ready, observedGeneration: 2, conditions: [{type: Ready}]}`)
	})
})

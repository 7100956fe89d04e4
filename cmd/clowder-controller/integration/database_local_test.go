package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A local database", Ordered, ContinueOnFailure, func() {
	const orders = `database: {name: orders, version: 15, dbVolumeSize: small}`
	var (
		shop                  app
		server, claim, secret object
	)

	BeforeAll(func() {
		createEnvironment(`db: {mode: local, pvc: true}`)
		shop = createApp("shop", orders)
		server, claim, secret = deployments.named("shop-db"), claims.named("shop-db"), secrets.named("shop-db")
		shop.becomesReady()
	})

	It("runs with credentials that only its Secret and the config hold", func() {
		shop.has(`status: {deployments: {managedDeployments: 1, readyDeployments: 1}}`)
		shop.isTold(fmt.Sprintf(`database: {hostname: shop-db.$NS.svc, port: 5432, name: orders, sslMode: disable,
			username: %q, password: %q, adminUsername: postgres, adminPassword: %q}`,
			secret.value("username"), secret.value("db.password"), secret.value("pgPass")))
		for _, key := range []string{"password", "pgPass"} {
			Expect(secret.value(key)).To(MatchRegexp(`^[A-Za-z0-9]{16}$`))
			Expect(server.json() + shared.Logs()).NotTo(ContainSubstring(secret.value(key)))
		}
	})

	It("is lent to an app in another namespace, which follows its Secret", func() {
		borrower := createAppIn(anotherNamespace(), "borrower", `database: {sharedDbAppName: shop}, optionalDependencies: [shop]`)
		borrower.failsWith("shop")

		borrower.change(`dependencies: [shop]`)
		borrower.succeeds()
		Expect(borrower.config()["database"]).To(Equal(shop.config()["database"]))
		secrets.named("borrower-db").in(borrower.namespace).isAbsent()

		secret.edit(`stringData: {password: $SECRET}`)
		shop.isTold(`database: {password: $SECRET}`)
		borrower.isTold(`database: {password: $SECRET}`)
	})

	It("keeps its volume and credentials while it is out of the spec", func() {
		volume, keys := claim.uid(), secret.json("data")

		shop.change(`database: null`)
		shop.isTold(`database: null`)
		server.goes()
		services.named("shop-db").goes()

		By("remembering which version wrote the volume")
		shop.change(`database: {name: orders, version: 16, dbVolumeSize: small}`)
		shop.failsWith("15", "16")

		shop.change(orders)
		shop.becomesReady()
		claim.has(`metadata: {deletionTimestamp: null, uid: "` + volume + `"}`)
		Expect(secret.json("data")).To(Equal(keys))
	})

	It("reports another version or a smaller volume, and applies the rest", func() {
		before := server.json("spec")

		shop.change(`database: {version: 16}`, anAPI)
		shop.failsWith("15", "16")
		deployments.named("shop-api").comesToHave(runningImage("shop:1"))

		shop.change(`database: {version: 15, dbVolumeSize: null}`, aNewerAPI)
		shop.failsWith("2Gi")
		deployments.named("shop-api").comesToHave(runningImage("shop:2"))

		Expect(server.json("spec")).To(Equal(before))
		claim.has(`spec: {resources: {requests: {storage: 2Gi}}}`)
	})

	It("grows its volume", func() {
		shop.change(`database: {version: 15, dbVolumeSize: large}`)

		shop.succeeds()
		claim.has(`spec: {resources: {requests: {storage: 5Gi}}}`)
	})

	It("uses a Secret that was there first, but does not fill an empty one that is not its own", func() {
		createSecret("given-db", `hostname: db.test, port: "5432", username: me, password: $SECRET, pgPass: $SECRET, name: given`)
		empty := secrets.named("blank-db").create()

		createApp("given", `database: {name: given}`).isTold(`database: {hostname: db.test, username: me, password: $SECRET}`)
		blank := createApp("blank", `database: {name: blank}`)

		blank.failsWith("blank-db")
		empty.has(`data: null`)
		blank.configSecret().isAbsent()
	})

	It("goes with its app", func() {
		shop.remove()

		for _, part := range []object{server, secret, claim} {
			part.goes()
		}
	})
})

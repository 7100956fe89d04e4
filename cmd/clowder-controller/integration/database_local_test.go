package integration_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("A local database", Ordered, ContinueOnFailure, func() {
	const orders = `database: {name: orders, version: 15, dbVolumeSize: small}`
	var (
		shop                  app
		server, claim, secret Object
	)

	BeforeAll(func() {
		createEnvironment(`db: {mode: local, pvc: true}`)
		shop = createApp("shop", orders)
		server, claim, secret = deployments.Named("shop-db"), claims.Named("shop-db"), Secrets.Named("shop-db")
		shop.becomesReady()
	})

	It("runs with credentials that only its Secret and the config hold", func() {
		shop.Has(`status: {deployments: {managedDeployments: 1, readyDeployments: 1}}`)
		shop.isTold(fmt.Sprintf(`database: {hostname: shop-db.$NS.svc, port: 5432, name: orders, sslMode: disable,
			username: %q, password: %q, adminUsername: postgres, adminPassword: %q}`,
			secret.Value("username"), secret.Value("db.password"), secret.Value("pgPass")))
		for _, key := range []string{"password", "pgPass"} {
			Expect(secret.Value(key)).To(MatchRegexp(`^[A-Za-z0-9]{16}$`))
			Expect(server.JSON() + shared.Logs()).NotTo(ContainSubstring(secret.Value(key)))
		}
	})

	It("is lent to an app in another namespace, which follows its Secret", func() {
		borrower := createAppIn(anotherNamespace(), "borrower", `database: {sharedDbAppName: shop}, optionalDependencies: [shop]`)
		borrower.failsWith("shop")

		borrower.change(`dependencies: [shop]`)
		borrower.succeeds()
		Expect(borrower.config()["database"]).To(Equal(shop.config()["database"]))
		Secrets.Named("borrower-db").In(borrower.Namespace).IsAbsent()

		secret.Edit(`stringData: {password: $SECRET}`)
		shop.isTold(`database: {password: $SECRET}`)
		borrower.isTold(`database: {password: $SECRET}`)
	})

	It("keeps its volume and credentials while it is out of the spec", func() {
		volume, keys := claim.UID(), secret.JSON("data")

		shop.change(`database: null`)
		shop.isTold(`database: null`)
		server.Goes()
		services.Named("shop-db").Goes()

		By("remembering which version wrote the volume")
		shop.change(`database: {name: orders, version: 16, dbVolumeSize: small}`)
		shop.failsWith("15", "16")

		shop.change(orders)
		shop.becomesReady()
		claim.Has(`metadata: {deletionTimestamp: null, uid: "` + volume + `"}`)
		Expect(secret.JSON("data")).To(Equal(keys))
	})

	It("reports another version or a smaller volume, and applies the rest", func() {
		before := server.JSON("spec")

		shop.change(`database: {version: 16}`, anAPI)
		shop.failsWith("15", "16")
		deployments.Named("shop-api").ComesToHave(runningImage("shop:1"))

		shop.change(`database: {version: 15, dbVolumeSize: null}`, aNewerAPI)
		shop.failsWith("2Gi")
		deployments.Named("shop-api").ComesToHave(runningImage("shop:2"))

		Expect(server.JSON("spec")).To(Equal(before))
		claim.Has(`spec: {resources: {requests: {storage: 2Gi}}}`)
	})

	It("grows its volume", func() {
		shop.change(`database: {version: 15, dbVolumeSize: large}`)

		shop.succeeds()
		claim.Has(`spec: {resources: {requests: {storage: 5Gi}}}`)
	})

	It("uses a Secret that was there first, but does not fill an empty one that is not its own", func() {
		CreateSecret("given-db", `hostname: db.test, port: "5432", username: me, password: $SECRET, pgPass: $SECRET, name: given`)
		empty := Secrets.Named("blank-db").Create()

		createApp("given", `database: {name: given}`).isTold(`database: {hostname: db.test, username: me, password: $SECRET}`)
		blank := createApp("blank", `database: {name: blank}`)

		blank.failsWith("blank-db")
		empty.Has(`data: null`)
		blank.configSecret().IsAbsent()
	})

	It("goes with its app", func() {
		shop.Remove()

		for _, part := range []Object{server, secret, claim} {
			part.Goes()
		}
	})
})

package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var _ = Describe("An owner", Ordered, ContinueOnFailure, func() {
	var env object
	removeWith := func(policy metav1.DeletionPropagation, owner object) {
		GinkgoHelper()
		Expect(cluster.Client.Delete(ctx, owner.manifest(), client.PropagationPolicy(policy))).To(Succeed())
		owner.goes()
	}

	BeforeAll(func() { env = createEnvironment(`db: {mode: local}`) })

	It("makes no child again while it is deleted in the foreground", func() {
		shop := createApp("leaving", anAPI)
		shop.succeeds()
		accounts.named("iqe-$NS").appears()
		writes := followWrites()

		removeWith(metav1.DeletePropagationForeground, shop.object)

		deployments.named("leaving-api").goes()
		Expect(writes()).NotTo(ContainElement(And(HaveField("Verb", "create"), HaveField("Resource", Not(Equal("events"))))))
	})

	It("takes back the children that it orphaned, as they are", func() {
		const spec = anAPI + `, database: {name: orders}`
		shop, api := createApp("shop", spec), deployments.named("shop-api")
		shop.succeeds()
		before := api.uid() + api.json("spec") + shop.configFile()
		removeWith(metav1.DeletePropagationOrphan, shop.object)

		shop = createApp("shop", spec)

		shop.succeeds()
		api.belongsTo(shop.object)
		Expect(api.uid() + api.json("spec") + shop.configFile()).To(Equal(before))
	})

	It("restarts a database without a volume when its credentials are made again", func() {
		fresh, server := createApp("fresh", `database: {name: orders}`), deployments.named("fresh-db")
		fresh.succeeds()
		template, config := server.json("spec", "template"), fresh.configFile()

		secrets.named("fresh-db").remove()

		Eventually(fresh.configFile).ShouldNot(Equal(config))
		fresh.isTold(`database: {password: "` + secrets.named("fresh-db").value("password") + `"}`)
		Eventually(func() string { return server.json("spec", "template") }).ShouldNot(Equal(template))
	})

	It("fills its credentials again if they are emptied", func() {
		emptied, secret := createApp("emptied", `database: {name: orders}`), secrets.named("emptied-db")
		emptied.succeeds()

		secret.edit(`data: null`)

		Eventually(secret.value).WithArguments("password").Should(HaveLen(16))
		emptied.isTold(`database: {password: "` + secret.value("password") + `"}`)
	})

	It("may have a deployment whose account is also the app's", func() {
		createApp("same", `deployments: [{name: app, replicas: 0, podSpec: {image: "shop:1"}}]`).succeeds()

		accounts.named("same-app").belongsTo(apps.named("same"))
	})

	It("reports two children that would have one name", func() {
		createApp("clash", `database: {name: orders}, deployments: [{name: db, podSpec: {image: "shop:1"}}]`).failsWith("clash-db")
	})

	It("follows an app that moves to another environment", func() {
		other := environments.named("$NS-other").create(plainEnvironment, withProviders(`web: {port: 8800}`))
		mover := createAppIn(anotherNamespace(), "mover")
		accounts.named("iqe-$NS").in(mover.namespace).appears()

		mover.change(`envName: $NS-other`)

		mover.isTold(`publicPort: 8800`)
		accounts.named("iqe-$NS-other").in(mover.namespace).belongsTo(other)
		accounts.named("iqe-$NS").in(mover.namespace).goes()
	})

	It("gets its children back if it is an environment that is deleted and made again at once", func() {
		env.remove()
		env.goes()

		env = createEnvironment(`db: {mode: local}`)

		env.becomesReady()
		accounts.named("iqe-$NS").belongsTo(env)
		apps.named("shop").becomesReady()
	})
})

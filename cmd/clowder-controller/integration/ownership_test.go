package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("An owner", Ordered, ContinueOnFailure, func() {
	var env reporter
	removeWith := func(policy metav1.DeletionPropagation, owner Object) {
		GinkgoHelper()
		Expect(cluster.Client.Delete(ctx, owner.Manifest(), client.PropagationPolicy(policy))).To(Succeed())
		owner.Goes()
	}

	BeforeAll(func() { env = createEnvironment(`db: {mode: local}`) })

	It("makes no child again while it is deleted in the foreground", func() {
		shop := createApp("leaving", anAPI)
		shop.succeeds()
		ServiceAccounts.Named("iqe-$NS").Appears()
		writes := FollowWrites()

		removeWith(metav1.DeletePropagationForeground, shop.Object)

		deployments.Named("leaving-api").Goes()
		Expect(writes()).NotTo(ContainElement(And(HaveField("Verb", "create"), HaveField("Resource", Not(Equal("events"))))))
	})

	It("takes back the children that it orphaned, as they are", func() {
		const spec = anAPI + `, database: {name: orders}`
		shop, api := createApp("shop", spec), deployments.Named("shop-api")
		shop.succeeds()
		before := api.UID() + api.JSON("spec") + shop.configFile()
		removeWith(metav1.DeletePropagationOrphan, shop.Object)

		shop = createApp("shop", spec)

		shop.succeeds()
		api.BelongsTo(shop.Object)
		Expect(api.UID() + api.JSON("spec") + shop.configFile()).To(Equal(before))
	})

	It("restarts a database without a volume when its credentials are made again", func() {
		fresh, server := createApp("fresh", `database: {name: orders}`), deployments.Named("fresh-db")
		fresh.succeeds()
		template, config := server.JSON("spec", "template"), fresh.configFile()

		Secrets.Named("fresh-db").Remove()

		Eventually(fresh.configFile).ShouldNot(Equal(config))
		fresh.isTold(`database: {password: "` + Secrets.Named("fresh-db").Value("password") + `"}`)
		Eventually(func() string { return server.JSON("spec", "template") }).ShouldNot(Equal(template))
	})

	It("fills its credentials again if they are emptied", func() {
		emptied, secret := createApp("emptied", `database: {name: orders}`), Secrets.Named("emptied-db")
		emptied.succeeds()

		secret.Edit(`data: null`)

		Eventually(secret.Value).WithArguments("password").Should(HaveLen(16))
		emptied.isTold(`database: {password: "` + secret.Value("password") + `"}`)
	})

	It("may have a deployment whose account is also the app's", func() {
		createApp("same", `deployments: [{name: app, replicas: 0, podSpec: {image: "shop:1"}}]`).succeeds()

		ServiceAccounts.Named("same-app").BelongsTo(apps.Named("same"))
	})

	It("reports two children that would have one name", func() {
		createApp("clash", `database: {name: orders}, deployments: [{name: db, podSpec: {image: "shop:1"}}]`).failsWith("clash-db")
	})

	It("follows an app that moves to another environment", func() {
		other := environments.Named("$NS-other").Create(plainEnvironment, withProviders(`web: {port: 8800}`))
		mover := createAppIn(anotherNamespace(), "mover")
		ServiceAccounts.Named("iqe-$NS").In(mover.Namespace).Appears()

		mover.change(`envName: $NS-other`)

		mover.isTold(`publicPort: 8800`)
		ServiceAccounts.Named("iqe-$NS-other").In(mover.Namespace).BelongsTo(other)
		ServiceAccounts.Named("iqe-$NS").In(mover.Namespace).Goes()
	})

	It("gets its children back if it is an environment that is deleted and made again at once", func() {
		env.Remove()
		env.Goes()

		env = createEnvironment(`db: {mode: local}`)

		env.becomesReady()
		ServiceAccounts.Named("iqe-$NS").BelongsTo(env.Object)
		reporter{apps.Named("shop")}.becomesReady()
	})
})

package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
)

var _ = Describe("Service accounts", func() {
	It("get the access that is asked for, and lose it", func() {
		withAccess := func(level string) string {
			return `deployments: [{name: api, replicas: 0, k8sAccessLevel: ` + level + `, podSpec: {image: "shop:1"}}]`
		}
		env := createEnvironment(`testing: {k8sAccessLevel: edit, configAccess: none}`)
		shop := createApp("shop", withAccess("edit"))
		for _, name := range []string{"shop-api", "iqe-$NS"} {
			bindings.named(name).comesToHave(`{roleRef: {kind: ClusterRole, name: edit}, subjects: [{name: ` + name + `}]}`)
		}

		shop.change(withAccess("view"))
		env.edit(withProviders(`testing: {k8sAccessLevel: view}`))
		bindings.named("shop-api").comesToHave(`roleRef: {name: view}`)
		bindings.named("iqe-$NS").comesToHave(`roleRef: {name: view}`)

		shop.change(withAccess("default"))
		env.edit(withProviders(`testing: {k8sAccessLevel: default}`))
		bindings.named("shop-api").goes()
		bindings.named("iqe-$NS").goes()
		shop.succeeds()
	})

	It("get copies of the pull secrets, which follow their source", func() {
		const theCopy = "$NS-registry-clowder-copy"
		env, elsewhere := createEnvironment(`pullSecrets: [{name: registry, namespace: $NS}]`), anotherNamespace()
		shop := createAppIn(elsewhere, "shop", anAPI)
		env.failsWith("registry")

		source := createSecret("registry", `.dockerconfigjson: '{"auths":{"a":"$SECRET"}}'`, `type: kubernetes.io/dockerconfigjson`)
		shop.succeeds()
		account := accounts.named("shop-api").in(elsewhere)
		for _, puller := range []object{
			account, accounts.named("shop-app").in(elsewhere), accounts.named("iqe-$NS").in(elsewhere), accounts.named("$NS-env"),
		} {
			puller.comesToHave(`imagePullSecrets: [{name: ` + theCopy + `}]`)
		}

		source.edit(`stringData: {.dockerconfigjson: "{}"}`)
		for _, copied := range []object{secrets.named(theCopy), secrets.named(theCopy).in(elsewhere)} {
			copied.comesToHave(`{type: kubernetes.io/dockerconfigjson, data: ` + source.json("data") + `}`)
			copied.belongsTo(env)
		}
		shop.isTold(`hashCache: ` + sha256Of(sha256Of(source.json("data"))) + sha256Of(""))

		By("following a source that is made again with another type")
		source.remove()
		createSecret("registry", `.dockercfg: "{}"`, `type: kubernetes.io/dockercfg`)
		secrets.named(theCopy).comesToHave(`{type: kubernetes.io/dockercfg, data: {.dockerconfigjson: null}}`)

		By("keeping the entry that OpenShift adds, and no other")
		account.edit(`imagePullSecrets: [{name: stray}, {name: shop-api-dockercfg-abcde}]`)
		account.comesToHave(`imagePullSecrets: [{name: shop-api-dockercfg-abcde}, {name: ` + theCopy + `}]`)

		env.edit(withProviders(`pullSecrets: null`))
		account.comesToHave(`imagePullSecrets: [{name: shop-api-dockercfg-abcde}]`)
		accounts.named("$NS-env").comesToHave(`imagePullSecrets: null`)
		secrets.named(theCopy).in(elsewhere).goes()

		shop.remove()
		accounts.named("iqe-$NS").in(elsewhere).goes()
	})
})

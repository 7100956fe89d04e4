package integration_test

import (
	. "github.com/onsi/ginkgo/v2"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("Service accounts", func() {
	It("get the access that is asked for, and lose it", func() {
		withAccess := func(level string) string {
			return `deployments: [{name: api, replicas: 0, k8sAccessLevel: ` + level + `, podSpec: {image: "shop:1"}}]`
		}
		env := createEnvironment(`testing: {k8sAccessLevel: edit, configAccess: none}`)
		shop := createApp("shop", withAccess("edit"))
		for _, name := range []string{"shop-api", "iqe-$NS"} {
			RoleBindings.Named(name).ComesToHave(`{roleRef: {kind: ClusterRole, name: edit}, subjects: [{name: ` + name + `}]}`)
		}

		shop.change(withAccess("view"))
		env.Edit(withProviders(`testing: {k8sAccessLevel: view}`))
		RoleBindings.Named("shop-api").ComesToHave(`roleRef: {name: view}`)
		RoleBindings.Named("iqe-$NS").ComesToHave(`roleRef: {name: view}`)

		shop.change(withAccess("default"))
		env.Edit(withProviders(`testing: {k8sAccessLevel: default}`))
		RoleBindings.Named("shop-api").Goes()
		RoleBindings.Named("iqe-$NS").Goes()
		shop.succeeds()
	})

	It("get copies of the pull secrets, which follow their source", func() {
		const theCopy = "$NS-registry-clowder-copy"
		env, elsewhere := createEnvironment(`pullSecrets: [{name: registry, namespace: $NS}]`), anotherNamespace()
		shop := createAppIn(elsewhere, "shop", anAPI)
		env.failsWith("registry")

		source := CreateSecret("registry", `.dockerconfigjson: '{"auths":{"a":"$SECRET"}}'`, `type: kubernetes.io/dockerconfigjson`)
		shop.succeeds()
		account := ServiceAccounts.Named("shop-api").In(elsewhere)
		for _, puller := range []Object{
			account, ServiceAccounts.Named("shop-app").In(elsewhere),
			ServiceAccounts.Named("iqe-$NS").In(elsewhere), ServiceAccounts.Named("$NS-env"),
		} {
			puller.ComesToHave(`imagePullSecrets: [{name: ` + theCopy + `}]`)
		}

		source.Edit(`stringData: {.dockerconfigjson: "{}"}`)
		for _, copied := range []Object{Secrets.Named(theCopy), Secrets.Named(theCopy).In(elsewhere)} {
			copied.ComesToHave(`{type: kubernetes.io/dockerconfigjson, data: ` + source.JSON("data") + `}`)
			copied.BelongsTo(env.Object)
		}
		shop.isTold(`hashCache: ` + sha256Of(sha256Of(source.JSON("data"))) + sha256Of(""))

		By("following a source that is made again with another type")
		source.Remove()
		CreateSecret("registry", `.dockercfg: "{}"`, `type: kubernetes.io/dockercfg`)
		Secrets.Named(theCopy).ComesToHave(`{type: kubernetes.io/dockercfg, data: {.dockerconfigjson: null}}`)

		By("keeping the entry that OpenShift adds, and no other")
		account.Edit(`imagePullSecrets: [{name: stray}, {name: shop-api-dockercfg-abcde}]`)
		account.ComesToHave(`imagePullSecrets: [{name: shop-api-dockercfg-abcde}, {name: ` + theCopy + `}]`)

		env.Edit(withProviders(`pullSecrets: null`))
		account.ComesToHave(`imagePullSecrets: [{name: shop-api-dockercfg-abcde}]`)
		ServiceAccounts.Named("$NS-env").ComesToHave(`imagePullSecrets: null`)
		Secrets.Named(theCopy).In(elsewhere).Goes()

		shop.Remove()
		ServiceAccounts.Named("iqe-$NS").In(elsewhere).Goes()
	})
})

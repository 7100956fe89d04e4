package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("An app's config", Ordered, ContinueOnFailure, func() {
	const recycled = `metadata: {annotations: {qontract.recycle: "true"}}`
	var shop app
	dataHash := func(of Object) string { return sha256Of(of.JSON("data")) }

	BeforeAll(func() {
		createEnvironment()
		shop = createApp("shop", `deployments: [{name: api, replicas: 0, web: true, podSpec: {image: "shop:<1>",
			env: [{name: A, valueFrom: {secretKeyRef: {name: by-env, key: k}}},
				{name: B, valueFrom: {secretKeyRef: {name: plain, key: k}}}],
			initContainers: [{env: [{name: C, valueFrom: {secretKeyRef: {name: by-init, key: k}}}]}],
			volumes: [{name: a, configMap: {name: by-volume}}, {name: b, projected: {sources: [{secret: {name: by-projection}}]}}]}}]`,
			`jobs: [{name: report, schedule: "0 3 * * *", suspend: true, podSpec: {image: "shop:1",
			env: [{name: D, valueFrom: {secretKeyRef: {name: by-job, key: k}}}]}}]`)
		shop.succeeds()
	})

	It("is one file, exact to the byte", func() {
		Expect(shop.configFile()).To(Equal(Expand(`{"endpoints":[{"apiPath":"/api/shop-api/","apiPaths":["/api/shop-api/"],` +
			`"app":"shop","h2cPort":0,"h2cTLSPort":0,"hostname":"shop-api.$NS.svc","name":"api","port":8000,"tlsPort":0}],` +
			`"hashCache":"` + sha256Of("") + sha256Of("") + `",` +
			`"logging":{"cloudwatch":{"accessKeyId":"","logGroup":"","region":"","secretAccessKey":""},"type":"null"},` +
			`"metadata":{"deployments":[{"image":"shop:\u003c1\u003e","name":"api"}],"envName":"$NS","name":"shop"},` +
			`"metricsPath":"/metrics","metricsPort":9000,"privatePort":10000,"publicPort":8000,"webPort":8000}`)))
	})

	It("holds a digest of the annotated objects that its pods read", func() {
		secret, configMap := Secrets.Named("by-env"), ConfigMaps.Named("by-volume")

		shop.rollsWhen(func() { configMap.Create(recycled, `data: {k: first}`) })
		shop.rollsWhen(func() { secret.Create(recycled, `stringData: {k: $SECRET}`) })
		shop.rollsWhen(func() { configMap.Edit(`data: {k: second}`) })
		shop.isTold(`hashCache: ` + sha256Of(dataHash(secret)+dataHash(configMap)) + sha256Of(""))

		shop.rollsWhen(func() { secret.Edit(`metadata: {annotations: null}`) })
		shop.rollsWhen(configMap.Remove)
		shop.isTold(`hashCache: ` + sha256Of("") + sha256Of(""))
		shop.rollsWhen(func() { secret.Edit(recycled) })
	})

	DescribeTable("follows a Secret that is read only by", func(name string) {
		shop.rollsWhen(func() { CreateSecret(name, `k: $SECRET`, recycled) })
		shop.rollsWhen(func() { Secrets.Named(name).Edit(`stringData: {k: rotated}`) })
		cronJobs.Named("shop-report").ComesToHave(`spec: {jobTemplate: {` + inPodTemplate(shop.configHash()) + `}}`)
	},
		Entry("an init container", "by-init"),
		Entry("a projected volume", "by-projection"),
		Entry("a CronJob", "by-job"),
	)

	It("ignores what is not annotated, or not read", func() {
		before := shop.configFile()

		CreateSecret("plain", `k: $SECRET`).Edit(`stringData: {k: rotated}`)
		CreateSecret("unread", `k: $SECRET`, recycled)

		Consistently(shop.configFile).Should(Equal(before))
	})
})

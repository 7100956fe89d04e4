package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("A Secret that a provider reads", func() {
	const cloudwatch = `aws_access_key_id: id, aws_secret_access_key: $SECRET, aws_region: north, log_group_name: shop`

	It("is waited for, and followed, and moves no other app's config", func() {
		createEnvironment(`logging: {mode: app-interface}`)
		shop := createApp("shop", anAPI)
		shop.failsWith("cloudwatch")

		secret := CreateSecret("cloudwatch", cloudwatch)
		shop.succeeds()
		shop.isTold(`logging: {type: cloudwatch,
			cloudwatch: {accessKeyId: id, secretAccessKey: $SECRET, region: north, logGroup: shop}}`)
		shop.isTold(`hashCache: ` + sha256Of("") + sha256Of(sha256Of(secret.JSON("data"))))
		shop.rollsWhen(func() { secret.Edit(`stringData: {aws_region: south}`) })

		before, elsewhere := shop.configFile(), anotherNamespace()
		secret.In(elsewhere).Create(`stringData: {` + cloudwatch + `}`)
		createAppIn(elsewhere, "billing").succeeds()
		Restart()
		Expect(shop.configFile()).To(Equal(before))

		By("leaving the app as it was once the Secret has gone")
		secret.Remove()
		shop.failsWith("cloudwatch")
		shop.change(aNewerAPI)
		deployments.Named("shop-api").Keeps(runningImage("shop:1"))
		Expect(shop.configFile()).To(Equal(before))
	})

	It("gives every app the feature flags' token", func() {
		createEnvironment(`featureFlags: {mode: app-interface, hostname: flags.test, port: 443,
			credentialRef: {name: flags, namespace: $NS}}`)
		shop := createAppIn(anotherNamespace(), "shop")
		shop.failsWith("flags")

		secret := CreateSecret("flags", `CLIENT_ACCESS_TOKEN: $SECRET`)
		shop.isTold(`featureFlags: {hostname: flags.test, port: 443, scheme: https, clientAccessToken: $SECRET}`)

		secret.Edit(`stringData: {CLIENT_ACCESS_TOKEN: rotated}`)
		shop.isTold(`featureFlags: {clientAccessToken: rotated}`)
	})
})

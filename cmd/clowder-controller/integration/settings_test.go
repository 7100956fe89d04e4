package integration_test

import (
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed"
)

var _ = Describe("The config file", func() {
	holding := func(content string) testbed.Command {
		file := filepath.Join(GinkgoT().TempDir(), "clowder_config.json")
		Expect(os.WriteFile(file, []byte(content), 0o600)).To(Succeed())
		return configuredBy(file)
	}
	// restartsOn checks that a Secret with that annotation rolls the pods that read it.
	restartsOn := func(annotation string) {
		GinkgoHelper()
		shop := createApp("shop", `inMemoryDb: true`,
			`deployments: [{name: api, replicas: 0, podSpec: {image: "shop:1", volumes: [{name: keys, secret: {secretName: keys}}]}}]`)
		shop.succeeds()
		shop.rollsWhen(func() { CreateSecret("keys", `k: $SECRET`, `metadata: {annotations: {`+annotation+`: "true"}}`) })
	}

	It("has keys in any letter case, and unknown ones", func() {
		WithoutSharedController()
		Run(holding(`{"IMAGES": {"inmemorydb": "cache:7"}, "Settings": {"restarterAnnotation": "example.com/roll"}, "other": 1}`))
		createEnvironment(`inMemoryDb: {mode: redis}`)

		restartsOn("example.com/roll")

		deployments.Named("shop-redis").Has(runningImage("cache:7"))
	})

	It("may be missing, which turns every feature off", func() {
		WithoutSharedController()
		controller := Run(configuredBy(filepath.Join(GinkgoT().TempDir(), "absent.json")))
		env := createEnvironment(`metrics: {mode: operator}`)

		restartsOn("qontract.recycle")

		env.becomesReady()
		RoleBindings.Named("shop").IsAbsent()
		Expect(controller.Metrics(ctx)).NotTo(HaveKey(HavePrefix("clowder_reconcile_requests")))
	})

	It("stops the start if it is malformed", func() {
		Expect(cluster.Run(ctx, holding(`{"features": `))).Error().To(MatchError(ContainSubstring("clowder_config.json")))
	})
})

package integration_test

import (
	"encoding/json"
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/internal/testbed"
)

var _ = Describe("A deployment", Ordered, ContinueOnFailure, func() {
	var env reporter

	BeforeAll(func() { env = createEnvironment() })

	It("keeps its app unready until its pods are up", func() {
		resume := cluster.Node.Pause(namespace, "", testbed.Starting)
		defer resume()
		slow := createApp("slow", anAPI)
		slow.ComesToHave(`
			status:
				ready: false
				generation: 1
				deployments: {managedDeployments: 1, readyDeployments: 0}
				conditions:
				- {status: "False", reason: DeploymentsNotReady, message: Deployments are not yet ready}
				- {status: "False"}
				- {status: "True"}`)

		resume()

		slow.becomesReady()
	})

	It("treats its count as a floor if it has an autoscaler", func() {
		withCount := func(count string) string {
			return `deployments: [{name: api, replicas: ` + count + `, podSpec: {image: "shop:1"},
				autoScalerSimple: {replicas: {min: 1, max: 5}}}]`
		}
		scaled, deployment := createApp("scaled", withCount("1")), deployments.Named("scaled-api")
		deployment.Appears().Edit(`spec: {replicas: 2}`)
		scaled.Edit(`metadata: {labels: {edited: "yes"}}`)
		deployment.ComesToHave(`{metadata: {labels: {edited: "yes"}}, spec: {replicas: 2}}`)

		deployment.Edit(`spec: {replicas: 0}`)
		deployment.ComesToHave(`spec: {replicas: 1}`)

		scaled.change(withCount("0"))
		deployment.ComesToHave(`spec: {replicas: 0}`)
	})

	It("changes strategy as a claim comes and goes", func() {
		withVolume := func(source string) string {
			return `deployments: [{name: api, replicas: 0, podSpec: {image: "shop:1", volumes: [{name: data, ` + source + `}]}}]`
		}
		stateful, deployment := createApp("stateful", withVolume(`emptyDir: null`)), deployments.Named("stateful-api")
		deployment.ComesToHave(`spec: {strategy: {type: RollingUpdate}}`)

		stateful.change(withVolume(`persistentVolumeClaim: {claimName: data}`))
		deployment.ComesToHave(`spec: {strategy: {type: Recreate}}`)

		stateful.change(withVolume(`emptyDir: {}`))
		deployment.ComesToHave(`spec: {strategy: {type: RollingUpdate}}`)
	})

	It("keeps repeated variables in order, and drops just the one that is removed", func() {
		withEnv := func(variables string) string {
			return `deployments: [{name: api, replicas: 0, podSpec: {image: "shop:1", env: [` + variables + `]}}]`
		}
		hasEnv := func(variables string) {
			GinkgoHelper()
			deployments.Named("repeats-api").ComesToHave(inPodTemplate(
				`spec: {containers: [{env: [` + variables + `, {name: ACG_CONFIG, value: /cdapp/cdappconfig.json}]}]}`))
		}
		const repeated = `{name: X, value: a}, {name: X, value: b}, {name: ACG_CONFIG, value: mine}`
		repeats := createApp("repeats", withEnv(repeated))
		hasEnv(repeated)

		for _, variables := range []string{`{name: X, value: a}`, repeated, `{name: Z, value: z}, {name: X, value: b}`} {
			repeats.change(withEnv(variables))
			hasEnv(variables)
		}
		repeats.succeeds()
	})

	It("is pruned even if the app sets the label app itself", func() {
		renamed := app{reporter{apps.Named("renamed").Create(`metadata: {labels: {app: other}}`, withSpec(`envName: $NS`, anAPI))}}
		deployments.Named("renamed-api").ComesToHave(`metadata: {labels: {app: other}}`)

		renamed.change(`deployments: null`)

		deployments.Named("renamed-api").Goes()
		renamed.ComesToHave(`status: {ready: true, deployments: {managedDeployments: 0}}`)
	})

	It("keeps its node ports through an edit, and gives them up with the type", func() {
		exposed, service := createApp("exposed", anAPI), services.Named("exposed-api")
		env.Edit(`spec: {serviceConfig: {type: NodePort}}`)
		service.ComesToHave(`spec: {type: NodePort}`)
		var ports []struct{ NodePort int }
		Expect(json.Unmarshal([]byte(service.JSON("spec", "ports")), &ports)).To(Succeed())

		exposed.change(`deployments: [{name: api, web: true, webServices: {private: {enabled: true}}, podSpec: {image: "shop:1"}}]`)
		env.Edit(withProviders(`web: {port: 8800}`))
		service.ComesToHave(fmt.Sprintf(`spec: {ports: [{port: 8800, nodePort: %d}, {name: private}, {nodePort: %d}]}`,
			ports[0].NodePort, ports[1].NodePort))

		env.Edit(`spec: {serviceConfig: null}`)
		service.ComesToHave(`spec: {type: ClusterIP}`)
	})
})

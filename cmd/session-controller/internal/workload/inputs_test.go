package workload

import (
	"testing"

	. "github.com/onsi/gomega"
)

const richSpec = `
session: {command: [serve], env: [{name: X, value: "1"}], shmSize: 1G, resources: {requests: {cpu: 500m}}}
authentication: {type: token, secretRef: {name: auth, key: config}}
culling: {ignoredRequestPaths: [/api/]}
dataSources: [{type: rclone, secretRef: {name: store}, mountPath: data, accessMode: ReadOnlyMany}]
template: {metadata: {labels: {team: a}}}
initContainers: [{name: init, image: tool}]
extraContainers: [{name: extra, image: tool, ports: [{containerPort: 80}], readinessProbe: {tcpSocket: {port: 80}}}]
extraVolumes: [{name: certs, projected: {sources: []}}]
imagePullSecrets: [{name: pull}]
tolerations: [{key: dedicated, operator: Exists}]`

// If this fails, upgrading the controller would restart users' pods. Change the code, not the digests.
func TestPodInputsAreTheSameInEveryRelease(t *testing.T) {
	g := NewWithT(t)
	g.Expect(withSpec(t).PodInputs()).To(Equal("e8fe92e118f380a7585d3b31"))
	g.Expect(withSpec(t, richSpec).PodInputs()).To(Equal("b1eb8aebbcb362300c26e9e3"))
}

func TestPodInputsFollowOnlyWhatMakesThePod(t *testing.T) {
	g := NewWithT(t)
	before := withSpec(t, richSpec).PodInputs()
	for edit, changes := range map[string]bool{
		`session: {image: other}`:                         true,
		`session: {runAsGroup: 5}`:                        true,
		`session: {stripURLPath: true}`:                   true,
		`serviceAccountName: other`:                       true,
		`imagePullSecrets: [{name: other}]`:               true,
		`nodeSelector: {pool: gpu}`:                       true,
		`authentication: {enabled: false}`:                true,
		`culling: {ignoredRequestPaths: [/x]}`:            true,
		`session: {urlPath: /lab}`:                        false,
		`session: {storage: {size: 5Gi, className: ssd}}`: false,
		`imagePullSecrets: [{name: pull, adopt: true}]`:   false,
		`authentication: {secretRef: {adopt: true}}`:      false,
		`culling: {maxAge: 1h}`:                           false,
		`ingress: {host: h}`:                              false,
		`reconcileStrategy: never`:                        false,
	} {
		changed := withSpec(t, richSpec, edit).PodInputs() != before
		g.Expect(changed).To(Equal(changes), edit)
	}
}

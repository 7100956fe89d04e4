package integration_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	authorizationv1 "k8s.io/api/authorization/v1"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// pipelineID names the account and the roles of the pipeline "run".
const pipelineID = "$NS-resource-configure-run"

// pipelineMay asks the API server about that account. The resource is as in kubectl.
func pipelineMay(verb, resource, where string) bool {
	GinkgoHelper()
	resource, subresource, _ := strings.Cut(Expand(resource), "/")
	resource, group, _ := strings.Cut(resource, ".")
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: Expand("system:serviceaccount:$NS:" + pipelineID),
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: verb, Group: group, Resource: resource, Subresource: subresource, Namespace: where,
		},
	}}
	Expect(cluster.Client.Create(ctx, review)).To(Succeed())
	return review.Status.Allowed
}

var _ = Describe("A pipeline's rights", func() {
	It("are the defaults and those that it lists, under fixed names, and are revoked before its next run", func() {
		granted := Must(cluster.Namespace(ctx))
		p := createPromise(workflow("resource.configure", pipeline("run", "true", `spec: {rbac: {permissions: [
			{apiGroups: [""], resources: [secrets], verbs: [get]},
			{apiGroups: [""], resources: [configmaps], verbs: [list], resourceNamespace: `+granted+`},
			{apiGroups: [apps], resources: [deployments], verbs: [watch], resourceNamespace: "*"}]}}`)))
		db := p.request("db").submit()
		db.comesToRun("run")

		for _, verb := range []string{"get", "list", "update", "create", "patch"} {
			Expect(pipelineMay(verb, "caches.$NS.example.com", namespace)).To(BeTrue(), verb)
			Expect(pipelineMay(verb, "caches.$NS.example.com/status", namespace)).To(BeTrue(), verb)
		}
		Expect(pipelineMay("deletecollection", "works.platform.kratix.io", namespace)).To(BeTrue())
		Expect(pipelineMay("delete", "caches.$NS.example.com", namespace)).To(BeFalse())
		Expect(pipelineMay("get", "caches.$NS.example.com", granted)).To(BeFalse())
		listed := func() []bool {
			return []bool{
				pipelineMay("get", "secrets", namespace), pipelineMay("list", "configmaps", granted),
				pipelineMay("watch", "deployments.apps", "default"),
			}
		}
		Expect(listed()).To(HaveEach(BeTrue()))
		Expect(pipelineMay("get", "secrets", granted)).To(BeFalse())
		Expect(pipelineMay("list", "configmaps", namespace)).To(BeFalse())

		const labels = `kratix.io/promise-name: $NS, kratix.io/workflow-type: resource, kratix.io/workflow-action: configure,
			kratix.io/pipeline-name: run, kratix.io/pipeline-namespace: $NS`
		own := map[Object]string{
			Roles.Named(stableName(pipelineID)):                                   "null",
			RoleBindings.Named(stableName(pipelineID)):                            "null",
			ClusterRoles.Named(stableName(pipelineID + "-" + granted)):            granted,
			RoleBindings.Named(stableName(pipelineID + "-$NS")).In(granted):       granted,
			ClusterRoles.Named(stableName(pipelineID + "-kratix-all-namespaces")): "kratix_all_namespaces",
		}
		for object, scope := range own {
			object.Has(`metadata: {labels: {` + labels + `, kratix.io/resource-namespace: ` + scope + `}}`)
		}
		ClusterRoleBindings.Named(stableName(pipelineID + "-$NS")).Has(`metadata: {labels: {` + labels + `}}`)

		p.Edit(workflow("resource.configure", pipeline("run", "true")))
		db.comesToRun("run", "run")
		Expect(listed()).To(HaveEach(BeFalse()))
		for object := range own {
			object.Goes()
		}

		By("outliving a request")
		db.Remove()
		db.Goes()
		for _, kind := range []Kind{ServiceAccounts, Roles, RoleBindings} {
			kind.Named(pipelineID).Has(`metadata: {labels: {kratix.io/promise-name: $NS}}`)
		}
	})

	It("go to an account of the user's, which is never changed or deleted", func() {
		account := ServiceAccounts.Named("mine").Create(`imagePullSecrets: [{name: registry}]`)
		untouched := `metadata: {resourceVersion: "` + account.Text("metadata", "resourceVersion") + `"}`
		p := createPromise(workflow("resource.configure", pipeline("run", "true", `spec: {rbac: {serviceAccount: mine}}`)))

		p.request("db").submit().reconciles().the(Jobs).Has(`spec: {template: {spec: {serviceAccountName: mine}}}`)
		p.Remove()
		p.leavesNothing()

		account.Has(untouched)
	})
})

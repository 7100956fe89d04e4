package pipeline

import (
	"encoding/json"
	"fmt"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/definition"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/naming"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/task"
)

var request = Key{Promise: "queue", Namespace: "team", Name: "orders"}

func step(key Key, pipelineNamespace string, action v1alpha1.WorkflowAction, spec v1alpha1.PipelineSpec) Step {
	return Step{
		Subject: Subject{
			Key: key, UID: "uid", API: PromiseAPI, SystemNamespace: "system",
			Definition: &definition.Definition{Name: key.Promise, PipelineNamespace: pipelineNamespace},
		},
		Workflow: definition.Workflow{Type: key.Type(), Action: action},
		Pipeline: &v1alpha1.Pipeline{Metadata: metav1.ObjectMeta{Name: "make"}, Spec: spec},
	}
}

func TestWhereAJobRunsAndWhoseItIs(t *testing.T) {
	for _, c := range []struct {
		key                                Key
		pipelineNamespace, namespace, stem string
		owners                             int
	}{
		{request, "", "team", "kratix-queue-orders-make-", 1},
		{request, "jobs", "jobs", "kratix-queue-orders-team-make-", 0},
		{Key{Promise: "queue"}, "", "system", "kratix-queue-make-", 1},
		{Key{Promise: "queue"}, "jobs", "jobs", "kratix-queue-make-", 1},
	} {
		g, s := NewWithT(t), step(c.key, c.pipelineNamespace, v1alpha1.ActionConfigure, v1alpha1.PipelineSpec{})
		s.Pipeline.Metadata.Labels = map[string]string{
			"team": "blue", v1alpha1.LabelPromiseName: "x", v1alpha1.LabelResourceName: "x", v1alpha1.LabelResourceNamespace: "x",
		}
		job := s.Job(Launch{Name: s.JobName("make", "seed")}, settings.Defaults().Workflows)
		g.Expect(job.Namespace).To(Equal(c.namespace))
		g.Expect(job.Name).To(MatchRegexp("^" + c.stem + "[0-9a-f]{5}$"))
		g.Expect(job.OwnerReferences).To(HaveLen(c.owners))
		g.Expect(KeyOf(job)).To(Equal(c.key))
		g.Expect(job.Spec.Template.Labels).To(And(Equal(job.Labels), HaveKeyWithValue("team", "blue")))
	}
}

func TestThePod(t *testing.T) {
	g, defaults := NewWithT(t), settings.Defaults().Workflows
	defaults.AdapterPullSecret, defaults.SecurityContext = "ours", &corev1.SecurityContext{RunAsUser: new(int64(7))}
	spec := v1alpha1.PipelineSpec{
		ImagePullSecrets: []corev1.LocalObjectReference{{Name: "theirs"}},
		SecurityContext:  &corev1.PodSecurityContext{RunAsUser: new(int64(0))},
		Containers: []v1alpha1.PipelineContainer{
			{Name: "plain", Env: []corev1.EnvVar{{Name: "OWN"}}},
			{Name: "own", Resources: &corev1.ResourceRequirements{}, SecurityContext: &corev1.SecurityContext{}},
		},
	}
	selectors := []v1alpha1.SourcedSelector{{Selector: v1alpha1.Selector{MatchLabels: map[string]string{"a": "$(HOME)"}}}}
	pod := step(request, "", v1alpha1.ActionConfigure, spec).Job(Launch{Selectors: selectors}, defaults).Spec.Template.Spec
	named := func(name string) OmegaMatcher { return HaveField("Name", name) }
	g.Expect(pod.InitContainers).To(HaveExactElements(named("reader"), named("plain"), named("own"), named("work-writer")))
	g.Expect(pod.ImagePullSecrets).To(HaveExactElements(named("ours"), named("theirs")))

	plain, own := pod.InitContainers[1], pod.InitContainers[2]
	g.Expect(plain.Env[len(plain.Env)-1].Name).To(Equal("OWN"))
	g.Expect(plain).To(And(HaveField("Resources", defaults.Resources), HaveField("SecurityContext", defaults.SecurityContext)))
	g.Expect(own).To(And(HaveField("Resources", BeZero()), HaveField("SecurityContext", HaveValue(BeZero()))))

	g.Expect(pod.Containers[0].SecurityContext.RunAsUser).To(HaveValue(Not(BeZero())))

	var told task.Task
	g.Expect(pod.Containers[0].Env[0].Value).NotTo(ContainSubstring("$"))
	g.Expect(json.Unmarshal([]byte(pod.Containers[0].Env[0].Value), &told)).To(Succeed())
	g.Expect(told.Work.Selectors).To(Equal(selectors))

	deleting := step(request, "", v1alpha1.ActionDelete, spec).Job(Launch{}, defaults).Spec.Template.Spec
	g.Expect(deleting.InitContainers).NotTo(ContainElement(named("work-writer")))
}

// Users bind their own roles to these names.
func TestTheNamesOfRights(t *testing.T) {
	const id = "queue-resource-configure-make"
	var spec v1alpha1.PipelineSpec
	for _, namespace := range []string{"", "data", "*", "data"} {
		spec.RBAC.Permissions = append(spec.RBAC.Permissions, v1alpha1.Permission{ResourceNamespace: namespace})
	}
	var names []string
	for _, object := range step(request, "jobs", v1alpha1.ActionConfigure, spec).Rights() {
		names = append(names, fmt.Sprintf("%T %s/%s", object, object.GetNamespace(), object.GetName()))
		if binding, ok := object.(*rbacv1.RoleBinding); ok {
			NewWithT(t).Expect(binding.Subjects).To(ConsistOf(rbacv1.Subject{Kind: "ServiceAccount", Namespace: "jobs", Name: id}))
		}
	}
	NewWithT(t).Expect(names).To(ConsistOf(
		"*v1.ServiceAccount jobs/"+id, "*v1.Role jobs/"+id, "*v1.RoleBinding jobs/"+id,
		"*v1.ClusterRole /"+id+"-team", "*v1.ClusterRoleBinding /"+id+"-team",
		"*v1.Role jobs/"+naming.Stable(id), "*v1.RoleBinding jobs/"+naming.Stable(id),
		"*v1.ClusterRole /"+naming.Stable(id+"-data"), "*v1.RoleBinding data/"+naming.Stable(id+"-jobs"),
		"*v1.ClusterRole /"+naming.Stable(id+"-kratix-all-namespaces"), "*v1.ClusterRoleBinding /"+naming.Stable(id+"-jobs"),
	))
}

package fargate

import (
	"context"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/names"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

const (
	profileName = "fargate-prod-13515972188628311123"
	roleARN     = "arn:aws-cn:iam::1:role/" + profileName + "-role"
	policyARN   = "arn:aws-cn:iam::aws:policy/" + policy
)

// world is a settled group and what AWS has for it.
type world struct {
	cloud.Reader
	provision.Subject

	block               *v1alpha1.FargateSpec
	profile             *cloud.FargateProfile
	role                *cloud.Role
	policies            []string
	profileErr, roleErr error
}

func newWorld() *world {
	block := &v1alpha1.FargateSpec{
		Selectors: []v1alpha1.FargateSelector{{Namespace: "b", Labels: map[string]string{"x": "y"}}, {Namespace: "a"}},
		Tags:      []map[string]string{{"one": "1", "two": "2"}},
	}
	return &world{
		block: block, role: &cloud.Role{ARN: roleARN}, policies: []string{policyARN},
		Subject: provision.Subject{Cluster: "prod", Group: &v1alpha1.InstanceGroup{
			ObjectMeta: metav1.ObjectMeta{Namespace: "team-a", Name: "web"}, Spec: v1alpha1.InstanceGroupSpec{Fargate: block},
		}},
		profile: &cloud.FargateProfile{
			Name: profileName, RoleARN: roleARN, Subnets: []string{"subnet-a"}, Status: "ACTIVE",
			Tags: map[string]string{"one": "1", "two": "2", "added": "elsewhere"},
			Selectors: []cloud.FargateSelector{
				{Namespace: "a", Labels: map[string]string{}}, {Namespace: "b", Labels: map[string]string{"x": "y"}},
			},
		},
	}
}

func (w *world) Cluster(context.Context, string) (*cloud.Cluster, error) {
	return &cloud.Cluster{Partition: "aws-cn"}, nil
}

func (w *world) FargateProfile(context.Context, string, string) (*cloud.FargateProfile, error) {
	return w.profile, w.profileErr
}

func (w *world) Role(context.Context, string) (*cloud.Role, error)          { return w.role, w.roleErr }
func (w *world) AttachedPolicies(context.Context, string) ([]string, error) { return w.policies, nil }

func (w *world) deleted()     { w.Group.DeletionTimestamp = &metav1.Time{} }
func (w *world) profileGone() { w.deleted(); w.profile = nil }
func (w *world) foreignRole() {
	w.role.Tags = names.Owner{Cluster: "prod", Namespace: "team", Name: "a-web"}.Tags()
}

func TestDecide(t *testing.T) {
	const ready, modifying, failed = v1alpha1.StateReady, v1alpha1.StateModifying, v1alpha1.StateError
	const deleting, deleted = v1alpha1.StateDeleting, v1alpha1.StateDeleted
	denied := &cloud.Error{Code: "AccessDenied", Kind: cloud.Denied}
	for name, c := range map[string]struct {
		given func(*world)
		// state is empty if discovery must fail.
		state      v1alpha1.State
		steps      []string
		says, note string
	}{
		"what AWS filled in": {given: func(*world) {}, state: ready},
		"nothing yet": {
			given: func(w *world) { w.profile, w.role = nil, nil },
			state: modifying, steps: []string{"create the role", "attach " + policyARN},
		},
		"only the role": {
			given: func(w *world) { w.profile = nil }, state: modifying, steps: []string{"create the Fargate profile"},
		},
		"the user's role": {
			given: func(w *world) { w.profile, w.roleErr, w.block.PodExecutionRoleARN = nil, denied, "arn:mine" },
			state: modifying, steps: []string{"create the Fargate profile"},
		},
		"a policy for logging": {given: func(w *world) { w.policies = append(w.policies, "arn:logs") }, state: ready},
		"creating":             {given: func(w *world) { w.profile.Status = "CREATING" }, state: modifying},
		"create failed": {
			given: func(w *world) { w.profile.Status = "CREATE_FAILED" },
			state: modifying, steps: []string{"delete the Fargate profile"},
		},
		"a changed selector": {
			given: func(w *world) { w.block.Selectors[0].Labels["x"] = "z" }, state: failed, says: "selectors",
		},
		"changed subnets": {
			given: func(w *world) { w.block.Subnets = []string{"subnet-b"} }, state: failed, says: "subnets",
		},
		"a removed role": {
			given: func(w *world) { w.profile.RoleARN, w.role = "arn:mine", nil }, state: failed, says: "podExecutionRoleArn",
		},
		"a changed tag": {given: func(w *world) { w.block.Tags[0]["two"] = "3" }, state: ready, note: "tags (two)"},
		"a rival": {
			given: func(w *world) { w.Rival, w.profile = "team/a-web", nil }, state: failed, says: "team/a-web",
		},
		"another's role":    {given: (*world).foreignRole, state: failed, says: "team/a-web"},
		"the profile first": {given: (*world).deleted, state: deleting, steps: []string{"delete the Fargate profile"}},
		"the role waits":    {given: func(w *world) { w.deleted(); w.profile.Status = "DELETING" }, state: deleting},
		"delete failed":     {given: func(w *world) { w.deleted(); w.profile.Status = "DELETE_FAILED" }, state: failed},
		"then the role, with no spec": {
			given: func(w *world) { w.profileGone(); w.Group.Spec.Fargate = nil },
			state: deleting, steps: []string{"detach", "delete the role"},
		},
		"all gone":             {given: func(w *world) { w.profileGone(); w.role = nil }, state: deleted},
		"another's role stays": {given: func(w *world) { w.profileGone(); w.foreignRole() }, state: deleted},
		"the user's role stays": {
			given: func(w *world) { w.profileGone(); w.block.PodExecutionRoleARN = roleARN }, state: deleted,
		},
		"a rival's all stays": {given: func(w *world) { w.deleted(); w.Rival = "team/a-web" }, state: deleted},
		"no rights in IAM": {
			given: func(w *world) {
				w.profileGone()
				w.role, w.roleErr, w.block.PodExecutionRoleARN = nil, denied, "arn:mine"
			},
			state: deleted,
		},
		"our role cannot be read": {given: func(w *world) { w.profileGone(); w.role, w.roleErr = nil, denied }},
		"the profile cannot be read": {
			given: func(w *world) { w.profileGone(); w.profileErr = &cloud.Error{Code: "Throttling"} },
		},
	} {
		t.Run(name, func(t *testing.T) {
			g, w := NewWithT(t), newWorld()
			c.given(w)
			discover := Provisioner{}.Discover
			if w.Group.DeletionTimestamp != nil {
				discover = Provisioner{}.DiscoverRemains
			}
			found, err := discover(t.Context(), w, w.Subject)
			if c.state == "" {
				g.Expect(err).To(HaveOccurred())
				return
			}
			g.Expect(err).NotTo(HaveOccurred())
			plan := found.Decide(w.Subject)
			verdict := plan.Conclude(w.Subject)
			g.Expect(verdict.State).To(Equal(c.state), verdict.Message)
			g.Expect(verdict.Message).To(ContainSubstring(c.says))
			g.Expect(plan.Steps).To(HaveLen(len(c.steps)))
			for i, step := range c.steps {
				g.Expect(plan.Steps[i].String()).To(HavePrefix(step))
			}
			g.Expect(plan.Notes).To(HaveLen(min(len(c.note), 1)))
			g.Expect(strings.Join(plan.Notes, "")).To(ContainSubstring(c.note))
		})
	}
}

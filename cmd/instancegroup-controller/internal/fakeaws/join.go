package fakeaws

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

// These find things in kubelet's flags and in Bottlerocket's TOML, without knowing the rest of either.
var (
	roleLabel = regexp.MustCompile(`node\.kubernetes\.io/role["']?\s*=\s*["']?([\w.-]+)`)
	taint     = regexp.MustCompile(`(\w[\w./-]*)["']?\s*=\s*\[?["']?([\w.-]*):(NoSchedule|PreferNoSchedule|NoExecute)`)
)

func taintsIn(userData string) (taints []corev1.Taint) {
	for _, found := range taint.FindAllStringSubmatch(strings.ReplaceAll(userData, "--register-with-taints=", " "), -1) {
		taints = with(taints, corev1.Taint{Key: found[1], Value: found[2], Effect: corev1.TaintEffect(found[3])})
	}
	return taints
}

// nodeRolesIn returns the ARNs that aws-auth maps to nodes. Text that does not parse admits no one.
func nodeRolesIn(mapRoles string) (arns []string) {
	var mappings []struct {
		RoleARN string   `json:"rolearn"`
		Groups  []string `json:"groups"`
	}
	if yaml.Unmarshal([]byte(mapRoles), &mappings) != nil {
		return nil
	}
	for _, mapping := range mappings {
		if slices.Contains(mapping.Groups, "system:nodes") {
			arns = append(arns, strings.ToLower(mapping.RoleARN))
		}
	}
	return arns
}

// applicants are the instances whose kubelet is trying to register.
func (s *State) applicants() iter.Seq2[*Group, *Instance] {
	return func(yield func(*Group, *Instance) bool) {
		for _, g := range s.Groups {
			for _, i := range g.Instances {
				trying := i.Node == "" && i.State != Pending && !i.isLeaving() && passed(i.booted) && !s.imageOf(i).NeverJoins
				if trying && !yield(g, i) {
					return
				}
			}
		}
	}
}

func (s *State) imageOf(i *Instance) *Image { return cmp.Or(s.Images[i.Launch.Image], &Image{}) }

func (a *AWS) hasApplicants() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	for range a.state.applicants() {
		return true
	}
	return false
}

// admit names the Node of each applicant that its cluster lets in. Watchers hear of it before the Node exists, so they
// never see the controller act on a Node that they do not know.
func (a *AWS) admit(mapped []string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for g, i := range a.state.applicants() {
		cluster, profile := a.state.clusterOf(g, i), a.state.visibleProfile(i.Launch.Profile)
		if cluster != nil && profile != nil && cluster.admits(a.state.Roles[profile.Role], mapped) {
			i.Node = i.ID + "." + Region + ".compute.internal"
			a.changed(g)
		}
	}
}

// clusterOf returns the cluster that the user data points at, or else the one in the group's tag.
func (s *State) clusterOf(g *Group, i *Instance) *Cluster {
	for _, cluster := range s.Clusters {
		if strings.Contains(i.Launch.UserData, cluster.Endpoint) {
			return cluster
		}
	}
	return anyCase(s.Clusters, cmp.Or(g.Tags["KubernetesCluster"], g.Tags["instancegroups.keikoproj.io/ClusterName"]))
}

func (c *Cluster) admits(role *Role, mapped []string) bool {
	if role == nil {
		return false
	}
	if entry := c.Entries[role.ARN]; entry != nil && c.hasEntries() {
		return strings.HasPrefix(entry.Type, "EC2") && passed(entry.spreads)
	}
	// The authenticator sees an assumed role, whose ARN has no path.
	account, _, _ := strings.Cut(role.ARN, "/")
	return c.AuthenticationMode != "API" && slices.Contains(mapped, strings.ToLower(account+"/"+role.Name))
}

// member is an instance that has joined.
type member struct {
	Instance

	neverReady bool
}

// joined is by the Node's name.
func (a *AWS) joined() map[string]member {
	a.mu.Lock()
	defer a.mu.Unlock()
	joined := map[string]member{}
	for _, g := range a.state.Groups {
		for _, i := range g.Instances {
			if i.Node != "" {
				joined[i.Node] = member{*i, a.state.imageOf(i).NeverReady}
			}
		}
	}
	return joined
}

// node has no capacity, so that a real scheduler puts nothing where it cannot run.
func (m member) node() *corev1.Node {
	labels := map[string]string{
		corev1.LabelHostname: m.Node, corev1.LabelInstanceTypeStable: m.Type, corev1.LabelTopologyZone: m.Zone,
	}
	if role := roleLabel.FindStringSubmatch(m.Launch.UserData); role != nil {
		labels["node.kubernetes.io/role"] = role[1]
	}
	ready := corev1.NodeCondition{
		Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady",
		LastHeartbeatTime: metav1.Now(), LastTransitionTime: metav1.Now(),
	}
	if m.neverReady {
		ready.Status, ready.Reason = corev1.ConditionFalse, "KubeletNotReady"
	}
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: m.Node, Labels: labels},
		Spec:       corev1.NodeSpec{ProviderID: "aws:///" + m.Zone + "/" + m.ID, Taints: taintsIn(m.Launch.UserData)},
		Status:     corev1.NodeStatus{Conditions: []corev1.NodeCondition{ready}},
	}
}

package lifecycle

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	"github.com/quintet-io/quintet/cmd/session-controller/internal/workload"
	"github.com/quintet-io/quintet/internal/children"
)

// addClaims adds the claims that the pod will mount, and returns them. Any other goes once no template names it.
func (p *Plan) addClaims(s Situation, sources []workload.Source) []client.Object {
	w := s.workload()
	workspace := w.WorkspaceClaim()
	p.addWorkspace(s, workspace)
	claims := []client.Object{workspace}
	for _, source := range sources {
		claim := w.SourceClaim(source)
		fixed := p.settle(claim, partFixed, children.Path{"spec"})
		p.add(children.Child{Object: claim, Follow: p.follow, Parts: []children.Part{fixed}})
		claims = append(claims, claim)
	}
	for name := range workload.MountedClaims(s.liveTemplate()) {
		if live := s.claim(name); live != nil {
			p.Keep = append(p.Keep, live)
		}
	}
	return claims
}

func (s Situation) claim(name string) *corev1.PersistentVolumeClaim {
	return children.Named[*corev1.PersistentVolumeClaim](s.Children, name)
}

// addWorkspace holds back what a claim can never do, so that asking for it does not block the claim's other changes.
func (p *Plan) addWorkspace(s Situation, wanted *corev1.PersistentVolumeClaim) {
	live := s.claim(wanted.Name)
	size := children.Part{Name: "size", Follow: p.follow, Paths: []children.Path{{"spec", "resources"}}}
	// A refusal that came with a resume must stay in the status, and not turn into a change that is merely held.
	if reconciled := s.Session.Status.Condition(v1alpha1.ConditionReconciled); reconciled != nil &&
		reconciled.Reason == string(children.Refused) && strings.Contains(reconciled.Message, children.KeyOf(wanted).String()) {
		size.Follow = children.Always
	}
	class := children.Part{Name: "class", Follow: p.follow, Paths: []children.Path{{"spec", "storageClassName"}}}
	if live != nil && !p.resizes(wanted, live) {
		size = p.settle(wanted, size.Name, size.Paths...)
	}
	if live != nil && live.Spec.StorageClassName != nil {
		class = p.settle(wanted, class.Name, class.Paths...)
		if asked, has := wanted.Spec.StorageClassName, *live.Spec.StorageClassName; asked != nil && *asked != has {
			p.problems = append(p.problems, invalid("%s cannot move from storage class %q to %q; "+
				"set spec.session.storage.className back", children.KeyOf(live), has, *asked))
		}
	}
	p.add(children.Child{Object: wanted, Follow: p.follow, Parts: []children.Part{
		size, class, p.settle(wanted, partFixed, children.Path{"spec"}),
	}})
}

// resizes reports whether the claim's request should change.
func (p *Plan) resizes(wanted, live *corev1.PersistentVolumeClaim) bool {
	size := wanted.Spec.Resources.Requests.Storage()
	request, capacity := live.Spec.Resources.Requests.Storage(), live.Status.Capacity.Storage()
	switch {
	case size.Cmp(*request) >= 0:
		return size.Cmp(*request) > 0 && size.Cmp(*capacity) > 0
	case roundsUpTo(size, request):
		return false
	case !capacity.IsZero() && size.Cmp(*capacity) > 0:
		return true // Kubernetes lets an expansion that has not happened be lowered.
	default:
		p.problems = append(p.problems, invalid("%s cannot shrink from %s to %s; set spec.session.storage.size to %[2]s or more",
			children.KeyOf(live), request, size))
		return false
	}
}

// roundsUpTo reports whether a request is a decimal size, as a provisioner or a policy would round it.
func roundsUpTo(size, request *resource.Quantity) bool {
	const mebi, gibi = 1 << 20, 1 << 30
	bytes := size.Value()
	roundUp := func(unit int64) int64 { return (bytes + unit - 1) / unit * unit }
	return bytes%mebi != 0 && (request.Value() == roundUp(mebi) || request.Value() == roundUp(gibi))
}

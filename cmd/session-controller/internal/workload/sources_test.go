package workload

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
)

// withStores gives the session a source for each store, mounted at a folder of the store's name.
func withStores(w Workload, stores ...string) Workload {
	session := w.session.DeepCopy()
	session.Spec.DataSources = nil
	for _, store := range stores {
		session.Spec.DataSources = append(session.Spec.DataSources, v1alpha1.DataSource{
			SecretRef: &v1alpha1.SecretReference{Name: store}, MountPath: "/" + store, AccessMode: corev1.ReadOnlyMany,
		})
	}
	return Of(session, w.settings)
}

func deploy(w Workload, sources []Source) (claims []*corev1.PersistentVolumeClaim, template *corev1.PodSpec) {
	for _, source := range sources {
		claims = append(claims, w.SourceClaim(source))
	}
	return claims, new(w.podSpec(sources))
}

func claimNumbers(sources []Source) string {
	var numbers []string
	for _, source := range sources {
		numbers = append(numbers, strings.TrimPrefix(source.claim, "amalthea-s-ds-"))
	}
	return strings.Join(numbers, " ")
}

func TestSourcesKeepTheirClaims(t *testing.T) {
	g := NewWithT(t)
	before := withStores(withSpec(t), "a", "b")
	claims, template := deploy(before, before.Sources(nil, nil))
	for stores, numbers := range map[string]string{"a b": "0 1", "b": "1", "b a": "1 0", "c b": "2 1", "c a d": "2 0 3"} {
		g.Expect(claimNumbers(withStores(before, strings.Fields(stores)...).Sources(claims, template))).To(Equal(numbers), stores)
	}
	g.Expect(claimNumbers(withStores(before, "b").Sources(nil, template))).To(Equal("1"), "a deleted claim comes back")
}

func TestNoClaimEverServesTwoStores(t *testing.T) {
	base := withSpec(t)
	stores := rapid.SliceOfDistinct(rapid.SampledFrom([]string{"a", "b", "c", "d"}), rapid.ID)
	history := rapid.SliceOfN(stores, 2, 6)
	for seed := range 200 {
		g := NewWithT(t)
		var claims []*corev1.PersistentVolumeClaim
		var template *corev1.PodSpec
		for _, edit := range history.Example(seed) {
			w := withStores(base, edit...)
			sources := w.Sources(claims, template)
			for _, claim := range claims {
				i := slices.IndexFunc(sources, func(s Source) bool { return s.claim == claim.Name })
				g.Expect(i).To(Equal(slices.Index(edit, claim.Annotations[rcloneSecretAnnotation])), "seed %d", seed)
			}
			claims, template = deploy(w, sources)
			g.Expect(w.Sources(claims, template)).To(Equal(sources), "seed %d", seed)
		}
	}
}

func TestSourcePathsAndNames(t *testing.T) {
	g := NewWithT(t)
	w := withSpec(t, `{session: {workingDir: /home/work}, dataSources: [{mountPath: data}, {mountPath: /abs/}]}`)
	w.session.Name = strings.Repeat("n", 52)
	sources := w.Sources(nil, nil)
	for i, path := range []string{"/home/work/data", "/abs/"} {
		g.Expect(sources[i].mountPath).To(Equal(path))
		g.Expect(sources[i].volumeName()).To(Equal(fmt.Sprint("amalthea-ds-", i)))
	}
}

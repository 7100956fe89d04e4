package release

import (
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

func aRelease() *v1alpha1.PromiseRelease {
	return &v1alpha1.PromiseRelease{
		ObjectMeta: metav1.ObjectMeta{Name: "cache", UID: "present"},
		Spec:       v1alpha1.PromiseReleaseSpec{Version: "v1", SourceRef: v1alpha1.SourceRef{URL: "http://127.0.0.1/cache.yaml"}},
	}
}

func itsPromise() *v1alpha1.Promise {
	return claimed(aRelease(), &v1alpha1.Promise{
		ObjectMeta: metav1.ObjectMeta{Name: "cache", Labels: map[string]string{v1alpha1.LabelPromiseVersion: "v1"}},
	})
}

func TestWhatNeedsAFetch(t *testing.T) {
	type (
		spec    = *v1alpha1.PromiseReleaseSpec
		promise = *v1alpha1.Promise
	)
	for name, test := range map[string]struct {
		change  func(spec, promise)
		fetches bool
	}{
		"no change":               {func(spec, promise) {}, false},
		"no recorded source":      {func(_ spec, p promise) { p.Annotations = nil }, false},
		"another URL":             {func(s spec, _ promise) { s.SourceRef.URL += "?v=2" }, true},
		"another version":         {func(s spec, _ promise) { s.Version = "v2" }, true},
		"no version on either":    {func(s spec, p promise) { s.Version, p.Labels = "", nil }, true},
		"a Promise being deleted": {func(_ spec, p promise) { p.DeletionTimestamp = new(metav1.Now()) }, true},
	} {
		release, live := aRelease(), itsPromise()
		test.change(&release.Spec, live)
		NewWithT(t).Expect(upToDate(release, []v1alpha1.Promise{*live}) == nil).To(Equal(test.fetches), name)
	}
}

func TestTheStoredDigestOfASourceCannotChange(t *testing.T) {
	NewWithT(t).Expect(itsPromise().Annotations).To(Equal(map[string]string{
		"quintet.io/release-source": "0397227eaf82345efb9df78a54644db92492ef40395b5e47f8365abdf54a61cc",
	}))
}

func TestARestoredReleaseReplacesItsOldOwnerReference(t *testing.T) {
	g, restored, live := NewWithT(t), aRelease(), itsPromise()
	restored.UID = "restored"
	live.OwnerReferences = append(live.OwnerReferences, metav1.OwnerReference{Kind: "Team", Name: "a", UID: "team"})

	g.Expect(obstacle(restored, nil, live)).To(BeNil())
	g.Expect(claimed(restored, live).OwnerReferences).
		To(ConsistOf(HaveField("UID", restored.UID), HaveField("Kind", "Team")))
}

func TestAFaultIsAnnouncedOnce(t *testing.T) {
	g, release, fault := NewWithT(t), aRelease(), verdict(reasonNotFetched, "it is away")
	first := report(release, fault, metav1.Unix(1, 0))
	g.Expect(first.Events).To(ConsistOf(HaveField("Reason", "Failed")))

	release.Status = first.Status
	g.Expect(report(release, fault, metav1.Unix(2, 0))).To(And(HaveField("Status", first.Status), HaveField("Events", BeEmpty())))
}

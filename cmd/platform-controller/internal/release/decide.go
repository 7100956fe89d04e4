package release

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/internal/status"
)

// Reasons of the Installed condition.
const (
	reasonInstalled    = "InstalledSuccessfully"
	reasonNotFetched   = "FailedToFetchPromise"
	reasonNoVersion    = "VersionLabelNotFound"
	reasonOtherVersion = "VersionNotMatching"
	reasonNotWritten   = "FailedToCreateOrUpdatePromise"
	reasonDeleting     = "Deleting"
)

var releaseKind = v1alpha1.GroupVersion.WithKind(v1alpha1.KindPromiseRelease)

// Verdict is how a release stands.
type Verdict struct {
	Reason, Message string
}

func verdict(reason, format string, args ...any) *Verdict {
	return &Verdict{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

func installed(promise *v1alpha1.Promise) *Verdict {
	return verdict(reasonInstalled, "Promise %q is installed at version %s",
		promise.Name, promise.Labels[v1alpha1.LabelPromiseVersion])
}

// CheckVersion returns nil if a fetched Promise has the version that the release asks for.
func CheckVersion(release *v1alpha1.PromiseRelease, fetched *v1alpha1.Promise) *Verdict {
	switch version := fetched.Labels[v1alpha1.LabelPromiseVersion]; {
	case version == "":
		return verdict(reasonNoVersion, "Promise %q at the source has no label %s; publish it with one",
			fetched.Name, v1alpha1.LabelPromiseVersion)
	case release.Spec.Version != "" && version != release.Spec.Version:
		return verdict(reasonOtherVersion, "Promise %q at the source has version %q, not %q; change spec.version or the source",
			fetched.Name, version, release.Spec.Version)
	}
	return nil
}

// rival returns the Promise's controller, unless that is the release, or an earlier one of its name.
func rival(release *v1alpha1.PromiseRelease, promise *v1alpha1.Promise) *metav1.OwnerReference {
	owner := metav1.GetControllerOf(promise)
	if owner == nil || owner.Kind == releaseKind.Kind && owner.Name == release.Name {
		return nil
	}
	return owner
}

// upToDate returns the release's Promise if there is nothing to fetch. One without a record of its source was
// installed by Kratix, and is presumed to come from the present one.
func upToDate(release *v1alpha1.PromiseRelease, own []v1alpha1.Promise) *v1alpha1.Promise {
	for i, promise := range own {
		source, recorded := promise.Annotations[annotationSource]
		if release.Spec.Version != "" && promise.Labels[v1alpha1.LabelPromiseVersion] == release.Spec.Version &&
			promise.DeletionTimestamp == nil && (!recorded || source == sourceDigest(release)) {
			return &own[i]
		}
	}
	return nil
}

// obstacle says why a fetched Promise may not be written over the live one of its name, which is blank if there is none.
func obstacle(release *v1alpha1.PromiseRelease, own []v1alpha1.Promise, live *v1alpha1.Promise) *Verdict {
	if owner := rival(release, live); owner != nil {
		return verdict(reasonNotWritten, "Promise %q is controlled by %s %q; change that, or delete this release",
			live.Name, owner.Kind, owner.Name)
	}
	if live.DeletionTimestamp != nil {
		return verdict(reasonNotWritten, "Promise %q is being deleted, and will be installed again once it has gone", live.Name)
	}
	if len(own) > 0 && !slices.ContainsFunc(own, func(promise v1alpha1.Promise) bool { return promise.Name == live.Name }) {
		return verdict(reasonNotWritten, "The source now holds Promise %q, but this release installed %q; "+
			"give the new one its own release, or delete the old one, and its requests with it", live.Name, own[0].Name)
	}
	return nil
}

// merged returns the live Promise with what was fetched laid over it.
func merged(release *v1alpha1.PromiseRelease, live, fetched *v1alpha1.Promise) *v1alpha1.Promise {
	promise := live.DeepCopy()
	promise.Spec = *fetched.Spec.DeepCopy()
	promise.Labels = labels.Merge(live.Labels, fetched.Labels)
	promise.Annotations = labels.Merge(live.Annotations, fetched.Annotations)
	return claimed(release, promise)
}

// claimed returns the Promise marked as the release's.
func claimed(release *v1alpha1.PromiseRelease, promise *v1alpha1.Promise) *v1alpha1.Promise {
	promise = promise.DeepCopy()
	metav1.SetMetaDataLabel(&promise.ObjectMeta, v1alpha1.LabelReleaseName, release.Name)
	metav1.SetMetaDataAnnotation(&promise.ObjectMeta, annotationSource, sourceDigest(release))
	if !metav1.IsControlledBy(promise, release) {
		others := slices.DeleteFunc(promise.OwnerReferences, func(owner metav1.OwnerReference) bool {
			return owner.Kind == releaseKind.Kind && owner.Name == release.Name
		})
		promise.OwnerReferences = slices.Concat(others, []metav1.OwnerReference{*metav1.NewControllerRef(release, releaseKind)})
	}
	return promise
}

func report(release *v1alpha1.PromiseRelease, v *Verdict, now metav1.Time) status.Report[v1alpha1.PromiseReleaseStatus] {
	conditions := status.Conditions{List: release.Status.Conditions, Now: now, Generation: release.Generation}
	for _, conditionType := range []string{v1alpha1.ConditionInstalled, v1alpha1.ConditionReady} {
		conditions.Set(conditionType, v.Reason == reasonInstalled, v.Reason, v.Message)
	}
	next := status.Report[v1alpha1.PromiseReleaseStatus]{Status: v1alpha1.PromiseReleaseStatus{
		Status: "Error installing", Conditions: conditions.List, ObservedGeneration: release.Generation,
	}}
	warning := status.Event{Warning: true, Reason: "Failed", Message: v.Message}
	switch v.Reason {
	case reasonInstalled:
		next.Status.Status = "Installed"
		return next
	case reasonDeleting:
		next.Status.Status = release.Status.Status
		return next
	case reasonNoVersion, reasonOtherVersion:
		warning.Reason = "Invalid Promise"
	}
	before := meta.FindStatusCondition(release.Status.Conditions, v1alpha1.ConditionInstalled)
	if before == nil || before.Message != status.Clip(v.Message) {
		next.Events = []status.Event{warning}
	}
	return next
}

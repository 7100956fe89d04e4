package lifecycle

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	"github.com/quintet-io/quintet/internal/children"
)

// AdoptedSecrets names the Secrets that go with the session. One that the spec no longer names stays adopted,
// or it would leak. One that the spec names without adopt is the user's again.
func (s Situation) AdoptedSecrets() []string {
	adopted, released := sets.New[string](), sets.New[string]()
	for _, secret := range secretReferences(&s.Session.Spec) {
		switch {
		case len(validation.IsDNS1123Subdomain(secret.Name)) > 0:
		case secret.Adopt:
			adopted.Insert(secret.Name)
		default:
			released.Insert(secret.Name)
		}
	}
	return sets.List(sets.New(s.Session.Status.AdoptedSecrets...).Difference(released).Union(adopted))
}

func secretReferences(spec *v1alpha1.AmaltheaSessionSpec) []v1alpha1.SecretReference {
	references := slices.Clone(spec.ImagePullSecrets)
	add := func(reference *v1alpha1.SecretReference) {
		if reference != nil {
			references = append(references, *reference)
		}
	}
	add(spec.Session.RemoteSecretRef)
	if spec.Ingress != nil {
		add(spec.Ingress.TLSSecret)
	}
	if auth := spec.Authentication; auth != nil && (auth.IsEnabled() || !auth.SecretRef.Adopt) {
		add(&auth.SecretRef)
	}
	for _, source := range spec.DataSources {
		add(source.SecretRef)
	}
	for _, repository := range spec.CodeRepositories {
		add((*v1alpha1.SecretReference)(repository.CloningConfigSecretRef))
		add((*v1alpha1.SecretReference)(repository.ConfigSecretRef))
	}
	return references
}

// Remains is what is left running of a deleted session.
type Remains struct {
	// Pods are all that have the session's labels.
	Pods []*corev1.Pod
	// Orphaned is true if its StatefulSet or Job has been set free of it.
	Orphaned bool
}

// Deletion is the next step for a session that is being deleted.
type Deletion struct {
	// Stop removes the workload, which the garbage collector would not do while our finalizer holds the session.
	Stop children.Desired
	// Release means that the Secrets are to be deleted now, and then the finalizer removed.
	Release bool
	Secrets []string
}

// Deletion decides the next step. A pod that is shutting down may still need its Secrets, to save work or unmount.
func (s Situation) Deletion(remains Remains) Deletion {
	deletion := Deletion{Stop: children.Desired{Keep: s.Children}}
	secrets := s.AdoptedSecrets()
	switch finalizers := s.Session.Finalizers; {
	case !slices.Contains(finalizers, v1alpha1.SecretsFinalizer):
	case len(secrets) == 0, remains.Orphaned, slices.Contains(finalizers, metav1.FinalizerOrphanDependents):
		deletion.Release = true
	default:
		deletion.Stop.Keep = nil
		for _, child := range s.Children {
			switch child.(type) {
			case *appsv1.StatefulSet, *batchv1.Job:
			default:
				deletion.Stop.Keep = append(deletion.Stop.Keep, child)
			}
		}
		if len(deletion.Stop.Keep) == len(s.Children) && !slices.ContainsFunc(remains.Pods, s.stillRuns) {
			deletion.Release, deletion.Secrets = true, secrets
		}
	}
	return deletion
}

func (s Situation) stillRuns(pod *corev1.Pod) bool {
	owner, known := pod.Annotations[v1alpha1.AnnotationSessionUID]
	ours := owner == string(s.Session.UID) || !known && pod.DeletionTimestamp != nil
	return ours && pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed
}

// DeletionReport is the status of a session that is being deleted, given what keeps it from going.
func (s Situation) DeletionReport(obstacles []string) Report {
	r := s.newReporter()
	r.status.ObservedGeneration = s.Session.Generation
	r.status.State = v1alpha1.StateNotReady
	r.stopClocks()
	r.count()
	r.describeError(obstacles)
	message := "The session is being deleted"
	if slices.Contains(s.Session.Finalizers, v1alpha1.SecretsFinalizer) {
		message += "; its adopted Secrets go once its pod has ended"
	}
	r.conditions.Set(v1alpha1.ConditionReady, false, string(v1alpha1.StateNotReady), message)
	r.conditions.Remove(v1alpha1.ConditionIdlenessMeasured)
	r.conditions.Remove(v1alpha1.ConditionUpdatePending)
	return r.report()
}

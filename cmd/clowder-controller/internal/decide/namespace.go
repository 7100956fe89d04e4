package decide

import (
	"cmp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
)

const namespaceSuffix = 6

// IsTerminating reports whether a namespace is being deleted, so that nothing more can be made in it.
func IsTerminating(in provider.Input, name string) bool {
	namespace := in.Metadata("Namespace", "", name)
	return namespace != nil && namespace.DeletionTimestamp != nil
}

// TargetNamespace returns an environment's: the one in its status, else the one in its spec, else one to be made.
func TargetNamespace(env *v1alpha1.ClowdEnvironment) string {
	return cmp.Or(env.Status.TargetNamespace, env.Spec.TargetNamespace,
		generatedPrefix(env)+provider.Suffix(env.UID, "namespace", namespaceSuffix))
}

func generatedPrefix(env *v1alpha1.ClowdEnvironment) string {
	name := "clowdenv-" + strings.ReplaceAll(env.Name, ".", "-")
	return provider.Shorten(name, validation.DNS1123LabelMaxLength-namespaceSuffix-1) + "-"
}

// HasGeneratedName reports whether the target namespace has a name that we or Clowder would make up.
func HasGeneratedName(env *v1alpha1.ClowdEnvironment) bool {
	name := TargetNamespace(env)
	suffix, prefixed := strings.CutPrefix(name, generatedPrefix(env))
	return prefixed && len(suffix) == namespaceSuffix && name != env.Spec.TargetNamespace
}

// OwnsNamespace reports whether the target namespace goes with the environment. Clowder leaves no mark on one that it
// makes, so the proof is its name, and that it is no older than the environment.
func OwnsNamespace(env *v1alpha1.ClowdEnvironment, namespace metav1.Object) bool {
	created := namespace.GetCreationTimestamp()
	return HasGeneratedName(env) && !created.Before(&env.CreationTimestamp) &&
		!slices.Contains(env.Finalizers, metav1.FinalizerOrphanDependents)
}

// NamespaceMissing says that a target namespace does not exist.
func NamespaceMissing(name string) error {
	return gate("NamespaceMissing", "the target namespace %q does not exist; create it", name)
}

// Package access keeps the service accounts, roles and bindings of a Promise. They have no owner reference, since all
// requests of a namespace share them: the label with the Promise's name says whose they are.
package access

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/internal/children"
)

// A Promise may list any right, and without escalate and bind the API server refuses to grant one that we lack.
// The ConfigMaps are those that Kratix made for a Promise, and go with it.
// +kubebuilder:rbac:groups="",resources=serviceaccounts,verbs=get;list;watch;create;delete
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=list;watch;delete
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles;clusterroles,verbs=bind;escalate
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles;rolebindings,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=clusterroles,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=clusterrolebindings,verbs=get;list;watch;create;update;delete

// Keeper writes them.
type Keeper struct {
	// Client reads from a cache that holds the labelled objects. Live reads any.
	Client client.Client
	Live   client.Reader
}

// Ensure makes the objects exist as given. It sends nothing for one that does.
func (k Keeper) Ensure(ctx context.Context, objects []client.Object) error {
	for _, wanted := range objects {
		// The requests of a namespace often race for these, and the loser has only to look again.
		err := retry.OnError(retry.DefaultRetry, lostRace, func() error { return k.ensure(ctx, wanted) })
		if err != nil {
			return fmt.Errorf("%s: %w", identify(wanted), err)
		}
	}
	return nil
}

func lostRace(err error) bool { return apierrors.IsAlreadyExists(err) || apierrors.IsConflict(err) }

func (k Keeper) ensure(ctx context.Context, wanted client.Object) error {
	key, live := client.ObjectKeyFromObject(wanted), children.Blank(wanted)
	if k.Client.Get(ctx, key, live) == nil && equality.Semantic.DeepEqual(contentOf(live), contentOf(wanted)) {
		return nil
	}
	if err := k.Live.Get(ctx, key, live); apierrors.IsNotFound(err) {
		return k.create(ctx, wanted)
	} else if err != nil {
		return err
	}
	if _, isAccount := wanted.(*corev1.ServiceAccount); isAccount {
		return nil // It may be the user's own.
	}
	promise := wanted.GetLabels()[v1alpha1.LabelPromiseName]
	if live.GetLabels()[v1alpha1.LabelPromiseName] != promise {
		return fmt.Errorf("it exists without the label %s=%s; delete or label it", v1alpha1.LabelPromiseName, promise)
	}
	has, wants := contentOf(live), contentOf(wanted)
	switch {
	case equality.Semantic.DeepEqual(has, wants):
		return nil
	case has.Role != nil && *has.Role != *wants.Role: // A binding's role cannot be changed.
		if err := k.Delete(ctx, live); err != nil {
			return err
		}
		return k.create(ctx, wanted)
	case has.Role != nil:
		*has.Subjects = slices.Clone(*wants.Subjects)
	default:
		*has.Rules = (&rbacv1.Role{Rules: *wants.Rules}).DeepCopy().Rules
	}
	return k.Client.Update(ctx, live)
}

func (k Keeper) create(ctx context.Context, wanted client.Object) error {
	return k.Client.Create(ctx, wanted.DeepCopyObject().(client.Object))
}

// Delete deletes objects as they were read, and not others that have taken their names since.
func (k Keeper) Delete(ctx context.Context, objects ...client.Object) error {
	for _, object := range objects {
		if object.GetDeletionTimestamp() != nil {
			continue
		}
		err := k.Client.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID())})
		if err != nil && !apierrors.IsNotFound(err) && !apierrors.IsConflict(err) {
			return fmt.Errorf("delete %s: %w", identify(object), err)
		}
	}
	return nil
}

// content points at the fields of a role or a binding that grant something.
type content struct {
	Rules    *[]rbacv1.PolicyRule
	Subjects *[]rbacv1.Subject
	Role     *rbacv1.RoleRef
}

func contentOf(object client.Object) content {
	switch o := object.(type) {
	case *rbacv1.Role:
		return content{Rules: &o.Rules}
	case *rbacv1.ClusterRole:
		return content{Rules: &o.Rules}
	case *rbacv1.RoleBinding:
		return content{Subjects: &o.Subjects, Role: &o.RoleRef}
	case *rbacv1.ClusterRoleBinding:
		return content{Subjects: &o.Subjects, Role: &o.RoleRef}
	default:
		return content{}
	}
}

// identify names an object with its kind.
func identify(object client.Object) string {
	name := object.GetName()
	if namespace := object.GetNamespace(); namespace != "" {
		name = namespace + "/" + name
	}
	return children.KeyOf(object).Kind + " " + name
}

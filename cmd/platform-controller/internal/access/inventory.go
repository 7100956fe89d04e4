package access

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/definition"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/pipeline"
)

// ByPromise is the index of objects by the label with their Promise's name.
const ByPromise = "promise"

// Kinds returns an object of each kind that the Keeper needs in the cache, with that index. Kratix made ConfigMaps too.
func Kinds() []client.Object {
	return []client.Object{
		&rbacv1.RoleBinding{}, &rbacv1.ClusterRoleBinding{}, &rbacv1.Role{}, &rbacv1.ClusterRole{},
		&corev1.ServiceAccount{}, &corev1.ConfigMap{},
	}
}

// List returns a Promise's objects of all the Kinds. They are the cache's own, and must not be changed.
func (k Keeper) List(ctx context.Context, promise string) (objects []client.Object, err error) {
	for _, list := range []client.ObjectList{
		&rbacv1.RoleBindingList{}, &rbacv1.ClusterRoleBindingList{}, &rbacv1.RoleList{}, &rbacv1.ClusterRoleList{},
		&corev1.ServiceAccountList{}, &corev1.ConfigMapList{},
	} {
		if err := k.Client.List(ctx, list, client.MatchingFields{ByPromise: promise}, client.UnsafeDisableDeepCopy); err != nil {
			return nil, err
		}
		_ = meta.EachListItem(list, func(item runtime.Object) error { // It is a list, and this never fails.
			objects = append(objects, item.(client.Object))
			return nil
		})
	}
	return objects, nil
}

// Grant gives a step its rights, and revokes the permissions that its author no longer lists.
func (k Keeper) Grant(ctx context.Context, step pipeline.Step) error {
	wanted := step.Rights()
	if err := k.Ensure(ctx, wanted); err != nil {
		return err
	}
	objects, err := k.List(ctx, step.Promise)
	if err != nil {
		return err
	}
	permissions := step.PermissionLabels().AsSelectorPreValidated()
	objects = slices.DeleteFunc(objects, func(object client.Object) bool {
		_, shared := object.(*rbacv1.ClusterRole) // Other namespaces bind it too, so it goes only once it is Stale.
		return shared || !permissions.Matches(labels.Set(object.GetLabels()))
	})
	return k.Delete(ctx, without(objects, wanted)...)
}

// Stale returns those of a Promise's objects that no pipeline of the definitions would ask for, in any namespace.
// It picks only what was made for a pipeline: anything else with the label goes with the Promise.
func Stale(objects []client.Object, systemNamespace string, inUse ...*definition.Definition) []client.Object {
	namespaces := sets.New[string]()
	for _, object := range objects {
		namespaces.Insert(object.GetNamespace())
	}
	var wanted []client.Object
	for _, of := range inUse {
		for _, workflow := range definition.Workflows() {
			subject := pipeline.Subject{Key: pipeline.Key{Promise: of.Name}, Definition: of, SystemNamespace: systemNamespace}
			if workflow.Type == v1alpha1.TypeResource {
				subject.Name = "any"
			}
			for _, step := range subject.Steps(workflow.Action) {
				wanted = append(wanted, rightsAnywhere(step, namespaces, objects)...)
			}
		}
	}
	return without(madeForPipelines(objects), wanted)
}

func rightsAnywhere(step pipeline.Step, namespaces sets.Set[string], objects []client.Object) (rights []client.Object) {
	if !step.IsRequest() {
		return step.Rights()
	}
	namespaces = namespaces.Clone()
	for _, object := range objects {
		namespace, named := strings.CutPrefix(object.GetName(), step.RemoteRolePrefix())
		if named && object.GetNamespace() == "" && object.GetLabels()[v1alpha1.LabelPipelineName] == "" {
			namespaces.Insert(namespace)
		}
	}
	for step.Namespace = range namespaces.Delete("") {
		rights = append(rights, step.Rights()...)
	}
	return rights
}

// madeForPipelines picks the roles and bindings of pipelines, and the accounts that those bind.
func madeForPipelines(objects []client.Object) []client.Object {
	defaults := sets.New[client.ObjectKey]()
	for _, object := range objects {
		if pipeline.IsDefaultRole(object, ptr.Deref(contentOf(object).Rules, nil)) {
			defaults.Insert(client.ObjectKeyFromObject(object))
		}
	}
	made := sets.New[string]()
	for _, object := range objects {
		grants := contentOf(object)
		_, isPermission := object.GetLabels()[v1alpha1.LabelPipelineNamespace]
		if grants == (content{}) || !isPermission && !defaults.Has(client.ObjectKeyFromObject(object)) {
			continue
		}
		made.Insert(identify(object))
		for _, subject := range ptr.Deref(grants.Subjects, nil) {
			made.Insert(subject.Kind + " " + subject.Namespace + "/" + subject.Name)
		}
	}
	return slices.DeleteFunc(slices.Clone(objects), func(object client.Object) bool { return !made.Has(identify(object)) })
}

func without(objects, wanted []client.Object) []client.Object {
	names := sets.New[string]()
	for _, object := range wanted {
		names.Insert(identify(object))
	}
	return slices.DeleteFunc(objects, func(object client.Object) bool { return names.Has(identify(object)) })
}

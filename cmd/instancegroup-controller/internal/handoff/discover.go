// Package handoff is the crd strategy: it leaves the replacement of nodes to another controller, by submitting a
// resource of that controller's and following its status.
package handoff

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/kube"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/provision"
)

const pageSize = 250

// Found is the resource that the group's launch calls for, and those that it has.
type Found struct {
	launchID string
	// fault is why the rest is unknown.
	fault *provision.FaultError
	// definition names the CRD.
	definition string
	wanted     *unstructured.Unstructured
	// resources have the group's annotations.
	resources []resource
}

// resource is all that is kept of one that was submitted.
type resource struct {
	kind            schema.GroupVersionKind
	key             types.NamespacedName
	uid             types.UID
	resourceVersion string
	result          result
	terminating     bool
}

type result int

const (
	running result = iota
	succeeded
	failed
)

func (r resource) String() string {
	return "the " + r.kind.Kind + " " + strings.TrimPrefix(r.key.String(), "/")
}

// Discover renders the group's template and lists its resources. A failure is kept for Decide, which knows if it matters.
func Discover(ctx context.Context, cluster kube.Cluster, group *v1alpha1.InstanceGroup, launchID string) Found {
	found := Found{launchID: launchID}
	if err := found.read(ctx, cluster, group); err != nil && !errors.As(err, &found.fault) {
		found.fault = &provision.FaultError{
			Reason: provision.ReasonCallFailed, Message: "Could not read the crd strategy's resources: " + err.Error(),
		}
	}
	return found
}

func (f *Found) read(ctx context.Context, cluster kube.Cluster, group *v1alpha1.InstanceGroup) (err error) {
	if f.wanted, err = render(group, f.launchID); err != nil {
		return provision.Faultf(provision.ReasonInvalidSpec, "Correct spec.strategy.crd.spec: %v", err)
	}
	kind := f.wanted.GroupVersionKind()
	plural, apiGroup, qualified := strings.Cut(strings.ToLower(group.Spec.Strategy.CRD.CRDName), ".")
	f.definition = plural + "." + kind.Group
	missing := provision.Faultf(reasonNoCRD, "The cluster has no CRD %s that serves %s %s. Install it, or correct spec.strategy.crd",
		f.definition, f.wanted.GetAPIVersion(), kind.Kind)

	mapping, err := cluster.Client.RESTMapper().RESTMapping(kind.GroupKind(), kind.Version)
	switch {
	case meta.IsNoMatchError(err):
		return missing
	case err != nil:
		return err
	case mapping.Resource.Resource != plural || qualified && apiGroup != kind.Group:
		return provision.Faultf(provision.ReasonInvalidSpec, "Correct spec.strategy.crd.crdName: the template gives one of %s",
			mapping.Resource.GroupResource())
	case mapping.Scope.Name() == meta.RESTScopeNameRoot:
		f.wanted.SetNamespace("")
	}

	err = f.list(ctx, cluster.Live, group, f.wanted.GetNamespace())
	// The template may have moved to another namespace while a resource was at work.
	if former := group.Status.StrategyResourceNamespace; err == nil && former != "" &&
		f.wanted.GetNamespace() != "" && former != f.wanted.GetNamespace() {
		err = f.list(ctx, cluster.Live, group, former)
	}
	if apierrors.IsNotFound(err) {
		return missing
	}
	return err
}

func (f *Found) list(ctx context.Context, live client.Reader, group *v1alpha1.InstanceGroup, namespace string) error {
	kind, scope := f.wanted.GroupVersionKind(), group.Status.ActiveScalingGroupName
	for next := ""; ; {
		page := &unstructured.UnstructuredList{}
		page.SetGroupVersionKind(kind.GroupVersion().WithKind(kind.Kind + "List"))
		if err := live.List(ctx, page, client.InNamespace(namespace), client.Limit(pageSize), client.Continue(next)); err != nil {
			return err
		}
		for _, item := range page.Items {
			key, annotations := client.ObjectKeyFromObject(&item), item.GetAnnotations()
			if scope != "" && annotations[annotationScope] == scope && annotations[annotationManager] == manager {
				f.resources = append(f.resources, resource{
					kind: kind, key: key, uid: item.GetUID(), resourceVersion: item.GetResourceVersion(),
					result: resultOf(&item, group.Spec.Strategy.CRD), terminating: item.GetDeletionTimestamp() != nil,
				})
			} else if key == client.ObjectKeyFromObject(f.wanted) {
				// Groups that share a template, and were made in the same second, come to the same name.
				f.wanted.SetName(fmt.Sprintf("%s%.4x-%s", shortPrefix, sha256.Sum256([]byte(scope)), f.launchID))
			}
		}
		if next = page.GetContinue(); next == "" {
			return nil
		}
	}
}

func resultOf(object *unstructured.Unstructured, strategy *v1alpha1.CRDStrategy) result {
	text, _, _ := unstructured.NestedString(object.Object, strings.Split(strings.TrimPrefix(strategy.StatusJSONPath, "."), ".")...)
	switch {
	case strings.EqualFold(text, strategy.StatusSuccessString):
		return succeeded
	case strings.EqualFold(text, strategy.StatusFailureString):
		return failed
	}
	return running
}

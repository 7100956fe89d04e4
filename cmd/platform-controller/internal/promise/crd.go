package promise

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/definition"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/runner"
	"github.com/quintet-io/quintet/internal/children"
)

type crdType = apiextensionsv1.CustomResourceDefinition

// installedCRD returns the cache's own copy of a Promise's CRD, or nil. Output that a Promise delivers to this very
// cluster may have its label too, so a CRD counts only if the Promise or one of its revisions embeds it.
func (r *reconciler) installedCRD(ctx context.Context, promise *v1alpha1.Promise) (*crdType, error) {
	var crds apiextensionsv1.CustomResourceDefinitionList
	err := r.Client.List(ctx, &crds, client.MatchingFields{runner.ByPromise: promise.Name}, client.UnsafeDisableDeepCopy)
	if err != nil || len(crds.Items) == 0 {
		return nil, err
	}
	revisions, err := r.catalog.Revisions(ctx, promise.Name)
	specs := []*v1alpha1.PromiseSpec{&promise.Spec}
	for i := range revisions {
		specs = append(specs, &revisions[i].Spec.PromiseSpec)
	}
	for _, spec := range specs {
		name := definition.CRDName(spec)
		if i := slices.IndexFunc(crds.Items, func(crd crdType) bool { return crd.Name == name }); i >= 0 {
			return &crds.Items[i], err
		}
	}
	return nil, err
}

// applyCRD returns children.ErrStale once it has written the CRD, whose watch then starts the next pass.
func (r *reconciler) applyCRD(ctx context.Context, wanted *definition.Definition, installed *crdType) error {
	switch {
	case wanted.CRD == nil:
		return nil
	case installed == nil:
		return r.createCRD(ctx, wanted)
	}
	merged := wanted.Merge(installed)
	if installed.DeletionTimestamp != nil || sameJSON(merged, installed) {
		return nil
	}
	if err := r.Client.Update(ctx, merged); err != nil {
		return fmt.Errorf("update the CRD: %w", err)
	}
	if merged.ResourceVersion == installed.ResourceVersion {
		return nil // The API server does not store what differs.
	}
	return children.ErrStale
}

func (r *reconciler) createCRD(ctx context.Context, wanted *definition.Definition) error {
	var live crdType
	err := r.Live.Get(ctx, client.ObjectKeyFromObject(wanted.CRD), &live)
	if err == nil {
		return cmp.Or(definition.Claim(wanted.Name, &live), children.ErrStale)
	}
	if apierrors.IsNotFound(err) {
		err = r.Client.Create(ctx, wanted.CRD.DeepCopy())
	}
	if client.IgnoreAlreadyExists(err) != nil {
		return fmt.Errorf("create the CRD: %w", err)
	}
	return children.ErrStale
}

func sameJSON[T any](a, b T) bool {
	first, firstErr := json.Marshal(a)
	second, secondErr := json.Marshal(b)
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}

func established(crd *crdType) bool {
	return crd != nil && apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established)
}

func whyNotEstablished(name string, crd *crdType) string {
	why := fmt.Sprintf("the CRD %s is not established", name)
	if crd != nil && apihelpers.IsCRDConditionFalse(crd, apiextensionsv1.NamesAccepted) {
		why += ": " + apihelpers.FindCRDCondition(crd, apiextensionsv1.NamesAccepted).Message
	}
	return why
}

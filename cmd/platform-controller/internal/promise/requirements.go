package promise

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/definition"
)

const (
	stateInstalled    = "Requirement installed"
	stateNotInstalled = "Requirement not installed"
	stateOtherVersion = "Requirement not installed at the specified version"
	stateNotAvailable = "Requirement not available"

	reasonInstalled    = "RequirementsInstalled"
	reasonNotInstalled = "RequirementsNotInstalled"
	reasonNotAvailable = "RequirementsNotAvailable"
)

// requirements is the state of a Promise's.
type requirements struct {
	states []v1alpha1.RequiredPromiseStatus
	// unmet lists those that are not met, and reason sums them up.
	unmet, reason string
}

func requiredNames(promise *v1alpha1.Promise) (names []string) {
	for _, required := range promise.Spec.RequiredPromises {
		names = append(names, required.Name)
	}
	return names
}

func (r *reconciler) requirements(ctx context.Context, promise *v1alpha1.Promise) (all requirements, err error) {
	var unmet []string
	for _, required := range promise.Spec.RequiredPromises {
		state, err := r.stateOf(ctx, required)
		if err != nil {
			return all, err
		}
		all.states = append(all.states, v1alpha1.RequiredPromiseStatus{RequiredPromise: required, State: state})
		switch state {
		case stateInstalled:
			continue
		case stateNotAvailable:
			all.reason = cmp.Or(all.reason, reasonNotAvailable)
		default:
			all.reason = reasonNotInstalled
		}
		name := strings.TrimSpace(required.Name + " " + required.Version)
		unmet = append(unmet, fmt.Sprintf("%s is %s", name, strings.TrimPrefix(state, "Requirement ")))
	}
	all.unmet = strings.Join(unmet, "; ")
	return all, nil
}

func (r *reconciler) stateOf(ctx context.Context, required v1alpha1.RequiredPromise) (string, error) {
	promise, err := r.promise(ctx, required.Name)
	if promise == nil {
		return stateNotInstalled, err
	}
	revisions, err := r.catalog.Revisions(ctx, required.Name)
	hasVersion := func(revision v1alpha1.PromiseRevision) bool { return revision.Spec.Version == required.Version }
	switch {
	case required.Version != "" && !slices.ContainsFunc(revisions, hasVersion):
		return stateOtherVersion, err
	case !meta.IsStatusConditionTrue(promise.Status.Conditions, v1alpha1.ConditionAvailable):
		return stateNotAvailable, err
	default:
		return stateInstalled, err
	}
}

// dependants returns the Promises that require this one.
func (r *reconciler) dependants(ctx context.Context, name string) (dependants []v1alpha1.Dependant, err error) {
	var promises v1alpha1.PromiseList
	err = r.Client.List(ctx, &promises, client.MatchingFields{byRequirement: name}, client.UnsafeDisableDeepCopy)
	slices.SortFunc(promises.Items, func(a, b v1alpha1.Promise) int { return cmp.Compare(a.Name, b.Name) })
	for i := range promises.Items {
		dependant := v1alpha1.RequiredPromise{Name: promises.Items[i].Name, Version: definition.VersionOf(&promises.Items[i])}
		for _, required := range promises.Items[i].Spec.RequiredPromises {
			if required.Name == name {
				dependants = append(dependants, v1alpha1.Dependant{Promise: dependant, RequiredVersion: required.Version})
			}
		}
	}
	return dependants, err
}

func (r *reconciler) dependantNames(ctx context.Context, name string) (names []string) {
	dependants, _ := r.dependants(ctx, name) // The cache is full, and has the index.
	for _, dependant := range dependants {
		names = append(names, dependant.Promise.Name)
	}
	return names
}

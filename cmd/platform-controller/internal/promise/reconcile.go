package promise

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/catalog"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/definition"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/pipeline"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/request"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/runner"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workflow"
	"github.com/quintet-io/quintet/internal/loop"
	"github.com/quintet-io/quintet/internal/status"
)

const (
	reasonInvalid       = "InvalidPromise"
	reasonInstallFailed = "InstallFailed"
)

type reconciler struct {
	*runner.Runner
	catalog   *catalog.Catalog
	requests  *request.Controller
	writer    *status.Writer[*v1alpha1.Promise, v1alpha1.PromiseStatus]
	revisions *status.Writer[*v1alpha1.PromiseRevision, v1alpha1.PromiseRevisionStatus]
	// unservedSince holds, by Promise, the time.Time at which its kind first could not be watched.
	unservedSince sync.Map
}

type workflowCase = runner.Case[*v1alpha1.Promise, v1alpha1.PromiseStatus]

func (r *reconciler) Behind(cached *v1alpha1.Promise) bool { return r.writer.Behind(cached) }

func (r *reconciler) Forget(name types.NamespacedName) {
	r.writer.Forget(name)
	r.requests.Stop(name.Name)
	r.unservedSince.Delete(name.Name)
	runner.ForgetMetrics(name.Name)
}

func (r *reconciler) Converge(ctx context.Context, promise *v1alpha1.Promise) (time.Duration, error) {
	c, report, err := r.newCase(ctx, promise)
	if err != nil {
		return 0, err
	}
	installErr := r.install(ctx, c, report)
	switch {
	case errors.Is(installErr, errNotServedYet):
		return serveRetry, nil
	case loop.IsStale(installErr):
		return 0, installErr
	case installErr != nil:
		c.Situation.Fault = workflow.Cause{Reason: reasonInstallFailed, Message: installErr.Error()}
	}
	if report.requirements.unmet != "" {
		c.Situation.Incomplete = "RequirementsNotFulfilled"
	}
	rerun := c.Situation.Fault.Reason == "" && c.Situation.Hold == "" && !paused(promise) && rerunsRequests(promise)
	if rerun {
		report.epoch++
	}
	wait, err := c.Converge(ctx)
	if rerun && promise.Status.Kratix.RequestEpoch == report.epoch && promise.Labels[v1alpha1.LabelReconcileResources] == "true" {
		err = cmp.Or(err, r.writer.Patch(ctx, promise, func() { delete(promise.Labels, v1alpha1.LabelReconcileResources) }))
	}
	return wait, cmp.Or(err, installErr)
}

func (r *reconciler) newCase(ctx context.Context, promise *v1alpha1.Promise) (*workflowCase, *reporter, error) {
	entry, err := r.catalog.Lookup(ctx, promise, v1alpha1.VersionLatest)
	if err != nil {
		return nil, nil, err
	}
	report := &reporter{promise: promise, epoch: promise.Status.Kratix.RequestEpoch}
	c := &workflowCase{
		Runner: r.Runner, Object: promise, Writer: r.writer, Reader: r.Live, StatusOf: workflowStatus, Report: report.compose,
		Subject:   pipeline.Subject{Key: pipeline.Key{Promise: promise.Name}, API: pipeline.PromiseAPI, Definition: entry.Definition},
		Situation: workflow.Situation{Interval: entry.Interval},
	}
	// An invalid spec stops everything but a deletion, which can use the last valid one.
	if _, fault := r.catalog.Current(promise); fault != nil && (promise.DeletionTimestamp == nil || entry.Definition == nil) {
		c.Situation.Fault = workflow.Cause{Reason: reasonInvalid, Message: fault.Error()}
	} else {
		c.Situation.Inputs.SpecDigest = entry.Definition.Digest
	}
	if report.requirements, err = r.requirements(ctx, promise); err != nil {
		return nil, nil, err
	}
	report.dependants, err = r.dependants(ctx, promise.Name)
	return c, report, err
}

// install takes the steps that come before the Promise's workflow. The kind of a CRD that it has installed is served
// whatever else fails, so that its requests can still be deleted.
func (r *reconciler) install(ctx context.Context, c *workflowCase, report *reporter) error {
	promise, wanted := c.Object, c.Subject.Definition
	crd, err := r.installedCRD(ctx, promise)
	if err != nil {
		return err
	}
	if c.Situation.Fault.Reason == "" {
		if fault := wanted.CheckUpdate(crd); fault != nil {
			c.Situation.Fault = workflow.Cause{Reason: reasonInvalid, Message: fault.Error()}
		}
	}
	if c.Situation.Fault.Reason == "" && !paused(promise) {
		if err = r.apply(ctx, promise, wanted, crd); loop.IsStale(err) {
			return err
		}
	}
	if !established(crd) {
		r.requests.Stop(promise.Name)
		if wanted != nil && wanted.CRD != nil {
			c.Situation.Hold, c.Situation.Incomplete = whyNotEstablished(wanted.CRD.Name, crd), workflow.ReasonPending
		}
		return err
	}
	report.api = definition.APIOf(crd)
	return cmp.Or(err, r.serve(ctx, promise.Name, crd))
}

func (r *reconciler) apply(ctx context.Context, promise *v1alpha1.Promise, wanted *definition.Definition, crd *crdType) error {
	if err := r.setFinalizers(ctx, promise, wanted); err != nil {
		return err
	}
	if err := r.recordRevision(ctx, promise); err != nil {
		return err
	}
	if err := r.applyCRD(ctx, wanted, crd); err != nil {
		return err
	}
	if wanted.CRD != nil && !established(crd) {
		return nil
	}
	return r.applyDependencies(ctx, promise, wanted)
}

func (r *reconciler) setFinalizers(ctx context.Context, promise *v1alpha1.Promise, wanted *definition.Definition) error {
	needed := []string{v1alpha1.FinalizerJobs, v1alpha1.FinalizerRevisions, v1alpha1.FinalizerDependencies}
	if wanted.CRD != nil {
		needed = append(needed, v1alpha1.FinalizerRequests, v1alpha1.FinalizerAccess, v1alpha1.FinalizerCRD)
	}
	finalizers := slices.Clone(promise.Finalizers)
	if len(wanted.Pipelines[definition.Workflow{Type: v1alpha1.TypePromise, Action: v1alpha1.ActionDelete}]) > 0 {
		needed = append(needed, v1alpha1.FinalizerDeleteWorkflows)
	} else {
		finalizers = slices.DeleteFunc(finalizers, func(name string) bool { return name == v1alpha1.FinalizerDeleteWorkflows })
	}
	for _, name := range needed {
		if !slices.Contains(finalizers, name) {
			finalizers = append(finalizers, name)
		}
	}
	if slices.Equal(finalizers, promise.Finalizers) {
		return nil
	}
	return r.writer.Patch(ctx, promise, func() { promise.Finalizers = finalizers })
}

func paused(promise *v1alpha1.Promise) bool { return promise.Labels[v1alpha1.LabelPaused] == "true" }

// rerunsRequests reports whether all requests are to run again although the spec that they know is the same.
func rerunsRequests(promise *v1alpha1.Promise) bool {
	stored := &promise.Status
	reconciled := meta.FindStatusCondition(stored.Conditions, v1alpha1.ConditionReconciled)
	// Requests that are taken over are presumed to have run with the present spec, unless it was edited meanwhile.
	editedUnseen := stored.Kratix.Workflows.Run == nil && stored.ObservedGeneration > 0 &&
		stored.ObservedGeneration < promise.Generation
	return promise.Labels[v1alpha1.LabelReconcileResources] == "true" || editedUnseen ||
		reconciled != nil && reconciled.Reason == workflow.ReasonPaused
}

func workflowStatus(promise *v1alpha1.Promise) workflow.Status {
	return workflow.Status{WorkflowSummary: promise.Status.WorkflowSummary, Progress: promise.Status.Kratix.Workflows}
}

// Package controller reconciles sessions: it observes each from the cache, lets package lifecycle decide, acts and
// reports.
package controller

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/oklog/ulid/v2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/quintet-io/quintet/api/session/v1alpha1"
	"github.com/quintet-io/quintet/cmd/session-controller/internal/activity"
	"github.com/quintet-io/quintet/cmd/session-controller/internal/lifecycle"
	"github.com/quintet-io/quintet/cmd/session-controller/internal/settings"
	"github.com/quintet-io/quintet/cmd/session-controller/internal/stored"
	"github.com/quintet-io/quintet/internal/children"
	"github.com/quintet-io/quintet/internal/status"
)

// staleRetry is a fallback: the watch that ends a stale read starts a pass sooner.
const staleRetry = time.Second

type reconciler struct {
	client   client.Client
	children *children.Syncer
	writer   *status.Writer[*stored.Session, v1alpha1.AmaltheaSessionStatus]
	activity *activity.Monitor
	settings settings.Settings
}

func (r *reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	session := &stored.Session{}
	if err := r.client.Get(ctx, request.NamespacedName, session); err != nil {
		if apierrors.IsNotFound(err) {
			r.forget(request.NamespacedName)
		}
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if r.writer.Behind(session) {
		return reconcile.Result{}, nil
	}

	step := r.converge
	if session.DeletionTimestamp != nil {
		step = r.finalize
	}
	wait, err := step(ctx, session)
	if errors.Is(err, children.ErrStale) || apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		wait, err = staleRetry, nil
	}
	// A deadline must not inherit the low priority of a session that was listed at start.
	return reconcile.Result{RequeueAfter: wait, Priority: new(0)}, err
}

// converge returns the time until the session needs another pass, or zero.
func (r *reconciler) converge(ctx context.Context, session *stored.Session) (time.Duration, error) {
	situation, err := r.observe(ctx, session)
	if err != nil {
		return 0, err
	}
	if err := r.setFinalizer(ctx, session, len(situation.AdoptedSecrets()) > 0); err != nil {
		return 0, err
	}
	if report, isNews := situation.OpenOrCloseRun(newRunID); isNews {
		if _, err := r.writer.Write(ctx, session, report); err != nil {
			return 0, err
		}
	}

	plan := situation.Plan()
	result, err := r.children.Sync(ctx, session, situation.Children, plan.Desired)
	if err != nil {
		return 0, err
	}

	situation.Now = time.Now()
	conclusion := situation.Conclude(plan, result)
	patience, err := r.writer.Write(ctx, session, conclusion.Report)
	if err != nil {
		return 0, err
	}
	if err := r.cull(ctx, session, conclusion.Cull); err != nil {
		return 0, err
	}
	return soonest(patience, result.RetryAfter, until(conclusion.Wake)), nil
}

// cull acts only on the version of the session that it judged, so that a user's last-moment edit wins.
func (r *reconciler) cull(ctx context.Context, session *stored.Session, cull lifecycle.Cull) error {
	switch cull.Action {
	case lifecycle.Spare:
		return nil
	case lifecycle.Hibernate:
		if err := r.writer.Patch(ctx, session, func() { session.Spec.Hibernated = true }); err != nil {
			return fmt.Errorf("hibernate: %w", err)
		}
	case lifecycle.Delete:
		unchanged := client.Preconditions{UID: &session.UID, ResourceVersion: &session.ResourceVersion}
		if err := r.client.Delete(ctx, session, unchanged); err != nil {
			return fmt.Errorf("delete: %w", err)
		}
		r.writer.Send(session, status.Event{Reason: "Culled", Message: cull.Why})
	}
	log.FromContext(ctx).Info("Culled the session", "reason", cull.Why)
	return nil
}

func (r *reconciler) setFinalizer(ctx context.Context, session *stored.Session, wanted bool) error {
	if wanted == controllerutil.ContainsFinalizer(session, v1alpha1.SecretsFinalizer) {
		return nil
	}
	change := controllerutil.RemoveFinalizer
	if wanted {
		change = controllerutil.AddFinalizer
	}
	if err := r.writer.Patch(ctx, session, func() { change(session, v1alpha1.SecretsFinalizer) }); err != nil {
		return fmt.Errorf("update finalizers: %w", err)
	}
	return nil
}

func (r *reconciler) forget(session types.NamespacedName) {
	r.children.Forget(session)
	r.writer.Forget(session)
	r.activity.Forget(session)
}

func newRunID() string {
	return ulid.Make().String()
}

func until(deadline time.Time) time.Duration {
	if deadline.IsZero() {
		return 0
	}
	return max(time.Until(deadline), time.Millisecond)
}

// soonest returns the shortest wait that is not zero, or zero.
func soonest(waits ...time.Duration) time.Duration {
	if waits = slices.DeleteFunc(waits, func(wait time.Duration) bool { return wait == 0 }); len(waits) == 0 {
		return 0
	}
	return slices.Min(waits)
}

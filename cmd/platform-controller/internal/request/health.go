package request

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/pipeline"
	"github.com/quintet-io/quintet/internal/loop"
	"github.com/quintet-io/quintet/internal/status"
)

const (
	bySubject   = "subject"
	healthField = "healthStatus"

	maxRecords     = 100
	maxDetailBytes = 64 << 10
)

var worstFirst = []v1alpha1.HealthState{
	v1alpha1.HealthUnhealthy, v1alpha1.HealthDegraded, v1alpha1.HealthUnknown, v1alpha1.HealthHealthy, v1alpha1.HealthReady,
}

// health is a request's healthField. Its members are in the order in which the API server returns them.
type health struct {
	Records []healthEntry        `json:"healthRecords,omitempty"`
	Omitted int                  `json:"omittedRecords,omitempty"`
	State   v1alpha1.HealthState `json:"state"`
}

type healthEntry struct {
	Details *runtime.RawExtension `json:"details,omitempty"`
	LastRun int64                 `json:"lastRun"`
	Source  healthSource          `json:"source"`
	State   v1alpha1.HealthState  `json:"state"`
}

type healthSource struct {
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
}

// setupHealth indexes the records, and lets go of those that have Kratix's finalizer. We need none: a request's status
// is worked out from the records that are left.
func setupHealth(ctx context.Context, mgr manager.Manager) error {
	err := mgr.GetFieldIndexer().IndexField(ctx, &v1alpha1.HealthRecord{}, bySubject, func(record client.Object) []string {
		return []string{subjectOf(record.(*v1alpha1.HealthRecord)).String()}
	})
	if err != nil {
		return err
	}
	c := mgr.GetClient()
	return builder.ControllerManagedBy(mgr).For(&v1alpha1.HealthRecord{}).WithOptions(loop.Options()).
		Complete(reconcile.AsReconciler(c, releaser{c}))
}

type releaser struct{ client client.Client }

func (r releaser) Reconcile(ctx context.Context, record *v1alpha1.HealthRecord) (reconcile.Result, error) {
	patch := client.MergeFromWithOptions(record.DeepCopy(), client.MergeFromWithOptimisticLock{})
	if record.DeletionTimestamp == nil || !controllerutil.RemoveFinalizer(record, v1alpha1.FinalizerHealthRecord) {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, client.IgnoreNotFound(r.client.Patch(ctx, record, patch))
}

func subjectOf(record *v1alpha1.HealthRecord) pipeline.Key {
	data := &record.Data
	return pipeline.Key{Promise: data.PromiseRef.Name, Namespace: data.ResourceRef.Namespace, Name: data.ResourceRef.Name}
}

func (c *Controller) healthRecords(ctx context.Context, of pipeline.Key) ([]v1alpha1.HealthRecord, error) {
	var records v1alpha1.HealthRecordList
	err := c.runner.Client.List(ctx, &records, client.MatchingFields{bySubject: of.String()}, client.UnsafeDisableDeepCopy)
	return slices.DeleteFunc(records.Items, func(record v1alpha1.HealthRecord) bool { return record.DeletionTimestamp != nil }), err
}

// showHealth puts a request's records in its status, and returns the event of a change of state.
func showHealth(in *Status, records []v1alpha1.HealthRecord) []status.Event {
	var was health
	_ = json.Unmarshal(in.others[healthField], &was) // It may be absent, or a pipeline's own.
	if len(records) == 0 && len(was.Records) == 0 {
		return nil
	}
	is := summarize(records)
	others := map[string]json.RawMessage{}
	maps.Copy(others, in.others)
	others[healthField], _ = json.Marshal(is) //nolint:errchkjson // Its details came from the API server.
	if in.others = others; is.State == was.State {
		return nil
	}
	well := is.State == v1alpha1.HealthHealthy || is.State == v1alpha1.HealthReady
	return []status.Event{{Warning: !well, Reason: "HealthRecord", Message: "The health is " + string(is.State)}}
}

// summarize lists the worst records first, and only so much of them that the request's status can still be written.
func summarize(records []v1alpha1.HealthRecord) health {
	if len(records) == 0 {
		return health{State: v1alpha1.HealthUnknown}
	}
	records = slices.SortedFunc(slices.Values(records), func(a, b v1alpha1.HealthRecord) int {
		return cmp.Or(cmp.Compare(slices.Index(worstFirst, a.Data.State), slices.Index(worstFirst, b.Data.State)),
			cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	summary, room := health{Omitted: max(len(records)-maxRecords, 0), State: records[0].Data.State}, maxDetailBytes
	for _, record := range records[:len(records)-summary.Omitted] {
		entry := healthEntry{record.Data.Details, record.Data.LastRun, healthSource{record.Name, record.Namespace}, record.Data.State}
		if entry.Details != nil && len(entry.Details.Raw) > room {
			entry.Details = &runtime.RawExtension{Raw: []byte(`{"omitted":"too large; see the HealthRecord"}`)}
		} else if entry.Details != nil {
			room -= len(entry.Details.Raw)
		}
		summary.Records = append(summary.Records, entry)
	}
	return summary
}

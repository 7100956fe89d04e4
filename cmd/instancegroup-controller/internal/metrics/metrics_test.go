package metrics

import (
	"testing"

	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"k8s.io/apimachinery/pkg/types"
	runtimemetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
)

func TestSeriesFollowTheirGroup(t *testing.T) {
	g := NewWithT(t)
	web, db := types.NamespacedName{Namespace: "a", Name: "web"}, types.NamespacedName{Namespace: "a", Name: "db"}
	for _, name := range []types.NamespacedName{web, db} {
		t.Cleanup(func() { Forget(name) })
		Failed(name, HandleReconcile)
		SetState(name, v1alpha1.StateError)
		Succeeded(name)
		SetState(name, v1alpha1.StateReady)
	}
	Forget(db)

	g.Expect(testutil.GatherAndCount(runtimemetrics.Registry, "instance_manager_reconcile_success_total",
		"instance_manager_reconcile_fail_total", "instance_manager_instance_group_status")).To(Equal(2 + len(reportedStates)))
	g.Expect(testutil.ToFloat64(failures.WithLabelValues("a/web", "HandleReconcile"))).To(Equal(1.0))
	g.Expect(testutil.ToFloat64(states.WithLabelValues("a/web", "Ready"))).To(Equal(1.0))
	g.Expect(testutil.ToFloat64(states.WithLabelValues("a/web", "Error"))).To(BeZero())
}

package request

import (
	"encoding/json"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workflow"
)

func TestAStatusKeepsWhatPipelinesAdded(t *testing.T) {
	g := NewWithT(t)
	var request Request
	stored := []byte(`{"metadata": {"name": "orders"}, "spec": {"password": "hunter2"},
		"status": {"message": "up", "promiseVersion": 3, "bytes": 9007199254740993, "Message": {"own": true}}}`)
	g.Expect(json.Unmarshal(stored, &request)).To(Succeed())
	g.Expect(json.Marshal(request)).NotTo(ContainSubstring("hunter2"))

	request.Status.Message = ""
	g.Expect(json.Marshal(request.Status)).To(BeEquivalentTo(`{"Message":{"own":true},"bytes":9007199254740993,` +
		`"promiseVersion":3,"workflows":0,"workflowsFailed":0,"workflowsSucceeded":0}`))
}

func TestHealthIsTheWorstRecord(t *testing.T) {
	g := NewWithT(t)
	record := func(name string, state v1alpha1.HealthState) v1alpha1.HealthRecord {
		return v1alpha1.HealthRecord{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: v1alpha1.HealthData{State: state}}
	}
	var status Status
	g.Expect(showHealth(&status, nil)).To(BeEmpty())
	g.Expect(status.others).To(BeEmpty())

	records := []v1alpha1.HealthRecord{record("b", v1alpha1.HealthReady), record("a", v1alpha1.HealthDegraded)}
	g.Expect(showHealth(&status, records)).To(ConsistOf(HaveField("Warning", true)))
	g.Expect(showHealth(&status, records)).To(BeEmpty())
	g.Expect(showHealth(&status, records[:1])).To(ConsistOf(HaveField("Message", "The health is ready")))
	showHealth(&status, nil)
	g.Expect(status.others[healthField]).To(MatchJSON(`{"state": "unknown"}`))
}

func TestABindingTellsOfUpgrades(t *testing.T) {
	var binding v1alpha1.ResourceBinding
	for _, c := range []struct {
		version                 string
		phase                   v1alpha1.PipelinePhase
		reason, applied, failed string
	}{
		{"v1", v1alpha1.PhaseRunning, "", "", ""},
		{"v1", v1alpha1.PhaseSucceeded, "", "v1", ""},
		{"v2", v1alpha1.PhaseRunning, "UpgradeInProgress", "v1", ""},
		{"v2", v1alpha1.PhaseFailed, "UpgradeFailed", "v1", "v2"},
		{"v2", v1alpha1.PhasePending, "UpgradeInProgress", "v1", ""},
		{"v2", v1alpha1.PhaseSucceeded, "UpgradeComplete", "v2", ""},
		{"v2", v1alpha1.PhaseRunning, "UpgradeComplete", "v2", ""},
	} {
		binding.Status = bindingStatus(&binding, workflow.Status{Progress: v1alpha1.WorkflowProgress{
			Run: &v1alpha1.WorkflowRun{PromiseVersion: c.version}, Pipelines: []v1alpha1.PipelineStatus{{Phase: c.phase}},
		}}, metav1.Now())
		var reason string
		for _, condition := range binding.Status.Conditions {
			reason = condition.Reason
		}
		NewWithT(t).Expect([]string{reason, binding.Status.LastAppliedVersion, binding.Status.FailedVersion}).
			To(Equal([]string{c.reason, c.applied, c.failed}), "%s %s", c.version, c.phase)
	}
}

func TestHealthStaysSmall(t *testing.T) {
	g, records := NewWithT(t), make([]v1alpha1.HealthRecord, 150)
	details := &runtime.RawExtension{Raw: []byte(`{"log":"` + strings.Repeat("x", 40<<10) + `"}`)}
	for i := range records {
		records[i].Data = v1alpha1.HealthData{State: v1alpha1.HealthReady, Details: details}
	}
	records[149].Data.State = v1alpha1.HealthUnhealthy
	summary := summarize(records)
	g.Expect(summary).To(And(HaveField("State", v1alpha1.HealthUnhealthy), HaveField("Omitted", 50)))
	g.Expect(json.Marshal(summary)).To(WithTransform(func(b []byte) int { return len(b) }, BeNumerically("<", maxDetailBytes)))
}

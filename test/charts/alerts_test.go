package charts_test

import (
	"crypto/rand"
	"encoding/json"
	"maps"
	"regexp"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// history holds series, each written as its name and then its labels, other than the release's.
type history map[string]curve

const (
	leaderUp     = "up pod=a"
	standbyUp    = "up pod=b"
	leading      = "leader_election_master_status pod=a"
	passes       = "controller_runtime_reconcile_total pod=a controller=c"
	failedPasses = "controller_runtime_reconcile_errors_total pod=a controller=c"
	panics       = "controller_runtime_reconcile_panics_total pod=a controller=c"
	queue        = "workqueue_depth pod=a controller=c"
	longestPass  = "workqueue_longest_running_processor_seconds pod=a controller=c"

	unscheduled     = "amalthea_session_failed_scheduling_duration_seconds name=s"
	failedSessions  = "amalthea_sessions_total state=Failed"
	liveSessions    = "amalthea_sessions_total state=Running"
	restingSessions = "amalthea_sessions_total state=Hibernated"
	failedClusters  = "kubeclusters_failed_total cluster_namespace=lab"
	storeQueue      = "kratix_state_store_queue_depth kind=GitStateStore store=fleet"
	groupFailing    = "instance_manager_instance_group_status instancegroup=a/b status=Error"
	groupRolling    = "instance_manager_instance_group_status instancegroup=a/b status=InitUpgrade"
)

// healthy has a busy leader, a standby whose queue is full, and another release, whose leader must hide nothing.
var healthy = history{
	leaderUp: steady(1), leading: steady(1), passes: rising(100),
	standbyUp: steady(1), "leader_election_master_status pod=b": steady(0), "workqueue_depth pod=b controller=c": steady(9),
	"up pod=z job=other": steady(1), "leader_election_master_status pod=z job=other": steady(1),
}

// succeeding has five apps and five environments, of which so many succeed.
func succeeding(apps, environments float64) history {
	return history{
		"clowd_app_present_apps": steady(5), "clowd_app_managed_apps": steady(apps),
		"clowd_env_present_envs": steady(5), "clowd_env_managed_envs": steady(environments),
	}
}

var labelsInText = regexp.MustCompile(`\$labels\.(\w+)`)

var _ = Describe("The alerts", Ordered, ContinueOnFailure, Label("prometheus"), func() {
	var server prometheus

	BeforeAll(func() {
		var files []string
		for _, c := range charts {
			files = append(files, writeTemporary(Must(json.Marshal(c.rule()["spec"]))))
		}
		server = startPrometheus(files)
	})

	for _, c := range charts {
		It("of "+string(c)+" load, cover one release, and each have a severity and a next step", func() {
			alerts := alertsIn(c.rule())
			Expect(server.rules(c)).To(HaveLen(len(alerts)))
			for _, alert := range alerts {
				Expect(selectors.FindAllString(alert.Expr, -1)).To(HaveLen(strings.Count(alert.Expr, "{")), alert.Expr)
				Expect(alert.Labels).To(HaveKeyWithValue("severity", BeElementOf("warning", "critical")))
				Expect(alert.Annotations).To(And(HaveKey("summary"), HaveKeyWithValue("description", Mention("`kubectl "))))
			}
		})
	}

	DescribeTable("that fire", func(c chart, minutes int, changes history, expected ...string) {
		// Each entry has a namespace of its own.
		namespace, job, start := rand.Text(), string(c)+"-metrics", time.Now().Add(-12*time.Hour).Truncate(time.Minute)
		all := maps.Clone(healthy)
		maps.Copy(all, changes)
		for series, values := range all {
			labels := map[string]string{"namespace": namespace, "job": job}
			for label := range strings.FieldsSeq("__name__=" + series) {
				name, value, _ := strings.Cut(label, "=")
				labels[name] = value
			}
			server.write(labels, start, minutes, values)
		}

		var firing []string
		for i, rule := range server.rules(c) {
			query := strings.ReplaceAll(rule.Query, `namespace="quintet"`, `namespace="`+namespace+`"`)
			for _, labels := range server.held(query, start.Add(time.Duration(minutes)*time.Minute), rule.Duration) {
				firing = append(firing, strings.TrimPrefix(rule.Name, "Quintet"))
				Expect(labels).To(And(HaveKeyWithValue("namespace", namespace), HaveKeyWithValue("job", job)))
				texts := alertsIn(c.rule())[i].Annotations
				for _, used := range labelsInText.FindAllStringSubmatch(texts["summary"]+texts["description"], -1) {
					Expect(labels).To(HaveKey(used[1]))
				}
			}
		}
		Expect(firing).To(ConsistOf(expected))
	},
		Entry("at rest are none", sessions, 30,
			history{passes: steady(7), failedPasses: steady(2), panics: steady(1), queue: steady(0)}),
		Entry("under load, with a few errors and one replica down, are none", sessions, 30,
			history{queue: steady(50), failedPasses: rising(5), longestPass: steady(50), standbyUp: steady(0)}),
		Entry("during a failover are none", sessions, 30, history{leading: steady(1).then(29, steady(0))}),
		Entry("when no replica answers", sessions, 6, history{leaderUp: steady(0), standbyUp: steady(0)}, "ControllerDown"),
		Entry("when there is no pod", sessions, 6, history{leaderUp: missing, standbyUp: missing}, "ControllerDown"),
		Entry("when none leads", sessions, 6, history{leading: steady(0)}, "NoLeader"),
		Entry("when many passes fail", sessions, 20, history{failedPasses: rising(20)}, "ReconcileErrors"),
		Entry("after a panic", sessions, 5, history{panics: steady(0).then(3, steady(1))}, "ReconcilePanics"),
		Entry("when the leader takes nothing", sessions, 20, history{queue: steady(3), passes: steady(7)}, "QueueStuck"),
		Entry("when a pass does not end", sessions, 25, history{longestPass: rising(60)}, "QueueStuck"),

		Entry("when a few sessions fail or wait are none", sessions, 20,
			history{failedSessions: steady(4), liveSessions: steady(96), unscheduled: steady(0).then(10, rising(60))}),
		Entry("when many fail, or one waits for long", sessions, 20,
			history{failedSessions: steady(4), liveSessions: steady(6), restingSessions: steady(90), unscheduled: rising(60)},
			"SessionsFailing", "SessionsUnschedulable"),
		Entry("when the first cluster fails", clusters, 45, history{failedClusters: missing.then(40, steady(1))}, "ClusterFailed"),
		Entry("when another does", clusters, 45, history{failedClusters: steady(1).then(40, steady(2))}, "ClusterFailed"),
		Entry("long after that are none", clusters, 45, history{failedClusters: steady(1)}),
		Entry("when a store catches up are none", platform, 20,
			history{storeQueue: steady(5).then(10, steady(0)).then(11, steady(5))}),
		Entry("when it does not", platform, 20, history{storeQueue: steady(5)}, "StoreBehind"),
		Entry("when an app fails", clowder, 31, succeeding(4, 5), "AppsFailing"),
		Entry("when an environment does", clowder, 31, succeeding(5, 4), "EnvironmentsFailing"),
		Entry("when a node group fails", nodeGroups, 20, history{groupFailing: steady(1), groupRolling: steady(0)}, "NodeGroupFailing"),
		Entry("during a roll are none", nodeGroups, 60, history{groupFailing: steady(0), groupRolling: steady(1)}),
		Entry("when it takes all day", nodeGroups, 361, history{groupRolling: steady(1)}, "NodeGroupRollSlow"),
	)
})

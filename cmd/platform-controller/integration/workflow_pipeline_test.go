package integration_test

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
)

var _ = Describe("A request's pipelines", func() {
	It("run in order, each as one Job, and pass their status on", func() {
		worker := createDestination()
		p := createPromise(workflow("resource.configure",
			pipeline("first", "", `spec: {containers: [`+
				container("write", `echo scratch > /kratix/metadata/note; env | grep ^KRATIX_ | sort > /kratix/output/env`)+`, `+
				container("read", `
					echo "$(cat /kratix/metadata/note) $GREETING $KRATIX_CRD_PLURAL" > /kratix/output/note
					echo '{message: lost, host: db.internal, ports: {sql: 5432}, conditions: [{type: Backup, status: "False"}]}' \
						> /kratix/metadata/status.yaml`,
					`env: [{name: GREETING, value: "hello $(KRATIX_OBJECT_NAME)"}, {name: KRATIX_CRD_PLURAL, value: mine}]`)+`]}`),
			pipeline("second", `
				find /kratix/output/ /kratix/metadata/ -type f > left
				grep -e '^  host:' -e '^  message:' /kratix/input/object.yaml | cat left - > /kratix/output/seen
				echo '{ports: {http: 80}, conditions: [{type: Backup, status: "True"}]}' > /kratix/metadata/status.yaml`)))
		db := p.request("db")
		finishFirst := db.hold("first")

		db.submit().comesToRun("first")
		db.pipelinesBecome(`{name: first, phase: Running}, {name: second, phase: Pending}`)
		db.Has(`status: {message: Pending, observedGeneration: null, workflows: 2, workflowsSucceeded: 0}`)
		db.Reaches(configureCompleted, isFalse, "PipelinesInProgress")
		db.Reaches("Reconciled", isUnknown, "WorkflowPending", "Pending")
		db.staysAt("first")

		finishFirst()
		db.reconciles().hasRun("first", "second")
		db.pipelinesBecome(`{name: first, phase: Succeeded}, {name: second, phase: Succeeded}`)
		db.Has(`status: {message: Resource requested, host: db.internal, ports: {http: 80, sql: null},
			workflows: 2, workflowsSucceeded: 2, workflowsFailed: 0, promiseVersion: not-set}`)
		Expect(db.Conditions()).To(And(HoldCondition(configureCompleted, isTrue, "PipelinesExecutedSuccessfully"),
			HoldCondition("WorksSucceeded", isTrue, "WorksSucceeded"),
			ContainElement(And(HaveField("Type", "Backup"), HaveField("Status", isTrue)))))
		Expect(db.Text("status", "lastSuccessfulConfigureWorkflowTime")).To(And(
			Not(BeEmpty()), Equal(db.Text("status", "kratix", "workflows", "lastSuccessfulConfigureWorkflowTime"))))
		for _, reason := range []string{"BindingCreated", "PipelineStarted", "WorksSucceeded", "ReconcileSucceeded"} {
			db.GetsEvent(reason).Has(`type: Normal`)
		}
		worker.holds(files{
			"resources/$NS/$NS/db/first/5058f/note":  "scratch hello db mine\n",
			"resources/$NS/$NS/db/second/5058f/seen": "  host: db.internal\n  message: Pending\n",
			"resources/$NS/$NS/db/first/5058f/env": Expand("KRATIX_CLUSTER_SCOPED=false\nKRATIX_CRD_PLURAL=caches\n" +
				"KRATIX_OBJECT_GROUP=$NS.example.com\nKRATIX_OBJECT_KIND=Cache\nKRATIX_OBJECT_NAME=db\nKRATIX_OBJECT_NAMESPACE=$NS\n" +
				"KRATIX_OBJECT_VERSION=v1\nKRATIX_PIPELINE_NAME=first\nKRATIX_PROMISE_NAME=$NS\n" +
				"KRATIX_WORKFLOW_ACTION=configure\nKRATIX_WORKFLOW_TYPE=resource\n"),
		})
		Expect(Scrape().Sum("kratix_pipeline_duration_seconds_count", fmt.Sprintf("promise=%q", p.Name))).To(BeEquivalentTo(2))
	})

	It("get the Job that the author describes", func() {
		const passedOn = `nodeSelector: {disk: fast}, tolerations: [{key: batch, operator: Exists}], securityContext: {fsGroup: 7},
			imagePullSecrets: [{name: registry}], priorityClassName: system-cluster-critical,
			affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]}}`
		const own = `imagePullPolicy: Never, securityContext: {runAsUser: 7}, envFrom: [{secretRef: {name: keys}}]`
		p := createPromise(workflow("resource.configure", pipeline("instance", "",
			`metadata: {namespace: ignored, labels: {team: data, kratix.io/resource-name: other}, annotations: {note: hello}}`,
			`spec: {`+passedOn+`, jobOptions: {backoffLimit: 2, activeDeadlineSeconds: 600}, volumes: [{name: extra, emptyDir: {}}],
				containers: [`+container("plain", "true")+`, `+container("tuned", "true", own, `resources: {limits: {cpu: "1"}}`)+`]}`)))

		db := p.request("db").submit()

		job := db.the(Jobs)
		Expect(job.Name).To(MatchRegexp("^kratix-" + p.Name + "-db-instance-[0-9a-f]{5}$"))
		Expect(job.Text("metadata", "labels", "kratix.io/hash")).To(MatchRegexp("^[0-9a-f]{32}$"))
		const labels = `labels: {team: data, kratix.io/promise-name: $NS, kratix.io/resource-name: db,
			kratix.io/workflow-type: resource, kratix.io/workflow-action: configure, kratix.io/pipeline-name: instance,
			kratix.io/resource-namespace: null, app.kubernetes.io/managed-by: Kratix}`
		const defaults = `resources: {requests: {cpu: 100m, memory: 128Mi, ephemeral-storage: 128Mi},
			limits: {cpu: 200m, memory: 256Mi, ephemeral-storage: 256Mi}}`
		const confined = defaults + `, securityContext: {runAsNonRoot: true, privileged: false, allowPrivilegeEscalation: false,
			capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}`
		job.Has(`{metadata: {` + labels + `, ownerReferences: [{kind: Cache, name: db, controller: null}],
				annotations: {kratix.io/job-resource-name: db, kratix.io/job-resource-namespace: $NS, kratix.io/job-resource-kind: Cache,
					kratix.io/job-resource-api-version: $NS.example.com/v1}},
			spec: {backoffLimit: 2, activeDeadlineSeconds: 600, template: {
				metadata: {` + labels + `, annotations: {note: hello}},
				spec: {` + passedOn + `, restartPolicy: OnFailure, serviceAccountName: $NS-resource-configure-instance,
					containers: [{name: status-writer, ` + confined + `}],
					initContainers: [
						{name: reader, ` + confined + `},
						{name: plain, securityContext: null, ` + defaults + `, volumeMounts: [
							{name: shared-input, mountPath: /kratix/input, readOnly: true},
							{name: shared-output, mountPath: /kratix/output}, {name: shared-metadata, mountPath: /kratix/metadata}]},
						{name: tuned, ` + own + `, resources: {limits: {cpu: "1", memory: null}, requests: null}},
						{name: work-writer, ` + confined + `}]}}}}`)
		Expect(job.JSON("spec", "template", "spec", "volumes")).To(Mention(`"extra"`))
		Expect(ConfigMaps.All(client.HasLabels{"kratix.io/promise-name"})).To(BeEmpty())
	})

	It("each keep one Work, whose groups follow the output, and which is not ready before its files are written", func() {
		p := createPromise(workflow("resource.configure", pipeline("instance", ifSize("none", "exit 0")+render+`
			mkdir -p /kratix/output/edge/deep /kratix/output/other
			printf '\000\377' > /kratix/output/edge/deep/blob; echo other > /kratix/output/other/file
			echo "[{directory: ./edge/, matchLabels: {edge: $KRATIX_PROMISE_NAME}}, {matchLabels: {tier: gold}}]" \
				> /kratix/metadata/destination-selectors.yaml`)))
		db, empty := p.request("db").submit(), p.request("empty").submit(sized("none"))
		past := db.followConditions()

		db.Reaches(configureCompleted, isTrue, "PipelinesExecutedSuccessfully")
		db.Reaches("Reconciled", isUnknown, "WorksPending", "Pending")
		work := db.the(works)
		Expect(work.Name).To(MatchRegexp("^" + p.Name + "-db-instance-[0-9a-f]{5}$"))
		work.Has(`
			metadata: {labels: {kratix.io/pipeline-name: instance, kratix.io/work-type: resource, kratix.io/resource-namespace: null}}
			spec:
				promiseName: $NS
				resourceName: db
				workloadGroups:
				- directory: edge
					id: ` + md5Of("edge") + `
					workloads: [{filepath: edge/deep/blob}]
					destinationSelectors: [{source: resource-workflow, matchLabels: {edge: $NS}}]
				- {directory: ., id: ` + rootGroup + `, workloads: [{filepath: other/file}, {filepath: size.yaml}]}`)
		empty.reconciles().the(works).Has(`spec: {workloadGroups: null}`)

		By("failing while the store is unreachable")
		store := createStore("$NS")
		store.server.Down()
		core := store.createDestination("$NS-core", `metadata: {labels: {tier: gold}}`)
		edge := store.createDestination("$NS-edge", `metadata: {labels: {spec: null, edge: $NS}}`)
		db.Reaches("WorksSucceeded", isFalse, "WorksFailing", work.Name+"."+core.Name, work.Name+"."+edge.Name)
		db.Reaches("Reconciled", isFalse, "WorksFailing", "Failing")
		Consistently(db.Conditions).Should(Equal(db.Conditions()))
		Expect(past()).NotTo(ContainElement(And(
			HaveField("Type", BeElementOf("Reconciled", "WorksSucceeded")), HaveField("Status", isTrue))))

		Expect(store.server.Up()).To(Succeed())
		store.Edit(`spec: {gitAuthor: {name: retry}}`)
		db.reconciles()
		const directory = "resources/$NS/$NS/db/instance/"
		edge.holds(files{directory + md5Of("edge")[:5] + "/edge/deep/blob": "\x00\xff"})

		By("having the files of a new spec written by the time that it is reported")
		db.Edit(sized("large"))
		db.reconciles()
		core.holds(files{directory + "5058f/size.yaml": "size:large\n", directory + "5058f/other/file": "other\n"})
		Expect(db.its(works)).To(ConsistOf(work))
	})

	It("tell requests of one name apart by namespace", func() {
		worker := createDestination()
		script := `echo "$KRATIX_PROMISE_NAME $KRATIX_OBJECT_NAMESPACE" > /kratix/output/owner`
		twins := func(name string, layers ...string) (kept subject) {
			GinkgoHelper()
			p := aPromise(name).install(append(layers, workflow("resource.configure", pipeline("instance", script)))...)
			gone := p.request("db").in(Must(cluster.Namespace(ctx))).submit()
			kept = p.request("db").in(Must(cluster.Namespace(ctx))).submit()
			owner := func(s subject) string { return p.Name + " " + s.Namespace + "\n" }
			gone.reconciles()
			kept.reconciles()
			Expect(worker.contents()).To(ContainElements(owner(gone), owner(kept)))
			gone.Remove()
			gone.Goes()
			Expect(worker.contents()).To(And(ContainElement(owner(kept)), Not(ContainElement(owner(gone)))))
			kept.staysAt("instance")
			Expect(p.its(Jobs)).To(HaveLen(1))
			Expect(p.its(works)).To(HaveLen(1))
			return kept
		}
		var kept subject
		SideBySide(func() {
			Expect(twins("$NS-own").its(Jobs)).To(HaveLen(1))
		}, func() {
			kept = twins("$NS-shared", pipelinesIn("$NS"))
			there := kept.in(namespace)
			for _, object := range []Object{there.the(Jobs), there.the(works)} {
				object.Has(`metadata: {ownerReferences: null, labels: {kratix.io/resource-namespace: ` + kept.Namespace + `}}`)
				Expect(strings.TrimPrefix(object.Name, "kratix-")).To(HavePrefix(kept.promise + "-db-" + kept.Namespace + "-instance-"))
			}
			ClusterRoleBindings.Named("$NS-shared-resource-configure-instance-" + kept.Namespace).Appears()
		})

		By("counting a Work in the pipelines' namespace")
		worker.Edit(`metadata: {labels: {spec: none}}`)
		kept.Reaches("WorksSucceeded", isFalse, "WorksMisplaced", kept.in(namespace).the(works).Name)
	})
})

package decide

import (
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/quintet-io/quintet/api/clowder/v1alpha1"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/provider"
	"github.com/quintet-io/quintet/cmd/clowder-controller/internal/settings"
	"github.com/quintet-io/quintet/internal/children"
)

func TestALocalDatabase(t *testing.T) {
	w := newWorld(t, `db: {mode: local}`)
	app := w.app("a", `database: {name: "it's $(X)"}`)
	app.Labels = map[string]string{"app": "suite"}
	live := w.deploy(app)
	secret, server := children.Named[*corev1.Secret](live, "a-db"), children.Named[*appsv1.Deployment](live, "a-db")

	w.Expect(secret.Data["password"]).To(And(MatchRegexp("^[A-Za-z0-9]{16}$"), Not(Equal(secret.Data["pgPass"]))))
	w.Expect(yaml.Marshal(server)).To(And(Not(ContainSubstring(string(secret.Data["password"]))), ContainSubstring("it's $$(X)")))
	w.Expect(children.Named[*corev1.Service](live, "a-db").Spec.Selector).To(
		And(HaveKeyWithValue("app", "a"), Equal(server.Spec.Template.Labels)))
	borrower := w.app("far/b", `{dependencies: [a], database: {sharedDbAppName: a}}`)
	w.Expect(w.section(borrower, "database")).To(Equal(w.section(app, "database")))
	w.Expect(
		w.plan(w.app("c", `{optionalDependencies: [a], database: {sharedDbAppName: a}}`)),
	).To(
		failsWith("not in spec.dependencies"),
	)
}

func TestDataSurvivesASlip(t *testing.T) {
	w := newWorld(t, `db: {mode: local, pvc: true}`)
	app := w.app("a", `database: {name: db, version: 15, dbVolumeSize: small}`)
	before := w.section(app, "database")
	app.Spec.Database = v1alpha1.Database{}
	w.Expect(
		keysOf(w.deploy(app)),
	).To(
		And(ContainElements("PersistentVolumeClaim/a-db", "Secret/a-db"), Not(ContainElement("Deployment/a-db"))),
	)

	overlay(w, &app.Spec.Database, `{name: db, version: 16}`)
	plan := w.plan(app)
	w.Expect(plan).To(And(failsWith("holds PostgreSQL 15"), failsWith("cannot shrink from 2Gi to 1Gi")))
	w.Expect(yaml.Marshal(planned(plan, "Deployment/a-db").Object)).To(ContainSubstring("postgresql-rds:15-"))
	w.Expect(part(planned(plan, "PersistentVolumeClaim/a-db"), "size").Follow).To(Equal(children.Never))
	w.Expect(planned(plan, "Secret/a").Object.(*corev1.Secret).Data[v1alpha1.ConfigKey]).To(ContainSubstring(before))
}

func TestAPredecessorsVolumeHasItsServersVersion(t *testing.T) {
	w := newWorld(t, `db: {mode: local, pvc: true}`)
	app := w.app("a", `database: {name: db, version: 13}`)
	children.Named[*corev1.PersistentVolumeClaim](w.deploy(app), "a-db").Annotations = nil
	overlay(w, &app.Spec.Database, `version: 14`)
	w.Expect(w.plan(app)).To(failsWith("holds PostgreSQL 13"))
}

func TestImagesComeFromTheEnvironmentThenTheOperator(t *testing.T) {
	w := newWorld(t, `{db: {mode: local, images: {cyndi-12: from-env}}, inMemoryDb: {mode: redis}}`)
	w.settings.Images = settings.Images{InMemoryDB: "from-operator", PostgreSQL: map[string]string{"cyndi-12": "from-operator"}}
	app := w.app("a", `{database: {name: db}, cyndi: {enabled: true}, inMemoryDb: true}`)
	w.Expect(deployment(w, app, "a-db").Spec.Template.Spec.Containers[0].Image).To(Equal("from-env"))
	w.Expect(deployment(w, app, "a-redis").Spec.Template.Spec.Containers[0].Image).To(Equal("from-operator"))
}

func TestAnExistingDatabaseIsFoundByAnnotationOrHost(t *testing.T) {
	w := newWorld(t, `db: {mode: app-interface}`)
	app := w.app("a", `database: {name: orders}`)
	database := func(name, host string) *corev1.Secret {
		return w.secret(name, "db.host="+host, "db.port=5432", "db.user=u", "db.password=p", "db.name=n")
	}
	database("1", "orders-readonly.example")
	database("2", "orders-archive-prod.example")
	w.Expect(w.plan(app)).To(failsWith("DB secret matching app 'a' not found in namespace 'team'"))

	database("3", "orders-prod.x.example")
	w.Expect(w.section(app, "database")).To(Equal(`{"adminPassword":"p","adminUsername":"u","hostname":"orders-prod.x.example",` +
		`"name":"n","password":"p","port":5432,"rdsCa":"PEM","sslMode":"verify-full","username":"u"}`))
	chosen := database("4", "chosen.example")
	chosen.Annotations = map[string]string{"clowder/database": "a"}
	w.Expect(w.section(app, "database")).To(ContainSubstring("chosen.example"))

	chosen.Data["db.port"] = []byte("hunter2")
	w.Expect(w.plan(app)).To(And(failsWith(`port number in key "db.port"`), Not(failsWith("hunter2"))))
	w.bundleErr = provider.ErrPending
	w.Expect(w.plan(app).Pending()).To(BeTrue())
}

func TestExistingBuckets(t *testing.T) {
	w := newWorld(t, `objectStore: {mode: app-interface}`)
	app := w.app("a", `objectStore: [uploads, logs]`)
	w.Expect(w.plan(app).Err).To(MatchError("Missing buckets from app-interface: uploads, logs"))

	w.secret("iam", "aws_access_key_id=i", "aws_secret_access_key=s").Annotations = map[string]string{
		"clowder/bucket-names": "logs-old, logs",
	}
	w.secret("s3", "aws_access_key_id=j", "aws_secret_access_key=t", "bucket=uploads-prod", "endpoint=s3.example", "aws_region=r")
	w.Expect(w.section(app, "objectStore")).To(Equal(`{"buckets":[` +
		`{"accessKey":"j","endpoint":"s3.example","name":"uploads-prod","region":"r",` +
		`"requestedName":"uploads","secretKey":"t","tls":true},` +
		`{"accessKey":"i","endpoint":"","name":"logs","region":"","requestedName":"logs","secretKey":"s","tls":true}` +
		`],"hostname":"s3.example","port":443,"tls":true}`))
}

func TestMinIOComesAndGoes(t *testing.T) {
	w := newWorld(t, `objectStore: {mode: minio, pvc: true}`)
	app := w.app("a", `objectStore: [uploads]`)
	w.Expect(w.plan(app).Err).To(MatchError(provider.ErrEnvNotReady))

	w.store("env", w.planEnvironment())
	w.Expect(
		w.plan(app).Buckets,
	).To(
		And(HaveField("Address", "env-minio.shared.svc:9000"), HaveField("Names", ConsistOf("uploads"))),
	)

	overlay(w, &w.env.Spec.Providers, `objectStore: {mode: none}`)
	w.Expect(keysOf(w.store("env", w.planEnvironment()))).To(
		ConsistOf("ServiceAccount/env-env", "ServiceAccount/iqe-env", "PersistentVolumeClaim/env-minio", "Secret/env-minio"))
}

func TestAnInMemoryStoreCanBeBorrowed(t *testing.T) {
	w := newWorld(t, `inMemoryDb: {mode: redis}`)
	lender := w.app("far/a", `inMemoryDb: true`)
	borrower := w.app("b", `{inMemoryDb: true, sharedInMemoryDbAppName: a, dependencies: [a]}`)
	w.Expect(w.plan(borrower)).To(failsWith("source: inmemorydb"))
	w.deploy(lender)
	w.Expect(w.section(borrower, "inMemoryDb")).To(Equal(`{"hostname":"a-redis.far.svc","port":6379,"sslMode":false}`))

	overlay(w, &w.env.Spec.Providers, `inMemoryDb: {mode: elasticache}`)
	w.secret("far/in-memory-db", "db.endpoint=cache", "db.port=6380", "db.auth_token=t")
	w.Expect(w.section(borrower, "inMemoryDb")).To(Equal(`{"hostname":"cache","password":"t","port":6380,"sslMode":true}`))
}

//go:build e2e

package e2e_test

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	clowderv1 "github.com/quintet-io/quintet/api/clowder/v1alpha1"
)

// The specs follow examples/clowder from its creation to its removal.
var _ = Describe("Applications", Label("clowder"), Ordered, func() {
	const minioImage = "lab.test/minio:pinned"
	var (
		controller  release
		environment *clowderv1.ClowdEnvironment
		team        apps
	)

	BeforeAll(func(ctx SpecContext) {
		loadProgramAsImage(ctx, minioImage, tool(ctx, "minio"), "MINIO_UPDATE=off", "MINIO_BROWSER=off")
		controller = newRelease(ctx, "clowder-controller")
		team = apps{namespace: createNamespace(ctx, "apps")}

		environment = readExample("clowder/environment")[0].(*clowderv1.ClowdEnvironment)
		providers := &environment.Spec.Providers
		providers.Database.Mode = "none" // A lab cannot pull PostgreSQL's image.
		providers.ObjectStore.Mode, providers.ObjectStore.Images.MinIO = "minio", minioImage
	})

	JustAfterEach(func(ctx SpecContext) {
		controller.showLogIfFailed(ctx)
	})

	It("have a controller that runs under the restricted Pod Security profile", func(ctx SpecContext) {
		controller.install(ctx)
		Expect(controller.pods(ctx)).To(ConsistOf(HaveField("Status.Phase", corev1.PodRunning)))
	})

	It("read their config, and call one another at the endpoints that it gives", func(ctx SpecContext) {
		Expect(cluster.Create(ctx, environment)).To(Succeed())
		team.createExample(ctx, "greeter")
		team.createExample(ctx, "guestbook")

		Eventually(get(ctx, team.url("guestbook-web"), nil)).Should(serve(Equal("Hello, guest\n")))
		team.awaitReady(ctx, "guestbook")
	})

	It("run an invoked job", func(ctx SpecContext) {
		team.createExample(ctx, "invocation")
		Eventually(latest[clowderv1.ClowdJobInvocation](ctx, team.key("first-visit"))).Should(And(
			HaveField("Status.Completed", true), HaveField("Status.JobMap", ConsistOf(clowderv1.JobComplete))))
		Expect(run(ctx, "kubectl", "logs", "--namespace", team.namespace, "--selector=clowdjob=first-visit")).
			To(HaveSuffix("Hello, guest"))
	})

	It("are rolled, alone, when an annotated Secret that they use changes", func(ctx SpecContext) {
		bystanders := team.pods(ctx, "guestbook-web")
		run(ctx, "kubectl", "patch", "--namespace", team.namespace, "secret/greeting", `--patch={"stringData": {"text": "Welcome"}}`)

		Eventually(get(ctx, team.url("greeter-api"), nil)).Should(serve(Equal("Welcome\n")))
		Eventually(team.pods).WithArguments(ctx, "greeter-api").Should(HaveLen(1))
		Expect(team.pods(ctx, "guestbook-web")).To(Equal(bystanders))
	})

	It("keep their pods, and run no job again, when a new config restarts the controller", func(ctx SpecContext) {
		greeters, guestbooks := team.pods(ctx, "greeter-api"), team.pods(ctx, "guestbook-web")
		controller.install(ctx, "config.features.perProviderMetrics=true")

		// This series shows both that the config was read, and that the new leader has looked at the app.
		metrics := fmt.Sprintf("http://clowder-controller-metrics.%s.svc:8080/metrics", controller.namespace)
		Eventually(get(ctx, metrics, nil)).Should(serve(MatchRegexp(`clowder_reconcile_requests\{.*guestbook`)))
		Consistently(func(g Gomega) {
			g.Expect(team.pods(ctx, "greeter-api")).To(Equal(greeters))
			g.Expect(team.pods(ctx, "guestbook-web")).To(Equal(guestbooks))
			var jobs batchv1.JobList
			g.Expect(cluster.List(ctx, &jobs, client.InNamespace(team.namespace), client.HasLabels{"clowdjob"})).To(Succeed())
			g.Expect(jobs.Items).To(HaveLen(1))
		}, "2s", "200ms").Should(Succeed())
	})

	It("get their buckets in a real MinIO", func(ctx SpecContext) {
		Expect(cluster.Create(ctx, &clowderv1.ClowdApp{
			ObjectMeta: metav1.ObjectMeta{Namespace: team.namespace, Name: "archive"},
			Spec:       clowderv1.ClowdAppSpec{EnvName: environment.Name, ObjectStore: []string{"photos"}},
		})).To(Succeed())
		team.awaitReady(ctx, "archive")
		Expect(team.objectStore(ctx, "archive").ListBuckets(ctx)).To(ConsistOf(HaveField("Name", "photos")))
	})

	It("take their pods with them, as an environment does the namespace that was made for it", func(ctx SpecContext) {
		Expect(cluster.DeleteAllOf(ctx, &clowderv1.ClowdApp{}, client.InNamespace(team.namespace))).To(Succeed())
		Eventually(team.pods).WithArguments(ctx, "greeter-api").Should(BeEmpty())

		Expect(cluster.Get(ctx, client.ObjectKeyFromObject(environment), environment)).To(Succeed())
		Expect(cluster.Delete(ctx, environment)).To(Succeed())
		Eventually(cluster.Get).WithArguments(ctx, client.ObjectKey{Name: environment.Status.TargetNamespace}, &corev1.Namespace{}).
			Should(MatchError(apierrors.IsNotFound, "IsNotFound"))
	})
})

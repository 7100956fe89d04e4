package faults_test

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed/servers"
	"github.com/quintet-io/quintet/test/rig"
)

var panics = regexp.MustCompile(`(?im)^.*(\bpanic\b|^fatal error).*$`)

var _ = Describe("Under faults", Label("minio"), Ordered, func() {
	var s *storm

	BeforeAll(func(ctx context.Context) {
		*seed = cmp.Or(*seed, uint64(rand.Uint32()))
		GinkgoWriter.Printf("To repeat this stream and these faults: make soak-faults SEED=%d WAVES=%d KILLS=%d\n",
			*seed, *waves, *kills)
		s = newStorm(ctx, *seed)
	})

	JustAfterEach(func() {
		if s == nil || !CurrentSpecReport().Failed() {
			return
		}
		kept := Must(os.MkdirTemp("", "quintet-faults-"))
		for name, controller := range s.controllers {
			Expect(os.WriteFile(filepath.Join(kept, name+".log"), []byte(controller.Logs()), 0o600)).To(Succeed())
		}
		GinkgoWriter.Printf("%sThe controllers' logs are in %s\n", s.tally, kept)
	})

	It("all five controllers converge, and nothing is duplicated, orphaned, regenerated or lost", func(ctx context.Context) {
		for wave := range *waves {
			began := time.Now()
			Expect(s.wave(ctx, *kills)).To(Succeed())
			calm := time.Now()
			Eventually(ctx, func() string { return textOf(s.converged(ctx)) }, patience, time.Second).Should(BeEmpty())
			Expect(textOf(s.harmed())).To(BeEmpty())
			GinkgoWriter.Printf("Wave %d: %.0f s of faults, converged %.1f s later\n",
				1+wave, calm.Sub(began).Seconds(), time.Since(calm).Seconds())
		}
		for name, controller := range s.controllers {
			Expect(controller.Running()).To(BeTrue(), "%s should be running", name)
			Expect(panics.FindAllString(controller.Logs(), 3)).To(BeEmpty(), name)
		}
		Expect(s.Git.Repository.Verify()).To(Succeed())
		Expect(s.tally.figures()).To(And(
			HaveKey("failed with 409"), HaveKey("failed with 429"), HaveKey("failed with 500"), HaveKey(failedLate)))
		GinkgoWriter.Print(s.tally)
	})

	It("each controller's requests went through its proxy, and some of them failed", func() {
		for name, proxy := range s.proxies {
			GinkgoWriter.Printf("%s: %d requests passed, and %d failed\n", name, proxy.passed.Load(), proxy.failed.Load())
			Expect(proxy.passed.Load()).To(BeNumerically(">", 0), name)
			Expect(proxy.failed.Load()).To(BeNumerically(">", 0), name)
		}
	})

	// Any one outage may be short enough to fall between two calls.
	It("calls ran into the outages", func() {
		var held, refused int
		for _, gate := range s.gates {
			held += int(gate.Held())
		}
		// A closed port cannot count. These two have servers, and reach the API server through proxies that stay up.
		for _, domain := range []rig.Domain{rig.Platform, rig.InstanceGroup} {
			refused += strings.Count(s.controllers[domain.Controller()].Logs(), "connection refused")
		}
		GinkgoWriter.Printf("%d reads and writes were held, and %d refusals were logged\n", held, refused)
		Expect(held + refused).To(BeNumerically(">", 0))
	})

	It("the check finds each kind of damage that is planted", func(ctx context.Context) {
		for _, controller := range s.controllers {
			controller.Kill() // It would repair some.
		}
		live := func(workload string) string {
			return rig.Name(slices.Min(slices.Collect(maps.Keys(s.ledgers[workload].revisions))))
		}
		named := func(workload, name string) metav1.ObjectMeta {
			return metav1.ObjectMeta{Namespace: workload, Name: name}
		}

		duplicate := &corev1.Secret{ObjectMeta: named("clusters", live("clusters")+"-munge-2")}
		Expect(s.Client.Create(ctx, duplicate)).To(Succeed())

		const gone = 9999
		Expect(s.ledgers["sessions"].write(ctx, step{action: remove, n: gone})).To(Succeed())
		orphan := &corev1.Secret{ObjectMeta: named("sessions", rig.Name(gone)+"---internal")}
		Expect(s.Client.Create(ctx, orphan)).To(Succeed())

		credential := &corev1.Secret{ObjectMeta: named("apps", live("apps")+"-db")}
		Expect(s.Client.Patch(ctx, credential, client.RawPatch(client.Merge.Type(), []byte(`{"stringData": {"password": "new"}}`)))).
			To(Succeed())

		files := slices.Collect(maps.Keys(Must(s.Git.Repository.Files("main"))))
		file := files[slices.IndexFunc(files, func(path string) bool { return strings.HasSuffix(path, "/app.yaml") })]
		Expect(s.Git.Repository.Commit("main", servers.Edit{Remove: []string{file}})).To(Succeed())

		group := live("groups")
		n, _ := rig.Owner(group)
		Expect(s.ledgers["groups"].write(ctx, step{action: remove, n: n})).To(Succeed())

		Expect(textOf(s.converged(ctx))).To(Mention(
			"surplus: Secret "+duplicate.Name, "orphaned: Secret "+orphan.Name, "missing: File "+file,
			"stuck: InstanceGroup "+group, "orphaned: AutoScalingGroup demo-groups-"+group))
		Expect(textOf(s.harmed())).To(Mention("regenerated: Secret "+credential.Name, "lost: File "+file))
	})
})

// textOf spares a failure the dump of a tree of errors.
func textOf(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

package random

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/test/rig"
)

var (
	seeds    = flag.String("seeds", "1", "The seeds to run, with commas between them. Each gets a cluster of its own.")
	count    = flag.Int("objects", 8, "How many random objects of each kind a seed makes.")
	patience = flag.Duration("patience", 5*time.Minute, "How long to wait for each outcome.")
)

func TestRandom(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(*patience)
	SetDefaultEventuallyPollingInterval(250 * time.Millisecond)
	RunSpecs(t, "Random objects")
}

var _ = Describe("Random objects", Label("minio"), func() {
	for text := range strings.SplitSeq(*seeds, ",") {
		seed, err := strconv.ParseUint(text, 10, 64)
		Expect(err).NotTo(HaveOccurred(), "-seeds takes numbers")
		Describe("from seed "+text, Ordered, ContinueOnFailure, func() { specify(seed) })
	}
})

func specify(seed uint64) {
	var t *trial
	BeforeAll(func(ctx context.Context) {
		t = &trial{world: startWorld(ctx), sent: map[string]int{}, accepted: map[string]int{}, objects: map[rig.Domain]int{}}
		t.play(ctx, seed)
	})
	AfterEach(func(ctx context.Context) {
		if t != nil {
			t.expectUnharmed(ctx)
		}
	})

	It("are accepted, of every kind", func() {
		for _, kind := range keys(t.sent) {
			GinkgoWriter.Printf("%s: %d of %d\n", kind, t.accepted[kind], t.sent[kind])
			Expect(t.accepted[kind]).To(BeNumerically(">=", t.sent[kind]/4), "too few of kind %s were accepted", kind)
		}
		AddReportEntry("Accepted", fmt.Sprintf("%d objects of %d kinds, and %d edits", len(t.stored), len(t.sent), t.edits))
	})

	It("do not keep healthy objects from settling", func(ctx context.Context) {
		for _, domain := range rig.Domains {
			Expect(t.Workload(domain).Create(ctx, 1)).To(Succeed())
		}
		for _, domain := range rig.Domains {
			Eventually(ctx, t.Workload(domain).Settled).WithArguments(1).WithTimeout(*patience).Should(Succeed())
		}
	})

	It("cause no hot loop", func(ctx context.Context) {
		Eventually(ctx, t.atBackoffPace).WithArguments(t.objects).WithTimeout(*patience).Should(Succeed())
	})

	It("can all be deleted", func(ctx context.Context) {
		for _, e := range slices.Backward(t.stored) {
			Expect(ignoreGone(t.Unchecked.Delete(ctx, e.Unstructured))).To(Succeed())
		}
		for _, e := range t.stored {
			Eventually(ctx, t.gone).WithArguments(e).WithTimeout(*patience).Should(Succeed())
		}
	})
}

// trial is one seed's run.
type trial struct {
	*world
	// sent and accepted count the random objects by kind.
	sent, accepted map[string]int
	stored         []entry
	objects        map[rig.Domain]int
	edits          int
}

func (t *trial) play(ctx context.Context, seed uint64) {
	scripts := map[rig.Domain]script{}
	for _, domain := range rig.Domains {
		Expect(t.Workload(domain).SetUp(ctx)).To(Succeed())
		scripts[domain] = generate(domain, seed, *count)
		t.prepare(ctx, scripts[domain])
	}
	t.offerStores(ctx)
	// Promises go first, so that their kinds are served by the time of the requests.
	for _, domain := range []rig.Domain{rig.Platform, rig.InstanceGroup, rig.Clowder, rig.Cluster, rig.Session} {
		t.create(ctx, domain, scripts[domain].objects)
	}
	for _, domain := range rig.Domains {
		t.create(ctx, domain, scripts[domain].requests)
		for _, e := range scripts[domain].edits {
			patch, err := json.Marshal([]object{{"op": "add", "path": "/" + e.kind.body, "value": e.Object[e.kind.body]}})
			Expect(err).NotTo(HaveOccurred())
			edit := client.RawPatch(types.JSONPatchType, patch)
			if t.send(func(c client.Client) error { return c.Patch(ctx, e.DeepCopy(), edit) }) == nil {
				t.edits++
			}
		}
	}
}

// send shows a write to the webhooks. What they refuse goes around them, as when they are not installed.
func (t *trial) send(write func(client.Client) error) error {
	if write(t.Client) == nil {
		return nil
	}
	return write(t.Unchecked)
}

func (t *trial) create(ctx context.Context, domain rig.Domain, entries []entry) {
	for _, e := range entries {
		create := func() error { return t.send(func(c client.Client) error { return c.Create(ctx, e.DeepCopy()) }) }
		if e.valid {
			Eventually(create).Should(Succeed())
		} else {
			t.sent[e.kind.name]++
			if err := create(); err != nil {
				GinkgoWriter.Printf("Refused: %.300s\n", err)
				continue
			}
			t.accepted[e.kind.name]++
		}
		t.stored = append(t.stored, e)
		t.objects[domain]++
	}
}

func (t *trial) gone(ctx context.Context, e entry) error {
	live := e.DeepCopy()
	if err := t.Client.Get(ctx, client.ObjectKeyFromObject(live), live); err != nil {
		return ignoreGone(err)
	}
	return fmt.Errorf("it stays: %s", shown(live.Object))
}

// ignoreGone allows for a request whose kind has gone with its Promise.
func ignoreGone(err error) error {
	if meta.IsNoMatchError(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}

package status_test

import (
	"encoding/json"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/quintet-io/quintet/internal/status"
)

var _ = Describe("Conditions", func() {
	earlier, now := metav1.Unix(100, 0), metav1.Unix(200, 0)
	var stored []metav1.Condition
	var conditions status.Conditions

	BeforeEach(func() {
		stored = []metav1.Condition{{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Starting", LastTransitionTime: earlier}}
		conditions = status.Conditions{List: stored, Now: now}
	})

	It("keep the transition time when only the reason changes", func() {
		conditions.Set("Ready", false, "Failed", "it crashed")
		Expect(conditions.List).To(ConsistOf(metav1.Condition{
			Type: "Ready", Status: metav1.ConditionFalse, Reason: "Failed", Message: "it crashed", LastTransitionTime: earlier,
		}))
	})

	It("move it when the truth changes", func() {
		conditions.Set("Ready", true, "Running", "")
		Expect(conditions.List).To(ConsistOf(And(HaveField("Status", metav1.ConditionTrue), HaveField("LastTransitionTime", now))))
	})

	It("leave the stored list as it was", func() {
		conditions.Set("Ready", true, "Running", "")
		conditions.Remove("Ready")
		Expect(conditions.List).To(BeEmpty())
		Expect(stored).To(ConsistOf(HaveField("Reason", "Starting")))
	})
})

var _ = Describe("Clip", func() {
	It("leaves what fits, and marks a cut", func() {
		fits := strings.Repeat("é", 512)
		Expect(status.Clip(fits)).To(Equal(fits))
		Expect(status.Clip(fits + "!")).To(Equal(strings.Repeat("é", 510) + "…"))
	})

	It("makes any bytes fit an event, and survive JSON", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			g := NewWithT(t)
			unit := rapid.String().Draw(t, "text") + string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
			clipped := status.Clip(strings.Repeat(unit, rapid.IntRange(1, 300).Draw(t, "repeats")))
			g.Expect(len(clipped)).To(BeNumerically("<=", 1024))
			g.Expect(status.Clip(clipped)).To(Equal(clipped))

			encoded, err := json.Marshal(clipped)
			g.Expect(err).NotTo(HaveOccurred())
			var decoded string
			g.Expect(json.Unmarshal(encoded, &decoded)).To(Succeed())
			g.Expect(decoded).To(Equal(clipped))
		})
	})
})

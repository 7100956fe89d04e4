package link

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

func TestPacing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, cluster := NewWithT(t), types.NamespacedName{Name: "c"}
		var exchanges atomic.Int32
		links := New(t.Context(), func(ctx context.Context, question Question) (batch.Report, error) {
			if exchanges.Add(1); question.Head == "hung" {
				<-ctx.Done()
			}
			if question.Head != "well" {
				return batch.Report{}, errors.New("no answer")
			}
			return batch.Report{Jobs: 1}, nil
		}, func(context.Context, types.NamespacedName) {})
		within := func(d time.Duration) int32 {
			<-time.After(d)
			synctest.Wait()
			return exchanges.Swap(0)
		}

		links.Ask(types.NamespacedName{Name: "other"}, Question{Head: "hung"}, time.Hour)
		links.Ask(cluster, Question{Head: "well"}, time.Minute)
		g.Expect(within(time.Second)).To(BeEquivalentTo(2))
		g.Expect(links.Answer(cluster).Report.Jobs).To(Equal(1))
		links.Drop(types.NamespacedName{Name: "other"})

		links.Ask(cluster, Question{Head: "well"}, time.Minute)
		g.Expect(within(58*time.Second)).To(BeZero(), "the question is the same")
		links.Ask(cluster, Question{Head: "well", Container: "new"}, time.Minute)
		g.Expect(within(time.Second)).To(BeEquivalentTo(1))
		g.Expect(within(time.Minute)).To(BeEquivalentTo(1))

		links.Ask(cluster, Question{Head: "failing"}, time.Minute)
		g.Expect(within(5 * time.Minute)).To(BeNumerically("~", 10, 1))
		g.Expect(links.Answer(cluster).Fault).To(Equal("no answer"))
		links.Drop(cluster)
		g.Expect(links.Answer(cluster)).To(BeNil())
	})
}

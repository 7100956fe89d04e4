package children_test

import (
	"context"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/internal/children"
)

var _ = Describe("A stale cache", func() {
	var f *fixture
	BeforeEach(func(ctx context.Context) { f = newFixture(ctx) })

	want := func(data string) children.Desired {
		return children.Desired{Children: []children.Child{always(f.secret(data))}}
	}
	settle := func(ctx context.Context) {
		f.converge(ctx, always(f.secret("a=1")))
		f.converge(ctx, always(f.secret("a=1")))
	}

	It("is not observed until it shows each of our writes", func(ctx context.Context) {
		for _, desired := range []children.Desired{want("a=1"), want("a=2"), {}} {
			thaw := f.freezeCache()
			Expect(f.pass(ctx, desired)).To(HaveField("Failures", BeEmpty()))
			Expect(f.syncer.Observe(ctx, f.owner)).Error().To(MatchError(children.ErrStale))
			thaw()
			f.awaitCache(ctx, f.secret())
			Expect(f.syncer.Observe(ctx, f.owner)).To(HaveLen(len(desired.Children)))
		}
	})

	DescribeTable("is not awaited for a new child that it will never show", func(ctx context.Context, hide func(context.Context)) {
		f.freezeCache()
		Expect(f.pass(ctx, want("a=1"))).To(HaveField("Live", HaveLen(1)))
		hide(ctx)
		Expect(f.syncer.Observe(ctx, f.owner)).To(BeEmpty())
	},
		Entry("because it is deleted", func(ctx context.Context) { Expect(bed.Client.Delete(ctx, f.secret())).To(Succeed()) }),
		Entry("because it is unlabelled", func(ctx context.Context) { edit(ctx, f.secret(), `{"metadata":{"labels":null}}`) }),
	)

	It("does not let a create overwrite the last leader's child", func(ctx context.Context) {
		f.freezeCache()
		f.createAs(ctx, manager, f.secret("password=first"))
		Expect(f.pass(ctx, want("password=second"))).Error().To(MatchError(children.ErrStale))
		Expect(stored(ctx, f.secret()).Data).To(Equal(f.secret("password=first").Data))
	})

	It("does not let us update or delete a child that has changed", func(ctx context.Context) {
		settle(ctx)
		f.freezeCache()
		edit(ctx, f.secret(), `{"metadata":{"ownerReferences":null}}`)
		Expect(f.pass(ctx, want("a=2"))).Error().To(MatchError(children.ErrStale))
		Expect(f.pass(ctx, children.Desired{})).Error().To(MatchError(children.ErrStale))
		Expect(stored(ctx, f.secret()).Data).To(Equal(f.secret("a=1").Data))
	})

	It("does not let an apply bring back a child that has just gone", func(ctx context.Context) {
		settle(ctx)
		f.intercept = func(request *http.Request) *http.Response {
			if request.URL.Query().Has("force") {
				Expect(bed.Client.Delete(ctx, f.secret())).To(Succeed())
			}
			return nil
		}
		Expect(f.pass(ctx, want("a=2"))).Error().To(MatchError(children.ErrStale))
		Expect(absent(ctx, f.secret())).To(BeTrue())
	})
})

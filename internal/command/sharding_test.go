package command_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/internal/command"
	"github.com/quintet-io/quintet/internal/shard"
)

var _ = Describe("A shard's selector", func() {
	DescribeTable("is refused at start if it is bad", func(ctx context.Context, selector string) {
		Expect(execute(ctx, command.Controller{Shard: &shard.Shard{}}, "--watch-label-selector="+selector)).Error().
			To(MatchError(And(ContainSubstring("--watch-label-selector"), ContainSubstring("not a label selector"))))
	},
		Entry(nil, "shard: a"),
		Entry(nil, "shard in (a"),
		Entry(nil, "shard=a,"),
		Entry(nil, "=a"),
	)

	It("is refused by a controller that has no shards", func(ctx context.Context) {
		Expect(execute(ctx, command.Controller{}, "--watch-label-selector=shard=a")).Error().
			To(MatchError(ContainSubstring("unknown flag")))
	})
})

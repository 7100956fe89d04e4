package shard

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A selector", func() {
	DescribeTable("has one form, however it is written", func(canonical string, spellings ...string) {
		for _, text := range append(spellings, canonical) {
			var selector Selector
			Expect(selector.Set(text)).To(Succeed())
			Expect(selector.String()).To(Equal(canonical), text)
		}
	},
		Entry(nil, "", " "),
		Entry(nil, "shard=a", "shard == a", "shard in (a)", "shard=a,shard=a"),
		Entry(nil, "shard!=a", "shard notin ( a )"),
		Entry(nil, "shard notin (a,b)", "shard notin (b, a, b)"),
		Entry(nil, "!old,shard in (a,b),team", "team, shard in (b,a), ! old"),
	)

	DescribeTable("names the same Lease in every release", func(text, lease string) {
		var selector Selector
		Expect(selector.Set(text)).To(Succeed())
		Expect(selector.Lease("whole")).To(Equal(lease))
	},
		Entry(nil, "", "whole"),
		Entry(nil, "shard=a", "whole-3d8dfb268d"),
		Entry(nil, "shard!=a", "whole-77a1ece5cf"),
	)
})

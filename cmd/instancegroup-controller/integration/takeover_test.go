package integration_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/instancegroup/v1alpha1"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
	. "github.com/quintet-io/quintet/internal/fixture"
)

// newActions are those that the policy of an installation of instance-manager lacks.
var newActions = []string{
	"CreateAccessEntry", "DescribeAccessEntry", "DeleteAccessEntry", "DescribeScalingActivities", "EnterStandby",
	"DescribeWarmPool", "TagRole", "CreateTags",
}

var _ = Describe("Taking over", func() {
	DescribeTable("each family and a launch configuration writes nothing to AWS, and a later change rolls them",
		func(withStatus bool, denied []string) {
			for _, action := range denied {
				until(fake.Deny(action, ""))
			}
			writes := FollowWrites()

			groups := inherit(withStatus, legacies()...)

			for _, g := range groups {
				g.settles().isLookedAt(1)
			}
			Restart()
			Expect(fake.Writes(namespace)).To(BeEmpty())
			Expect(writes()).NotTo(ContainElement(HaveField("Resource", "instancegroups")))
			old := map[group][]string{}
			for _, g := range groups {
				old[g] = g.instances()
				Expect(cordoned(old[g])).To(BeEmpty())
				g.Edit(aNewLabel)
			}
			for _, g := range groups {
				g.replaces(old[g])
				Expect(g.scalingGroup().Instances).To(ContainElement(HaveField("Launch.UserData", Mention("release", "front"))))
				g.Remove()
			}
			for _, g := range groups {
				g.Goes()
				Expect(g.remains()).To(BeEmpty())
				Expect(mappingsOf(g.roleARN())).To(BeEmpty())
			}
		},
		Entry("with their status, under the old IAM policy", true, newActions),
		Entry("from a backup that has no status", false, nil),
	)

	It("reports what was ignored and what cannot be read, and replaces no node for either", func() {
		unreadable := legacy{name: "unreadable", family: "amazonlinux2", userData: "#cloud-config\nruncmd: [join]\n"}

		groups := inherit(true, legacies()[1], unreadable)

		groups[0].settles().denies(v1alpha1.ConditionFullyApplied, "maxPods")
		groups[1].settles().denies(v1alpha1.ConditionFullyApplied, "user data")
		Expect(fake.Writes(namespace)).To(BeEmpty())
	})

	It("never changes a template that has a name of someone else's choosing", func() {
		theirs := "golden-" + namespace
		var web group
		WhileControllerIsDown(func() {
			web = legacies()[0].leave(false)
			fake.Edit(func(account *fakeaws.State) {
				adopted := account.Groups[web.base()]
				account.Templates[theirs] = account.Templates[adopted.Source.Template]
				delete(account.Templates, adopted.Source.Template)
				account.Templates[theirs].Name, adopted.Source.Template = theirs, theirs
				for _, instance := range adopted.Instances {
					instance.Source.Template = theirs
				}
			})
		})
		old := web.settles().instances()
		Expect(fake.Writes(namespace)).To(BeEmpty())

		web.Edit(aNewLabel)

		web.replaces(old)
		web.isDeleted()
		Expect(fake.Writes(theirs)).To(BeEmpty())
	})

	It("applies an edit that was made while no controller ran", func() {
		var web group
		var old []string
		WhileControllerIsDown(func() {
			web = legacies()[0].leave(true)
			old = web.instances()
			web.Edit(aNewLabel)
		})

		web.replaces(old)
	})
})

package names

import (
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

func TestNamesAreThoseOfExistingInstallations(t *testing.T) {
	g := NewWithT(t)
	web := Owner{"prod", "team-a", "web"}
	g.Expect(web.NodeRole()).To(Equal("prod-team-a-web"))
	g.Expect(web.FargateRole()).To(Equal("fargate-prod-13515972188628311123-role"))
	g.Expect(web.Stamped(time.Date(2026, 1, 2, 4, 4, 5, 0, time.FixedZone("", 3600)))).To(Equal("prod-team-a-web-20260102030405"))

	long := Owner{"production-cluster-us-west-2", "machine-learning-platform", "gpu-training-nodes"}
	g.Expect(long.NodeRole()).To(Equal("f99b9ddc36a869d40058bfdc131cca45"))
	g.Expect(len(Owner{strings.Repeat("c", 40), "a", "b"}.FargateRole())).To(BeNumerically("<=", 64))
}

func TestAClusterHasANameThatEKSAllows(t *testing.T) {
	for name, want := range map[string]bool{
		"a": true, "1_Prod-eu": true, strings.Repeat("c", 100): true,
		"": false, "-a": false, "two words": false, "prod\n": false, strings.Repeat("c", 101): false,
	} {
		NewWithT(t).Expect(IsCluster(name)).To(Equal(want), "%q", name)
	}
}

func TestOnlyAGroupsOwnStampedNamesAreItsOwn(t *testing.T) {
	for name, want := range map[string]bool{
		"prod-a-web-20260102030405":                true,
		"prod-a-web-2-20260102030405":              false,
		"prod-a-web-20260102030405-20260102030405": false,
		"prod-a-web-20260102030405.5":              false,
		"20260102030405":                           false,
		"":                                         false,
	} {
		_, ours := Owner{"prod", "a", "web"}.StampOf(name)
		NewWithT(t).Expect(ours).To(Equal(want), name)
	}
}

func TestOwnershipNeedsAllThreeTags(t *testing.T) {
	g := NewWithT(t)
	web := Owner{"prod", "a", "web"}
	g.Expect(web.Owns(Owner{"PROD", "a", "web"}.Tags())).To(BeTrue())
	for _, other := range []Owner{{"test", "a", "web"}, {"prod", "b", "web"}, {"prod", "a", "Web"}, {}} {
		g.Expect(web.Owns(other.Tags())).To(BeFalse(), "%s", other)
	}
}

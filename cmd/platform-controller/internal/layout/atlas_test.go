package layout

import (
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
)

func TestCleanBase(t *testing.T) {
	g := NewWithT(t)
	for given, want := range map[string]string{"": ".", "/": ".", "./team": "team", "team/": "team", "/a//b/../c": "a/c"} {
		g.Expect(CleanBase(given)).To(Equal(want))
	}
	for _, given := range []string{"..", "/../x", "a/../..", "a/.git"} {
		g.Expect(CleanBase(given)).Error().To(HaveOccurred(), given)
	}
}

func TestGitAddress(t *testing.T) {
	g := NewWithT(t)
	address := func(url, branch string) string {
		return GitAddress(v1alpha1.GitStateStoreSpec{URL: url, Branch: branch})
	}
	want := address("https://example.com/org/repo.git", "main")
	for _, url := range []string{
		"https://Example.com:443/org/repo/", "git@example.com:org/repo.git", "ssh://git@example.com:2222/org/repo.git",
	} {
		g.Expect(address(url, "main")).To(Equal(want), url)
		g.Expect(address(url, "next")).NotTo(Equal(want), url)
	}
	for _, url := range []string{"https://example.com:8443/org/repo.git", "https://example.com/org/other.git", "", "\n"} {
		g.Expect(address(url, "main")).NotTo(Equal(want), url)
	}
}

func TestAtlas(t *testing.T) {
	g := NewWithT(t)
	atlas := Atlas{Stores: map[v1alpha1.StateStoreRef]Store{
		{Name: "git"}: {Address: "1"}, {Name: "alias"}: {Address: "1", Path: "/team"}, {Name: "elsewhere"}: {Address: "2"},
	}}
	add := func(name, store, path string) *v1alpha1.Destination {
		destination := v1alpha1.Destination{
			ObjectMeta: metav1.ObjectMeta{Name: name, CreationTimestamp: metav1.Unix(int64(len(atlas.Destinations)), 0)},
			Spec:       v1alpha1.DestinationSpec{Path: path, StateStoreRef: &v1alpha1.StateStoreRef{Name: store}},
		}
		atlas.Destinations = append(atlas.Destinations, destination)
		return &destination
	}
	outer, inner := add("outer", "git", "team"), add("inner", "alias", "sub")
	add("teammate", "git", "teammate")

	g.Expect(atlas.Home(outer)).To(HaveField("Inner", []Inner{{Name: "inner", Path: "sub"}}))
	g.Expect(atlas.Around(inner)).To(ConsistOf("inner", "outer"))
	g.Expect(atlas.Home(add("apart", "elsewhere", "team"))).To(HaveField("Occupant", "apart"))
	g.Expect(atlas.Home(add("copy", "alias", "."))).Error().To(MatchError(ContainSubstring(`older Destination "outer"`)))
	g.Expect(atlas.Home(add("lost", "missing", "."))).Error().To(MatchError(ErrNoStore))
	g.Expect(atlas.Home(add("upwards", "alias", "../x"))).Error().To(MatchError(ContainSubstring("leads outside")))

	outer.Spec.Filepath = v1alpha1.Filepath{Mode: v1alpha1.FilepathAggregated, Filename: "../all.yaml"}
	g.Expect(atlas.Home(outer)).Error().To(MatchError(ContainSubstring("spec.filepath.filename")))
}

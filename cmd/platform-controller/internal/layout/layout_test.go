package layout

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workload"
)

func TestBadContentIsRefused(t *testing.T) {
	half := workload.Pack(make([]byte, workload.MaxUnpackedBytes/2+1))
	for want, workloads := range map[string][]v1alpha1.Workload{
		"leads outside":                 pack(contents{"a/../../x": ""}),
		"leads into .git":               pack(contents{".git/config": ""}),
		"listed twice":                  pack(contents{"a": "", "./a": ""}),
		"both a file and a directory":   pack(contents{"a": "", "a/b": ""}),
		"not gzip":                      {{Filepath: "a", Content: "cGxhaW4="}},
		"5001 files, and the limit is":  make([]v1alpha1.Workload, workload.MaxFiles+1),
		"1433601 bytes, and the limit":  {{Filepath: "a", Content: strings.Repeat("A", workload.MaxPackedBytes)}},
		"32 MiB: 16777217 bytes are ta": {{Filepath: "a", Content: half}, {Filepath: "b", Content: half}},
	} {
		w := newWorld(t, v1alpha1.FilepathNested)
		placement := w.add("a", nil)
		placement.Spec.Workloads = workloads
		w.Expect(w.write(placement)).To(MatchError(ContainSubstring(want)))
	}
}

func TestNestedDirectories(t *testing.T) {
	for _, c := range []struct{ promise, resource, pipeline, want string }{
		{"redis", "db", "run", "resources/ns/redis/db/run/5058f"},
		{"redis", "", "run", "dependencies/redis/run/5058f"},
		{"redis", "", "", "dependencies/redis/5058f"},
		{"..", "db", "", "cannot be that of a directory"},
		{"redis", "a/b", "", "cannot be that of a directory"},
		{".git", "", "", "leads into .git"},
		{"kratix-canary-namespace.yaml", "", "", "canary"},
		{"inner", "", "", `Destination "other"`},
	} {
		w := newWorld(t, v1alpha1.FilepathNested)
		w.site.Inner = []Inner{{Name: "other", Path: "dependencies/inner"}}
		placement := w.add("a", nil)
		placement.Spec.PromiseName, placement.Spec.ResourceName = c.promise, c.resource
		placement.Labels = map[string]string{v1alpha1.LabelPipelineName: c.pipeline}
		if site, err := w.site.For(placement); strings.HasSuffix(c.want, "5058f") {
			w.Expect(site.Entry, err).To(Equal(c.want))
		} else {
			w.Expect(err).To(MatchError(ContainSubstring(c.want)))
		}
	}
}

func TestTheFirstWriterHoldsAPathUntilItGoes(t *testing.T) {
	for _, mode := range []v1alpha1.FilepathMode{v1alpha1.FilepathNested, v1alpha1.FilepathNone} {
		w := newWorld(t, mode)
		holder, older := w.add("b", contents{"app": "held"}), w.add("a", contents{"app": "wanted"})
		w.Expect(w.write(holder)).To(Succeed())
		w.Expect(w.write(older)).To(MatchError(ContainSubstring("belongs to WorkPlacement ns/b")))
		w.Expect(w.write(holder)).To(Succeed())

		w.site.Path = "moved"
		w.Expect(w.write(older)).To(MatchError(ContainSubstring("ns/b")), "it holds the path where it has yet to move to")
		w.site.Path = "team"

		w.remove(holder)
		w.Expect(w.files).To(ContainElement("held"))
		w.remove(older)
		w.Expect(w.files).To(BeEmpty(), "an heir that never wrote still cleans up")
	}
}

func TestTheOlderOfTwoInheritedPlacementsHoldsAPath(t *testing.T) {
	for _, mode := range []v1alpha1.FilepathMode{v1alpha1.FilepathNested, v1alpha1.FilepathNone} {
		w := newWorld(t, mode)
		older, younger := w.add("a", contents{"app": "older"}), w.add("b", contents{"app": "younger"})
		w.records["a"], w.records["b"] = Record{Inherited: true}, Record{Inherited: true}
		w.Expect(w.write(younger)).To(MatchError(ContainSubstring("ns/a")))
		w.Expect(w.write(older)).To(Succeed())
		w.remove(younger)
		w.Expect(w.files).To(ContainElement("older"))
	}
}

func TestAFileCannotTakeTheNameOfAnothersDirectory(t *testing.T) {
	w := newWorld(t, v1alpha1.FilepathNone)
	w.Expect(w.write(w.add("a", contents{"conf/app": ""}))).To(Succeed())
	w.Expect(w.write(w.add("b", contents{"conf": ""}))).To(MatchError(ContainSubstring("ns/a")))
	w.Expect(w.write(w.add("c", contents{"conf/app/x": ""}))).To(MatchError(ContainSubstring("ns/a")))
	w.Expect(w.write(w.add("d", contents{"conf/other": ""}))).To(Succeed())

	deep := w.add("e", contents{"1/2/3/4/e": ""})
	w.Expect(Claims(deep)).NotTo(ContainElement(ContainSubstring("3/4")))
	w.Expect([]error{w.write(deep), w.write(w.add("f", contents{"1/2/3/4/f": ""}))}).To(HaveEach(Succeed()))
	w.Expect(w.write(w.add("g", contents{"1/2/3/4/e/g": ""}))).To(MatchError(ContainSubstring("ns/e")))
	w.remove(deep)
	w.Expect(w.files).To(And(HaveKey("top/team/1/2/3/4/f"), Not(HaveKey("top/team/1/2/3/4/e"))))
}

func TestTwoPlacementsCannotShareAnIndex(t *testing.T) {
	w := newWorld(t, v1alpha1.FilepathNone)
	holder, namesake := w.add("x-a", contents{"one": "1"}), w.add("a", contents{"two": "2"})
	namesake.Namespace = "ns-x"
	w.Expect(w.write(holder)).To(Succeed())
	w.Expect(w.write(namesake)).To(MatchError(ContainSubstring(".kratix/ns-x-a.yaml")))
	w.remove(namesake)
	w.Expect(w.files).To(HaveKey("top/team/one"))
}

func TestIndexes(t *testing.T) {
	const index = "top/team/.kratix/ns-a.yaml"
	foreign := []string{"top/outside", "top/team/kratix-canary-namespace.yaml", "top/team/inner/x", "top/team/.kratix/b.yaml"}
	for name, stored := range map[string]string{
		"present format": "files:\n- team/old\n",
		"older format":   "files: [old]",
		"as saved":       "\ufeff# edited\r\nfiles:\r\n- /team/old\r\n",
		"forged": "files: [old, ../outside, team/../outside, /top/outside, " +
			"team/kratix-canary-namespace.yaml, inner/x, .kratix/b.yaml]",
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, v1alpha1.FilepathNone)
			w.site.Inner = []Inner{{Path: "inner"}}
			w.files = contents{index: stored, "top/team/old": ""}
			want := contents{index: "files:\n- team/new\n", "top/team/new": "new"}
			for _, name := range foreign {
				w.files[name], want[name] = "", ""
			}
			w.Expect(w.write(w.add("a", contents{"new": "new"}))).To(Succeed())
			w.Expect(w.files).To(Equal(want))
		})
	}
}

func TestAnIndexThatIsRightIsNotRewritten(t *testing.T) {
	w := newWorld(t, v1alpha1.FilepathNone)
	w.files["top/team/.kratix/ns-a.yaml"] = "files: [team/b, team/a]"
	w.Expect(w.write(w.add("a", contents{"a": "", "b": ""}))).To(Succeed())
	w.Expect(w.files).To(ContainElement("files: [team/b, team/a]"))
}

func TestAPlacementThatNeverWroteRemovesNothing(t *testing.T) {
	w := newWorld(t, v1alpha1.FilepathNone)
	w.files["top/team/app"] = "someone else's"
	w.remove(w.add("a", contents{"app": "ours"}))
	w.Expect(w.files).To(HaveLen(1))
}

func TestAggregatedFileKeepsLastGoodContent(t *testing.T) {
	const file = "top/team/all.yaml"
	w := newWorld(t, v1alpha1.FilepathAggregated)
	a, b := w.add("a", contents{"1": "a\n---"}), w.add("b", contents{"1": "---\nb1", "2": "b2"})
	w.add("never-good", contents{"../x": "x"})
	w.Expect(w.write(b)).To(Succeed())

	b.Spec.Workloads[0].Content, a.Spec.Workloads = "bad", pack(contents{"1": "A"})
	w.Expect(w.write(a)).To(Succeed())
	w.Expect(w.files).To(Equal(contents{file: "A\n---\n---\nb1\n---\nb2"}))

	w.files[file] += " edited"
	w.Expect(w.write(a)).To(MatchError(ContainSubstring("without losing what WorkPlacement ns/b")))
	w.remove(b)
	w.Expect(w.files).To(Equal(contents{file: "A"}))
}

func TestALostIndexRemovesOnlyWhatHasThePlacementsContent(t *testing.T) {
	w := newWorld(t, v1alpha1.FilepathNone)
	w.files = contents{"top/team/README": "someone else's", "top/team/app": "ours"}
	w.records["a"] = Record{Inherited: true}
	w.remove(w.add("a", contents{"README": "ours", "app": "ours"}))
	w.Expect(w.files).To(Equal(contents{"top/team/README": "someone else's"}))
}

func TestAnOlderIndexMayListADirectoryNamedAfterTheDestination(t *testing.T) {
	w := newWorld(t, v1alpha1.FilepathNone)
	w.files = contents{"top/team/.kratix/ns-a.yaml": "files: [team/x]", "top/team/x": "someone else's"}
	w.Expect(w.write(w.add("a", contents{"team/x": "ours"}))).To(Succeed())
	w.Expect(w.files).To(HaveKey("top/team/x"))
}

func TestDeletingOneMemberLeavesTheOthersInAFileThatHasYetToMove(t *testing.T) {
	w := newWorld(t, v1alpha1.FilepathAggregated)
	a, b := w.add("a", contents{"1": "a"}), w.add("b", contents{"1": "b"})
	w.Expect([]error{w.write(a), w.write(b)}).To(HaveEach(Succeed()))
	w.site.Occupant = ""
	w.remove(a)
	w.Expect(w.files).To(Equal(contents{"top/team/all.yaml": "b"}))
	w.remove(b)
	w.Expect(w.files).To(BeEmpty())
}

func TestAggregatedFileHasALimit(t *testing.T) {
	w := newWorld(t, v1alpha1.FilepathAggregated)
	large := contents{"1": strings.Repeat(" ", workload.MaxUnpackedBytes/2)}
	w.Expect(w.write(w.add("a", large))).To(Succeed())
	w.Expect(w.write(w.add("b", large))).To(MatchError(ContainSubstring(fmt.Sprint("the limit is ", workload.MaxUnpackedBytes))))
}

func TestCanariesAreWrittenOnlyIfMissing(t *testing.T) {
	w := newWorld(t, v1alpha1.FilepathNone)
	w.files["top/team/kratix-canary-configmap.yaml"] = "other wording"
	w.Expect(w.site.WriteCanaries(w.ctx, w.files)).To(
		HaveField("Write", ConsistOf(HaveField("Path", "top/team/kratix-canary-namespace.yaml"))))
}

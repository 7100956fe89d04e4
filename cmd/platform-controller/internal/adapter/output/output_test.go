package output

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/adapter/volume"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/task"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workload"
)

// tree maps a path to its content. "-> x" makes a link, "/" a directory, and "|" a FIFO.
type tree map[string]string

const outside = "not for delivery"

// plant returns a root whose output holds the tree, beside a file that must never be read.
func plant(t *testing.T, files tree) string {
	g, root := NewWithT(t), t.TempDir()
	g.Expect(os.MkdirAll(filepath.Join(root, task.OutputDirectory), 0o755)).To(Succeed())
	g.Expect(os.WriteFile(filepath.Join(root, "kratix/secret"), []byte(outside), 0o644)).To(Succeed())
	for name, content := range files {
		file := filepath.Join(root, task.OutputDirectory, name)
		g.Expect(os.MkdirAll(filepath.Dir(file), 0o755)).To(Succeed())
		switch target, isLink := strings.CutPrefix(content, "-> "); {
		case isLink:
			g.Expect(os.Symlink(target, file)).To(Succeed())
		case content == "/":
			g.Expect(os.MkdirAll(file, 0o755)).To(Succeed())
		case content == "|":
			g.Expect(syscall.Mkfifo(file, 0o644)).To(Succeed())
		default:
			g.Expect(os.WriteFile(file, []byte(content), 0o644)).To(Succeed())
		}
	}
	return root
}

func read(t *testing.T, root string) (Output, error) {
	files, err := volume.Open(root, task.OutputDirectory)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	defer files.Close()
	return Read(files)
}

// unpacked returns "path=content" for each file, in order.
func unpacked(t *testing.T, output Output) []string {
	files := []string{}
	for _, file := range output.Files {
		content, err := workload.Unpack(file.Content, workload.MaxUnpackedBytes)
		NewWithT(t).Expect(err).NotTo(HaveOccurred())
		files = append(files, file.Filepath+"="+string(content))
	}
	return files
}

func noise(seed byte, size int) string {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return string(data)
}

func TestWhatIsDelivered(t *testing.T) {
	for name, test := range map[string]struct {
		files tree
		want  []string
	}{
		"nothing":            {tree{"empty": "/"}, []string{}},
		"depth first":        {tree{"a.yaml": "1", "a/z": "2", "a-b": "3", "B": ""}, []string{"B=", "a/z=2", "a-b=3", "a.yaml=1"}},
		"any bytes":          {tree{".hidden": "\xef\xbb\xbfa\r\n\x00"}, []string{".hidden=\xef\xbb\xbfa\r\n\x00"}},
		"a relative link":    {tree{"a": "1", "d/l": "-> ../a"}, []string{"a=1", "d/l=1"}},
		"an absolute link":   {tree{"a": "1", "d/l": "-> /kratix/output/a"}, []string{"a=1", "d/l=1"}},
		"a linked directory": {tree{"d/a": "1", "l": "-> /kratix/output/d/"}, []string{"d/a=1", "l/a=1"}},
		"up from a link": {
			tree{"d/e": "/", "d/f": "1", "f": "2", "l": "-> d/e", "m": "-> l/../f"}, []string{"d/f=1", "f=2", "m=1"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			output, err := read(t, plant(t, test.files))
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(unpacked(t, output)).To(Equal(test.want))
		})
	}
}

func TestTheDirectoriesAreThoseAtTheTop(t *testing.T) {
	g := NewWithT(t)
	output, err := read(t, plant(t, tree{"empty": "/", "a/b/c": "1", "file": "2", "link": "-> a/b"}))
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(output.Directories.UnsortedList()).To(ConsistOf("empty", "a", "link"))
}

func TestWhatIsRefused(t *testing.T) {
	many, multiplied := tree{}, tree{"d16": "/"}
	for i := range 71 {
		many[fmt.Sprint("d/", i)], many[fmt.Sprint("l", i)] = "", "-> d"
	}
	for i := range 16 {
		next := fmt.Sprint("-> ../d", i+1)
		multiplied[fmt.Sprintf("d%d/a", i)], multiplied[fmt.Sprintf("d%d/b", i)] = next, next
	}
	for name, test := range map[string]struct {
		files tree
		want  string
	}{
		"a link up and out":     {tree{"d/l": "-> ../../secret"}, `"/kratix/output/d/l" is a link that leads outside`},
		"an absolute link out":  {tree{"l": "-> /kratix/secret"}, "leads outside"},
		"a link to a neighbour": {tree{"l": "-> /kratix/output2/a"}, "leads outside"},
		"in and then out":       {tree{"l": "-> /kratix/output/../secret"}, "leads outside"},
		"two links in a loop":   {tree{"a": "-> b", "b": "-> a"}, "loops"},
		"a link to its parent":  {tree{"d/e/l": "-> .."}, "loops"},
		"a link to the top":     {tree{"l": "-> /kratix/output"}, "loops"},
		"a link to nothing":     {tree{"l": "-> gone"}, "does not exist"},
		"a link through a file": {tree{"a": "1", "l": "-> a/../a"}, "does not exist"},
		"a FIFO":                {tree{"pipe": "|"}, `"/kratix/output/pipe" is not a regular file`},
		"a clone":               {tree{"app/.git/HEAD": "1"}, `"/kratix/output/app/.git" is Git's own .*; remove it`},
		"a control character":   {tree{"a\nb": "1"}, `"a\\nb" has a backslash, a control character`},
		"a deep path":           {tree{strings.Repeat("d/", 40) + "f": "1"}, "limit of 32 levels"},
		"many files":            {many, "has 5112 files, and the limit is 5000"},
		"links that multiply":   {multiplied, "over 20000 files and directories"},
		"incompressible files":  {tree{"a": noise(1, 5_000_000)}, `takes 66\d{5} bytes .* the limit is 1433600`},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := read(t, plant(t, test.files))
			NewWithT(t).Expect(err).To(MatchError(MatchRegexp(test.want)))
		})
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	g, root := NewWithT(t), plant(t, tree{"sparse": ""})
	g.Expect(os.Truncate(filepath.Join(root, task.OutputDirectory, "sparse"), 1<<36)).To(Succeed())
	_, err := read(t, root)
	g.Expect(err).To(MatchError(ContainSubstring("holds 68719476736 bytes, and the limit is 33554432")))
}

// The kernel is the model: a tree is delivered as it reads there, or refused, and never with what lies outside.
func TestAnyTreeIsDeliveredAsItReadsOrRefused(t *testing.T) {
	g, random, delivered := NewWithT(t), rand.New(rand.NewPCG(1, 2)), 0
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for round := range 300 {
		files := tree{"d/e/f": "f"}
		for range random.IntN(4) {
			name := pick("", "d/", "d/e/") + pick("a", "b")
			link := "-> " + pick("", "", "../", "../../", "d/", "e/") + pick("a", "b", "d", "e", "f", "secret")
			files[name] = pick(link, noise(byte(round), random.IntN(50)+2))
		}
		root := plant(t, files)
		output, err := read(t, root)
		if err != nil {
			g.Expect(err).To(MatchError(ContainSubstring("is a link")), "%q", files)
			continue
		}
		delivered++
		var names []string
		for _, file := range unpacked(t, output) {
			name, content, _ := strings.Cut(file, "=")
			g.Expect(content).NotTo(Equal(outside))
			g.Expect(os.ReadFile(filepath.Join(root, task.OutputDirectory, name))).To(Equal([]byte(content)), "%q", files)
			names = append(names, name)
		}
		maps.DeleteFunc(files, func(_, content string) bool { return strings.HasPrefix(content, "-> ") })
		g.Expect(names).To(ContainElements(slices.Collect(maps.Keys(files))))
	}
	g.Expect(delivered).To(BeNumerically("~", 150, 100), "both outcomes must be common")
}

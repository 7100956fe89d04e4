package layout

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workload"
)

// contents is a store, or a placement's files.
type contents map[string]string

func (c contents) Read(_ context.Context, name string) ([]byte, error) {
	if content, exists := c[name]; exists {
		return []byte(content), nil
	}
	return nil, fs.ErrNotExist
}

func (c contents) List(_ context.Context, directory string) ([]string, error) {
	isOutside := func(name string) bool { return !strings.HasPrefix(name, directory+"/") }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c)), isOutside), nil
}

func (c contents) apply(change store.Change) {
	for _, file := range slices.Concat(change.Write, change.Last) {
		c[file.Path] = string(file.Content)
	}
	for _, name := range change.Remove {
		delete(c, name)
	}
}

// world is one Destination with the base top/team, its store and its placements.
type world struct {
	*WithT
	ctx     context.Context
	site    Site
	files   contents
	live    []*v1alpha1.WorkPlacement
	records map[types.UID]Record
}

func newWorld(t *testing.T, mode v1alpha1.FilepathMode) *world {
	return &world{
		WithT: NewWithT(t), ctx: t.Context(), files: contents{}, records: map[types.UID]Record{},
		site: Site{Location: v1alpha1.Location{StorePath: "top", Path: "team", Mode: mode}, Occupant: "team", Aggregate: "all.yaml"},
	}
}

func (w *world) Claiming(_ context.Context, _ string, claims []string) ([]*v1alpha1.WorkPlacement, error) {
	return slices.DeleteFunc(slices.Clone(w.live), func(placement *v1alpha1.WorkPlacement) bool {
		return !sets.New(Claims(placement)...).HasAny(claims...)
	}), nil
}

func (w *world) Record(placement *v1alpha1.WorkPlacement) Record { return w.records[placement.UID] }

// add creates a placement. Of two, the one whose name sorts first counts as older.
func (w *world) add(name string, files contents) *v1alpha1.WorkPlacement {
	placement := &v1alpha1.WorkPlacement{
		ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: name, UID: types.UID(name)},
		Spec:       v1alpha1.WorkPlacementSpec{ID: "5058f1af", PromiseName: "redis", ResourceName: "db", Workloads: pack(files)},
	}
	w.live = append(w.live, placement)
	return placement
}

func pack(files contents) (workloads []v1alpha1.Workload) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		workloads = append(workloads, v1alpha1.Workload{Filepath: name, Content: workload.Pack([]byte(files[name]))})
	}
	return workloads
}

func (w *world) write(placement *v1alpha1.WorkPlacement) error {
	site, err := w.site.For(placement)
	if err != nil {
		return err
	}
	content, err := site.Inspect(placement)
	if err != nil {
		return err
	}
	change, err := site.Write(w.ctx, w.files, placement, w)
	if err == nil {
		w.files.apply(change)
		w.records[placement.UID] = Record{Locations: []v1alpha1.Location{site.Location}, Part: content.Part}
	}
	return err
}

func (w *world) remove(placement *v1alpha1.WorkPlacement) {
	placement.DeletionTimestamp = &metav1.Time{}
	w.live = slices.DeleteFunc(w.live, func(other *v1alpha1.WorkPlacement) bool { return other == placement })
	site, err := w.site.For(placement)
	w.Expect(err).NotTo(HaveOccurred())
	change, err := site.Remove(w.ctx, w.files, placement, w)
	w.Expect(err).NotTo(HaveOccurred())
	w.files.apply(change)
}

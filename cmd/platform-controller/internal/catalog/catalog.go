// Package catalog looks up the definition of a Promise at a version, in the cache. It parses each spec once.
package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/definition"
)

const (
	byPromise = "spec.promiseRef.name"
	// remembered bounds the memory that specs which have been replaced or deleted can hold.
	remembered = 256
)

// Catalog is safe for concurrent use.
type Catalog struct {
	cache    client.Reader
	interval time.Duration
	parsed   *lru.Cache
}

// New returns a Catalog with that default reconciliation interval, and adds its index to the manager's cache.
func New(ctx context.Context, mgr manager.Manager, interval time.Duration) (*Catalog, error) {
	err := mgr.GetFieldIndexer().IndexField(ctx, &v1alpha1.PromiseRevision{}, byPromise, func(object client.Object) []string {
		return []string{object.(*v1alpha1.PromiseRevision).Spec.PromiseRef.Name}
	})
	return &Catalog{cache: mgr.GetCache(), interval: interval, parsed: lru.New(remembered)}, err
}

// Entry is a Promise at one version.
type Entry struct {
	Version string
	// Definition is nil if the version is unknown or its spec is invalid. Fault then says which.
	Definition *definition.Definition
	Fault      error
	Interval   time.Duration
}

// Revisions returns those of a Promise, by name. They are the cache's own, and must not be changed.
func (c *Catalog) Revisions(ctx context.Context, promise string) ([]v1alpha1.PromiseRevision, error) {
	var revisions v1alpha1.PromiseRevisionList
	err := c.cache.List(ctx, &revisions, client.MatchingFields{byPromise: promise}, client.UnsafeDisableDeepCopy)
	slices.SortFunc(revisions.Items, func(a, b v1alpha1.PromiseRevision) int { return cmp.Compare(a.Name, b.Name) })
	return revisions.Items, err
}

// Current returns the definition of a Promise's own spec.
func (c *Catalog) Current(promise *v1alpha1.Promise) (*definition.Definition, error) {
	return c.parse(promise.Name, promise, &promise.Spec)
}

// Lookup returns a Promise at a version, which may be v1alpha1.VersionLatest. The present version comes from the
// Promise itself, since its revision may lag, unless an edit has made the Promise invalid.
func (c *Catalog) Lookup(ctx context.Context, promise *v1alpha1.Promise, version string) (Entry, error) {
	entry := Entry{Version: version}
	present := definition.VersionOf(promise)
	if version == v1alpha1.VersionLatest {
		entry.Version = present
	}
	revisions, err := c.Revisions(ctx, promise.Name)
	if err != nil {
		return entry, err
	}
	entry.Fault = fmt.Errorf("the Promise %q has no revision with the version %q", promise.Name, entry.Version)
	if entry.Version == present {
		entry.Definition, entry.Fault = c.Current(promise)
	}
	if i := slices.IndexFunc(revisions, func(r v1alpha1.PromiseRevision) bool { return r.Spec.Version == entry.Version }); i >= 0 {
		if entry.Definition == nil {
			entry.Definition, entry.Fault = c.parse(promise.Name, &revisions[i], &revisions[i].Spec.PromiseSpec)
		}
		// Admission refuses a bad one. Without admission it counts as absent.
		entry.Interval, _ = definition.ParseInterval(revisions[i].Annotations[v1alpha1.AnnotationInterval])
	}
	if entry.Definition != nil {
		entry.Interval = cmp.Or(entry.Interval, entry.Definition.Interval, c.interval)
	}
	return entry, nil
}

func (c *Catalog) parse(promise string, holder client.Object, spec *v1alpha1.PromiseSpec) (*definition.Definition, error) {
	type parsed struct {
		generation int64
		definition *definition.Definition
		fault      error
	}
	key := holder.GetUID()
	if known, found := c.parsed.Get(key); found && known.(parsed).generation == holder.GetGeneration() {
		return known.(parsed).definition, known.(parsed).fault
	}
	result := parsed{generation: holder.GetGeneration()}
	result.definition, result.fault = definition.Parse(promise, spec)
	c.parsed.Add(key, result)
	return result.definition, result.fault
}

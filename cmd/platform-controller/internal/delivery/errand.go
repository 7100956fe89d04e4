package delivery

import (
	"context"
	"fmt"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/layout"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/verdict"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/writer"
)

// An object has up to two jobs. Only placements have a namespace, so their keys never meet a Destination's.
const (
	purposeWrite  = "write"
	purposeRemove = "remove"
)

// courier is what the reconcilers of placements and Destinations share: both own files that can move.
type courier struct {
	view
	pool   *writer.Pool
	waker  waker
	ledger ledger
}

// dismiss withdraws an object's jobs, and forgets where its files are.
func (c *courier) dismiss(owner types.NamespacedName) {
	c.pool.Release(writer.Key{Purpose: purposeWrite, Owner: owner}, writer.Key{Purpose: purposeRemove, Owner: owner})
	c.ledger.close(owner)
}

// halt withdraws the job that writes an object's files.
func (c *courier) halt(owner client.Object) {
	c.pool.Release(writer.Key{Purpose: purposeWrite, Owner: client.ObjectKeyFromObject(owner)})
}

// errand is one pass's dealings with the stores.
type errand struct {
	*courier
	atlas   layout.Atlas
	owner   client.Object
	account *account
	// removal returns the job that takes the owner's files out of a site.
	removal func(layout.Site) writer.Job
	// attempted is told of each outcome once, and abandoned of files whose store has gone.
	attempted func(error)
	abandoned func(v1alpha1.Location)
}

func (e errand) key(purpose string) writer.Key {
	return writer.Key{Purpose: purpose, Owner: client.ObjectKeyFromObject(e.owner)}
}

func (e errand) ensure(purpose string, site layout.Site, job writer.Job) writer.Result {
	key := e.key(purpose)
	job.Store, job.Revision, job.Wake = site.Store, e.atlas.Stores[site.Store].Revision, e.waker.wakes(key.Owner)
	job.Intent += intentOf(e.owner, site)
	result := e.pool.Ensure(key, job)
	if result.Attempt > e.account.counted[purpose] {
		e.account.counted[purpose] = result.Attempt
		e.attempted(result.Err)
	}
	return result
}

func intentOf(owner client.Object, site layout.Site) string {
	return fmt.Sprint(revisionOf(owner), site)
}

// deliver writes to a site, and only then removes the copies that are elsewhere. The two places may overlap, so the
// write is repeated afterwards.
func (e errand) deliver(site layout.Site, job writer.Job) verdict.Delivery {
	former := without(e.account.read().Locations, site.Location)
	job.Intent = fmt.Sprint(len(former) > 0)
	result := e.ensure(purposeWrite, site, job)
	delivery := verdict.Delivery{Home: site.Location, Written: result.Done(), Err: result.Err, Version: result.Version}
	if !result.Done() || len(former) == 0 {
		e.pool.Release(e.key(purposeRemove))
	} else if finished, err := e.vacate(former); finished {
		return e.deliver(site, job)
	} else {
		delivery.Moving, delivery.MoveErr = true, err
	}
	delivery.Record = e.account.read()
	return delivery
}

// withdraw removes all of the owner's files. A write may have gone unrecorded in a crash, so that includes its home,
// unless it is homeless.
func (e errand) withdraw(home layout.Site, homeless error) (finished bool, err error) {
	locations := e.account.read().Locations
	if homeless == nil && !slices.Contains(e.account.vacated, home.Location) {
		locations = append([]v1alpha1.Location{home.Location}, without(locations, home.Location)...)
	}
	return e.vacate(locations)
}

// vacate removes the owner's files from each location in turn.
func (e errand) vacate(locations []v1alpha1.Location) (finished bool, err error) {
	for _, location := range locations {
		if _, exists := e.atlas.Stores[location.Store]; !exists {
			e.abandoned(location)
		} else if result := e.remove(location); result.Attempt == 0 {
			return false, nil
		} else if result.Err != nil && slices.Contains(e.account.read().Locations, location) {
			// A broken store holds up only an owner that has written to it.
			return false, fmt.Errorf("the files in %s cannot be removed: %w", describe(location), result.Err)
		}
		if e.account.leave(location); e.owner.GetDeletionTimestamp() != nil {
			e.account.vacated = append(e.account.vacated, location)
		}
	}
	return true, nil
}

func (e errand) remove(location v1alpha1.Location) writer.Result {
	site := e.atlas.At(location)
	job := e.removal(site)
	job.Deleting = true
	// By the time that a store answers, another Destination may have moved in.
	job.Plan = func(ctx context.Context, files store.Files) (store.Change, error) {
		atlas, err := e.view.atlas(ctx)
		if err != nil {
			return store.Change{}, err
		}
		return e.removal(atlas.At(location)).Plan(ctx, files)
	}
	return e.ensure(purposeRemove, site, job)
}

func describe(location v1alpha1.Location) string {
	return fmt.Sprintf("%q of %s %q", path.Join(location.StorePath, location.Path), location.Store.Kind, location.Store.Name)
}

func abandonment(location v1alpha1.Location) string {
	return fmt.Sprintf("The files in %s stay, since that store no longer exists", describe(location))
}

package writer

import (
	"cmp"
	"maps"
	"slices"
)

// A batch holds no more than this, unless a single job does.
const (
	maxBatchBytes = 32 << 20
	maxBatchJobs  = 2000
)

// entry is a standing job.
type entry struct {
	Job
	key    Key
	result Result
}

// state says what an entry is waiting for.
type state int

const (
	// due entries go into the next batch.
	due state = iota
	// failed entries wait for the backoff.
	failed
	// blocked entries wait for another job to be done or withdrawn, which may free what they need.
	blocked
	// settled entries wait for the rewrite.
	settled
	// writing entries are in the batch.
	writing
	states
)

// queue holds a writer's entries by state, each with its turn.
type queue struct {
	entries [states]map[*entry]uint64
	turns   uint64
}

func (q *queue) put(e *entry, to state) {
	q.remove(e)
	if q.entries[to] == nil {
		q.entries[to] = map[*entry]uint64{}
	}
	q.turns++
	q.entries[to][e] = q.turns
}

func (q *queue) remove(e *entry) {
	for _, entries := range q.entries {
		delete(entries, e)
	}
}

func (q *queue) is(e *entry, in state) bool {
	_, found := q.entries[in][e]
	return found
}

func (q *queue) count(in state) int {
	return len(q.entries[in])
}

func (q *queue) list(in state) []*entry {
	turns := q.entries[in]
	return slices.SortedFunc(maps.Keys(turns), func(a, b *entry) int { return cmp.Compare(turns[a], turns[b]) })
}

// revive makes the entries in a state due.
func (q *queue) revive(from state) {
	for _, e := range q.list(from) {
		q.put(e, due)
	}
}

// take starts a batch with the entries that have been due longest.
func (q *queue) take() []*entry {
	batch, size := q.list(due), 0
	for i, e := range batch {
		if size += e.Size; i == maxBatchJobs || (i > 0 && size > maxBatchBytes) {
			return batch[:i]
		}
		q.put(e, writing)
	}
	return batch
}

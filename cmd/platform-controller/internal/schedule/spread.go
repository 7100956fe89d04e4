package schedule

import (
	"math/rand/v2"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/types"
)

// Spread counts the resource groups on each Destination. A choice counts from the moment it is made, so a burst is
// spread evenly although the cache shows none of it yet. It is safe for concurrent use.
type Spread struct {
	mu     sync.Mutex
	random *rand.Rand
	placed map[types.NamespacedName]map[string]string
	load   map[string]int
}

// NewSpread returns a Spread that breaks ties at random.
func NewSpread(source rand.Source) *Spread {
	return &Spread{
		random: rand.New(source), //nolint:gosec // It breaks ties, and guards nothing.
		placed: map[types.NamespacedName]map[string]string{},
		load:   map[string]int{},
	}
}

// Chooser picks the Destination with the fewest groups. It repeats an earlier choice for the same group, whose
// placement may have been created in spite of an error.
func (s *Spread) Chooser(work types.NamespacedName) Chooser {
	return func(groupID string, candidates []string) string {
		s.mu.Lock()
		defer s.mu.Unlock()
		if earlier := s.placed[work][groupID]; slices.Contains(candidates, earlier) {
			return earlier
		}
		candidates = slices.Clone(candidates)
		s.random.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
		choice := slices.MinFunc(candidates, func(a, b string) int { return s.load[a] - s.load[b] })
		s.add(work, groupID, choice)
		return choice
	}
}

// Add counts a group that was seen on a Destination.
func (s *Spread) Add(work types.NamespacedName, groupID, destination string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.add(work, groupID, destination)
}

// Remove stops counting a group.
func (s *Spread) Remove(work types.NamespacedName, groupID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.remove(work, groupID)
}

// Forget stops counting all groups of a Work.
func (s *Spread) Forget(work types.NamespacedName) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for groupID := range s.placed[work] {
		s.remove(work, groupID)
	}
}

func (s *Spread) add(work types.NamespacedName, groupID, destination string) {
	s.remove(work, groupID)
	if s.placed[work] == nil {
		s.placed[work] = map[string]string{}
	}
	s.placed[work][groupID] = destination
	s.load[destination]++
}

func (s *Spread) remove(work types.NamespacedName, groupID string) {
	destination, counted := s.placed[work][groupID]
	if !counted {
		return
	}
	if s.load[destination]--; s.load[destination] == 0 {
		delete(s.load, destination)
	}
	if delete(s.placed[work], groupID); len(s.placed[work]) == 0 {
		delete(s.placed, work)
	}
}

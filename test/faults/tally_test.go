package faults_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// The figures that have no name of a step.
const (
	requests     = "requests"
	failedLate   = "failed after taking effect"
	failedStarts = "starts that failed"
)

// tally counts what has happened.
type tally struct {
	mutex  sync.Mutex
	counts map[string]int
}

func (t *tally) add(figure string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.counts[figure]++
}

func (t *tally) figures() map[string]int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return maps.Clone(t.counts)
}

func (t *tally) String() string {
	var text strings.Builder
	figures := t.figures()
	for _, figure := range slices.Sorted(maps.Keys(figures)) {
		fmt.Fprintf(&text, "%7d  %s\n", figures[figure], figure)
	}
	return text.String()
}

package faults_test

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

const (
	roundLength = 2500 * time.Millisecond
	// A wave ends with rounds that kill nothing, since a restart would make up for a retry that a controller had dropped.
	roundsWithoutKills = 3
	// A kill follows a write this closely, to land in the middle of the work.
	killWindow = 300 * time.Millisecond

	writesPerRound                     = 3
	leastPopulation, largestPopulation = 3, 6
)

type action string

const (
	create  action = "create"
	edit    action = "edit"
	remove  action = "delete"
	kill    action = "kill"
	refuse  action = "refuse"
	hang    action = "hang"
	restore action = "restore"
	restart action = "restart"
)

const apiServer = "API server"

// step is one thing to do to a target: a workload, a controller or a server.
type step struct {
	at          time.Duration
	action      action
	target      string
	n, revision int
}

// round holds each target's steps, in order. The targets take theirs side by side, and the next round waits for all.
type round map[string][]step

func (r round) add(s step) {
	r[s.target] = append(r[s.target], s)
	slices.SortStableFunc(r[s.target], func(a, b step) int { return cmp.Compare(a.at, b.at) })
}

// planner draws the waves. They depend on nothing but its seed.
type planner struct {
	random *rand.Rand
	// workloads names those of each controller.
	workloads map[string][]string
	servers   []string
	// revisions holds each workload's live objects, and created counts all that it has had.
	revisions map[string]map[int]int
	created   map[string]int
}

func newPlanner(seed uint64, workloads map[string][]string, servers []string) *planner {
	return &planner{rand.New(rand.NewPCG(seed, 0)), workloads, servers, map[string]map[int]int{}, map[string]int{}}
}

// wave kills each controller that often, takes each server away once or twice, and restarts the API server.
func (p *planner) wave(kills int) []round {
	rounds := make([]round, kills+roundsWithoutKills)
	for i := range rounds {
		rounds[i] = p.round(i < kills)
	}
	for _, server := range p.servers {
		for first := p.random.IntN(3); first < len(rounds)-1; first += 5 + p.random.IntN(4) {
			rounds[first].add(step{at: p.moment(), action: []action{refuse, refuse, hang}[p.random.IntN(3)], target: server})
			rounds[first+1].add(step{at: p.moment(), action: restore, target: server})
		}
	}
	rounds[1+p.random.IntN(len(rounds)-2)].add(step{at: p.moment(), action: restart, target: apiServer})
	return rounds
}

func (p *planner) round(withKills bool) round {
	steps := round{}
	for _, controller := range slices.Sorted(maps.Keys(p.workloads)) {
		var moments []time.Duration
		for _, workload := range p.workloads[controller] {
			for i := range writesPerRound {
				write := p.write(workload)
				write.at = (time.Duration(i)*roundLength + p.moment()) / writesPerRound
				steps.add(write)
				moments = append(moments, write.at)
			}
		}
		if withKills {
			at := moments[p.random.IntN(len(moments))] + time.Duration(p.random.Int64N(int64(killWindow)))
			steps.add(step{at: at, action: kill, target: controller})
		}
	}
	return steps
}

func (p *planner) moment() time.Duration { return time.Duration(p.random.Int64N(int64(roundLength))) }

func (p *planner) write(workload string) step {
	if p.revisions[workload] == nil {
		p.revisions[workload] = map[int]int{}
	}
	live, dice := p.revisions[workload], p.random.IntN(4)
	if len(live) < leastPopulation || dice == 0 && len(live) < largestPopulation {
		n := p.created[workload]
		p.created[workload], live[n] = n+1, 0
		return step{action: create, target: workload, n: n}
	}
	n := slices.Sorted(maps.Keys(live))[p.random.IntN(len(live))]
	if dice == 1 {
		delete(live, n)
		return step{action: remove, target: workload, n: n}
	}
	live[n]++
	return step{action: edit, target: workload, n: n, revision: live[n]}
}

var _ = Describe("A plan", func() {
	draw := func(seed uint64) []round {
		return newPlanner(seed, map[string][]string{"first": {"a", "b"}, "second": {"c"}}, []string{"Git"}).wave(10)
	}

	It("depends on its seed alone", func() {
		Expect(draw(7)).To(Equal(draw(7)))
		Expect(draw(7)).NotTo(Equal(draw(8)))
	})

	It("has every kind of fault, and brings back what it takes away", func() {
		for seed := range uint64(100) {
			counts := map[action]int{}
			for _, round := range draw(seed) {
				for _, step := range slices.Concat(slices.Collect(maps.Values(round))...) {
					counts[step.action]++
				}
			}
			Expect(counts).To(And(HaveKeyWithValue(kill, 20), HaveKeyWithValue(restart, 1)))
			Expect(counts).To(HaveKeyWithValue(restore, counts[refuse]+counts[hang]))
		}
	})
})

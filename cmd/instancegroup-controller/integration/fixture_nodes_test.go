package integration_test

import (
	"math"
	"path"
	"slices"
	"sync"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/fakeaws"
	. "github.com/quintet-io/quintet/internal/fixture"
)

var nodes = KindOf("v1", "Node")

// nodesOf returns the Nodes of those instances.
func nodesOf(instances ...string) ([]corev1.Node, error) {
	var all corev1.NodeList
	err := cluster.Client.List(ctx, &all)
	return slices.DeleteFunc(all.Items, func(node corev1.Node) bool { return !slices.Contains(instances, instanceOf(node)) }), err
}

func instanceOf(node corev1.Node) string { return path.Base(node.Spec.ProviderID) }

func nodeOf(instance string) Object {
	GinkgoHelper()
	found := Must(nodesOf(instance))
	Expect(found).To(HaveLen(1), "%s should have a Node", instance)
	return nodes.Named(found[0].Name)
}

// cordoned returns those of the instances whose Nodes are.
func cordoned(instances []string) (found []string) {
	GinkgoHelper()
	for _, node := range Must(nodesOf(instances...)) {
		if node.Spec.Unschedulable {
			found = append(found, instanceOf(node))
		}
	}
	return found
}

func isDown(node corev1.Node) bool {
	return node.Spec.Unschedulable || !slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
}

// followServing counts the running instances whose Nodes are ready and not cordoned, at each change to the group in AWS.
// It returns a function that gives the lowest count since now.
func (g group) followServing() (fewest func() int) {
	var (
		mu     sync.Mutex
		lowest = math.MaxInt
		failed error
	)
	DeferCleanup(fake.Watch(g.base(), func(changed *fakeaws.Group) {
		found, err := nodesOf(running(changed)...)
		mu.Lock()
		defer mu.Unlock()
		if err != nil {
			failed = err
		}
		lowest = min(lowest, len(slices.DeleteFunc(found, isDown)))
	}))
	return func() int {
		GinkgoHelper()
		mu.Lock()
		defer mu.Unlock()
		Expect(lowest).To(BeNumerically("<", math.MaxInt), "no instance of %s has changed", g)
		return Must(lowest, failed)
	}
}

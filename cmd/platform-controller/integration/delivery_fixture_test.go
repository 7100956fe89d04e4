package integration_test

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/client"

	. "github.com/quintet-io/quintet/internal/fixture"
)

// Layers of a Destination, and of a Work.
const (
	inModeNone       = `spec: {filepath: {mode: none}}`
	inModeAggregated = `spec: {filepath: {mode: aggregatedYAML}}`
	withCanaries     = `spec: {initWorkloads: {enabled: true}}`
	asDependency     = `spec: {resourceName: null}`
)

// nestedPath is where the root group of a Work from createWork has a file, below the Destination.
func nestedPath(work, file string) string {
	return "resources/$NS/manual/" + work + "/hand/5058f/" + file
}

// indexPath is where that group has its index on the spec's usual Destination.
func indexPath(work string) string {
	return ".kratix/$NS-" + work + ".$NS-5058f.yaml"
}

func indexListing(names ...string) string {
	return Expand("files:\n- $NS/" + strings.Join(names, "\n- $NS/") + "\n")
}

// workloadGroup is an item of a Work's groups that selects those labels.
func workloadGroup(directory, labels string, content files) string {
	return fmt.Sprintf(`{id: %s, directory: %s, workloads: %s, destinationSelectors: [{source: promise, matchLabels: {%s}}]}`,
		md5Of(directory), directory, workloadsOf(content), labels)
}

func withGroups(groups ...string) string {
	return `spec: {workloadGroups: [` + strings.Join(groups, ", ") + `]}`
}

// placementOn is that of a Work's root group.
func placementOn(work Object, target destination) Object {
	return placements.Named(work.Name + "." + target.Name + "-5058f").In(work.Namespace)
}

func placementsOn(target destination) []Object {
	return placements.All(client.MatchingLabels{"kratix.io/targetDestinationName": target.Name})
}

// delivered waits until the Work's present generation is in the store.
func delivered(work Object) Object {
	GinkgoHelper()
	generation := Read[int64](work, "metadata", "generation")
	Eventually(work.Conditions).Should(ContainElement(And(
		HaveField("Type", "Ready"), HaveField("Status", isTrue), HaveField("ObservedGeneration", generation))), work.String())
	return work
}

// neverLost expects a file in every commit since the one that added it.
func (d destination) neverLost(name string) {
	GinkgoHelper()
	log := Must(d.store.repository.Git("", "log", "--format=", "--name-status", "main", "--", d.Name+"/"+Expand(name)))
	changes := strings.Fields(log)
	Expect(changes).To(ContainElement("A"))
	Expect(slices.Contains(changes, "D")).To(BeFalse(), "a commit has removed %s", name)
}

package integration_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workload"
	. "github.com/quintet-io/quintet/internal/fixture"
	"github.com/quintet-io/quintet/internal/testbed/servers"
)

// rootGroup is the ID of the group whose directory is ".".
const rootGroup = "5058f1af8388633f609cadb75a75dc9d"

// files holds content by path.
type files = map[string]string

// gitStore is a GitStateStore, with a real server of its own.
type gitStore struct {
	Object

	server     *servers.GitHTTPS
	repository *servers.Repository
	secret     Object
}

// createStore creates a store whose branch main is empty. The name must hold $NS.
func createStore(name string, layers ...string) gitStore {
	GinkgoHelper()
	server := Must(servers.StartGitHTTPS(""))
	DeferCleanup(server.Close)
	server.SetPassword(SecretContent)
	s := gitStore{Object: gitStores.Named(name), server: server, repository: Must(server.Create("state", nil))}
	s.secret = CreateSecret(name, "username: "+servers.GitUser+", password: $SECRET")
	base := fmt.Sprintf(`spec: {url: %q, secretRef: {namespace: $NS, name: %s}}`, s.repository.URL, name)
	removeAfterSpec(s.CreateUnchecked(append([]string{base}, layers...)...))
	return s
}

// files returns all that is on the branch main.
func (s gitStore) files() files {
	GinkgoHelper()
	return Must(s.repository.Files("main"))
}

func (s gitStore) commits() []servers.Commit {
	GinkgoHelper()
	return Must(s.repository.Commits("main"))
}

// destination is a Destination in a Git store.
type destination struct {
	Object

	store gitStore
}

// createDestination creates one whose path is its name, which must hold $NS. It has no canary files, and it takes only
// the groups that select its label spec=$NS, or a label that a layer adds.
func (s gitStore) createDestination(name string, layers ...string) destination {
	GinkgoHelper()
	base := fmt.Sprintf(`{metadata: {labels: {spec: $NS}}, spec: {path: %s, strictMatchLabels: true,
		initWorkloads: {enabled: false}, stateStoreRef: {kind: GitStateStore, name: %s}}}`, name, s.Name)
	created := destinations.Named(name).CreateUnchecked(append([]string{base}, layers...)...)
	removeAfterSpec(created)
	return destination{created, s}
}

// createDestination creates the spec's usual store and Destination, both named $NS.
func createDestination(layers ...string) destination {
	GinkgoHelper()
	return createStore("$NS").createDestination("$NS", layers...)
}

// files returns those in the directory that has the Destination's name, by their paths from there.
func (d destination) files() files {
	GinkgoHelper()
	found := files{}
	for path, content := range d.store.files() {
		if below, isBelow := strings.CutPrefix(path, d.Name+"/"); isBelow {
			found[below] = content
		}
	}
	return found
}

// holds expects just those files. $NS is filled in in their paths.
func (d destination) holds(expected files) {
	GinkgoHelper()
	Expect(d.files()).To(Equal(expandPaths(expected)), d.String())
}

func (d destination) comesToHold(expected files) {
	GinkgoHelper()
	Eventually(d.files).WithPolling(aMoment/3).Should(Equal(expandPaths(expected)), d.String())
}

func expandPaths(given files) files {
	expanded := files{}
	for path, content := range given {
		expanded[Expand(path)] = content
	}
	return expanded
}

// createWork creates a Work of the Promise "manual" and the pipeline "hand", for a request of the Work's own name. Its root
// group holds those files, and selects the spec's Destinations. The layer `spec: {resourceName: null}` makes it a dependency.
func createWork(name string, content files, layers ...string) Object {
	GinkgoHelper()
	base := fmt.Sprintf(`{metadata: {labels: {kratix.io/pipeline-name: hand}}, spec: {promiseName: manual, resourceName: %s}}`, name)
	work := works.Named(name).Create(append([]string{base, withFiles(content)}, layers...)...)
	removeAfterSpec(work)
	return work
}

// withFiles is a layer or an edit of a Work, which gives it just a root group that selects the spec's Destinations.
func withFiles(content files) string {
	return fmt.Sprintf(`spec: {workloadGroups: [{id: %s, directory: ., workloads: %s,
		destinationSelectors: [{source: promise, matchLabels: {spec: $NS}}]}]}`, rootGroup, workloadsOf(content))
}

// workloadsOf is a list of files as a Work or a placement holds them.
func workloadsOf(content files) string {
	var items []string
	for _, path := range slices.Sorted(maps.Keys(content)) {
		items = append(items, fmt.Sprintf(`{filepath: %q, content: %q}`, path, workload.Pack([]byte(content[path]))))
	}
	return "[" + strings.Join(items, ", ") + "]"
}

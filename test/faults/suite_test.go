// Package faults_test runs all five controllers under a stream of creates, edits and deletes, while it kills them, fails
// their requests and takes their servers away. After each wave of that, all must converge with nothing lost.
//
// The seed fixes the stream and the faults. It cannot fix how the processes are scheduled.
package faults_test

import (
	"flag"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/format"
)

// The defaults are the short run. `make soak` gives others.
var (
	seed  = flag.Uint64("seed", 1, "the seed of the stream and the faults; 0 picks one")
	waves = flag.Int("waves", 1, "how many waves of faults to run")
	kills = flag.Int("kills", 3, "how often to kill each controller in a wave")
)

func TestFaults(t *testing.T) {
	RegisterFailHandler(Fail)
	format.MaxLength = 0
	RunSpecs(t, "Faults")
}

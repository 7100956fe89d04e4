package spec

import (
	"flag"
	"testing"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // A default only: the command line is parsed later.
	m.Run()
}

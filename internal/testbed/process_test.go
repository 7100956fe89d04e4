package testbed

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

const parentVariable = "TESTBED_AS_PARENT"

// TestMain lets the test binary play a parent that a spec can kill.
func TestMain(m *testing.M) {
	if os.Getenv(parentVariable) == "" {
		os.Exit(m.Run())
	}
	child := exec.CommandContext(context.Background(), "sh", "-c", "sleep 120 & wait")
	child.Stdout = os.Stdout
	started, err := spawn(child)
	if err != nil {
		panic(err)
	}
	_, _ = os.Stdout.WriteString("started\n")
	panic(started.wait())
}

var _ = It("A process and its descendants end with their parent, even one that is killed", func(ctx context.Context) {
	parent := exec.CommandContext(ctx, os.Args[0])
	parent.Env = append(os.Environ(), parentVariable+"=1")
	output, err := parent.StdoutPipe()
	Expect(err).NotTo(HaveOccurred())
	Expect(parent.Start()).To(Succeed())
	Expect(bufio.NewReader(output).ReadString('\n')).To(Equal("started\n"))

	Expect(parent.Process.Kill()).To(Succeed())

	closed := make(chan error, 1) // All of them hold the pipe open.
	go func() {
		_, err := io.Copy(io.Discard, output)
		closed <- err
	}()
	Eventually(closed).Should(Receive(Succeed()))
	Expect(parent.Wait()).To(MatchError("signal: killed"))
})

package proxy

import (
	"io"
	"net"
	"testing"
	"time"

	"github.com/onsi/gomega"
)

func TestDrainRefusesNewConnectionsAndFinishesRequests(t *testing.T) {
	release := make(chan struct{})
	f := start(t, Config{}, holdUntil(release))
	c := f.dial(f.users)
	c.send("GET /events")
	c.await("data: first")

	f.shutdown()
	f.Eventually(func() error {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", f.users)
		if err != nil {
			return err
		}
		return conn.Close()
	}).Should(gomega.MatchError(gomega.ContainSubstring("refused")))
	close(release)
	c.await("data: last")
	f.Expect(f.wait()).To(gomega.Succeed())
}

func TestDrainHasALimit(t *testing.T) {
	f := startWithDrain(t, Config{}, holdUntil(nil), time.Millisecond)
	c := f.dial(f.users)
	c.send("GET /events")
	c.await("data: first")

	f.shutdown()
	f.Expect(f.wait()).To(gomega.Succeed())
	f.Expect(io.ReadAll(c.reader)).NotTo(gomega.ContainSubstring("0\r\n\r\n"), "the response is visibly cut short")
}

func TestDrainClosesWebSockets(t *testing.T) {
	f, browser, _ := startWebSocket(t, Config{}, "/kernel")
	f.shutdown()
	_, _, err := browser.Read(t.Context())
	f.Expect(err).To(gomega.MatchError(io.EOF))
	f.Expect(f.logged()).NotTo(gomega.ContainSubstring("Cutting off"))
}

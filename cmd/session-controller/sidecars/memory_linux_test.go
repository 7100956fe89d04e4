package main

import (
	"crypto/rand"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strconv"
	"testing"

	"github.com/coder/websocket"
	"github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
)

var webSockets = flag.Int("websockets", 100, "how many WebSockets TestPeakMemory holds")

func TestPeakMemory(t *testing.T) {
	const (
		limitMiB    = 16
		streams     = 4
		streamSize  = 64 << 20
		requests    = 2000
		messageSize = 256 << 10
	)
	upstream := httptest.NewServer(http.HandlerFunc(echo))
	t.Cleanup(upstream.Close)
	// A pod with no CPU limit sees all the cores of its node.
	p := serve(t, []string{"GOMAXPROCS=64"}, "--remote", upstream.URL, "--verbose")
	t.Logf("at rest: %.1f MiB", p.peakMiB())

	sockets := make([]*websocket.Conn, *webSockets)
	for i := range sockets {
		conn, _, err := websocket.Dial(t.Context(), p.url, nil) //nolint:bodyclose // Dial owns the body.
		p.Expect(err).NotTo(gomega.HaveOccurred())
		t.Cleanup(func() { _ = conn.CloseNow() })
		sockets[i] = conn
	}

	var load errgroup.Group
	for _, conn := range sockets {
		load.Go(func() error {
			conn.SetReadLimit(messageSize)
			if err := conn.Write(t.Context(), websocket.MessageBinary, make([]byte, messageSize)); err != nil {
				return err
			}
			_, _, err := conn.Read(t.Context())
			return err
		})
	}
	for range streams {
		load.Go(func() error { return p.post(streamSize) })
		load.Go(func() error {
			for range requests / streams {
				if err := p.post(1 << 10); err != nil {
					return err
				}
			}
			return nil
		})
	}
	p.Expect(load.Wait()).To(gomega.Succeed())

	t.Logf("under load, with %d WebSockets: %.1f MiB", len(sockets), p.peakMiB())
	p.Expect(p.peakMiB()).To(gomega.BeNumerically("<", limitMiB))
}

// echo sends back a request's body, or each message of a WebSocket.
func echo(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodPost {
		_ = http.NewResponseController(w).EnableFullDuplex()
		_, _ = io.Copy(w, r.Body)
		return
	}
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1)
	for {
		kind, message, err := conn.Read(r.Context())
		if err != nil || conn.Write(r.Context(), kind, message) != nil {
			return
		}
	}
}

// post sends size bytes through the proxy, and reads them back.
func (p *process) post(size int64) error {
	res, err := http.DefaultClient.Do(p.request(http.MethodPost, p.url, "", io.LimitReader(rand.Reader, size)))
	if err != nil {
		return err
	}
	defer func() { _ = res.Body.Close() }()
	if received, err := io.Copy(io.Discard, res.Body); received != size {
		return fmt.Errorf("%d of %d bytes came back: %w", received, size, err)
	}
	return nil
}

// peakMiB returns the kernel's high-water mark of resident memory, the program's own pages included.
func (p *process) peakMiB() float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	p.Expect(err).NotTo(gomega.HaveOccurred())
	kiB, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)[1]), 64)
	p.Expect(err).NotTo(gomega.HaveOccurred())
	return kiB / 1024
}

package proxy

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
)

const (
	token       = "s3cret-t0ken"
	rightCookie = "Cookie: renku-auth=" + token
	rightBearer = "Authorization: Bearer " + token

	patience = 20 * time.Second
)

var startTime = time.Date(2026, time.March, 1, 9, 0, 0, 0, time.UTC)

// fixture is a proxy and its upstream, both on loopback, with a clock that only the test moves.
type fixture struct {
	*gomega.WithT
	t            *testing.T
	users, stats string
	upstream     *httptest.Server
	log          *gbytes.Buffer
	elapsed      atomic.Int64
	openConns    atomic.Int64
	shutdown     context.CancelFunc
	wait         func() error
}

func start(t *testing.T, cfg Config, upstream http.HandlerFunc) *fixture {
	t.Helper()
	return startWithDrain(t, cfg, upstream, patience)
}

func startWithDrain(t *testing.T, cfg Config, upstream http.HandlerFunc, drain time.Duration) *fixture {
	t.Helper()
	f := &fixture{WithT: gomega.NewWithT(t), t: t, upstream: httptest.NewServer(upstream), log: gbytes.NewBuffer()}
	f.SetDefaultEventuallyTimeout(patience)
	t.Cleanup(f.upstream.Close)

	cfg.Remote, cfg.CookieKey = f.upstream.URL, "renku-auth"
	p, err := New(cfg, slog.New(slog.NewTextHandler(f.log, &slog.HandlerOptions{Level: slog.LevelDebug})), f.now)
	f.Expect(err).NotTo(gomega.HaveOccurred())

	users, stats := f.listen(), f.listen()
	f.users, f.stats = users.Addr().String(), stats.Addr().String()
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error, 1)
	go func() { served <- p.Serve(ctx, countingListener{users, &f.openConns}, stats, drain) }()
	f.shutdown, f.wait = cancel, sync.OnceValue(func() error { return <-served })
	t.Cleanup(func() {
		f.Expect(f.wait()).To(gomega.Succeed())
		f.Expect(f.logged()).NotTo(gomega.ContainSubstring("level=ERROR"))
	})
	return f
}

func (f *fixture) listen() net.Listener {
	listener, err := new(net.ListenConfig).Listen(f.t.Context(), "tcp", "127.0.0.1:0")
	f.Expect(err).NotTo(gomega.HaveOccurred())
	return listener
}

func (f *fixture) now() time.Time { return startTime.Add(time.Duration(f.elapsed.Load())) }

// tick moves the clock on, and returns the new time.
func (f *fixture) tick() time.Time {
	return startTime.Add(time.Duration(f.elapsed.Add(int64(time.Minute))))
}

func (f *fixture) logged() string { return string(f.log.Contents()) }

// awaitQuiet returns once the proxy has closed all its users' connections.
func (f *fixture) awaitQuiet() { f.Eventually(f.openConns.Load).Should(gomega.BeZero()) }

func (f *fixture) activity() Stats {
	var stats Stats
	f.Expect(json.Unmarshal([]byte(f.dial(f.stats).roundTrip("GET "+StatsPath).body), &stats)).To(gomega.Succeed())
	return stats
}

func activeAt(when time.Time) Stats { return Stats{LastRequestTime: when, UserActivity: new(true)} }

var neverActive = Stats{LastRequestTime: startTime, UserActivity: new(false)}

// do sends one request on a connection of its own.
func (f *fixture) do(methodAndTarget string, headers ...string) reply {
	c := f.dial(f.users)
	defer c.close()
	return c.roundTrip(methodAndTarget, headers...)
}

// client writes requests byte for byte, which http.Client would not.
type client struct {
	*gomega.WithT
	conn   net.Conn
	reader *bufio.Reader
}

type reply struct {
	status int
	header http.Header
	body   string
}

func (f *fixture) dial(address string) client {
	conn, err := new(net.Dialer).DialContext(f.t.Context(), "tcp", address)
	f.Expect(err).NotTo(gomega.HaveOccurred())
	f.Expect(conn.SetDeadline(time.Now().Add(patience))).To(gomega.Succeed())
	c := client{f.WithT, conn, bufio.NewReader(conn)}
	f.t.Cleanup(c.close)
	return c
}

func (c client) close() { _ = c.conn.Close() }

func (c client) write(text string) {
	_, err := io.WriteString(c.conn, text)
	c.Expect(err).NotTo(gomega.HaveOccurred())
}

func (c client) send(methodAndTarget string, headers ...string) {
	lines := append([]string{methodAndTarget + " HTTP/1.1", "Host: session.example"}, headers...)
	c.write(strings.Join(lines, "\r\n") + "\r\n\r\n")
}

func (c client) receive() reply {
	res, err := http.ReadResponse(c.reader, nil)
	c.Expect(err).NotTo(gomega.HaveOccurred())
	defer func() { _ = res.Body.Close() }()
	body, err := io.ReadAll(res.Body)
	c.Expect(err).NotTo(gomega.HaveOccurred())
	return reply{res.StatusCode, res.Header, string(body)}
}

func (c client) roundTrip(methodAndTarget string, headers ...string) reply {
	c.send(methodAndTarget, headers...)
	return c.receive()
}

// await reads lines until one holds text.
func (c client) await(text string) {
	for line := ""; !strings.Contains(line, text); {
		var err error
		line, err = c.reader.ReadString('\n')
		c.Expect(err).NotTo(gomega.HaveOccurred())
	}
}

// startWebSocket opens a WebSocket through a new proxy, and returns both its ends.
func startWebSocket(t *testing.T, cfg Config, path string) (f *fixture, browser, server *websocket.Conn) {
	t.Helper()
	accepted := make(chan *websocket.Conn, 1)
	f = start(t, cfg, func(w http.ResponseWriter, r *http.Request) {
		if conn, err := websocket.Accept(w, r, nil); err == nil {
			accepted <- conn
		}
	})
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Authorization": {"Bearer " + token}}}
	browser, _, err := websocket.Dial(t.Context(), "ws://"+f.users+path, options) //nolint:bodyclose // Dial owns the body.
	f.Expect(err).NotTo(gomega.HaveOccurred())
	server = <-accepted
	t.Cleanup(func() { _, _ = browser.CloseNow(), server.CloseNow() })
	return f, browser, server
}

// pass sends a message from one end of a WebSocket, and checks that the other receives it.
func (f *fixture) pass(from, to *websocket.Conn, message []byte) {
	written := make(chan error, 1)
	go func() { written <- from.Write(f.t.Context(), websocket.MessageBinary, message) }()
	to.SetReadLimit(-1)
	_, received, err := to.Read(f.t.Context())
	f.Expect(err).NotTo(gomega.HaveOccurred())
	f.Expect(<-written).To(gomega.Succeed())
	f.Expect(string(received)).To(gomega.Equal(string(message)))
}

// echoTarget answers with the request target that it received.
func echoTarget(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Target", r.RequestURI)
}

// holdUntil begins an event stream, and ends it when release closes.
func holdUntil(release <-chan struct{}) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, "data: first\n\n")
		_ = http.NewResponseController(w).Flush()
		select {
		case <-release:
			_, _ = io.WriteString(w, "data: last\n\n")
		case <-r.Context().Done():
		}
	}
}

// countingListener counts the connections that it has accepted and that are not yet closed.
type countingListener struct {
	net.Listener
	open *atomic.Int64
}

type countedConn struct {
	*net.TCPConn
	uncount func()
}

func (l countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	l.open.Add(1)
	return countedConn{conn.(*net.TCPConn), sync.OnceFunc(func() { l.open.Add(-1) })}, nil
}

func (c countedConn) Close() error {
	defer c.uncount()
	return c.TCPConn.Close()
}

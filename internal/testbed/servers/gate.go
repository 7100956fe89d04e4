// Package servers runs real Git and S3 servers for the suites and the demo, and makes them fail as real ones do.
// Each listens at an address that is host:port, or a host alone for a free port on it, or empty for one on loopback.
package servers

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"net"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
)

// Gate is the network in front of a server.
type Gate struct {
	address string
	serve   func(net.Listener)
	sent    atomic.Int64
	held    atomic.Int64

	mutex       sync.Mutex
	changed     *sync.Cond
	listener    net.Listener
	connections map[*connection]bool
	hung        bool
	requests    []string
}

// open starts to listen. serve is given each listener, and returns once that is closed.
func (g *Gate) open(address string, serve func(net.Listener)) (err error) {
	g.serve, g.changed, g.connections = serve, sync.NewCond(&g.mutex), map[*connection]bool{}
	if g.address, err = withPort(address); err != nil {
		return err
	}
	return g.Up()
}

// withPort picks below the kernel's own range, where no outgoing connection takes the port while the server is down.
func withPort(address string) (_ string, err error) {
	if _, _, err = net.SplitHostPort(address); err == nil {
		return address, nil
	}
	for range 100 {
		port := 2000 + rand.IntN(8000) //nolint:gosec // A port is no secret.
		var listener net.Listener
		if listener, err = listen(net.JoinHostPort(cmp.Or(address, "127.0.0.1"), strconv.Itoa(port))); err == nil {
			return listener.Addr().String(), listener.Close()
		}
	}
	return "", err
}

func listen(address string) (net.Listener, error) {
	return new(net.ListenConfig).Listen(context.Background(), "tcp", address)
}

// Address is the server's host:port.
func (g *Gate) Address() string { return g.address }

// Requests lists what has been asked so far: "METHOD /path?query" over HTTP, and "SSH" for each SSH connection.
func (g *Gate) Requests() []string {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return slices.Clone(g.requests)
}

// BytesSent counts what the server has sent so far.
func (g *Gate) BytesSent() int64 { return g.sent.Load() }

// Held counts the reads and writes that Hang has kept waiting so far.
func (g *Gate) Held() int64 { return g.held.Load() }

func (g *Gate) record(request string) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.requests = append(g.requests, request)
}

// Down cuts every connection, and refuses new ones until Up.
func (g *Gate) Down() {
	g.mutex.Lock()
	if g.listener != nil {
		_ = g.listener.Close()
		g.listener = nil
	}
	g.mutex.Unlock()
	g.cut()
}

// Hang accepts connections and answers nothing, until Up.
func (g *Gate) Hang() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.hung = true
}

// Up ends Down and Hang.
func (g *Gate) Up() (err error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.hung = false
	g.changed.Broadcast()
	if g.listener != nil {
		return nil
	}
	if g.listener, err = listen(g.address); err == nil {
		go g.serve(gatedListener{g.listener, g})
	}
	return err
}

// Connections counts those that are open.
func (g *Gate) Connections() int {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return len(g.connections)
}

func (g *Gate) cut() {
	g.mutex.Lock()
	open := slices.Collect(maps.Keys(g.connections))
	g.mutex.Unlock()
	for _, each := range open {
		_ = each.Close()
	}
}

type gatedListener struct {
	net.Listener
	gate *Gate
}

func (l gatedListener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	l.gate.mutex.Lock()
	defer l.gate.mutex.Unlock()
	if l.gate.listener != l.Listener {
		return nil, errors.Join(net.ErrClosed, accepted.Close())
	}
	gated := &connection{accepted, l.gate}
	l.gate.connections[gated] = true
	return gated, nil
}

type connection struct {
	net.Conn
	gate *Gate
}

func (c *connection) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	if err == nil {
		err = c.pass()
	}
	if err != nil {
		return 0, err
	}
	return n, nil
}

func (c *connection) Write(buffer []byte) (int, error) {
	if err := c.pass(); err != nil {
		return 0, err
	}
	c.gate.sent.Add(int64(len(buffer)))
	return c.Conn.Write(buffer)
}

// pass waits for as long as the server hangs.
func (c *connection) pass() error {
	c.gate.mutex.Lock()
	defer c.gate.mutex.Unlock()
	if c.gate.hung {
		c.gate.held.Add(1)
	}
	for c.gate.hung && c.gate.connections[c] {
		c.gate.changed.Wait()
	}
	if !c.gate.connections[c] {
		return net.ErrClosed
	}
	return nil
}

func (c *connection) Close() error {
	c.gate.mutex.Lock()
	defer c.gate.mutex.Unlock()
	delete(c.gate.connections, c)
	c.gate.changed.Broadcast()
	return c.Conn.Close()
}

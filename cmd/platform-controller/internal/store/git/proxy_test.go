package git_test

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var tunnels atomic.Int32

// startProxy tunnels to the loopback port that a client asks for.
func startProxy(greet func(net.Conn) (port string)) string {
	listener := must(new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0"))
	DeferCleanup(listener.Close)
	tunnel := func(client net.Conn) {
		defer client.Close()
		server, err := new(net.Dialer).DialContext(context.Background(), "tcp", "127.0.0.1:"+greet(client))
		if err != nil {
			return
		}
		defer server.Close()
		tunnels.Add(1)
		go func() { _, _ = io.Copy(client, server) }()
		_, _ = io.Copy(server, client)
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go tunnel(client)
		}
	}()
	return listener.Addr().String()
}

func readConnect(client net.Conn) string {
	request, err := http.ReadRequest(bufio.NewReader(client))
	if err != nil {
		return ""
	}
	_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
	return request.URL.Port()
}

func readSOCKS(client net.Conn) string {
	greeting, request := make([]byte, 3), make([]byte, 5+len("localhost")+2)
	_, _ = io.ReadFull(client, greeting)
	_, _ = client.Write([]byte{5, 0})
	_, _ = io.ReadFull(client, request)
	_, _ = client.Write([]byte{5, 0, 0, 1, 0, 0, 0, 0, 0, 0})
	return strconv.Itoa(int(binary.BigEndian.Uint16(request[len(request)-2:])))
}

var _ = Describe("The proxy variables", func() {
	goesThroughAProxy := func(b *bench) {
		before := tunnels.Load()
		b.spec.URL = strings.Replace(b.spec.URL, "127.0.0.1", "LocalHost", 1)
		Expect(apply(b.connect(), put("a", files{"a": "1"}))).To(HaveEach(changed(true)))
		Expect(tunnels.Load()).To(BeNumerically(">", before))
	}

	It("apply to HTTPS", func() {
		b, _ := overHTTPS()
		goesThroughAProxy(b)
	})

	It("apply to SSH", Label("openssh"), func(ctx SpecContext) {
		b, server := overSSH(ctx)
		b.secret["knownHosts"] = []byte(strings.ReplaceAll(server.KnownHosts, "127.0.0.1", "localhost"))
		goesThroughAProxy(b)
	})
})

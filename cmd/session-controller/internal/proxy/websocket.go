package proxy

import (
	"io"
	"net/http"
	"strings"
)

// socketBufferSize replaces io.Copy's 32 KiB, which each open WebSocket would hold twice.
const socketBufferSize = 4 << 10

// upgradedConn is the body of a 101 response: the connection to the upstream.
type upgradedConn interface {
	io.ReadWriteCloser
	CloseWrite() error
}

// watchWebSocket calls onMessage as the client sends data over the WebSocket that res opens, if it opens one.
func watchWebSocket(res *http.Response, onMessage func()) {
	if conn, ok := res.Body.(upgradedConn); ok && strings.EqualFold(res.Header.Get("Upgrade"), "websocket") {
		res.Body = &watchedSocket{upgradedConn: conn, onMessage: onMessage}
	}
}

type watchedSocket struct {
	upgradedConn
	frames    frameScanner
	onMessage func()
}

// Write carries the client's frames to the upstream.
func (s *watchedSocket) Write(chunk []byte) (int, error) {
	if s.frames.scan(chunk) {
		s.onMessage()
	}
	return s.upgradedConn.Write(chunk)
}

// ReadFrom gives io.Copy a small buffer towards the upstream.
func (s *watchedSocket) ReadFrom(client io.Reader) (int64, error) {
	return copyWithSmallBuffer(s, client)
}

// WriteTo gives io.Copy a small buffer towards the client.
func (s *watchedSocket) WriteTo(client io.Writer) (int64, error) {
	return copyWithSmallBuffer(client, s)
}

func copyWithSmallBuffer(dst io.Writer, src io.Reader) (int64, error) {
	// The wrappers hide ReadFrom and WriteTo, which CopyBuffer would prefer to the buffer.
	return io.CopyBuffer(struct{ io.Writer }{dst}, struct{ io.Reader }{src}, make([]byte, socketBufferSize))
}

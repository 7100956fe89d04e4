package proxy

import (
	"errors"
	"io"
	"sync"
	"sync/atomic"
)

// requestBody notes when it has been read to its end.
type requestBody struct {
	io.ReadCloser
	ended atomic.Bool
}

func (b *requestBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if errors.Is(err, io.EOF) {
		b.ended.Store(true)
	}
	return n, err
}

type bodyBuffer = [16 << 10]byte

// bufferPool reuses the buffers that copy responses, which would otherwise be most of the garbage.
type bufferPool struct{ pool sync.Pool }

func (p *bufferPool) Get() []byte {
	if buffer, ok := p.pool.Get().(*bodyBuffer); ok {
		return buffer[:]
	}
	return new(bodyBuffer)[:]
}

func (p *bufferPool) Put(buffer []byte) {
	p.pool.Put((*bodyBuffer)(buffer))
}

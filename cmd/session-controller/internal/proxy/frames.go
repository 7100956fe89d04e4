package proxy

import "encoding/binary"

// The parts of a WebSocket frame header, from RFC 6455, section 5.2.
const (
	controlBit = 0x08 // In the first byte: set for close, ping and pong.
	maskBit    = 0x80 // In the second byte, which also holds the length.
	lengthBits = 0x7f

	length16 = 126 // The real length follows, in 2 bytes.
	length64 = 127 // The real length follows, in 8 bytes.

	minHeaderSize = 2
	maskKeySize   = 4
	maxHeaderSize = minHeaderSize + 8 + maskKeySize
)

// frameScanner follows a stream of WebSocket frames, keeping no more than one header.
type frameScanner struct {
	header      [maxHeaderSize]byte
	headerRead  int
	payloadLeft uint64
}

// scan consumes the next chunk of the stream, and reports whether any of it belongs to a data frame.
func (s *frameScanner) scan(chunk []byte) (data bool) {
	for len(chunk) > 0 {
		if s.payloadLeft > 0 {
			skipped := min(s.payloadLeft, uint64(len(chunk)))
			s.payloadLeft -= skipped
			chunk = chunk[skipped:]
		} else {
			s.addHeaderByte(chunk[0])
			chunk = chunk[1:]
		}
		data = data || s.header[0]&controlBit == 0
	}
	return data
}

func (s *frameScanner) addHeaderByte(b byte) {
	s.header[s.headerRead] = b
	s.headerRead++
	if s.headerRead < minHeaderSize {
		return
	}

	size, payload := minHeaderSize, uint64(s.header[1]&lengthBits)
	switch extended := s.header[minHeaderSize:]; payload {
	case length16:
		size, payload = size+2, uint64(binary.BigEndian.Uint16(extended))
	case length64:
		size, payload = size+8, binary.BigEndian.Uint64(extended)
	}
	if s.header[1]&maskBit != 0 {
		size += maskKeySize
	}
	if s.headerRead == size {
		s.headerRead, s.payloadLeft = 0, payload
	}
}

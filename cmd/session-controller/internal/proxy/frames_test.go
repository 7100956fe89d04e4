package proxy

import (
	"encoding/binary"
	"flag"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// A default only: -rapid.seed on the command line is parsed later.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// drawFrame returns a frame as RFC 6455 lays it out, with a payload that looks like headers.
func drawFrame(t *rapid.T) (frame []byte, isData bool) {
	opcode := rapid.SampledFrom([]byte{0, 1, 2, 8, 9, 10}).Draw(t, "opcode")
	flags := rapid.SampledFrom([]byte{0, 0x80, 0xc0}).Draw(t, "final and compressed bits")
	mask := rapid.SampledFrom([]byte{0, 0x80}).Draw(t, "mask bit")
	filler := rapid.SliceOfN(rapid.Byte(), 4, 4).Draw(t, "filler")
	isData = opcode < 8

	frame = []byte{flags | opcode}
	var length int
	switch form := rapid.IntRange(0, 2).Draw(t, "length form"); {
	case form == 0 || !isData:
		short := rapid.ByteRange(0, 125).Draw(t, "length")
		frame, length = append(frame, mask|short), int(short)
	case form == 1:
		medium := rapid.Uint16Min(126).Draw(t, "length")
		frame, length = binary.BigEndian.AppendUint16(append(frame, mask|126), medium), int(medium)
	default:
		long := rapid.Uint32Range(1<<16, 1<<17).Draw(t, "length")
		frame, length = binary.BigEndian.AppendUint64(append(frame, mask|127), uint64(long)), int(long)
	}
	if mask != 0 {
		frame = append(frame, filler...)
	}
	return append(frame, slices.Repeat(filler, length/4+1)[:length]...), isData
}

func TestScannerFindsDataFramesUnderAnyChunking(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var stream []byte
		var isData []bool // For each byte of the stream.
		var cuts []int
		for range rapid.IntRange(1, 12).Draw(t, "frames") {
			frame, data := drawFrame(t)
			// Cuts fall mostly in and near headers, where they matter.
			for _, offset := range rapid.SliceOfN(rapid.IntRange(0, len(frame)), 0, 6).Draw(t, "cuts") {
				cuts = append(cuts, len(stream)+offset)
			}
			stream = append(stream, frame...)
			isData = append(isData, slices.Repeat([]bool{data}, len(frame))...)
		}
		slices.Sort(cuts)

		var scanner frameScanner
		from := 0
		for _, to := range append(cuts, len(stream)) {
			if got, want := scanner.scan(stream[from:to]), slices.Contains(isData[from:to], true); got != want {
				t.Fatalf("bytes %d to %d: data is %t, want %t", from, to, got, want)
			}
			from = to
		}
		if scanner.headerRead != 0 || scanner.payloadLeft != 0 {
			t.Fatalf("the scanner ends inside a frame: %+v", scanner)
		}
	})
}

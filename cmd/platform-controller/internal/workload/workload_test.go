package workload

import (
	"bytes"
	"encoding/base64"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	. "github.com/onsi/gomega"
)

func TestPackedFilesComeBackByteForByte(t *testing.T) {
	g := NewWithT(t)
	for _, content := range []string{"", "a", "kind: ConfigMap\r\n", "\x00\xff\xfe", strings.Repeat("long ", 100_000)} {
		packed := Pack([]byte(content))
		g.Expect(Unpack(packed, len(content))).To(Equal([]byte(content)))
		g.Expect(Pack([]byte(content))).To(Equal(packed), "the same file must give the same Work")
	}
}

func TestUnpackReadsWhatGzipWrites(t *testing.T) {
	NewWithT(t).Expect(Unpack("H4sIAAAAAAAAA8tIzcnJ5wIAIDA6NgYAAAA=", 100)).To(Equal([]byte("hello\n")))
}

func TestUnpackRefuses(t *testing.T) {
	packed := Pack([]byte("some content"))
	for name, content := range map[string]string{
		"nothing":    "",
		"plain text": "kind: ConfigMap",
		"no gzip":    base64.StdEncoding.EncodeToString([]byte("kind: ConfigMap")),
		"cut short":  packed[:len(packed)-8],
	} {
		_, err := Unpack(content, 100)
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring("not gzip in base64")), name)
	}
}

func TestUnpackStopsAtTheRoomThatIsLeft(t *testing.T) {
	packed := Pack(bytes.Repeat([]byte{0}, 1<<20))
	for _, room := range []int{0, 10, 1<<20 - 1} {
		_, err := Unpack(packed, room)
		NewWithT(t).Expect(err).To(MatchError(ErrTooLarge))
	}
}

func TestAFailedReadSpoilsNoLaterFile(t *testing.T) {
	g := NewWithT(t)
	broken := io.MultiReader(strings.NewReader("half"), iotest.ErrReader(io.ErrClosedPipe))
	g.Expect(PackTo(io.Discard, broken)).To(MatchError(io.ErrClosedPipe))
	g.Expect(Unpack(Pack([]byte("whole")), 5)).To(Equal([]byte("whole")))
}

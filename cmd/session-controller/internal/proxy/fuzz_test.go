package proxy

import (
	"net/url"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func FuzzConfigFileErrorsQuoteNothing(f *testing.F) {
	for _, seed := range []string{
		"token: @", "authproxy:\n  token: [@]", "token: *@", "@: 1\n@: 2", "a: 1\n---\ntoken: @", "!!int @",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := decodeOnlyDocument([]byte(strings.ReplaceAll(text, "@", "hunter2")))
		if err == nil {
			err = file.requireToken()
		}
		if g := NewWithT(t); err != nil {
			g.Expect(err.Error()).NotTo(ContainSubstring("hunter2"))
		} else {
			g.Expect(file.values(tokenFlag)).To(ConsistOf(Not(BeEmpty())))
		}
	})
}

func FuzzFramesReadTheSameInAnyChunks(f *testing.F) {
	f.Add([]byte("\x89\x00\x81\x82maskhi"), uint8(3))
	f.Add([]byte("\x82\x7e\x00\x01a\x8a\xff\xff\xff\xff\xff\xff\xff\xff\xffmask"), uint8(9))
	f.Fuzz(func(t *testing.T, stream []byte, at uint8) {
		var whole, pieces frameScanner
		cut := min(int(at), len(stream))
		g, head, tail := NewWithT(t), pieces.scan(stream[:cut]), pieces.scan(stream[cut:])
		g.Expect(head || tail).To(Equal(whole.scan(stream)))
		g.Expect(pieces).To(Equal(whole))
	})
}

func FuzzPrefixIsStripped(f *testing.F) {
	for _, seed := range []string{"/sessions/a", "a/", "//", "/a%2Fb", "/é b?c", "%zz"} {
		f.Add(seed, "x%2Fy/z")
	}
	f.Fuzz(func(t *testing.T, text, rest string) {
		if prefix, err := parsePathPrefix(text); err == nil && prefix != "" {
			sent := (&url.URL{Path: string(prefix)}).EscapedPath() + rest
			NewWithT(t).Expect(prefix.strip(sent)).To(Equal("/" + rest))
		}
	})
}

package git

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5/plumbing"
	. "github.com/onsi/gomega"
)

func FuzzAddress(f *testing.F) {
	for _, seed := range []string{
		"https://host/a.git", " git@host:a/b.git\n", "ssh://git@[::1]:22/~a", "https://a:b@host/", "git@host:-oProxyCommand",
		"file:///a",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g := NewWithT(t)
		parsed, err := parseAddress(text)
		if err != nil {
			g.Expect(err).To(BeElementOf(errMalformedURL, errPasswordInURL))
			return
		}
		_, hasPassword := parsed.User.Password()
		g.Expect(hasPassword).To(BeFalse())
		g.Expect(parsed.Scheme).To(BeElementOf("http", "https", "ssh"))
		g.Expect(parsed.Hostname()).NotTo(BeEmpty())
		g.Expect(parsed.Path).NotTo(MatchRegexp(`^-|[\x00-\x1f]`))
	})
}

func FuzzTreeEntry(f *testing.F) {
	hash := strings.Repeat("h", len(plumbing.ZeroHash))
	for _, seed := range []string{
		"100644 a b\x00" + hash + "rest", "40000 a/b\x00" + hash, "100644 a\x00short", "9 a\x00" + hash, "",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		if name, mode, hash, rest, err := decodeEntry(content); err == nil {
			again := fmt.Appendf(nil, "%o %s\x00%s%s", uint32(mode), name, hash[:], rest)
			NewWithT(t).Expect(bytes.TrimLeft(again, "0")).To(Equal(bytes.TrimLeft(content, "0")))
		}
	})
}

func FuzzAnswerThatIsCutShortMeansNothingElse(f *testing.F) {
	ref := strings.Repeat("a", 40) + " refs/heads/main"
	f.Add(packets("# service=git-upload-pack", "", ref+"\x00ofs-delta shallow", ""), uint8(50))
	f.Add(packets("unpack ok", "ng refs/heads/main hook declined", "ok refs/heads/main", ""), uint8(20))
	f.Add([]byte("0003ffff"), uint8(4))
	f.Fuzz(func(t *testing.T, answer []byte, at uint8) {
		g, cut := NewWithT(t), answer[:min(int(at), len(answer))]
		if offered, err := readOffer(bytes.NewReader(cut), plumbing.Main); err == nil {
			g.Expect(readOffer(bytes.NewReader(answer), plumbing.Main)).To(Equal(offered))
		}
		if readReport(bytes.NewReader(cut)) == nil {
			g.Expect(readReport(bytes.NewReader(answer))).To(Succeed())
		}
	})
}

func FuzzKnownHostsSkipsWhatItCannotRead(f *testing.F) {
	const key = " ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\n"
	for _, seed := range []string{"", "# A comment\r\n", "|1|a|b" + key, "@revoked *" + key, "!ho?t,[" + key, "host ssh-rsa !"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, others string) {
		g := NewWithT(t)
		alone, err := findHostKeys("host"+key, "host:22")
		g.Expect(err).NotTo(HaveOccurred())
		keys, err := findHostKeys(others+"\nhost"+key, "host:22")
		g.Expect(keys.plain, err).To(ContainElement(alone.plain[0]))
	})
}

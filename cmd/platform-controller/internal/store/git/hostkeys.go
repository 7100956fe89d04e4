package git

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha1" //nolint:gosec // It is what a hashed entry holds.
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"path"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"
)

// hostKeys is what knownHosts says of one server. The knownhosts package is of no use here, as it reads only files.
type hostKeys struct {
	plain, authorities, revoked []ssh.PublicKey
}

// findHostKeys does as OpenSSH does: it skips the lines that it cannot read, and takes the entries of the bare host
// if there are none for its port.
func findHostKeys(knownHosts, server string) (hostKeys, error) {
	var keys hostKeys
	host, _, _ := net.SplitHostPort(server)
	for _, name := range []string{knownhosts.Normalize(server), host} {
		for line := range strings.Lines(knownHosts) {
			switch marker, patterns, key, _, _, err := ssh.ParseKnownHosts([]byte(line)); {
			case err != nil, !namesHost(patterns, name):
			case marker == "":
				keys.plain = append(keys.plain, key)
			case marker == "cert-authority":
				keys.authorities = append(keys.authorities, key)
			case marker == "revoked":
				keys.revoked = append(keys.revoked, key)
			}
		}
		if len(keys.plain)+len(keys.authorities) > 0 {
			return keys, nil
		}
	}
	return keys, fmt.Errorf("knownHosts in the Secret has no key for %s; add what ssh-keyscan prints for it",
		knownhosts.Normalize(server))
}

// onlyWildcards leaves * and ? as a pattern's only special characters.
var onlyWildcards = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)

func namesHost(patterns []string, name string) (named bool) {
	for _, pattern := range patterns {
		if hashed, isHashed := strings.CutPrefix(pattern, "|1|"); isHashed {
			return isHashOf(hashed, name)
		}
		pattern, negated := strings.CutPrefix(strings.ToLower(pattern), "!")
		matches, _ := path.Match(onlyWildcards.Replace(pattern), name)
		if matches && negated {
			return false
		}
		named = named || matches
	}
	return named
}

func isHashOf(hashed, name string) bool {
	encodedSalt, sum, _ := strings.Cut(hashed, "|")
	salt, err := base64.StdEncoding.DecodeString(encodedSalt)
	mac := hmac.New(sha1.New, salt)
	mac.Write([]byte(name))
	return err == nil && sum == base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

// algorithms makes a server with several keys show one that is known.
func (k hostKeys) algorithms() (names []string) {
	if len(k.authorities) > 0 {
		isPlain := func(name string) bool { return !strings.Contains(name, "-cert-") }
		names = slices.DeleteFunc(ssh.SupportedAlgorithms().HostKeys, isPlain)
	}
	for _, key := range k.plain {
		if key.Type() == ssh.KeyAlgoRSA {
			names = append(names, ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256)
		}
		names = append(names, key.Type())
	}
	return names
}

func (k hostKeys) check(server string, remote net.Addr, shown ssh.PublicKey) error {
	checker := ssh.CertChecker{
		IsHostAuthority: func(signer ssh.PublicKey, _ string) bool { return holds(k.authorities, signer) },
		IsRevoked: func(signed *ssh.Certificate) bool {
			return holds(k.revoked, signed.Key) || holds(k.revoked, signed.SignatureKey)
		},
	}
	if !holds(k.revoked, shown) && (holds(k.plain, shown) || checker.CheckHostKey(server, remote, shown) == nil) {
		return nil
	}
	return errors.New("its host key is not one that knownHosts in the Secret accepts")
}

func holds(keys []ssh.PublicKey, wanted ssh.PublicKey) bool {
	return slices.ContainsFunc(keys, func(key ssh.PublicKey) bool { return bytes.Equal(key.Marshal(), wanted.Marshal()) })
}

package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/pktline"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

// service is one of the two programs of a Git server.
type service string

const (
	uploadPack  service = "git-upload-pack"
	receivePack service = "git-receive-pack"
)

// remote is a way to reach a repository.
type remote interface {
	// open starts a service, which ends with the context at the latest.
	open(ctx context.Context, program service) (session, error)
	close()
}

// session is a running service. It lists its refs, and then takes at most one request.
type session interface {
	// Read gives the refs, and after send the answer.
	io.Reader
	send(ctx context.Context, request []byte) error
	close()
}

// offer is what a service says first, as far as it concerns the branch.
type offer struct {
	commit       plumbing.Hash
	capabilities []string
}

// failure is an exchange that went wrong. It reads the same for the same cause.
type failure struct {
	text  string
	cause error
}

func (f failure) Error() string { return f.text }
func (f failure) Unwrap() error { return f.cause }

// exchange runs one session within the timeout.
func (b *backend) exchange(ctx context.Context, program service, talk func(context.Context, session, offer) error) error {
	ctx, cancel := context.WithTimeout(ctx, b.settings.Timeout)
	defer cancel()
	running, err := b.remote.open(ctx, program)
	if err == nil {
		defer running.close()
		var offered offer
		if offered, err = readOffer(running, b.branch); err == nil {
			err = talk(ctx, running, offered)
		}
	}
	if err == nil {
		return nil
	}
	// The end of the context shows up as whatever error the closed connection happens to give.
	return b.failed(program, cmp.Or(ctx.Err(), err))
}

func (b *backend) failed(program service, err error) error {
	verb := map[service]string{uploadPack: "fetch", receivePack: "push"}[program]
	return failure{fmt.Sprintf("could not %s branch %q at %s: %s", verb, b.branch.Short(), b.host, store.Explain(err)), err}
}

// readOffer keeps nothing of the other refs, of which there can be millions.
func readOffer(refs io.Reader, branch plumbing.ReferenceName) (offered offer, err error) {
	lines := pktline.NewScanner(refs)
	for preamble := false; lines.Scan(); {
		line := strings.TrimSuffix(string(lines.Bytes()), "\n")
		if line == "" && !preamble {
			if slices.Contains(offered.capabilities, "object-format=sha256") {
				return offer{}, errors.New("repositories that use SHA-256 are not supported")
			}
			return offered, nil
		}
		preamble = strings.HasPrefix(line, "# service=")
		ref, capabilities, first := strings.Cut(line, "\x00")
		if first {
			offered.capabilities = strings.Fields(capabilities)
		}
		if hash, name, _ := strings.Cut(ref, " "); name == branch.String() {
			offered.commit = plumbing.NewHash(hash)
		}
	}
	return offer{}, cmp.Or(lines.Err(), io.ErrUnexpectedEOF)
}

// choose returns those of the capabilities that the server has, as a request lists them.
func (o offer) choose(wanted ...string) string {
	return strings.Join(slices.DeleteFunc(wanted, func(each string) bool { return !slices.Contains(o.capabilities, each) }), " ")
}

// packets frames lines for the protocol. An empty one ends a section.
func packets(lines ...string) (framed []byte) {
	for _, line := range lines {
		if line == "" {
			framed = append(framed, pktline.FlushPkt...)
		} else {
			framed = fmt.Appendf(framed, "%04x%s\n", len("0000\n")+len(line), line)
		}
	}
	return framed
}

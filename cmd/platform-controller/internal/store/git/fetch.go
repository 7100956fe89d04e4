package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/go-git/go-git/v5/plumbing/format/pktline"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp/sideband"
)

// fetch brings the tip up to date, wherever the branch has gone. If it has not moved, that takes one request.
func (b *backend) fetch(ctx context.Context) error {
	b.seen = time.Time{}
	err := b.exchange(ctx, uploadPack, b.download)
	if errors.Is(err, errCorrupt) && b.tip.root != nil {
		// After a rewrite, a server can think that we have more than we do.
		b.tip = tip{}
		err = b.exchange(ctx, uploadPack, b.download)
	}
	if err == nil {
		b.seen = time.Now()
	}
	return err
}

func (b *backend) download(ctx context.Context, server session, offered offer) error {
	switch {
	case offered.commit == b.tip.commit:
		return nil
	case offered.commit.IsZero():
		b.tip = tip{}
		return nil
	case !slices.Contains(offered.capabilities, "shallow"), !slices.Contains(offered.capabilities, "side-band-64k"):
		return errors.New("the server lacks the capability shallow or side-band-64k")
	}
	// Without thin-pack, Git sends the whole commit again. Azure DevOps insists on multi_ack_detailed.
	capabilities := offered.choose("multi_ack_detailed", "side-band-64k", "thin-pack", "ofs-delta", "shallow", "no-progress")
	want := fmt.Sprintf("want %s %s", offered.commit, capabilities)
	request := packets(want, "deepen 1", "", "done")
	if have := b.tip.commit; !have.IsZero() {
		request = packets(want, "shallow "+have.String(), "deepen 1", "", "have "+have.String(), "done")
	}
	if err := server.send(ctx, request); err != nil {
		return err
	}
	fetched, err := unpack(ctx, &packStream{lines: pktline.NewScanner(server)}, b.tip, offered.commit)
	if err == nil {
		b.tip = fetched
	}
	return err
}

// packStream picks the pack out of an answer. The lines of negotiation before it change nothing at a depth of one.
type packStream struct {
	lines   *pktline.Scanner
	pending []byte
}

func (p *packStream) Read(buffer []byte) (int, error) {
	for len(p.pending) == 0 {
		if !p.lines.Scan() {
			return 0, cmp.Or(p.lines.Err(), io.ErrUnexpectedEOF)
		}
		switch line := p.lines.Bytes(); {
		case len(line) == 0:
		case line[0] == byte(sideband.PackData):
			p.pending = line[1:]
		case line[0] == byte(sideband.ErrorMessage):
			return 0, fmt.Errorf("the server said: %s", line[1:])
		}
	}
	n := copy(buffer, p.pending)
	p.pending = p.pending[n:]
	return n, nil
}

package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/pktline"

	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
)

var errOvertaken = errors.New("other writers keep moving or locking the branch")

// refusedError is a server's verdict on a commit that it received.
type refusedError string

func (r refusedError) Error() string { return string(r) }

// contended matches Git's words for a ref that someone else is moving.
var contended = regexp.MustCompile(`(cannot|failed to) (lock|update ref)`)

// push moves the branch from the tip to a new commit, unless someone else has moved it. sent says that the server may
// have received the commit.
func (b *backend) push(ctx context.Context, root *object, objects []*object, message string) (sent bool, err error) {
	commit := b.commit(root, message)
	b.seen = time.Time{}
	err = b.exchange(ctx, receivePack, func(ctx context.Context, server session, offered offer) error {
		if offered.commit != b.tip.commit {
			return errOvertaken
		}
		sent = true
		command := fmt.Sprintf("%s %s %s\x00 report-status", b.tip.commit, commit.hash, b.branch)
		if err := server.send(ctx, appendPack(packets(command, ""), append(objects, commit))); err != nil {
			return err
		}
		return readReport(server)
	})
	if err == nil {
		b.tip, b.seen = tip{commit.hash, root}, time.Now()
	}
	return sent, err
}

func readReport(report io.Reader) error {
	lines := pktline.NewScanner(report)
	for lines.Scan() {
		switch verdict, detail, _ := strings.Cut(strings.TrimSpace(string(lines.Bytes())), " "); {
		case verdict == "ok":
			return nil
		case verdict == "ng" && contended.MatchString(detail):
			return errOvertaken
		case verdict == "ng":
			_, reason, _ := strings.Cut(detail, " ")
			return refusedError("the server refused the commit: " + reason)
		}
	}
	return cmp.Or(lines.Err(), io.ErrUnexpectedEOF)
}

func (b *backend) commit(root *object, message string) *object {
	content := fmt.Appendf(nil, "tree %s\n", root.hash)
	if !b.tip.commit.IsZero() {
		content = fmt.Appendf(content, "parent %s\n", b.tip.commit)
	}
	signature := fmt.Sprintf("%s <%s> %d +0000", b.author.Name, b.author.Email, time.Now().Unix())
	return newObject(plumbing.CommitObject, fmt.Appendf(content, "author %s\ncommitter %[1]s\n\n%s\n", signature, message))
}

// describe is the message of a commit.
func describe(changed []store.Update) string {
	lines := make([]string, len(changed))
	for i, update := range changed {
		verb := "Update"
		if update.Deleting {
			verb = "Delete"
		}
		// Escaping keeps a name on its line.
		lines[i] = verb + " from: " + strings.Trim(fmt.Sprintf("%q", update.Name), `"`)
	}
	if len(lines) == 1 {
		return lines[0]
	}
	return fmt.Sprintf("%s and %d more\n\n%s", lines[0], len(lines)-1, strings.Join(lines, "\n"))
}

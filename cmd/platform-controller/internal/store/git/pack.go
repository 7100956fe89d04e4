package git

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/go-git/go-git/v5/plumbing/hash"
)

// The limits of a branch's newest commit. go-git's own parser has none, and keeps everything uncompressed.
const (
	maxObjectBytes = 100 << 20
	maxFetchBytes  = 256 << 20
	maxTreeDepth   = 1024
	// overhead is about what an object or a tree's entry costs beside its content.
	overhead = 200
)

var (
	errObjectTooLarge = fmt.Errorf("it holds a file that is larger than the limit of %d MiB", maxObjectBytes>>20)
	errFetchTooLarge  = fmt.Errorf("its files add up to more than the limit of %d MiB when compressed", maxFetchBytes>>20)
)

// unpacker turns a pack into a tip.
type unpacker struct {
	// objects start as those of the earlier tip, which the pack leaves out and builds on.
	objects  map[plumbing.Hash]*object
	byOffset map[int64]*object
	room     int
}

// unpack reads the pack that leads from one tip to a commit.
func unpack(ctx context.Context, pack io.Reader, from tip, commit plumbing.Hash) (tip, error) {
	u := unpacker{map[plumbing.Hash]*object{}, map[int64]*object{}, maxFetchBytes}
	from.root.index(u.objects)
	scanner := packfile.NewScanner(pack)
	_, count, err := scanner.Header()
	for ; count > 0 && err == nil; count-- {
		if err = ctx.Err(); err == nil {
			err = u.next(scanner)
		}
	}
	if err != nil {
		return tip{}, err
	}
	// The pack's checksum is not needed: every object is found by the hash of its content.
	top := u.objects[commit]
	if top == nil || top.kind != plumbing.CommitObject {
		return tip{}, errCorrupt
	}
	content, err := top.content()
	if err != nil {
		return tip{}, err
	}
	firstLine, _, _ := bytes.Cut(content, []byte("\n"))
	root, err := u.link(filemode.Dir, plumbing.NewHash(string(bytes.TrimPrefix(firstLine, []byte("tree ")))), 0)
	return tip{commit, root}, err
}

func (u *unpacker) next(scanner *packfile.Scanner) error {
	header, err := scanner.NextObjectHeader()
	if err != nil {
		return err
	}
	if header.Length < 0 || header.Length > maxObjectBytes {
		return errObjectTooLarge
	}
	inflate := func(sink io.Writer) error {
		_, _, err := scanner.NextObject(sink)
		return err
	}
	var read *object
	switch header.Type {
	case plumbing.OFSDeltaObject:
		read, err = patch(u.byOffset[header.OffsetReference], inflate)
	case plumbing.REFDeltaObject:
		read, err = patch(u.objects[header.Reference], inflate)
	default:
		read, err = streamObject(header.Type, int(header.Length), inflate)
	}
	if err != nil {
		return err
	}
	if u.objects[read.hash] == nil {
		u.objects[read.hash] = read
	}
	u.byOffset[header.Offset] = u.objects[read.hash]
	return u.spend(len(read.deflated))
}

func (u *unpacker) spend(size int) error {
	if u.room -= size + overhead; u.room < 0 {
		return errFetchTooLarge
	}
	return nil
}

// patch makes an object from another and a delta.
func patch(base *object, inflate func(io.Writer) error) (*object, error) {
	var delta bytes.Buffer
	if err := inflate(&delta); err != nil {
		return nil, err
	}
	// A delta starts with the size of its base, and then that of its result.
	_, width := binary.Uvarint(delta.Bytes())
	if base == nil || width <= 0 {
		return nil, errCorrupt
	}
	if size, _ := binary.Uvarint(delta.Bytes()[width:]); size > maxObjectBytes {
		return nil, errObjectTooLarge
	}
	content, err := base.content()
	if err == nil {
		content, err = packfile.PatchDelta(content, delta.Bytes())
	}
	if err != nil {
		return nil, errCorrupt
	}
	return newObject(base.kind, content), nil
}

// link finds what an entry refers to, and everything below that.
func (u *unpacker) link(mode filemode.FileMode, id plumbing.Hash, depth int) (*object, error) {
	found := u.objects[id]
	switch {
	case mode == filemode.Submodule:
		return &object{hash: id}, nil
	case found == nil, (found.kind == plumbing.TreeObject) != (mode == filemode.Dir):
		return nil, errCorrupt
	case mode != filemode.Dir, found.entries != nil:
		return found, nil
	case depth > maxTreeDepth:
		return nil, fmt.Errorf("it is deeper than the limit of %d directories", maxTreeDepth)
	}
	content, err := found.content()
	if err != nil {
		return nil, err
	}
	entries := map[string]entry{}
	for len(content) > 0 {
		var name string
		var child entry
		if name, child.mode, id, content, err = decodeEntry(content); err != nil {
			return nil, err
		}
		if err = u.spend(len(name)); err != nil {
			return nil, err
		}
		if child.object, err = u.link(child.mode, id, depth+1); err != nil {
			return nil, err
		}
		entries[name] = child
	}
	found.entries = entries
	return found, nil
}

// appendPack adds a pack of whole objects to a request.
func appendPack(request []byte, objects []*object) []byte {
	start := len(request)
	request = binary.BigEndian.AppendUint32(append(request, "PACK"...), packfile.VersionSupported)
	request = binary.BigEndian.AppendUint32(request, uint32(len(objects))) //nolint:gosec // Memory holds fewer.
	for _, each := range objects {
		// An object's header is a varint of its size, with its kind let in above the lowest four bits.
		header := each.size>>4<<7 | int(each.kind)<<4 | each.size&0xf
		request = append(binary.AppendUvarint(request, uint64(header)), each.deflated...) //nolint:gosec // It is not negative.
	}
	checksum := hash.New(hash.CryptoType)
	_, _ = checksum.Write(request[start:])
	return checksum.Sum(request)
}

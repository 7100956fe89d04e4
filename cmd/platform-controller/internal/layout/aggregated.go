package layout

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/quintet-io/quintet/api/platform/v1alpha1"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/store"
	"github.com/quintet-io/quintet/cmd/platform-controller/internal/workload"
)

var separator = []byte("\n---\n")

// aggregate rebuilds the occupant's file from all of its placements.
func (s Site) aggregate(ctx context.Context, files store.Files, peers Peers) (store.Change, error) {
	members, err := peers.Claiming(ctx, s.Occupant, []string{claimMember})
	if err != nil {
		return store.Change{}, err
	}
	return s.rebuild(ctx, files, members, peers)
}

func (s Site) rebuild(
	ctx context.Context, files store.Files, members []*v1alpha1.WorkPlacement, peers Peers,
) (store.Change, error) {
	var parts [][]byte
	var largest *v1alpha1.WorkPlacement
	largestSize := -1
	size := -len(separator)
	for _, member := range members {
		part, err := s.contribution(ctx, files, member, peers)
		if err != nil {
			return store.Change{}, err
		}
		if part == nil {
			continue
		}
		if len(part) > largestSize {
			largest, largestSize = member, len(part)
		}
		if size += len(separator) + len(part); size > workload.MaxUnpackedBytes {
			return store.Change{}, &ConflictError{fmt.Sprintf(
				"the file %q would take at least %d bytes, and the limit is %d; shrink or move WorkPlacement %s/%s, which has %d",
				s.Entry, size, workload.MaxUnpackedBytes, largest.Namespace, largest.Name, largestSize)}
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 {
		return store.Change{Remove: []string{s.full(s.Entry)}}, nil
	}
	return store.Change{Write: []store.File{{Path: s.full(s.Entry), Content: bytes.Join(parts, separator)}}}, nil
}

// contribution returns a member's part of the file, or nil if it has none. While its content is bad, that is what it
// last wrote: leaving it out would have a GitOps tool prune live resources.
func (s Site) contribution(ctx context.Context, files store.Files, member *v1alpha1.WorkPlacement, peers Peers) ([]byte, error) {
	if len(member.Spec.Workloads) == 0 {
		return nil, nil
	}
	if contents, err := unpack(member); err == nil {
		return append([]byte{}, join(contents)...), nil
	}
	record := peers.Record(member)
	if !record.isAt(s.Location) || (record.Part != nil && record.Part.Size == 0) {
		return nil, nil
	}
	present, err := files.Read(ctx, s.full(s.Entry))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if part := find(present, record.Part); part != nil {
		return part, nil
	}
	return nil, &ConflictError{fmt.Sprintf(
		"the file %q cannot be rebuilt without losing what WorkPlacement %s/%s, whose content is bad, has in it; fix or delete it",
		s.Entry, member.Namespace, member.Name)}
}

// find returns a part of a file that starts and ends where documents do.
func find(file []byte, part *v1alpha1.FilePart) []byte {
	if part == nil || part.Size < 0 {
		return nil
	}
	for start := 0; int64(len(file)-start) >= part.Size; start++ {
		before, candidate, after := file[:start], file[start:][:part.Size], file[start:][part.Size:]
		starts := len(before) == 0 || bytes.HasSuffix(before, separator)
		if starts && (len(after) == 0 || bytes.HasPrefix(after, separator)) && partOf(candidate) == *part {
			return candidate
		}
	}
	return nil
}

func (s Site) removeAggregated(
	ctx context.Context, files store.Files, placement *v1alpha1.WorkPlacement, peers Peers,
) (store.Change, error) {
	if s.Occupant != "" && s.Aggregate == s.Entry {
		return s.aggregate(ctx, files, peers)
	}
	members, err := peers.Claiming(ctx, placement.Spec.TargetDestinationName, []string{claimMember})
	if err != nil {
		return store.Change{}, err
	}
	members = slices.DeleteFunc(members, func(member *v1alpha1.WorkPlacement) bool { return !peers.Record(member).isAt(s.Location) })
	// The Destination has moved. Unlike a placement that follows it, one that is deleted cannot tell that the new file exists.
	if placement.DeletionTimestamp != nil {
		return s.rebuild(ctx, files, members, peers)
	}
	// The old file stays for as long as it has the only copy of a member's last good content.
	for _, member := range members {
		if _, err := unpack(member); err != nil {
			return store.Change{}, nil
		}
	}
	return store.Change{Remove: []string{s.full(s.Entry)}}, nil
}

// Package workload packs files into a Work and unpacks them again. Their paths and contents are not trusted.
package workload

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
)

// The limits of one Work.
const (
	// MaxFiles is the most files that it may hold.
	MaxFiles = 5000
	// MaxPackedBytes is the most that its paths and packed contents may add up to. etcd stores no object over 1.5 MiB.
	MaxPackedBytes = 1400 << 10
	// MaxUnpackedBytes is the most that its files may add up to.
	MaxUnpackedBytes = 32 << 20
)

// RootDirectory is the directory of the group that holds all files that no other group does.
const RootDirectory = "."

// ErrTooLarge means that content unpacks to more than is allowed.
var ErrTooLarge = fmt.Errorf("the files add up to more than the limit of %d MiB", MaxUnpackedBytes>>20)

// compressors are kept because each takes about a megabyte, and most files are far smaller.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// Pack returns a file as a Work holds it.
func Pack(content []byte) string {
	var packed strings.Builder
	_ = PackTo(&packed, bytes.NewReader(content)) // Neither side can fail.
	return packed.String()
}

// PackTo is Pack for a file that may not fit in memory.
func PackTo(packed io.Writer, content io.Reader) error {
	encoder := base64.NewEncoder(base64.StdEncoding, packed)
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(encoder)
	if _, err := io.Copy(compressor, content); err != nil {
		return err
	}
	return errors.Join(compressor.Close(), encoder.Close())
}

// Unpack returns a packed file, or ErrTooLarge as soon as it is past the room that is left of MaxUnpackedBytes.
func Unpack(packed string, room int) ([]byte, error) {
	var content []byte
	decompressor, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	if err == nil {
		content, err = io.ReadAll(io.LimitReader(decompressor, int64(room)+1))
	}
	if err != nil {
		return nil, fmt.Errorf("the content is not gzip in base64: %w", err)
	}
	if len(content) > room {
		return nil, ErrTooLarge
	}
	return content, nil
}

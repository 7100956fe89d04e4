package awsclient

import (
	"context"
	"maps"
	"math"
	"slices"
)

// paginator is any of the SDK's.
type paginator[Page, Options any] interface {
	HasMorePages() bool
	NextPage(ctx context.Context, options ...func(*Options)) (Page, error)
}

// gather keeps what take returns of each page, and holds one page at a time.
func gather[Page, Options, T any](ctx context.Context, pages paginator[Page, Options], take func(Page) []T) ([]T, error) {
	var all []T
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		all = append(all, take(page)...)
	}
	return all, nil
}

// each converts a list. An empty one gives nil, which the SDK does not send.
func each[From, To any](list []From, convert func(From) To) []To {
	var converted []To
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}

// eachPair converts a map in the order of its keys, so that a request is the same on every try.
func eachPair[Value, To any](pairs map[string]Value, convert func(string, Value) To) []To {
	return each(slices.Sorted(maps.Keys(pairs)), func(key string) To { return convert(key, pairs[key]) })
}

func toMap[From, Value any](list []From, convert func(From) (*string, Value)) map[string]Value {
	pairs := map[string]Value{}
	for _, item := range list {
		key, value := convert(item)
		pairs[valueOf(key)] = value
	}
	return mapIfAny(pairs)
}

// inBatches sends a list in parts, and sends nothing for an empty one.
func inBatches[T any](list []T, size int, send func([]T) error) error {
	for batch := range slices.Chunk(list, size) {
		if err := send(batch); err != nil {
			return err
		}
	}
	return nil
}

func valueOf[T any](pointer *T) (value T) {
	if pointer == nil {
		return value
	}
	return *pointer
}

func ifSet[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

func listIfAny[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

func mapIfAny[T any](pairs map[string]T) map[string]T {
	if len(pairs) == 0 {
		return nil
	}
	return pairs
}

func wide(number *int32) int64 { return int64(valueOf(number)) }

// narrow saturates, so that a number too large for AWS is refused and does not wrap to a small one.
func narrow(number int64) int32 {
	switch {
	case number > math.MaxInt32:
		return math.MaxInt32
	case number < math.MinInt32:
		return math.MinInt32
	}
	return int32(number)
}

// errorOf drops the output of a write.
func errorOf[Output any](_ Output, err error) error { return err }

package awsclient

import (
	"context"
	"slices"
	"time"

	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/cloud"
	"github.com/quintet-io/quintet/cmd/instancegroup-controller/internal/metrics"
)

// pass remembers what it has read, until one of its steps outdates it.
type pass struct {
	*Client

	answers map[question]answer
}

// question identifies a read.
type question struct {
	action  metrics.Action
	subject string
}

type answer struct {
	about cloud.Resource
	value any
}

// unchanging is what facts are about. No step changes it.
const unchanging cloud.Resource = -1

// read asks AWS, unless the pass has the answer.
func read[T any](p *pass, about cloud.Resource, asked question, ask func() (T, error)) (T, error) {
	return recall(p, about, asked, func() (T, error) {
		metrics.CacheMissed(asked.action)
		return ask()
	})
}

func recall[T any](p *pass, about cloud.Resource, asked question, otherwise func() (T, error)) (T, error) {
	if value, ok := p.answers[asked].value.(T); ok {
		metrics.CacheHit(asked.action)
		return value, nil
	}
	value, err := otherwise()
	if err != nil {
		var none T
		return none, bare(err)
	}
	p.answers[asked] = answer{about: about, value: value}
	return value, nil
}

func (p *pass) forget(changed ...cloud.Resource) {
	for asked, known := range p.answers {
		if slices.Contains(changed, known.about) {
			delete(p.answers, asked)
			metrics.CacheFlushed(asked.action)
		}
	}
}

// fact asks AWS, unless any pass has lately, or is asking now. Other passes are not told that something is absent, so
// they see it as soon as it exists.
func fact[T any](
	ctx context.Context, p *pass, age time.Duration, asked question, ask func(context.Context) (*T, error),
) (*T, error) {
	return recall(p, unchanging, asked, func() (*T, error) {
		flight := p.flights.DoChan(string(asked.action)+" "+asked.subject, func() (any, error) {
			if value, ok := p.facts.Get(asked); ok {
				metrics.CacheHit(asked.action)
				return value, nil
			}
			metrics.CacheMissed(asked.action)
			// Other passes may be waiting for the answer when this one ends. Each call has its own deadline.
			value, err := ask(context.WithoutCancel(ctx))
			if err == nil && value != nil {
				p.facts.Set(asked, value, age)
			}
			return value, err
		})
		select {
		case result := <-flight:
			value, _ := result.Val.(*T)
			return value, result.Err
		case <-ctx.Done():
			return nil, translate(asked.action, ctx.Err())
		}
	})
}

// facts is fact for a list, which is shared even if it is empty.
func facts[T any](
	ctx context.Context, p *pass, age time.Duration, asked question, ask func(context.Context) ([]T, error),
) ([]T, error) {
	list, err := fact(ctx, p, age, asked, func(ctx context.Context) (*[]T, error) {
		list, err := ask(ctx)
		return &list, err
	})
	return valueOf(list), err
}

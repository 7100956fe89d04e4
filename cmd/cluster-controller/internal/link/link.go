// Package link keeps in touch with the batch system of each cluster, in the background, so that no worker waits for one.
package link

import (
	"context"
	"reflect"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/quintet-io/quintet/cmd/cluster-controller/internal/batch"
)

const (
	// leastGap lets one exchange stand for a burst of changes.
	leastGap     = 250 * time.Millisecond
	firstBackoff = time.Second
	timeout      = time.Minute
)

// Question is what to tell a cluster's batch system, and where its head is.
type Question struct {
	Head      types.UID
	Namespace string
	Container string
	// Generation is the cluster's, so that an edit has the question put anew.
	Generation int64
	Request    batch.Request
}

// Answer is what came of a Question.
type Answer struct {
	Question
	// Asked is when the exchange began, so the Report is no older.
	Asked  time.Time
	Report batch.Report
	// Fault, if set, says why there is no Report.
	Fault string
}

// Exchange puts a question to a batch system.
type Exchange func(context.Context, Question) (batch.Report, error)

// Links holds a link for each cluster that has a head. It is safe for concurrent use.
type Links struct {
	lifetime <-chan struct{}
	exchange Exchange
	answered func(context.Context, types.NamespacedName)

	mu    sync.Mutex
	links map[types.NamespacedName]*link
}

type link struct {
	question Question
	every    time.Duration
	answer   *Answer
	changed  chan struct{}
	stop     context.CancelFunc
}

// New returns Links that last as long as the context, and call that function after each exchange.
func New(ctx context.Context, exchange Exchange, answered func(context.Context, types.NamespacedName)) *Links {
	return &Links{lifetime: ctx.Done(), exchange: exchange, answered: answered, links: map[types.NamespacedName]*link{}}
}

// Ask has a question put at once if it is new, and again at that interval.
func (l *Links) Ask(cluster types.NamespacedName, question Question, every time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	k := l.links[cluster]
	if k == nil || k.question.Head != question.Head {
		l.drop(cluster)
		ctx, stop := context.WithCancel(wait.ContextForChannel(l.lifetime))
		k = &link{changed: make(chan struct{}, 1), stop: stop}
		l.links[cluster] = k
		go l.run(ctx, cluster, k)
	}
	k.question, k.every = question, every
	select {
	case k.changed <- struct{}{}:
	default:
	}
}

// Answer returns the last one from a cluster's head, or nil. It is never changed.
func (l *Links) Answer(cluster types.NamespacedName) *Answer {
	l.mu.Lock()
	defer l.mu.Unlock()
	if k := l.links[cluster]; k != nil {
		return k.answer
	}
	return nil
}

// Drop ends a cluster's link, if it has one.
func (l *Links) Drop(cluster types.NamespacedName) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.drop(cluster)
}

func (l *Links) drop(cluster types.NamespacedName) {
	if k := l.links[cluster]; k != nil {
		k.stop()
		delete(l.links, cluster)
	}
}

func (l *Links) run(ctx context.Context, cluster types.NamespacedName, k *link) {
	var finished time.Time
	backoff := firstBackoff
	for {
		question, gap := l.next(k, backoff)
		select {
		case <-ctx.Done():
			return
		case <-k.changed:
			continue
		case <-time.After(time.Until(finished.Add(gap))):
		}
		answer := l.put(ctx, question)
		if finished, backoff = time.Now(), min(2*backoff, timeout); answer.Fault == "" {
			backoff = firstBackoff
		}
		l.mu.Lock()
		k.answer = answer
		l.mu.Unlock()
		l.answered(ctx, cluster)
	}
}

// next returns the question, and how long after the last exchange it is due.
func (l *Links) next(k *link, backoff time.Duration) (Question, time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case k.answer == nil || !reflect.DeepEqual(k.answer.Question, k.question):
		return k.question, leastGap
	case k.answer.Fault != "":
		return k.question, min(backoff, k.every)
	default:
		return k.question, k.every
	}
}

func (l *Links) put(ctx context.Context, question Question) *Answer {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	answer := &Answer{Question: question, Asked: time.Now()}
	var err error
	if answer.Report, err = l.exchange(ctx, question); err != nil {
		answer.Fault = err.Error()
	}
	return answer
}

// Package job runs work in the background for the screen. Its callbacks all run
// on the event loop, and never for work that has been cancelled or replaced.
package job

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
)

// Msg is a callback on its way to the event loop, which calls it.
type Msg func() tea.Cmd

// Slot holds at most one piece of work. Starting another cancels it.
type Slot struct{ current *attempt }

type attempt struct {
	cancel context.CancelFunc
	share  atomic.Uint64
	ended  chan struct{} // closed once work has returned; nil for a delay
}

// Work computes a result, and may report its progress from any goroutine.
type Work[T any] func(ctx context.Context, progress func(share float64)) (T, error)

// Busy reports whether work is under way.
func (s *Slot) Busy() bool { return s.current != nil }

// Share is the part of the work done.
func (s *Slot) Share() float64 {
	if s.current == nil {
		return 0
	}
	return math.Float64frombits(s.current.share.Load())
}

// Cancel stops the work, whose result is then dropped.
func (s *Slot) Cancel() {
	if s.current != nil {
		s.current.cancel()
		s.current = nil
	}
}

// Stop is Cancel, and waits until the work has returned and so has cleaned up.
func (s *Slot) Stop() {
	a := s.current
	s.Cancel()
	if a != nil && a.ended != nil {
		<-a.ended
	}
}

// Tidy hands unused memory back to the system, if there is enough of it to matter.
func Tidy() {
	const worthwhile = 200 << 20
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/free:bytes"}}
	metrics.Read(heap)
	if heap[0].Value.Uint64()+heap[1].Value.Uint64() > worthwhile {
		debug.FreeOSMemory()
	}
}

func (s *Slot) begin() (context.Context, *attempt) {
	s.Cancel()
	ctx, cancel := context.WithCancel(context.Background())
	s.current = &attempt{cancel: cancel}
	return ctx, s.current
}

// finish returns the message that frees the slot and calls then, unless a has been replaced.
func (s *Slot) finish(a *attempt, then func() tea.Cmd) Msg {
	return func() tea.Cmd {
		if s.current != a {
			return nil
		}
		s.Cancel()
		return then()
	}
}

// Start runs work and hands its result to done. Work that ends within patience
// is handed over before Start returns, so that quick changes draw only once.
func Start[T any](s *Slot, patience time.Duration, work Work[T], done func(T, error) tea.Cmd) tea.Cmd {
	ctx, a := s.begin()
	finished := make(chan Msg, 1)
	a.ended = make(chan struct{})
	go func() {
		began := time.Now()
		var result T
		var err error
		defer func() {
			if fault := recover(); fault != nil { // unrecovered, it would leave the terminal raw
				err = fmt.Errorf("internal error: %s", strings.SplitN(fmt.Sprint(fault), "\n", 2)[0])
			}
			finished <- s.finish(a, func() tea.Cmd { return done(result, err) })
			close(a.ended)
			if time.Since(began) > 200*time.Millisecond { // quick work cannot have used much
				Tidy()
			}
		}()
		result, err = work(ctx, func(share float64) { a.share.Store(math.Float64bits(share)) })
	}()
	if patience > 0 {
		select {
		case msg := <-finished:
			return msg()
		case <-time.After(patience):
		}
	}
	var wait tea.Cmd
	wait = func() tea.Msg {
		select {
		case msg := <-finished:
			return msg
		case <-ctx.Done():
			return nil
		case <-time.After(100 * time.Millisecond): // redraws the progress
			return Msg(func() tea.Cmd { return wait })
		}
	}
	return wait
}

// After calls then once a delay has passed, unless the slot is cancelled first.
func (s *Slot) After(delay time.Duration, then func() tea.Cmd) tea.Cmd {
	ctx, a := s.begin()
	return func() tea.Msg {
		select {
		case <-time.After(delay):
			return s.finish(a, then)
		case <-ctx.Done():
			return nil
		}
	}
}

// When asks ready at intervals, off the event loop and without redrawing, and calls then once it says yes.
func (s *Slot) When(interval time.Duration, ready func() bool, then func() tea.Cmd) tea.Cmd {
	ctx, a := s.begin()
	return func() tea.Msg {
		for {
			select {
			case <-time.After(interval):
				if ready() {
					return s.finish(a, then)
				}
			case <-ctx.Done():
				return nil
			}
		}
	}
}

// Patience is how long a key waits for its work before the screen is drawn without it.
const Patience = 8 * time.Millisecond

// Package parallel spreads work over goroutines. A panic in any of them is raised
// again in the goroutine that waits, where the screen can catch it and restore the terminal.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Group is some work under way.
type Group struct {
	workers errgroup.Group
	fault   atomic.Pointer[error] // the first panic
}

// NewGroup returns a group that runs at most limit functions at once.
func NewGroup(limit int) *Group {
	g := new(Group)
	g.workers.SetLimit(limit)
	return g
}

// Go starts work, once the group has room for it.
func (g *Group) Go(work func()) {
	g.workers.Go(func() error {
		defer func() {
			if cause := recover(); cause != nil {
				g.fault.CompareAndSwap(nil, new(fmt.Errorf("%v\n%s", cause, debug.Stack())))
			}
		}()
		Yield()
		work()
		return nil
	})
}

// Wait returns when all the work has ended, and panics if any of it did.
func (g *Group) Wait() {
	_ = g.workers.Wait() // no worker returns an error
	if fault := g.fault.Load(); fault != nil {
		panic(*fault)
	}
}

// Cores is how many goroutines can run at once.
func Cores() int { return runtime.GOMAXPROCS(0) }

// Each calls work(0), …, work(n−1), at most limit at once, and waits for them.
func Each(n, limit int, work func(i int)) {
	group := NewGroup(limit)
	for i := range n {
		group.Go(func() { work(i) })
	}
	group.Wait()
}

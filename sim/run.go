package sim

import (
	"context"
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/hindsight"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/parallel"
)

// Run plays a game straight through, keeping nothing that it does not report.
type Run struct {
	Game  *game.Game
	Specs []learner.Spec
	// After returns the next round to report on, given the last; nil reports the end only.
	After func(round int) int
	// Drift asks for dynamic regret as well.
	Drift bool
	// Trace asks for each reported round's row and gradient.
	Trace bool
	// Unjudged leaves out the best fixed point, and so the regret.
	Unjudged bool
	// Serial keeps the work on the calling goroutine, for callers that run many games at once.
	Serial bool
	// Progress, if not nil, is told the share of the rounds played.
	Progress func(share float64)
}

// Every returns the Run.After that reports on rounds n, 2n, …
func Every(n int) func(int) int { return func(round int) int { return round + n } }

// Play calls report with every learner's standing at each chosen round and at
// the last. The learners and the best fixed point advance side by side.
func (r Run) Play(ctx context.Context, report func(round int, standings []Standing) error) error {
	workers, judges, err := r.workers()
	if err != nil {
		return err
	}
	standings := make([]Standing, len(r.Specs))
	stretch, wanted := 16, r.after(0)
	for done := 0; done < r.Game.Rounds; stretch = min(4*stretch, r.longestStretch()) {
		end := min(done+stretch, r.Game.Rounds)
		var marks []int
		for ; wanted <= end && wanted > done; wanted = r.after(wanted) {
			marks = append(marks, wanted)
			if len(marks) == max(16, 4096/r.Game.Dim()) || wanted == r.Game.Rounds {
				end = wanted
			}
		}
		if err := r.advance(ctx, workers, marks, end); err != nil {
			return err
		}
		for k, round := range marks {
			for i := range standings {
				standings[i] = workers[i].found[k]
				if standings[i].DivergedAt == 0 {
					standings[i].Drift = judges[i].found[k].Drift
					standings[i].judge(r.Game, judges[i].found[k].Best)
				}
			}
			if err := report(round, standings); err != nil {
				return err
			}
		}
		done = end
		if r.Progress != nil {
			r.Progress(float64(done) / float64(r.Game.Rounds))
		}
	}
	return nil
}

// Final returns every learner's standing at the end of the game.
func (r Run) Final(ctx context.Context) (final []Standing, err error) {
	r.After = nil
	err = r.Play(ctx, func(_ int, standings []Standing) error {
		final = standings
		return nil
	})
	return final, err
}

func (r Run) after(round int) int {
	switch {
	case round == r.Game.Rounds:
		return round + 1
	case r.After == nil:
		return r.Game.Rounds
	}
	return min(r.After(round), r.Game.Rounds)
}

// longestStretch is how far the workers run between meetings: long enough that
// meeting costs little, short enough for progress to move.
func (r Run) longestStretch() int {
	return max(16, min(r.Game.Rounds/20, 1<<20/r.Game.Dim()))
}

func (r Run) advance(ctx context.Context, workers []*worker, marks []int, end int) error {
	if r.Serial || loss.Searches(r.Game.Loss) { // a search needs the learners' points, and its worker comes last
		for _, w := range workers {
			w.advance(ctx, marks, end)
		}
	} else {
		parallel.Each(len(workers), len(workers), func(i int) { workers[i].advance(ctx, marks, end) })
	}
	for _, w := range workers {
		if w.player != nil && w.player.fault != nil {
			return w.player.fault
		}
	}
	return ctx.Err()
}

// workers returns a worker for each learner, in order, then any shared one; judges
// gives, for each learner, the worker that tracks its best fixed point.
func (r Run) workers() (workers, judges []*worker, err error) {
	g := r.Game
	judge := func(w *worker, players ...*worker) *worker {
		w.players = players
		w.tracker, w.near = g.Hindsight().New(), g.Start
		if r.Drift {
			w.dynamic = newDynamicBest(g)
		}
		return w
	}
	for _, spec := range r.Specs {
		p, err := newPlayer(g, spec)
		if err != nil {
			return nil, nil, err
		}
		workers = append(workers, &worker{game: g, player: p, traces: r.Trace, block: newBlock(g, g.Rounds)})
	}
	if r.Unjudged {
		return workers, workers, nil
	}
	if g.Stream.Reacts() {
		for _, w := range workers {
			judge(w, w)
		}
		return workers, workers, nil
	}
	shared := judge(&worker{game: g, block: newBlock(g, g.Rounds)}, workers...)
	return append(workers, shared), slices.Repeat([]*worker{shared}, len(workers)), nil
}

// worker is the work of one goroutine: a learner, a best fixed point, or both.
type worker struct {
	game    *game.Game
	block   *block
	player  *player
	tracker hindsight.Tracker
	dynamic *dynamicBest
	traces  bool
	round   int
	near    []float64
	found   []Standing
	players []*worker // those that this worker judges
	points  []float64 // all that this worker has played, end to end, where the best point takes a search
	_       [64]byte  // keeps two workers' counters out of one cache line
}

func (w *worker) advance(ctx context.Context, marks []int, end int) {
	w.found = w.found[:0]
	for _, mark := range marks {
		w.reach(ctx, mark)
		if ctx.Err() != nil || w.player != nil && w.player.fault != nil {
			return
		}
		var s Standing
		if w.player != nil {
			s = w.player.standing(w.block)
		}
		if last := w.block.len - 1; w.traces && s.DivergedAt == 0 {
			s.Row, s.Grad = slices.Clone(w.block.row(last)[:w.game.RowWidth()]), slices.Clone(w.block.grad(last))
		}
		if w.tracker != nil && s.DivergedAt == 0 {
			s.Best = findBest(w.tracker, w.near, func() [][]float64 { return w.played(mark) })
			if loss.Solves(w.game.Loss) {
				w.near = s.Best.Point
			}
		}
		if w.dynamic != nil {
			s.Drift = w.dynamic.Drift
		}
		w.found = append(w.found, s)
	}
	w.reach(ctx, end)
}

func (w *worker) reach(ctx context.Context, last int) {
	for w.round < last && ctx.Err() == nil {
		next := min(last, w.round+w.block.room())
		if w.player == nil {
			dealRows(w.game, w.block, w.round, next, w.judge)
		} else {
			w.player.advance(w.block, next, w.record)
		}
		w.round = next
	}
}

func (w *worker) record(b *block) {
	if loss.Searches(w.game.Loss) {
		w.points = append(w.points, b.points()...)
	}
	w.judge(b.rows())
}

// played returns every point that the judged learners played, up to a round.
func (w *worker) played(round int) (points [][]float64) {
	dim := w.game.Dim()
	for _, p := range w.players {
		points = slices.AppendSeq(points, slices.Chunk(p.points[:min(len(p.points), round*dim)], dim))
	}
	return points
}

func (w *worker) judge(rows []float64) {
	if w.tracker != nil {
		w.tracker.Add(rows)
	}
	if w.dynamic != nil {
		w.dynamic.add(rows)
	}
}

// dealRows shows visit the rows after round done up to round last, of a stream that does not react.
func dealRows(g *game.Game, b *block, done, last int, visit func(rows []float64)) {
	for done < last {
		parallel.Yield()
		n := min(last-done, b.room())
		g.Stream.Rows(done+1, nil, b.Rows[:n*b.Width])
		visit(b.Rows[:n*b.Width])
		done += n
	}
}

// findBest asks a tracker for its best point. Where a search proves nothing, the points played compete with its result.
func findBest(tracker hindsight.Tracker, near []float64, played func() [][]float64) Best {
	parallel.Yield()
	best := Best{Point: make([]float64, len(near))}
	best.Loss, best.Certified = tracker.Best(near, best.Point)
	if search, ok := tracker.(hindsight.Fallible); ok && !best.Certified && played != nil {
		best.Loss = search.Challenge(played(), best.Loss, best.Point)
	}
	return best
}

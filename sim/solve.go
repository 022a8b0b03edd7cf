package sim

import (
	"context"
	"time"

	"ogdlab/sim/hindsight"
)

// Where the best fixed point takes a solver, a track knows it only at the
// rounds that have been asked for. The methods here do the asking.

// Solves reports whether this track's best fixed point takes a solver.
func (t *Track) Solves() bool { return hindsight.Solves(t.sequence.game.Loss) }

// Solved returns the solver's result at a round; its Point is nil if there is none yet.
func (t *Track) Solved(round int) Best { return t.sequence.best(round) }

// SolveTime is how long the latest solve took, or 0 before the first.
func (t *Track) SolveTime() time.Duration { return time.Duration(t.sequence.solveTime.Load()) }

// Unsolved returns the rounds that a chart of the stretches still lacks, coarse ones first.
func (t *Track) Unsolved(stretches []Stretch) []int {
	if !t.Solves() {
		return nil
	}
	var coarse, fine []int
	spacing := 1 + len(stretches)/160
	for k, s := range stretches {
		last := k == len(stretches)-1
		if wanted := k < 12 || k%spacing == 0 || last; !wanted || t.Solved(s.Round).Point != nil {
			continue
		}
		if k%(16*spacing) == 0 || last {
			coarse = append(coarse, s.Round)
		} else {
			fine = append(fine, s.Round)
		}
	}
	return append(coarse, fine...)
}

// Solve finds the best fixed point at each of the rounds in turn, until ctx
// ends. It always finishes the first, so that every call makes progress.
func (t *Track) Solve(ctx context.Context, rounds ...int) {
	q := t.sequence
	if !t.Solves() {
		return
	}
	var tracker hindsight.Tracker
	reached, near := 0, q.game.Start
	for i, round := range rounds {
		if i > 0 && ctx.Err() != nil {
			return
		}
		if round < 1 || round > t.Last() || t.Solved(round).Point != nil {
			continue
		}
		began := time.Now()
		if saved, _ := q.trackers.before(round); tracker == nil || reached > round || reached < saved {
			tracker, near = q.trackerAt(round), t.warmStart(round)
		} else {
			q.replay(reached, round, tracker.Add)
		}
		best := findBest(tracker, near)
		reached, near = round, best.Point
		q.solved.LoadOrStore(round, best)
		q.solveTime.Store(int64(time.Since(began)))
	}
}

// warmStart returns the best point of a nearby earlier round, or else the start.
func (t *Track) warmStart(round int) []float64 {
	if best := t.Solved(round - 1); best.Known() {
		return best.Point
	}
	for k := t.stretchOf(round) - 1; k >= 0; k-- {
		if best := t.Solved(t.stretches[k].Round); best.Known() {
			return best.Point
		}
	}
	return t.sequence.game.Start
}

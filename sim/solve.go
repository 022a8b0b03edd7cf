package sim

import (
	"context"
	"time"

	"ogdlab/sim/hindsight"
	"ogdlab/sim/loss"
)

// Where the best fixed point takes a solver, a track knows it only at the
// rounds that have been asked for. The methods here do the asking.

// Solves reports whether this track's best fixed point takes a solver.
func (t *Track) Solves() bool { return loss.Solves(t.sequence.game.Loss) }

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
	g := t.sequence.game
	points := min(160, max(40, 16_000/g.Dim())) // fewer where each takes long
	if loss.Searches(g.Loss) {
		points = min(160, max(24, 8000/g.Source().Distinct))
	} else if g.Loss.Kind().Effort == loss.FromRows {
		points = min(points, max(64, 1_000_000/g.Source().Distinct))
	}
	spacing := 1 + len(stretches)/points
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

// cursor is a tracker at the latest round solved, from which a later one is a short way on.
type cursor struct {
	round   int
	tracker hindsight.Tracker
}

// beats reports whether the cursor is a quicker way to a round than the checkpoint
// at round saved. Taking up a checkpoint that holds rows means going over them all.
func (c *cursor) beats(saved, round int) bool {
	if c == nil || c.round > round {
		return false
	}
	_, summed := c.tracker.(hindsight.Summed)
	return c.round >= saved || !summed && saved-c.round < c.tracker.Size()
}

// Solve finds the best fixed point at each of the rounds in turn, until ctx
// ends. It always finishes the first, so that every call makes progress.
func (t *Track) Solve(ctx context.Context, rounds ...int) {
	q := t.sequence
	if !t.Solves() {
		return
	}
	c := q.cursor.Swap(nil)
	defer func() { q.cursor.Store(c) }()
	for i, round := range rounds {
		if i > 0 && ctx.Err() != nil {
			return
		}
		if round < 1 || round > t.Last() || t.Solved(round).Point != nil {
			continue
		}
		began := time.Now()
		if saved, _ := q.trackers.before(round); !c.beats(saved, round) {
			c = &cursor{tracker: q.trackerAt(round)}
		} else {
			q.replay(c.round, round, c.tracker.Add)
		}
		c.round = round
		q.solved.LoadOrStore(round, findBest(c.tracker, t.warmStart(round), func() [][]float64 { return q.played(round) }))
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

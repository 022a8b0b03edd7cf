package sim

import (
	"context"
	"sync"
	"sync/atomic"

	"ogdlab/sim/game"
	"ogdlab/sim/hindsight"
	"ogdlab/sim/loss"
)

// longestColumn is the most rounds for which every best loss is kept, at 8
// bytes each, so that a retune need not find them again.
const longestColumn = 1 << 20

// sequence is what a timeline knows of one sequence of losses. Learners share
// it unless the stream reacts to them.
type sequence struct {
	game        *game.Game
	ends        []int
	comparators []*Comparators
	column      []float64 // L*_t, or nil
	trackers    checkpoints[hindsight.Tracker]
	dynamics    checkpoints[*dynamicBest]
	// replay shows visit the rows after round done, up to round last.
	replay func(done, last int, visit func(rows []float64))

	players []*Track // those whose points a search must do as well as

	solved    sync.Map // from round to Best
	solveTime atomic.Int64
	cursor    atomic.Pointer[cursor] // nil while a solver has it
}

// newSequence returns an empty sequence and the judge that is to fill it.
func newSequence(g *game.Game) (*sequence, *judge) {
	stretches := max(2048, g.Rounds/25_000) // enough for any chart, and none too long to replay within a frame
	q := &sequence{game: g, ends: stretchEnds(0, g.Rounds, stretches)}
	s := newJudge(g, g.Hindsight().New(), newDynamicBest(g), len(q.ends))
	q.trackers = newCheckpoints(s.tracker.Clone(), len(q.ends))
	q.dynamics = newCheckpoints(s.dynamic.clone(), len(q.ends))
	return q, s
}

// closeStretch records the end of the k-th stretch, which s has just reached.
func (q *sequence) closeStretch(s *judge, k int) *Comparators {
	q.trackers.offer(q.ends[k], s.tracker.Size(), s.tracker.Clone)
	q.dynamics.offer(q.ends[k], 16+2*q.game.Dim(), s.dynamic.clone)
	q.comparators = append(q.comparators, s.close())
	return q.comparators[k]
}

// judgeShared goes over a stream that does not react.
func judgeShared(ctx context.Context, g *game.Game, progress func(rounds int)) *sequence {
	q, s := newSequence(g)
	q.replay = func(done, last int, visit func([]float64)) { dealRows(g, newBlock(g, last-done), done, last, visit) }
	if !s.solves && g.Rounds <= longestColumn {
		q.column = make([]float64, 0, g.Rounds)
	}
	b, done := newBlock(g, g.Rounds), 0
	for k := 0; k < len(q.ends) && ctx.Err() == nil; k++ {
		dealRows(g, b, done, q.ends[k], func(rows []float64) {
			if losses := s.add(rows); q.column != nil {
				q.column = append(q.column, losses...)
			}
		})
		q.closeStretch(s, k)
		progress(q.ends[k] - done)
		done = q.ends[k]
	}
	return q
}

// bestLosses returns the source of L* for a learner that plays a finished sequence from the start.
func (q *sequence) bestLosses() func(*block) []float64 {
	switch {
	case q.column != nil:
		return func(b *block) []float64 { return q.column[b.first-1:][:b.len] }
	case loss.Solves(q.game.Loss):
		return func(*block) []float64 { return nil }
	}
	s := newJudge(q.game, q.trackerAt(0), nil, 0)
	return func(b *block) []float64 { return s.add(b.rows()) }
}

func (q *sequence) trackerAt(round int) hindsight.Tracker {
	done, saved := q.trackers.before(round)
	tracker := saved.Clone()
	q.replay(done, round, tracker.Add)
	return tracker
}

func (q *sequence) dynamicAt(round int) *dynamicBest {
	done, saved := q.dynamics.before(round)
	d := saved.clone()
	q.replay(done, round, d.add)
	return d
}

// best returns the best fixed point at a round, if no solver has yet to find it.
func (q *sequence) best(round int) Best {
	if !loss.Solves(q.game.Loss) {
		return findBest(q.trackerAt(round), q.game.Start, nil)
	}
	found, _ := q.solved.Load(round)
	best, _ := found.(Best)
	return best
}

// played returns every point that the sequence's learners played, up to a round.
func (q *sequence) played(round int) (points [][]float64) {
	for _, t := range q.players {
		points = t.appendPlayed(points, round)
	}
	return points
}

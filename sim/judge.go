package sim

import (
	"slices"

	"ogdlab/sim/chance"
	"ogdlab/sim/game"
	"ogdlab/sim/hindsight"
	"ogdlab/sim/loss"
)

// judge goes along a sequence of rows and notes what belongs to the sequence
// rather than to a learner: the best loss of every round, and the comparators.
type judge struct {
	game    *game.Game
	tracker hindsight.Tracker // nil to leave it out
	dynamic *dynamicBest      // nil where only the best losses are wanted
	solves  bool

	spans          spanStore
	open           Comparators
	losses, points []float64
	calls          uint64
}

func newJudge(g *game.Game, tracker hindsight.Tracker, d *dynamicBest, stretches int) *judge {
	return &judge{
		game: g, tracker: tracker, dynamic: d, solves: loss.Solves(g.Loss), spans: newSpanStore(stretches, g.Dim()),
	}
}

// add takes the next rows and returns L* after each, or nil where that takes a
// solver. The result is valid until the next call.
func (s *judge) add(rows []float64) []float64 {
	width, dim := s.game.Stream.Width(), s.game.Dim()
	n := len(rows) / width
	if s.dynamic != nil {
		s.dynamic.add(rows)
		if dim <= 2 {
			s.calls++
			pick := int(chance.Source(0).Bits(s.calls) % uint64(n))
			s.open.Row = append(s.open.Row[:0], rows[pick*width:][:width]...)
		}
	}
	if s.solves {
		if s.tracker != nil {
			s.tracker.Add(rows)
		}
		return nil
	}
	s.losses = slices.Grow(s.losses[:0], n)[:n]
	s.points = slices.Grow(s.points[:0], n*dim)[:n*dim]
	for i := range s.losses {
		s.tracker.Add(rows[i*width:][:width])
		s.losses[i], _ = s.tracker.Best(s.game.Start, s.points[i*dim:][:dim])
	}
	if s.dynamic != nil {
		if s.open.BestPoints == nil {
			s.open.BestPoints = s.spans.take()
		}
		widen(s.open.BestPoints, s.points, dim)
	}
	return s.losses
}

// close ends a stretch and returns its comparators.
func (s *judge) close() *Comparators {
	comparators := s.open
	comparators.Drift, s.open = s.dynamic.Drift, Comparators{}
	return &comparators
}

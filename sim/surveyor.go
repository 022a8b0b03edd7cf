package sim

import (
	"slices"

	"ogdlab/sim/chance"
	"ogdlab/sim/game"
	"ogdlab/sim/hindsight"
)

// surveyor goes along a sequence of rows and notes what belongs to the sequence
// rather than to a learner: the best loss of every round, and the backdrops.
type surveyor struct {
	game    *game.Game
	tracker hindsight.Tracker // nil to leave it out
	drifter *drifter          // nil where only the best losses are wanted
	solves  bool

	spans          spanStore
	open           Backdrop
	losses, points []float64
	calls          uint64
}

func newSurveyor(g *game.Game, tracker hindsight.Tracker, d *drifter, stretches int) *surveyor {
	return &surveyor{game: g, tracker: tracker, drifter: d, solves: hindsight.Solves(g.Loss), spans: newSpanStore(stretches, g.Dim())}
}

// add takes the next rows and returns L* after each, or nil where that takes a
// solver. The result is valid until the next call.
func (s *surveyor) add(rows []float64) []float64 {
	width, dim := s.game.Stream.Width(), s.game.Dim()
	n := len(rows) / width
	if s.drifter != nil {
		if s.drifter.add(rows); dim <= 2 {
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
	s.losses, s.points = slices.Grow(s.losses[:0], n)[:n], slices.Grow(s.points[:0], n*dim)[:n*dim]
	for i := range s.losses {
		s.tracker.Add(rows[i*width:][:width])
		s.losses[i], _ = s.tracker.Best(s.game.Start, s.points[i*dim:][:dim])
	}
	if s.drifter != nil {
		if s.open.BestPoints == nil {
			s.open.BestPoints = s.spans.take()
		}
		widen(s.open.BestPoints, s.points, dim)
	}
	return s.losses
}

// close ends a stretch and returns its backdrop.
func (s *surveyor) close() *Backdrop {
	backdrop := s.open
	backdrop.Drift, s.open = s.drifter.Drift, Backdrop{}
	return &backdrop
}

package sim

import (
	"context"
	"math"
)

// Stretch sums up the rounds after the previous stretch, for charts. It keeps
// extremes, so that a zig-zag or a spike survives at any zoom.
type Stretch struct {
	Round       int     // the last round; the next four fields are as of then
	Total, Step float64 // the learner's total loss and step size
	guarantee   float64 // NaN where none holds; see Track.Guarantee
	Mistakes    int
	// Low, High and Last are the least, greatest and final regret. They are
	// unset where the best point takes a solver: see Track.Solved.
	Low, High, Last Extreme
	Points          []Span // of the first ChartedCoordinates coordinates of x_t
	Projected       bool   // in any round
	*Comparators
}

// Comparators is the part of a stretch that belongs to the sequence of losses.
type Comparators struct {
	Drift      Drift
	BestPoints []Span    // as Points, of x*_t; nil where that takes a solver
	Row        []float64 // of one round, picked at random; in up to two dimensions only
}

// Extreme is the regret at one round.
type Extreme struct {
	Round  int
	Regret float64
}

// Span is the range of a value over a stretch.
type Span struct{ Low, High float64 }

// ChartedCoordinates is how many coordinates of the iterates a stretch follows.
const ChartedCoordinates = 16

// spanStore hands out empty spans from one allocation.
type spanStore struct {
	free  []Span
	width int
}

func newSpanStore(stretches, dim int) spanStore {
	width := min(dim, ChartedCoordinates)
	store := spanStore{make([]Span, stretches*width), width}
	for i := range store.free {
		store.free[i] = Span{math.Inf(1), math.Inf(-1)}
	}
	return store
}

func (s *spanStore) take() (spans []Span) {
	spans, s.free = s.free[:s.width], s.free[s.width:]
	return spans
}

// widen stretches the spans over points of the given dimension, end to end.
func widen(spans []Span, points []float64, dim int) {
	for j, span := range spans {
		for i := j; i < len(points); i += dim {
			if v := points[i]; v < span.Low || v > span.High {
				span = Span{min(span.Low, v), max(span.High, v)}
			}
		}
		spans[j] = span
	}
}

// stretchEnds divides the rounds after done, up to last, into about n
// stretches. They start short, so that a log axis has detail too.
func stretchEnds(done, last, n int) []int {
	var ends []int
	for longest := (last - done + n - 1) / n; done < last; ends = append(ends, done) {
		done = min(last, done+max(1, min(longest, done/32)))
	}
	return ends
}

// trace plays p to each of the ends. bestLosses gives L* for each round of a
// block, or nil; atEnd is called after each whole stretch. A run that diverges
// has no stretch for its last, partial one.
func trace(ctx context.Context, p *player, ends []int, bestLosses func(*block) []float64,
	atEnd func(k int) *Comparators) []Stretch {
	stretches := make([]Stretch, len(ends))
	spans := newSpanStore(len(ends), p.game.Dim())
	b := newBlock(p.game, ends[len(ends)-1]-p.round)
	var s *Stretch
	visit := func(b *block) { s.absorb(b, bestLosses(b)) }
	for k, end := range ends {
		s = &stretches[k]
		s.Round = end
		s.Points = spans.take()
		s.Low.Regret = math.Inf(1)
		s.High.Regret = math.Inf(-1)
		p.advance(b, end, visit)
		if p.stopped() || ctx.Err() != nil {
			return stretches[:k]
		}
		s.Total = p.total
		s.Step = b.moves[b.len-1].Step
		s.Mistakes = p.mistakes
		s.guarantee = math.NaN()
		if g := p.guarantee(); g.Holds() {
			s.guarantee = g.Value
		}
		s.Comparators = atEnd(k)
	}
	return stretches
}

func (s *Stretch) absorb(b *block, bestLosses []float64) {
	widen(s.Points, b.points(), b.Dim)
	for i := 0; i < b.len && !s.Projected; i++ {
		s.Projected = b.moves[i].Projected
	}
	if bestLosses == nil {
		return
	}
	low := s.Low
	high := s.High
	totals := b.totals[:len(bestLosses)]
	for i, best := range bestLosses {
		regret := totals[i] - best
		if regret < low.Regret {
			low = Extreme{b.first + i, regret}
		}
		if regret > high.Regret {
			high = Extreme{b.first + i, regret}
		}
	}
	s.Low = low
	s.High = high
	s.Last = Extreme{b.first + b.len - 1, totals[b.len-1] - bestLosses[b.len-1]}
}

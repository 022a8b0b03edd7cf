package hindsight

import (
	"fmt"
	"math"
	"slices"

	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// medians tracks Σ|u_i − z_i| on a box, one coordinate at a time.
type medians []median

// median follows the interval [low, high] of minimisers of Σ|u − z_s|. A target
// outside the box is clipped to it, at the same extra cost for every u. A new
// target then raises the minimum by its distance from the interval.
type median struct {
	lower, upper    float64 // the box
	low, high, loss float64
	count           int
	ledger          *ledger
}

// ledger holds what grows with the rounds, and is shared by a median's clones.
// The first to reach a round extends it; the others read what that one found.
type ledger struct {
	count, rounds int
	newEnds       []float64 // for each even count, the end of the interval that was not the last median
	order         *middle   // dropped after the last round
}

// mostMedianValues limits rounds × dimension, since a median keeps every target.
const mostMedianValues = 100_000_000

// Median is the method for f(x) = Σ|x_i − z_i|, on a set that is an interval in each coordinate.
func Median(s set.Bounded, source Source) Method {
	targets := float64(source.Rounds) * float64(s.Dim())
	return Method{
		New:        func() Tracker { return newMedians(s, source.Rounds) },
		Peak:       12 * targets, // two heaps of half the targets each, and the ledger
		Kept:       4 * targets,
		MostRounds: mostMedianValues / s.Dim(),
		Limit:      fmt.Sprintf("in %d dimensions", s.Dim()),
	}
}

func newMedians(s set.Bounded, rounds int) medians {
	lower, upper := s.Bounds()
	all := make(medians, len(lower))
	for i := range all {
		book := &ledger{rounds: rounds, newEnds: make([]float64, 0, rounds/2), order: newMiddle(rounds)}
		all[i] = median{lower: lower[i], upper: upper[i], low: lower[i], high: upper[i], ledger: book}
	}
	return all
}

func (all medians) Add(rows []float64) {
	for j := range all {
		all[j].add(rows[j:], len(all))
	}
}

func (m *median) add(targets []float64, stride int) {
	book := m.ledger
	low := m.low
	high := m.high
	loss := m.loss
	count := m.count
	for i := 0; i < len(targets); i += stride {
		z := targets[i]
		nearest := min(max(z, low), high) // unlike a comparison, this does not branch on a random z
		loss += math.Abs(z - nearest)
		count++
		if count > book.count {
			book.extend(vec.Clamp(z, m.lower, m.upper), low)
		}
		if count%2 == 1 {
			low, high = nearest, nearest
		} else {
			end := book.newEnds[count/2-1]
			low, high = min(low, end), max(high, end)
		}
	}
	m.low = low
	m.high = high
	m.loss = loss
	m.count = count
}

func (b *ledger) extend(z, lastMedian float64) {
	b.order.insert(z)
	b.count++
	if b.count%2 == 0 {
		pair := b.order.pair()
		other := 0
		if pair[0] == lastMedian {
			other = 1
		}
		b.newEnds = append(b.newEnds, pair[other])
	}
	if b.count == b.rounds {
		b.order = nil
	}
}

func (all medians) Best(near, point []float64) (float64, bool) {
	total := 0.0
	for i := range all {
		point[i] = min(max(near[i], all[i].low), all[i].high)
		total += all[i].loss
	}
	return total, true
}

func (all medians) Clone() Tracker { return slices.Clone(all) }
func (all medians) Size() int      { return 7 * len(all) }

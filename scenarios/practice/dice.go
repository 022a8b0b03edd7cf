package practice

import "ogdlab/sim/chance"

// dice are the draws of one draft.
type dice struct {
	source chance.Source
	// steady is the same for every draft of a problem, so that a rare case is not thrown away for a common one.
	steady        chance.Source
	drawn, forked uint64
}

// between returns a whole number from low to high.
func (d *dice) between(low, high int) float64 {
	d.drawn++
	return float64(low + int(d.source.Bits(d.drawn)%uint64(high-low+1)))
}

// signed returns a whole number whose size is from low to high.
func (d *dice) signed(low, high int) float64 { return pick(d, -1.0, 1) * d.between(low, high) }

func pick[T any](d *dice, from ...T) T { return from[int(d.between(0, len(from)-1))] }

// settle is pick, with the same outcome in every draft.
func settle[T any](d *dice, from ...T) T {
	d.forked++
	return from[d.steady.Bits(d.forked)%uint64(len(from))]
}

// shuffle is Fisher and Yates's.
func shuffle[T any](d *dice, items []T) []T {
	for i := len(items) - 1; i > 0; i-- {
		j := int(d.between(0, i))
		items[i], items[j] = items[j], items[i]
	}
	return items
}

package formula

import (
	"math"

	"ogdlab/sim/vec"
)

// interval encloses the values of a formula. An infinite end means no bound,
// and a NaN end that the formula may be undefined.
//
// Rounding + - * / and sqrt keeps their order, so their ends need no margin.
type interval struct {
	lo, hi float64
	whole  bool // holds only whole numbers, which keeps (-1)^t defined
}

var undefinedSpan = interval{lo: math.NaN(), hi: math.NaN()}

func point(v float64) interval { return interval{v, v, v == math.Floor(v)} }

func (a interval) undefined() bool { return math.IsNaN(a.lo) || math.IsNaN(a.hi) }
func (a interval) bounded() bool   { return vec.Finite(a.lo) && vec.Finite(a.hi) }
func (a interval) hasZero() bool   { return a.lo <= 0 && a.hi >= 0 }

func (a interval) wholeIf(whole bool) interval { return interval{a.lo, a.hi, whole} }

// padded allows for the last digits of library functions. It never takes an end past 0 or ±1.
func (a interval) padded() interval {
	const margin = 1e-14
	pad := func(end, way float64) float64 {
		size := math.Abs(end)
		if size == 1 || !vec.Finite(end) {
			return end
		}
		if size < 1 {
			return min(max(end+way*size*margin, -1), 1)
		}
		return end + way*size*margin
	}
	return interval{lo: pad(a.lo, -1), hi: pad(a.hi, 1)}
}

// enclose applies op to intervals. An overflow counts as undefined.
func (op *operation) enclose(a, b interval) interval {
	if a.undefined() || b.undefined() {
		return undefinedSpan
	}
	result := op.span(a, b)
	if op.draw == nil && a.bounded() && b.bounded() && !result.bounded() {
		return undefinedSpan
	}
	return result
}

// corners encloses a function that is monotone in each argument.
func corners(f func(a, b float64) float64, a, b interval) interval {
	p := f(a.lo, b.lo)
	q := f(a.lo, b.hi)
	r := f(a.hi, b.lo)
	s := f(a.hi, b.hi)
	return interval{lo: min(p, q, r, s), hi: max(p, q, r, s)}
}

func rising(f func(float64) float64, a interval) interval { return interval{lo: f(a.lo), hi: f(a.hi)} }

func hull(a, b interval) interval { return interval{lo: min(a.lo, b.lo), hi: max(a.hi, b.hi)} }

func negSpan(a, _ interval) interval { return interval{-a.hi, -a.lo, a.whole} }
func addSpan(a, b interval) interval { return interval{a.lo + b.lo, a.hi + b.hi, a.whole && b.whole} }
func subSpan(a, b interval) interval { return addSpan(a, negSpan(b, a)) }

func mulSpan(a, b interval) interval {
	p := times(a.lo, b.lo)
	q := times(a.lo, b.hi)
	r := times(a.hi, b.lo)
	s := times(a.hi, b.hi)
	return interval{min(p, q, r, s), max(p, q, r, s), a.whole && b.whole}
}

// times is the product of two ends. An infinite end is never reached, so 0 times it is 0.
func times(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return a * b
}

func divSpan(a, b interval) interval {
	if b.hasZero() {
		return undefinedSpan
	}
	return corners(func(a, b float64) float64 {
		if !vec.Finite(b) {
			return 0
		}
		return a / b
	}, a, b)
}

func powSpan(a, b interval) interval {
	if a.lo < 0 && !b.whole || a.hasZero() && b.lo < 0 {
		return undefinedSpan
	}
	if b.lo == 2 && b.hi == 2 {
		size := absSpan(a, b)
		return interval{lo: size.lo * size.lo, hi: size.hi * size.hi}
	}
	size := corners(power, absSpan(a, b), b)
	fixed := b.lo == b.hi
	if fixed && b.whole && math.Mod(b.lo, 2) != 0 {
		size = corners(power, a, b) // an odd power keeps the sign
	}
	size = size.padded()
	if !fixed && a.lo < 0 {
		size.lo = -size.hi
	}
	return size
}

func absSpan(a, _ interval) interval { return interval{max(a.lo, -a.hi, 0), max(-a.lo, a.hi), a.whole} }

func maxSpan(a, b interval) interval {
	return interval{max(a.lo, b.lo), max(a.hi, b.hi), a.whole && b.whole}
}

func minSpan(a, b interval) interval {
	return interval{min(a.lo, b.lo), min(a.hi, b.hi), a.whole && b.whole}
}

func sqrtSpan(a, _ interval) interval { return rising(math.Sqrt, a) }
func expSpan(a, _ interval) interval  { return rising(math.Exp, a).padded() }
func tanhSpan(a, _ interval) interval { return rising(math.Tanh, a).padded() }

func logSpan(a, _ interval) interval {
	if a.lo <= 0 {
		return undefinedSpan
	}
	return rising(math.Log, a).padded()
}

var (
	sinSpan = waveSpan(math.Sin, math.Pi/2)
	cosSpan = waveSpan(math.Cos, 0)
)

// waveSpan encloses sin or cos, given where it first peaks.
func waveSpan(wave func(float64) float64, peak float64) func(a, b interval) interval {
	return func(a, _ interval) interval {
		// reaches reports whether a comes near phase + 2πk for some whole k.
		reaches := func(phase float64) bool {
			slack := 1e-9 * (1 + max(-a.lo, a.hi))
			return math.Ceil((a.lo-slack-phase)/(2*math.Pi)) <= (a.hi+slack-phase)/(2*math.Pi)
		}
		first, last := wave(a.lo), wave(a.hi)
		result := interval{lo: min(first, last), hi: max(first, last)}.padded()
		if reaches(peak) {
			result.hi = 1
		}
		if reaches(peak + math.Pi) {
			result.lo = -1
		}
		return result
	}
}

// stepSpan encloses a function that rises through whole numbers.
func stepSpan(step func(float64) float64) func(a, b interval) interval {
	return func(a, _ interval) interval { return rising(step, a).wholeIf(true) }
}

func modSpan(a, b interval) interval {
	if b.hasZero() {
		return undefinedSpan
	}
	whole := a.whole && b.whole
	gap := indicator(whole) // a whole remainder stops one short of b
	return interval{min(0, b.lo+gap), max(0, b.hi-gap), whole}
}

func normalSpan(mean, sd interval) interval {
	switch {
	case sd.lo < 0:
		return undefinedSpan
	case sd.hi == 0:
		return mean
	}
	return interval{lo: math.Inf(-1), hi: math.Inf(1)}
}

func coinSpan(_, _ interval) interval { return interval{-1, 1, true} }

func bernoulliSpan(p, _ interval) interval {
	if p.lo < 0 || p.hi > 1 {
		return undefinedSpan
	}
	return interval{math.Floor(p.lo), math.Ceil(p.hi), true}
}

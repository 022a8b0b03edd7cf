package picture

import (
	"math"
	"strconv"

	"ogdlab/sim/vec"
)

// Span returns the linear axis around some values, which may be anything: it
// skips those that are not finite, and gives a lone value some room.
func Span(label string, values ...float64) Axis { return Axis{Label: label}.Around(values...) }

// Around returns the axis with its range set to hold the values that it can show.
func (a Axis) Around(values ...float64) Axis {
	a.Min, a.Max = math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if vec.Finite(v) && (v > 0 || !a.Log) {
			a.Min, a.Max = min(a.Min, v), max(a.Max, v)
		}
	}
	a.Min, a.Max = min(max(a.Min, -1e300), 1e300), min(max(a.Max, -1e300), 1e300)
	size := max(-a.Min, a.Max)
	switch {
	case a.Min > a.Max || size < 1e-290:
		a.Min, a.Max = 0, 1
		if a.Log {
			a.Min, a.Max = 1, 10
		}
	case a.Log:
		a.Min = max(a.Min, 1e-290)
		a.Max = max(a.Max, 2*a.Min)
	case a.Max-a.Min < 1e-12*size:
		a.Min, a.Max = a.Min-size/2, a.Max+size/2
	}
	return a
}

// Position is v in units that are even along the axis. Linear values are
// halved so that no difference of two can overflow.
func (a Axis) Position(v float64) float64 {
	if a.Log {
		return math.Log10(v)
	}
	return v / 2
}

// Extent is the axis's length in the units of Position.
func (a Axis) Extent() float64 {
	return max(a.Position(a.Max)-a.Position(a.Min), math.SmallestNonzeroFloat64)
}

// Fraction is 0 at Min and 1 at Max. It is NaN where the axis cannot show v.
func (a Axis) Fraction(v float64) float64 {
	v = a.Position(v)
	if !vec.Finite(v) {
		return math.NaN()
	}
	return min(max((v-a.Position(a.Min))/a.Extent(), -math.MaxFloat64), math.MaxFloat64)
}

// At is the value a given share of the way along a linear axis.
func (a Axis) At(share float64) float64 { return a.Min*(1-share) + a.Max*share }

// Widen lengthens a linear axis about its middle by a factor, if that is above 1.
func (a Axis) Widen(factor float64) Axis {
	if factor > 1 {
		extra := a.Extent() * (factor - 1)
		a.Min, a.Max = max(a.Min-extra, -math.MaxFloat64), min(a.Max+extra, math.MaxFloat64)
	}
	return a
}

// Ticks returns round values on the axis, about count intervals apart at most.
func (a Axis) Ticks(count int) (values []float64) {
	if a.Log {
		values = a.logTicks(count)
		if len(values) >= 3 || a.Extent() >= 1.3 {
			return values
		}
		a.Log, values = false, nil
	}
	rough := max(a.Extent()/float64(count)*2, 1e-307, max(-a.Min, a.Max)*1e-15)
	if a.Whole {
		rough = max(rough, 1)
	}
	digit, exponent := roundStep(rough)
	step := decimal(digit, exponent)
	for k := math.Ceil(a.Min/step - 1e-9); k <= a.Max/step+1e-9; k++ {
		values = append(values, decimal(int64(k)*digit, exponent))
	}
	return values
}

// logTicks marks powers of ten, and their doubles and halves where there is room.
func (a Axis) logTicks(count int) (values []float64) {
	digits, stride := []int64{1, 2, 5}, 1
	if 3*a.Extent() > float64(count)+1 {
		digit, exponent := roundStep(max(1, a.Extent()/float64(count)))
		digits, stride = digits[:1], int(decimal(digit, exponent))
	}
	for exponent := int(math.Floor(math.Log10(a.Min))); exponent <= int(math.Ceil(math.Log10(a.Max))); exponent++ {
		for _, digit := range digits {
			value := decimal(digit, exponent)
			if f := a.Fraction(value); exponent%stride == 0 && f > -1e-9 && f < 1+1e-9 && (!a.Whole || value >= 1) {
				values = append(values, value)
			}
		}
	}
	return values
}

// RoundUp returns the least of 1, 2 and 5 times a power of ten that reaches v.
func RoundUp(v float64) float64 { return decimal(roundStep(v)) }

func roundStep(rough float64) (digit int64, exponent int) {
	exponent = int(math.Floor(math.Log10(rough)))
	for _, digit := range []int64{1, 2, 5} {
		if decimal(digit, exponent) >= rough*(1-1e-9) {
			return digit, exponent
		}
	}
	return 1, exponent + 1
}

// decimal is digits × 10^exponent correctly rounded, so that it prints short.
func decimal(digits int64, exponent int) float64 {
	v, _ := strconv.ParseFloat(strconv.FormatInt(digits, 10)+"e"+strconv.Itoa(exponent), 64) // overflow gives ±Inf
	return v
}

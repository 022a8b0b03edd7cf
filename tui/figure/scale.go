package figure

import (
	"math"
	"strconv"
	"strings"

	"ogdlab/tui/picture"
)

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func drawable(a picture.Axis) bool {
	return finite(a.Min) && finite(a.Max) && a.Min < a.Max && (!a.Log || a.Min > 0)
}

// position is v in units that are even along the axis. Linear values are
// halved so that no difference of two can overflow.
func position(a picture.Axis, v float64) float64 {
	if a.Log {
		return math.Log10(v)
	}
	return v / 2
}

func extent(a picture.Axis) float64 {
	return max(position(a, a.Max)-position(a, a.Min), math.SmallestNonzeroFloat64)
}

// fraction is 0 at Min and 1 at Max. It is NaN where the axis cannot show v.
func fraction(a picture.Axis, v float64) float64 {
	if v = position(a, v); !finite(v) {
		return math.NaN()
	}
	return clamp((v-position(a, a.Min))/extent(a), -math.MaxFloat64, math.MaxFloat64)
}

func clamp(v, low, high float64) float64 { return max(low, min(high, v)) }

// widen lengthens a linear axis about its middle by a factor, if that is above 1.
func widen(a picture.Axis, factor float64) picture.Axis {
	if factor > 1 {
		extra := extent(a) * (factor - 1)
		a.Min, a.Max = max(a.Min-extra, -math.MaxFloat64), min(a.Max+extra, math.MaxFloat64)
	}
	return a
}

type tick struct {
	value float64
	label string
}

// ticks returns round values on the axis, about count intervals apart at most.
func ticks(a picture.Axis, count int) []tick {
	if a.Log {
		if marks := logTicks(a, count); len(marks) >= 3 || extent(a) >= 2 {
			return marks
		}
		a.Log = false
	}
	rough := max(extent(a)/float64(count)*2, 1e-307, max(-a.Min, a.Max)*1e-15)
	if a.Whole {
		rough = max(rough, 1)
	}
	digit, exponent := roundStep(rough)
	step := decimal(digit, exponent)
	scientific := max(-a.Min, a.Max) >= 1e7 || max(-a.Min, a.Max) < 1e-3
	var marks []tick
	for k := math.Ceil(a.Min/step - 1e-9); k <= a.Max/step+1e-9; k++ {
		value := decimal(int64(k)*digit, exponent)
		marks = append(marks, tick{value, number(value, scientific)})
	}
	return marks
}

// logTicks marks powers of ten, and their doubles and halves where there is room.
func logTicks(a picture.Axis, count int) (marks []tick) {
	digits, stride := []int64{1, 2, 5}, 1
	if 3*extent(a) > float64(count)+1 {
		digit, exponent := roundStep(max(1, extent(a)/float64(count)))
		digits, stride = digits[:1], int(decimal(digit, exponent))
	}
	for exponent := int(math.Floor(math.Log10(a.Min))); exponent <= int(math.Ceil(math.Log10(a.Max))); exponent++ {
		for _, digit := range digits {
			value := decimal(digit, exponent)
			if f := fraction(a, value); exponent%stride == 0 && f > -1e-9 && f < 1+1e-9 && (!a.Whole || value >= 1) {
				marks = append(marks, tick{value, number(value, a.Min <= 1e-4 || a.Max >= 1e6)})
			}
		}
	}
	return marks
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that reaches rough.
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

// number sets v as −2.5, 10⁻⁶ or 2×10⁹.
func number(v float64, scientific bool) string {
	if v < 0 {
		return "−" + number(-v, scientific)
	}
	if !scientific || v == 0 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(v, 'e', -1, 64), "e")
	exponent, _ := strconv.Atoi(power)
	raise := func(r rune) rune {
		return []rune("⁻⁰¹²³⁴⁵⁶⁷⁸⁹")[strings.IndexRune("-0123456789", r)]
	}
	return strings.TrimPrefix(mantissa+"×10", "1×") + strings.Map(raise, strconv.Itoa(exponent))
}

package vector

import (
	"strconv"
	"strings"

	"ogdlab/sim/notation"
	"ogdlab/sim/vec"
	"ogdlab/tui/picture"
)

func drawable(a picture.Axis) bool {
	return vec.Finite(a.Min) && vec.Finite(a.Max) && a.Min < a.Max && (!a.Log || a.Min > 0)
}

func clamp(v, low, high float64) float64 { return max(low, min(high, v)) }

type tick struct {
	value float64
	label string
}

// ticks labels the axis's round values, all in one notation.
func ticks(a picture.Axis, count int) (marks []tick) {
	scientific := max(-a.Min, a.Max) >= 1e7 || max(-a.Min, a.Max) < 1e-3
	if a.Log && a.Extent() >= 1 {
		scientific = a.Min <= 1e-4 || a.Max >= 1e6
	}
	for _, value := range a.Ticks(count) {
		label := number(value, scientific)
		if !scientific && !a.Log && a.Max-a.Min >= 2e5 && a.Min <= 0 {
			label = notation.Number(value) // as 500k or 2M
		}
		marks = append(marks, tick{value, label})
	}
	return marks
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

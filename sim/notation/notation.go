// Package notation writes numbers and points for a reader.
package notation

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Number writes a value to three digits, as in 0.0707, 14.1, 21,098, 482k, 5.48M and 1.2e9.
func Number(v float64) string { return Digits(v, 3) }

// Digits is Number with the given precision. It never writes NaN or Inf.
func Digits(v float64, digits int) string {
	size := math.Abs(v)
	switch {
	case math.IsNaN(v):
		return "none"
	case math.IsInf(v, 0):
		return "too large"
	case v == 0:
		return "0"
	case v < 0:
		return "−" + Digits(size, digits)
	case size >= 999_500 && size < 999_500_000:
		return Digits(size/1e6, digits) + "M"
	case size >= 99_999.5 && size < 999_500:
		return Digits(size/1e3, digits) + "k"
	case size >= math.Pow10(digits)-0.5 && size < 1e5:
		return Count(int(math.Round(size)))
	case size >= 0.001 && size < 1e5:
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(size, 'g', digits, 64), 64)
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(size, 'e', digits-1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return strings.TrimRight(strings.TrimRight(mantissa, "0"), ".") +
		"e" + strings.Replace(strconv.Itoa(power), "-", "−", 1)
}

// Count writes a whole number with separators.
func Count(n int) string {
	text := strconv.Itoa(n)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Beside writes v, or 0 where it is only the rounding left over from numbers of the given size.
func Beside(v, size float64) string {
	if math.Abs(v) < 1e-11*math.Abs(size) {
		return "0"
	}
	return Number(v)
}

// Factor writes a number that follows an operator, in brackets if it is negative.
func Factor(v float64) string {
	if v < 0 {
		return "(" + Number(v) + ")"
	}
	return Number(v)
}

// Vector writes a point: a lone number, or up to most coordinates in brackets.
// Rounding that is tiny beside the other coordinates, or beside size, shows as 0.
func Vector(x []float64, most int, size float64) string {
	if len(x) == 1 {
		return Beside(x[0], size)
	}
	size = max(size, slices.Max(x), -slices.Min(x))
	var parts []string
	for _, v := range x[:min(len(x), most)] {
		parts = append(parts, Beside(v, size))
	}
	if len(x) > most {
		parts = append(parts, "…")
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// Writer writes the vectors of one game at one length.
type Writer struct {
	Most int     // coordinates to write
	Size float64 // of the set; what is tiny beside it is rounding
}

// Point writes a point of the set.
func (w Writer) Point(x []float64) string { return Vector(x, w.Most, w.Size) }

// Vector writes any other vector, such as a gradient.
func (w Writer) Vector(v []float64) string { return Vector(v, w.Most, 0) }

// Operand writes a vector that follows an operator.
func (w Writer) Operand(v []float64) string {
	if len(v) == 1 {
		return Factor(v[0])
	}
	return w.Vector(v)
}

// SplitOutsideBrackets splits a typed list whose items may be formulas, such as max(1, t).
func SplitOutsideBrackets(text string, separator rune) []string {
	depth := 0
	return strings.FieldsFunc(text, func(r rune) bool {
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		return r == separator && depth == 0
	})
}

// Subscript writes a round's number in small digits.
func Subscript(n int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + '₀' }, strconv.Itoa(n))
}

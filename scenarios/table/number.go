package table

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxMagnitude keeps squares of values, and their sums, finite.
const maxMagnitude = 1e100

// decimalMark is the character before a number's fraction.
type decimalMark rune

const (
	undecided decimalMark = 0
	point     decimalMark = '.'
	comma     decimalMark = ','
)

// parse reads a decimal number. Its digits may be grouped in threes by the
// other mark, a space or an apostrophe, and it may have a currency or percent sign.
func (m decimalMark) parse(cell string) (float64, bool) {
	cell, unit := cutUnit(cell)
	plain := make([]byte, 0, 32)
	digits := 0 // since the last group separator
	grouped, whole := false, true
	for i, r := range cell {
		if r == '−' {
			r = '-'
		}
		switch {
		case '0' <= r && r <= '9':
			digits++
		case r == '-' || r == '+':
		case r == rune(m) || r == 'e' || r == 'E':
			if whole && grouped && digits != 3 {
				return 0, false
			}
			if whole = false; r == rune(m) {
				r = '.'
			}
		case whole && strings.ContainsRune(".,'’ \u00a0\u2009\u202f", r):
			leads := !grouped && 1 <= digits && digits <= 3 && cell[i-digits] != '0'
			if !leads && (!grouped || digits != 3) {
				return 0, false
			}
			grouped, digits = true, 0
			continue
		default:
			return 0, false
		}
		plain = utf8.AppendRune(plain, r)
	}
	if len(plain) == 0 || whole && grouped && digits != 3 {
		return 0, false
	}
	if unit == '%' {
		plain = append(plain, "e-2"...) // rounds once, so 12.3% is exactly what 0.123 is
	}
	return parsePlain(string(plain))
}

// parseShort reads the commonest cell, such as -12.345, faster than ParseFloat
// does. Fifteen digits and a power of ten are exact, so their quotient is
// correctly rounded. It declines every other form, and leaves those to parse.
func (m decimalMark) parseShort(cell string) (float64, bool) {
	if len(cell) == 0 || len(cell) > 15 {
		return 0, false
	}
	minus := 0
	if cell[0] == '-' {
		minus = 1
	}
	digits, mark := 0, -1
	for i := minus; i < len(cell); i++ {
		if digit := cell[i] - '0'; digit <= 9 {
			digits = 10*digits + int(digit)
		} else if cell[i] == byte(m) && mark < 0 && i > minus {
			mark = i
		} else {
			return 0, false
		}
	}
	scale := 1.0
	if mark >= 0 {
		scale = math.Pow10(len(cell) - 1 - mark)
	}
	return float64(1-2*minus) * float64(digits) / scale, len(cell) > minus
}

// parsePlain reads a number in Go's syntax, if it is finite and within maxMagnitude.
func parsePlain(cell string) (float64, bool) {
	value, err := strconv.ParseFloat(cell, 64)
	return value, err == nil && math.Abs(value) <= maxMagnitude
}

// looksNumeric reports whether a cell is a number under either mark.
func looksNumeric(cell string) bool {
	_, ok := point.parse(cell)
	if !ok {
		_, ok = comma.parse(cell)
	}
	return ok
}

// isMissing reports whether a cell is blank, or stands for a value that is absent or failed.
func isMissing(cell string) bool {
	switch strings.ToLower(strings.TrimSpace(cell)) {
	case "", "na", "n/a", "n.a.", "nan", "<na>", "null", "?", ".", "inf", "-inf",
		"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!":
		return true
	}
	return false
}

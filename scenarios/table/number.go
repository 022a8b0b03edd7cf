package table

import (
	"math"
	"regexp"
	"slices"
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

// read returns a cell's number and unit, or else NaN and its text.
func (m decimalMark) read(cell string) (value float64, text string) {
	value, ok := m.parse(cell)
	if !ok {
		return math.NaN(), strings.TrimSpace(cell)
	}
	_, unit := cutUnit(cell)
	return value, unit
}

// parse reads a decimal number. Its digits may be grouped in threes by the other mark,
// a space or an apostrophe. It may have a unit, and brackets for a minus sign.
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
			whole = false
			if r == rune(m) {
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
	if unit == "%" {
		plain = append(plain, "e-2"...) // rounds once, so 12.3% is exactly what 0.123 is
	}
	return parseFloat(string(plain))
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

// parsePlain reads a number with nothing but a sign, a mark and an exponent.
func (m decimalMark) parsePlain(cell string) (float64, bool) {
	if value, ok := m.parseShort(cell); ok {
		return value, true
	}
	// strconv is slow to fail, and also takes 0x1p4 and 1_000.
	if m != point || strings.Trim(cell, "0123456789.eE+-") != "" {
		return 0, false
	}
	return parseFloat(cell)
}

func parseFloat(cell string) (float64, bool) {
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

// isGap reports whether a cell is blank, or stands for a value that is absent.
func isGap(cell string) bool {
	return slices.Contains([]string{"", "na", "n/a", "n.a.", "nan", "<na>", "null", "?", ".", "#n/a"},
		strings.ToLower(strings.TrimSpace(cell)))
}

var failure = regexp.MustCompile(`^\s*(?i:-?inf|#[a-z/0]+[!?])\s*$`)

// isMissing reports whether a cell is a gap, or a calculation that failed, such as #DIV/0!.
func isMissing(cell string) bool { return isGap(cell) || failure.MatchString(cell) }

package table

import (
	"fmt"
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
// other mark, a space or an apostrophe.
func (m decimalMark) parse(cell string) (float64, bool) {
	cell = strings.TrimSpace(cell)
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
	return parsePlain(string(plain))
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

// findMark reads ahead until numbers show the decimal mark: 1,5 and 1,234.5 do,
// while 1,234 does not. It returns the chunks that it took from src.
func findMark(src *source, form layout) (decimalMark, []chunk, error) {
	// Where commas separate cells, or nothing does, 1.234 is taken at face value.
	pointIsUsual := form.separator == ',' || len(form.names) == 1
	var ahead []chunk
	var doubt error
	lead, rows := 0, 0 // cells that need a point, less those that need a comma
	sawPoint := false
	for c := range src.chunks {
		ahead = append(ahead, c)
		commasInCells := c.has(',') && (c.separator != ',' || c.has('"'))
		if !commasInCells && !c.has('.') {
			continue
		}
		for row := range c.records {
			for _, cell := range row.cells {
				if !strings.ContainsAny(cell, ".,") {
					continue
				}
				withPoint, pointFits := point.parse(cell)
				withComma, commaFits := comma.parse(cell)
				switch {
				case pointFits && !commaFits:
					lead++
				case commaFits && !pointFits:
					lead--
				case !pointFits:
				case pointIsUsual && strings.Contains(cell, "."):
					sawPoint = true
				case doubt == nil:
					doubt = fmt.Errorf("line %d: %s could be %v or %v; say which with --decimal point or --decimal comma",
						row.line, quote(cell), withPoint, withComma)
				}
			}
			if rows++; rows >= sampleRows && lead != 0 {
				break
			}
		}
		if lead != 0 {
			break
		}
	}
	switch {
	case lead < 0:
		return comma, ahead, nil
	case lead > 0 || sawPoint:
		return point, ahead, nil
	}
	return point, ahead, doubt
}

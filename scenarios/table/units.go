package table

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A unit is a currency or percent sign, as a spreadsheet's cell format adds it.
func isUnit(r rune) bool {
	return r == '%' || r == '$' || r > unicode.MaxASCII && unicode.Is(unicode.Sc, r)
}

// cutUnit takes the unit off $5, -$5, 5 € or 12%, and writes an accountant's (5) as -5.
func cutUnit(cell string) (number, unit string) {
	number = strings.TrimSpace(cell)
	if open := strings.IndexByte(number, '('); open >= 0 && strings.Count(number, ")") == 1 {
		if around := strings.TrimFunc(number, func(r rune) bool { return isUnit(r) || r == ' ' }); around[0] == '(' &&
			strings.HasSuffix(around, ")") {
			number = "-" + number[:open] + strings.Replace(number[open+1:], ")", "", 1)
		}
	}
	if last, size := utf8.DecodeLastRuneInString(number); isUnit(last) {
		return strings.TrimSpace(number[:len(number)-size]), number[len(number)-size:]
	}
	rest := strings.TrimLeft(number, "+-−")
	if first, size := utf8.DecodeRuneInString(rest); isUnit(first) {
		return number[:len(number)-len(rest)] + strings.TrimSpace(rest[size:]), rest[:size]
	}
	return number, ""
}

// unitOf returns the unit of column j. It refuses a mix of units, and of percentages with plain numbers.
func (t *Table) unitOf(j int) (unit string, err error) {
	if !t.columns[j].hasUnits {
		return "", nil
	}
	var unitLine, plainLine int32
	for b, i := range t.rows {
		switch value, own := b.row(i)[j], b.words[j].at(i); {
		case math.IsNaN(value) || value == 0 && own == "":
		case own == "":
			plainLine = cmp.Or(plainLine, b.lines[i])
		case unit == "":
			unit, unitLine = own, b.lines[i]
		case own != unit:
			return "", fmt.Errorf("line %d, column %s: the cell is in %s, but line %d is in %s; give the whole column in one unit",
				b.lines[i], quote(t.columns[j].name), own, unitLine, unit)
		}
	}
	if unit == "%" && plainLine > 0 {
		return "", fmt.Errorf("column %s mixes percentages, as on line %d, with plain numbers, as on line %d; write them all with %% or all without",
			quote(t.columns[j].name), unitLine, plainLine)
	}
	return unit, nil
}

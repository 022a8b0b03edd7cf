package table

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A unit is a currency or percent sign, as a spreadsheet's cell format adds it.
func isUnit(r rune) bool {
	return r == '%' || r == '$' || r > unicode.MaxASCII && unicode.Is(unicode.Sc, r)
}

// cutUnit takes the unit off $5, -$5, 5 € or 12%. It is 0 where there is none.
func cutUnit(cell string) (number string, unit rune) {
	cell = strings.TrimSpace(cell)
	if last, size := utf8.DecodeLastRuneInString(cell); isUnit(last) {
		return strings.TrimSpace(cell[:len(cell)-size]), last
	}
	rest := strings.TrimLeft(cell, "+-−")
	if first, size := utf8.DecodeRuneInString(rest); isUnit(first) {
		return cell[:len(cell)-len(rest)] + strings.TrimSpace(rest[size:]), first
	}
	return cell, 0
}

// unitUse is the first line on which a block's column has a unit.
type unitUse struct {
	unit rune
	line int
}

// addUnit keeps the first two units of a column, which is enough to tell that they differ.
func (o *otherText) addUnit(cell string, line int) {
	if _, unit := cutUnit(cell); unit != 0 && (o.units == nil || len(o.units) == 1 && o.units[0].unit != unit) {
		o.units = append(o.units, unitUse{unit, line})
	}
}

// unitNotes says how the units of some columns were read, and refuses a column that mixes them.
func (t *Table) unitNotes(columns []int) (notes []string, err error) {
	var percents, amounts []string
	for _, j := range columns {
		var first unitUse
		for _, b := range t.blocks {
			for _, use := range b.others[j].units {
				if first.unit == 0 {
					first = use
				} else if use.unit != first.unit {
					return nil, fmt.Errorf("line %d, column %s: the cell is in %c, but line %d is in %c; give the whole column in one unit",
						use.line, quote(t.columns[j].name), use.unit, first.line, first.unit)
				}
			}
		}
		if first.unit == '%' {
			percents = append(percents, t.columns[j].name)
		} else if first.unit != 0 {
			amounts = append(amounts, t.columns[j].name)
		}
	}
	if percents != nil {
		notes = append(notes, fmt.Sprintf("Read the percentages in %s as fractions, so 12%% is 0.12.", list(percents)))
	}
	if amounts != nil {
		notes = append(notes, fmt.Sprintf("Read the amounts in %s without their currency sign.", list(amounts)))
	}
	return notes, nil
}

// measured matches text that is a number but for its unit or brackets: 5 kg, USD 5, R$5, ($5).
var measured = regexp.MustCompile(`^(?:[-+−]?\p{Sc}?\d[\d.,' ]*[\pL°][\pL²³/.]*|(?:\p{Lu}{3} |\p{Lu}{1,2}\p{Sc} ?)[-+−]?\d[\d.,' ]*|\(\p{Sc}?\d[\d.,' ]*\))$`)

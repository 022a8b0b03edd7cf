package table

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// mostTotals is how many last rows can be totals, and fewestSummed how many rows must lie above them.
const mostTotals, fewestSummed = 16, 4

var totalLabel = regexp.MustCompile(`^(?i:(grand )?totals?):?$`)

// dropTotals removes the last rows where each is a sum or a mean of all those above them, or is labelled Total.
func (t *Table) dropTotals() {
	var tail [][]string
	rows := 0
	for _, b := range t.blocks {
		tail, rows = append(tail, b.tail...), rows+len(b.lines)
		tail, b.tail = tail[max(0, len(tail)-mostTotals):], nil
	}
	all := sync.OnceValue(t.sums)
	for n := min(len(tail), rows-2); n > 0; n-- {
		last := tail[len(tail)-n:]
		isTotals := func(row []string) bool {
			return t.isLabelledTotal(row, rows-n) || rows-n >= fewestSummed && t.sumsUp(row, all(), last, rows-n)
		}
		if !slices.ContainsFunc(last, func(row []string) bool { return !isTotals(row) }) {
			t.notes = append(t.notes, fmt.Sprintf("Left out %s of totals, from line %d.", count(n, "row"), t.dropLast(n)))
			return
		}
	}
}

// dropLast removes n rows, and returns the line of the first of them.
func (t *Table) dropLast(n int) (line int32) {
	for _, b := range slices.Backward(t.blocks) {
		for ; n > 0 && len(b.lines) > 0; n-- {
			line, b.lines = b.lines[len(b.lines)-1], b.lines[:len(b.lines)-1]
		}
	}
	return line
}

// isLabelledTotal reports whether a row starts with Total, and none of the
// first rows does, which would make it a class.
func (t *Table) isLabelledTotal(row []string, above int) bool {
	label := strings.TrimSpace(row[0])
	return totalLabel.MatchString(label) &&
		t.share(above, func(b *block, i int) bool { return b.words[0].at(i) == label }) == 0
}

// share is the part of the first rows for which a condition holds.
func (t *Table) share(first int, holds func(b *block, i int) bool) float64 {
	seen, held := 0, 0
	for b, i := range t.rows {
		seen++
		if seen <= first && holds(b, i) {
			held++
		}
	}
	return float64(held) / float64(first)
}

// tally is the sum of a column's numbers, and how many they are.
type tally struct{ sum, count float64 }

func (t *Table) sums() []tally {
	all := make([]tally, t.blocks[0].width)
	for b, i := range t.rows {
		for j, v := range b.row(i) {
			if !math.IsNaN(v) {
				all[j] = tally{all[j].sum + v, all[j].count + 1}
			}
		}
	}
	return all
}

// sumsUp reports whether each number of a row, one of the last, is its column's sum or mean to the
// digits written. Where ordinary rows often are, as in columns of 0 and 1, that shows nothing.
func (t *Table) sumsUp(row []string, all []tally, last [][]string, above int) bool {
	var byChance []func(b *block, i int) bool
	for j, column := range all {
		value, ok := t.mark.parse(row[j])
		if !ok {
			continue
		}
		for _, other := range last {
			if v, ok := t.mark.parse(other[j]); ok {
				column = tally{column.sum - v, column.count - 1}
			}
		}
		room := t.mark.lastDigit(row[j])/2 + 1e-12*math.Abs(value)
		if !(math.Abs(value-column.sum) <= room || math.Abs(value-column.sum/column.count) <= room) {
			return false
		}
		byChance = append(byChance, func(b *block, i int) bool { return math.Abs(b.row(i)[j]-value) <= room })
	}
	chance := 1.0
	for _, matches := range byChance {
		chance *= t.share(above, matches)
	}
	return chance < 1e-3
}

// lastDigit is what the last digit of a number is worth: 0.01 for 12.50, and 100 for 1.2E+03.
func (m decimalMark) lastDigit(cell string) float64 {
	number, unit := cutUnit(cell)
	digits, power, _ := strings.Cut(strings.ToLower(number), "e")
	_, decimals, _ := strings.Cut(digits, string(m))
	exponent, _ := strconv.Atoi(power)
	return math.Pow10(exponent - len(decimals) - 2*strings.Count(unit, "%"))
}

package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// screening is the outcome of applying the rule for missing cells.
type screening struct {
	rows         [][]int // by block, the rows to keep
	total        int
	dropped      int
	firstDropped int32 // a line
	gaps         int   // cells to fill
}

// screen decides which rows to keep.
func (p plan) screen() (screening, error) {
	var s screening
	lenient := p.missing == "drop" || p.missing == "mean"
	if err := p.shortRow(); err != nil && !lenient {
		return s, fmt.Errorf("%w; correct it, or skip such rows with --missing drop", err)
	}
	var first error
	for _, b := range p.blocks {
		for _, line := range b.short {
			s.drop(line)
		}
		suspects := slices.DeleteFunc(slices.Clone(p.features), func(j int) bool { return b.others[j].count() == 0 })
		rows := make([]int, 0, len(b.lines))
		for i, line := range b.lines {
			bad, gaps := p.badColumn(b, i, suspects)
			if bad >= 0 && first == nil {
				first = p.badCell(b, i, bad)
			}
			switch {
			case bad < 0 || p.missing == "mean" && bad != p.target:
				rows = append(rows, i)
				s.gaps += gaps
			case lenient:
				s.drop(line)
			case bad == p.target:
				return s, fmt.Errorf("%w; correct it, or skip such rows with --missing drop", first)
			default:
				return s, fmt.Errorf("%w; correct it, skip such rows with --missing drop, fill such cells with --missing mean, or leave the column out with --columns", first)
			}
		}
		s.rows = append(s.rows, rows)
		s.total += len(rows)
	}
	if s.total == 0 {
		return s, fmt.Errorf("every row has a missing or bad cell, so none is left (%w); choose other --columns, or try --missing mean", first)
	}
	return s, nil
}

// badColumn returns the target if row i lacks it, else the first of the suspects
// that is not a number, else −1. It also counts those suspects.
func (p plan) badColumn(b *block, i int, suspects []int) (bad, gaps int) {
	if p.target != noTarget && b.others[p.target].count() > 0 {
		if _, ok := p.labelAt(b, i, p.target); !ok {
			return p.target, 0
		}
	}
	bad = -1
	for _, j := range slices.Backward(suspects) {
		if math.IsNaN(b.row(i)[j]) {
			bad, gaps = j, gaps+1
		}
	}
	return bad, gaps
}

// badCell says where a cell is and what is wrong with it.
func (t *Table) badCell(b *block, i, j int) error {
	cell := b.text(i, j)
	value, _ := strconv.ParseFloat(cell, 64)
	problem := quote(cell) + " is not a number"
	switch {
	case cell == "":
		problem = "the cell is empty"
	case garbled(cell):
		problem += ": " + notUTF8
	case looksNumeric(cell):
		problem = fmt.Sprintf("%s does not fit the decimal mark %q (set it with --decimal point or --decimal comma)", quote(cell), rune(t.mark))
	case math.Abs(value) > maxMagnitude && !isMissing(cell):
		problem = fmt.Sprintf("%s is beyond the limit of ±%g", quote(cell), maxMagnitude)
	}
	return fmt.Errorf("line %d, column %s: %s", b.lines[i], quote(t.columns[j].name), problem)
}

func (s *screening) drop(line int32) {
	if s.dropped++; s.dropped == 1 || line < s.firstDropped {
		s.firstDropped = line
	}
}

func (s *screening) notes() []string {
	var notes []string
	if s.dropped > 0 {
		notes = append(notes, fmt.Sprintf("Dropped %s with a missing or bad cell, starting at line %d.", count(s.dropped, "row"), s.firstDropped))
	}
	if s.gaps > 0 {
		notes = append(notes, fmt.Sprintf("Filled %s with the column's mean.", count(s.gaps, "missing or bad cell")))
	}
	return notes
}

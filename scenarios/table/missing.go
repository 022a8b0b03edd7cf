package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// screen applies the rule for cells that are not numbers, and returns the rows to keep, by block.
func (p *plan) screen() (kept [][]int, err error) {
	lenient := p.Missing == "drop" || p.Missing == "mean"
	var first error // the first row's reason to go
	var dropped []int32
	total := 0
	for _, b := range p.blocks {
		if len(b.short) > 0 && !lenient {
			return nil, fmt.Errorf("%w; correct it, or skip such rows with --missing drop", b.shortRow())
		}
		suspects := slices.DeleteFunc(slices.Clone(p.features), func(f feature) bool {
			return b.words[f.column].texts == nil
		})
		suspects = append(suspects, feature{column: p.target, classes: p.classes})
		rows := make([]int, 0, len(b.lines))
		for i, line := range b.lines {
			keep, gaps := true, 0
			for _, f := range suspects {
				if f.column == noTarget || f.isKnown(b, i) {
					continue
				}
				if !lenient && (p.Missing != "fill" || !isGap(b.text(i, f.column))) {
					return nil, fmt.Errorf("%w; %s", p.badCell(b, i, f.column), p.advice(b.text(i, f.column), f.column))
				}
				if first == nil {
					first = p.badCell(b, i, f.column)
				}
				keep, gaps = keep && p.Missing != "drop" && f.column != p.target, gaps+1
			}
			if keep {
				rows, p.gaps = append(rows, i), p.gaps+gaps
			} else {
				dropped = append(dropped, line)
			}
		}
		kept = append(kept, rows)
		total = total + len(rows)
		dropped = append(dropped, b.short...)
	}
	if total == 0 {
		return nil, fmt.Errorf("every row has a missing or bad cell, so none is left (%w); choose other --columns", first)
	}
	if dropped != nil {
		why := map[bool]string{true: "a missing or bad cell", false: "no target"}[lenient]
		p.note("Skipped %s with %s, starting at line %d.", count(len(dropped), "row"), why, slices.Min(dropped))
	}
	if p.gaps > 0 {
		p.note("Filled %s with the column's mean.", count(p.gaps, "gap"))
	}
	return kept, nil
}

func (f feature) isKnown(b *block, i int) bool {
	if f.classes != nil {
		return f.classes.of(b, i, f.column) >= 0
	}
	return !math.IsNaN(b.row(i)[f.column])
}

func (b *block) shortRow() error {
	return fmt.Errorf("line %d has fewer cells than the table's %d columns", b.short[0], b.width)
}

// advice names the ways on from a bad cell. Text may stand for a number, so the mean is offered only for a gap.
func (p *plan) advice(cell string, j int) string {
	text := "correct it"
	if isGap(cell) && j != p.target && p.target != noTarget {
		text += ", fill such gaps with --missing fill"
	}
	if p.columns[j].kind != mixed && !looksNumeric(cell) {
		text += ", skip such rows with --missing drop"
	}
	if j != p.target {
		text += ", or leave the column out with --without " + quote(p.columns[j].name)
	}
	return text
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
		problem = fmt.Sprintf("%s does not fit the decimal mark %q (set it with --decimal point or --decimal comma)",
			quote(cell), rune(t.mark))
	case math.Abs(value) > maxMagnitude && !isMissing(cell):
		problem = fmt.Sprintf("%s is beyond the limit of ±%g", quote(cell), maxMagnitude)
	}
	return fmt.Errorf("line %d, column %s: %s", b.lines[i], quote(t.columns[j].name), problem)
}

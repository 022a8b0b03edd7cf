package table

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/parallel"
)

// Selection says which columns to use and how to prepare them.
type Selection struct {
	// Target is the column to predict. Without one, rows are the raw columns,
	// and Categories, Standardize, Intercept and Classify do nothing.
	Target string
	// Columns are the features in order; by default, all named columns of
	// numbers but the target, identifiers and dates. Without takes some away.
	Columns, Without []string
	// Categories adds each column of a few different texts to the default, as indicators.
	Categories bool
	// FirstRelease takes any numbers in the range of dates for dates, and keeps a row number.
	FirstRelease bool
	// Standardize gives each feature mean 0 and population deviation 1. A constant one becomes 0.
	Standardize bool
	// Intercept appends a feature of 1.
	Intercept bool
	// Classify turns the target into +1 for the Positive class and −1 for the others.
	Classify bool
	// Positive defaults to the largest number, or the last text in sort order.
	Positive string
	// Missing says what a cell that is not a number does: "error" (the default), "drop" its row, or take
	// its column's "mean". "fill" takes the mean for a gap only. The last three skip a row with no target.
	Missing string
}

// Dataset is rows of finite numbers, ready for a learner.
type Dataset struct {
	Names              []string  // the features, with "intercept" last if it was added
	Rows               []float64 // row-major: the features, then the target if there is one
	Width              int
	Target             string    // as the file spells it
	Sorted             bool      // by the target
	Positive, Negative string    // class names; Negative is "other" if there are several
	Mean, Deviation    []float64 // by feature: raw = Mean + Deviation·value, and Deviation > 0
	Notes              []string  // what was left out, dropped or filled, a sentence each
}

const noTarget = -1

// plan is a Selection resolved against a table.
type plan struct {
	*Table
	Selection
	data     *Dataset
	features []feature
	target   int
	classes  *classes // of the target; nil unless classifying
	positive int      // among them
	gaps     int      // cells to fill
}

func (p *plan) note(format string, args ...any) {
	p.data.Notes = append(p.data.Notes, fmt.Sprintf(format, args...))
}

// Dataset prepares the selected columns.
func (t *Table) Dataset(s Selection) (*Dataset, error) {
	d := &Dataset{Notes: slices.Clone(t.notes)}
	p := &plan{Table: t, Selection: s, data: d, target: noTarget}
	for _, step := range []func() error{p.chooseTarget, p.chooseFeatures, p.describe} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	kept, err := p.screen()
	if err != nil {
		return nil, err
	}
	m, err := p.gather(kept)
	if err != nil {
		return nil, err
	}
	if p.gaps > 0 {
		if k := m.fillGaps(); k >= 0 {
			return nil, fmt.Errorf("column %s has no numbers to take a mean of; check --decimal, or leave it out with --without",
				quote(d.Names[k]))
		}
	}
	d.Mean = make([]float64, len(d.Names))
	d.Deviation = slices.Repeat([]float64{1}, len(d.Names))
	if s.Standardize && p.target != noTarget {
		m.standardize(d.Mean, d.Deviation)
	}
	d.Sorted = p.target != noTarget && p.sorted()
	return d, nil
}

func (p *plan) chooseTarget() (err error) {
	if p.Target == "" {
		return nil
	}
	p.target, err = p.findTarget(p.Target)
	if err != nil {
		return err
	}
	p.data.Target = p.columns[p.target].name
	if !p.Classify {
		if err := p.requireNumbers(p.target); err != nil {
			return fmt.Errorf("%w; use logistic loss, or choose another --target", err)
		}
		return nil
	}
	p.classes, err = p.targetClasses(p.target)
	if err != nil {
		return err
	}
	p.positive, err = p.classes.positive(p.Positive, p.mark)
	if err != nil {
		return fmt.Errorf("column %s has %w", quote(p.data.Target), err)
	}
	p.data.Positive, p.data.Negative = p.classes.list[p.positive].name, "other"
	if len(p.classes.list) == 2 {
		p.data.Negative = p.classes.list[1-p.positive].name
	}
	return nil
}

// describe names the features, and notes how they were read.
func (p *plan) describe() error {
	d, read := p.data, map[string][]string{}
	for _, f := range append(slices.Clip(p.features), feature{column: p.target}) {
		if f.column == noTarget {
			break
		}
		name := p.columns[f.column].name
		unit, err := p.unitOf(f.column)
		switch {
		case f.classes != nil:
			how := "the categories in %s as indicators"
			read[how] = append(read[how], name)
			for _, class := range f.classes.list[f.first:] {
				d.Names = append(d.Names, name+"="+class.name)
			}
			continue
		case err != nil:
			return err
		case unit != "":
			how := map[bool]string{true: "the percentages in %s as fractions, so 12%% is 0.12",
				false: "the amounts in %s without their currency sign"}[unit == "%"]
			read[how] = append(read[how], name)
		}
		if f.column != p.target {
			d.Names = append(d.Names, name)
		}
	}
	for _, how := range slices.Sorted(maps.Keys(read)) {
		p.note("Read "+how+".", list(read[how]))
	}
	// A lost € or space makes text of a number, so the first cell of each column is looked at too.
	if garbled(p.Describe(), d.Positive, d.Negative) {
		p.note("Note that %s.", notUTF8)
	}
	return nil
}

// gather copies the kept rows into the data set, with NaN for each gap.
func (p *plan) gather(kept [][]int) (matrix, error) {
	d := p.data
	m := matrix{features: len(d.Names)}
	if p.target != noTarget && p.Intercept {
		d.Names = append(d.Names, "intercept")
	}
	d.Width = len(d.Names)
	if p.target != noTarget {
		d.Width++
	}
	m.width = d.Width
	total := 0
	for _, rows := range kept {
		total += len(rows)
	}
	if 8*total*d.Width > MaxTableBytes {
		return m, errTooManyCells
	}
	d.Rows = make([]float64, total*d.Width)
	rest := d.Rows
	for _, rows := range kept {
		m.parts, rest = append(m.parts, rest[:len(rows)*d.Width]), rest[len(rows)*d.Width:]
	}
	parallel.Each(len(p.blocks), parallel.Cores(), func(n int) {
		for at, i := range kept[n] {
			p.fill(m.parts[n][at*d.Width:][:d.Width], p.blocks[n], i)
		}
	})
	return m, nil
}

func (p *plan) fill(to []float64, b *block, i int) {
	from, k := b.row(i), 0
	for _, f := range p.features {
		if f.classes == nil {
			to[k] = from[f.column]
			k++
			continue
		}
		indicators := to[k:][:len(f.classes.list)-f.first]
		if class := f.classes.of(b, i, f.column); class < 0 {
			floats.AddConst(math.NaN(), indicators)
		} else if class >= f.first {
			indicators[class-f.first] = 1
		}
		k += len(indicators)
	}
	if p.target == noTarget {
		return
	}
	to[k] = 1 // the intercept; without one, the target takes this place
	switch y := &to[len(to)-1]; {
	case p.classes == nil:
		*y = from[p.target]
	case p.classes.of(b, i, p.target) == p.positive:
		*y = 1
	default:
		*y = -1
	}
}

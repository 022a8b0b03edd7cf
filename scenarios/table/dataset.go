package table

import (
	"fmt"
	"slices"
)

// Selection says which columns to use and how to prepare them.
type Selection struct {
	// Target is the column to predict. Without one, rows are the raw columns,
	// and Standardize, Intercept and Classify do nothing.
	Target string
	// Columns are the features in order; by default, all named columns of
	// numbers but the target, identifiers and dates.
	Columns []string
	// Standardize gives each feature mean 0 and population deviation 1. A constant one becomes 0.
	Standardize bool
	// Intercept appends a feature of 1.
	Intercept bool
	// Classify turns the target into +1 for the Positive class and −1 for the others.
	Classify bool
	// Positive defaults to the largest number, or the last text in sort order.
	Positive string
	// Missing says what a cell that is not a number does: "error" (the default),
	// "drop" its row, or take its column's "mean". A row with no target is dropped under both.
	Missing string
}

// Dataset is rows of finite numbers, ready for a learner.
type Dataset struct {
	Names              []string  // the features, with "intercept" last if it was added
	Rows               []float64 // row-major: the features, then the target if there is one
	Width              int
	Target             string    // as the file spells it
	Positive, Negative string    // class names; Negative is "other" if there are several
	Mean, Deviation    []float64 // by feature: raw = Mean + Deviation·value, and Deviation > 0
	Notes              []string  // what was left out, dropped or filled, a sentence each
}

const noTarget = -1

// plan is a Selection resolved against a table.
type plan struct {
	*Table
	features []int
	target   int
	classes  *split // nil unless classifying
	missing  string
}

// Dataset prepares the selected columns.
func (t *Table) Dataset(s Selection) (*Dataset, error) {
	d := &Dataset{Notes: slices.Clone(t.notes)}
	p, err := t.resolve(s, d)
	if err != nil {
		return nil, err
	}
	d.Names = t.names(p.features)
	d.Width = len(d.Names)
	used := p.features
	if p.target != noTarget {
		used = append(slices.Clip(used), p.target)
		if s.Intercept {
			d.Names = append(d.Names, "intercept")
		}
		d.Width = len(d.Names) + 1
	}
	d.Mean, d.Deviation = make([]float64, len(d.Names)), slices.Repeat([]float64{1}, len(d.Names))

	units, err := t.unitNotes(used)
	if err != nil {
		return nil, err
	}
	if d.Notes = append(d.Notes, units...); t.showsGarbledText(d) {
		d.Notes = append(d.Notes, "Note that "+notUTF8+".")
	}

	kept, err := p.screen()
	if err != nil {
		return nil, err
	}
	if 8*kept.total*d.Width > MaxTableBytes {
		return nil, errTooManyCells
	}
	d.Notes = append(d.Notes, kept.notes()...)
	parts := p.gather(d, kept)
	if kept.gaps > 0 {
		if k := parts.fillGaps(); k >= 0 {
			return nil, fmt.Errorf("column %s has no numbers to take a mean of; check --decimal, or leave it out with --columns", quote(d.Names[k]))
		}
	}
	if s.Standardize && p.target != noTarget {
		parts.standardize(d.Mean, d.Deviation)
	}
	return d, nil
}

// showsGarbledText looks where lost letters can matter: in names, in classes, and
// in the first cell of each column, where a lost € or space makes text of a number.
func (t *Table) showsGarbledText(d *Dataset) bool {
	for j, c := range t.columns {
		if garbled(c.name) || c.kind == words && garbled(t.example(j)) {
			return true
		}
	}
	return garbled(d.Positive, d.Negative)
}

// resolve finds the selected columns and classes, and records their names in d.
func (t *Table) resolve(s Selection, d *Dataset) (p plan, err error) {
	p = plan{Table: t, target: noTarget, missing: s.Missing}
	if !slices.Contains([]string{"", "error", "drop", "mean"}, s.Missing) {
		return p, fmt.Errorf("--missing is error, drop or mean, not %s", quote(s.Missing))
	}
	if s.Target != "" {
		if p.target, err = t.findTarget(s.Target); err != nil {
			return p, err
		}
		d.Target = t.columns[p.target].name
		if s.Classify {
			classes, err := t.splitClasses(p.target, s.Positive)
			if err != nil {
				return p, err
			}
			p.classes, d.Positive, d.Negative = &classes, classes.positiveName, classes.negativeName
		} else if err := t.requireNumbers(p.target); err != nil {
			return p, fmt.Errorf("%w; use logistic loss, or choose another --target", err)
		}
	}
	if len(s.Columns) > 0 {
		p.features, err = t.namedFeatures(s.Columns, p.target)
		return p, err
	}
	var notes []string
	p.features, notes, err = t.defaultFeatures(p.target)
	d.Notes = append(d.Notes, notes...)
	return p, err
}

// gather copies the kept rows into d.Rows.
func (p plan) gather(d *Dataset, kept screening) matrix {
	d.Rows = make([]float64, kept.total*d.Width)
	m := matrix{width: d.Width, features: len(p.features)}
	rest := d.Rows
	for _, rows := range kept.rows {
		m.parts, rest = append(m.parts, rest[:len(rows)*d.Width]), rest[len(rows)*d.Width:]
	}
	eachInParallel(len(p.blocks), func(n int) {
		b := p.blocks[n]
		for at, i := range kept.rows[n] {
			from, to := b.row(i), m.parts[n][at*d.Width:][:d.Width]
			for k, j := range p.features {
				to[k] = from[j]
			}
			if p.target != noTarget {
				to[len(p.features)] = 1 // the intercept; without one, the target takes this place
				to[d.Width-1] = p.targetAt(b, i)
			}
		}
	})
	return m
}

func (p plan) targetAt(b *block, i int) float64 {
	if p.classes == nil {
		return b.row(i)[p.target]
	}
	if class, _ := p.labelAt(b, i, p.target); class == p.classes.positive {
		return 1
	}
	return -1
}

package table

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
)

// feature is a column in use: as a number, or as an indicator for each of some of its classes.
type feature struct {
	column  int
	classes *classes // nil for a number
	first   int      // the first class with an indicator
}

// mostCategories is the most classes of a column that becomes indicators without being asked for.
const mostCategories = 64

// indicators returns column j as a category. Of two classes, one indicator beside the intercept says all.
func (p *plan) indicators(j, most int) (f feature, few bool) {
	f = feature{column: j, classes: p.classesOf(j, 4*most, true)}
	n := len(f.classes.list)
	if n == 2 && p.Intercept {
		f.first = 1
	}
	return f, n > 1 && n <= most && len(f.classes.place) < 4*most-10
}

// chooseFeatures takes the columns that were asked for, or else all that suit, less those to go without.
func (p *plan) chooseFeatures() error {
	without, err := p.findAll(p.Without)
	if err != nil {
		return err
	}
	named, err := p.findAll(p.Columns)
	if err != nil {
		return err
	}
	if named == nil {
		p.defaultFeatures(without)
	}
	for k, j := range named {
		f, few := feature{column: j}, false
		if p.columns[j].kind == words && p.target != noTarget {
			f, few = p.indicators(j, MaxColumns/2)
		}
		switch name := quote(p.columns[j].name); {
		case j == p.target:
			return fmt.Errorf("column %s is the target, so it cannot be a feature too; take it out of --columns", name)
		case slices.Contains(named[:k], j):
			return fmt.Errorf("column %s is listed twice in --columns", name)
		case !few && p.requireNumbers(j) != nil:
			return fmt.Errorf("%w; take it out of --columns", p.requireNumbers(j))
		case !slices.Contains(without, j):
			p.features = append(p.features, f)
		}
	}
	if p.features == nil {
		return errors.New("the file has no column of numbers or categories left to use as a feature; leave off --target to see how it was read")
	}
	return nil
}

// defaultFeatures takes numbers and categories, and notes the rest. Keys are features only where there are no others.
func (p *plan) defaultFeatures(without []int) {
	left := map[string][]string{}
	var keys []feature
	for j, c := range p.columns {
		if j == p.target || slices.Contains(without, j) || c.unnamed && c.kind == empty {
			continue
		}
		f, why := p.consider(j)
		switch {
		case why == "":
			p.features = append(p.features, f)
			continue
		case c.kind == numbers && !c.unnamed:
			keys = append(keys, f)
		}
		left[why] = append(left[why], c.name)
	}
	if p.features == nil && keys != nil {
		p.features = keys
		return
	}
	for _, why := range slices.Sorted(maps.Keys(left)) {
		p.note("Left out %s: %s (--columns chooses the features).", count(len(left[why]), why+" column"), list(left[why]))
	}
}

var (
	// code matches the likes of K/7 1001 and PC 17599.
	code = regexp.MustCompile(`^\p{Lu}.*\d`)
	// measured matches text that is a number but for its unit: 5 kg, USD 5, R$5.
	measured = regexp.MustCompile(`^(?:[-+−]?\p{Sc}?\d[\d.,' ]*[\pL°][\pL²³/.]*|(?:\p{Lu}{3} |\p{Lu}{1,2}\p{Sc} ?)[-+−]?\d[\d.,' ]*)$`)
)

// consider returns column j as a feature, and what kind of column it is if that leaves it out.
func (p *plan) consider(j int) (f feature, why string) {
	c, plain := p.columns[j], feature{column: j}
	switch {
	case c.kind == empty:
		return plain, "empty"
	case c.unnamed:
		return plain, "unnamed"
	case p.isDate(j) || p.FirstRelease && c.kind == numbers && p.everyNumber(j, isSerialDate):
		return plain, "date"
	case c.kind == numbers && p.isIdentifier(j, !p.FirstRelease && p.target != noTarget):
		return plain, "identifier"
	case c.kind == numbers || c.kind == mixed && !p.Categories:
		return plain, ""
	}
	f, few := p.indicators(j, mostCategories)
	texts := slices.DeleteFunc(slices.Clone(f.classes.list), func(c class) bool { return c.text == "" })
	codes := len(slices.DeleteFunc(slices.Clone(texts), func(c class) bool { return !code.MatchString(c.name) }))
	repeats := few && 2*len(f.classes.list) <= f.classes.rows+1
	switch {
	case repeats && p.Categories && p.target != noTarget && (c.kind == words || len(f.classes.list) <= 6):
		return f, ""
	case c.kind == mixed && (codes < 2 || 2*codes <= len(texts)):
		return plain, "" // its text stops the reading, with its line
	case measured.MatchString(p.example(j)):
		p.note("Column %s counts as text for cells such as %s; to use it, write plain numbers with no unit.",
			quote(c.name), quote(p.example(j)))
	}
	return plain, "text"
}

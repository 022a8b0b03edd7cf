package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// kind is what most cells of a column hold.
type kind string

const (
	numbers kind = "numbers"
	words   kind = "text"
	mixed   kind = "mixed" // mostly numbers, and too much text to be slips
	empty   kind = "empty"
)

type column struct {
	name              string
	unnamed, hasUnits bool
	kind              kind
}

func positionName(j int) string { return fmt.Sprintf("column%d", j+1) }

// nameColumns gives each column a kind and a name of its own.
func (t *Table) nameColumns(names []string) {
	uses := map[string]int{}
	var renamed []string
	for j, name := range names {
		c := t.survey(j)
		c.name = clean(name)
		if j == 0 {
			c.name = strings.TrimPrefix(c.name, "# ") // as numpy.savetxt writes a header
		}
		c.unnamed = c.name == "" || c.name == "Unnamed: 0"
		if c.unnamed {
			c.name = positionName(j)
		}
		if base := c.name; uses[base] > 0 {
			for uses[c.name] > 0 || slices.Contains(names, c.name) {
				uses[base]++
				c.name = fmt.Sprintf("%s_%d", base, uses[base])
			}
			renamed = append(renamed, c.name)
		}
		uses[c.name]++
		t.columns = append(t.columns, c)
	}
	if renamed != nil {
		t.notes = append(t.notes, fmt.Sprintf("Numbered the repeated column names: %s.", list(renamed)))
	}
}

// survey finds what column j holds.
func (t *Table) survey(j int) (c column) {
	numeric, text := 0, 0
	for _, b := range t.blocks {
		numeric += len(b.lines)
		w := &b.words[j]
		uses := make([]int, len(w.texts)+1)
		for _, code := range w.codes[:min(len(w.codes), len(b.lines))] {
			uses[code]++
		}
		for k, cell := range w.texts {
			first, size := utf8.DecodeRuneInString(cell)
			switch {
			case isMissing(cell):
				numeric -= uses[k+1]
			case isUnit(first) && size == len(cell):
				c.hasUnits = true
			case !looksNumeric(cell): // one with the other decimal mark is still meant as a number
				numeric, text = numeric-uses[k+1], text+uses[k+1]
			}
		}
	}
	switch {
	case text > numeric:
		c.kind = words
	case text > 1 && 4*text >= numeric:
		c.kind = mixed
	case numeric > 0:
		c.kind = numbers
	default:
		c.kind = empty
	}
	return c
}

// example returns the first value in column j.
func (t *Table) example(j int) string {
	for b, i := range t.rows {
		if cell := b.text(i, j); !isMissing(cell) {
			return shorten(clean(cell))
		}
	}
	return ""
}

// find returns the column with this name, or else the only one that differs just in case and spaces.
func (t *Table) find(name string) (int, error) {
	if j := slices.IndexFunc(t.columns, func(c column) bool { return c.name == name }); j >= 0 {
		return j, nil
	}
	wanted, found := fold(name), 0
	var all, matches []string
	for j, c := range t.columns {
		all = append(all, c.name)
		if fold(c.name) == wanted {
			found, matches = j, append(matches, c.name)
		}
	}
	switch {
	case len(matches) == 1:
		return found, nil
	case len(matches) > 1:
		return 0, fmt.Errorf("%s could be any of the columns %s; write it exactly", quote(name), list(matches))
	case garbled(all...):
		return 0, fmt.Errorf("there is no column %s among %s: %s", quote(name), list(all), notUTF8)
	}
	distance := func(to string) int { return levenshtein.ComputeDistance(shorten(wanted), shorten(fold(to))) }
	nearest := slices.MinFunc(all, func(a, b string) int { return distance(a) - distance(b) })
	if distance(nearest) <= min(2, len(wanted)/2) {
		return 0, fmt.Errorf("there is no column %s; did you mean %s?", quote(name), quote(nearest))
	}
	return 0, fmt.Errorf("there is no column %s; the columns are %s", quote(name), list(all))
}

// findAll finds a list of columns. It rejoins a name that was split at its commas.
func (t *Table) findAll(names []string) (found []int, err error) {
	places := map[string]int{}
	for j, c := range t.columns {
		places[strings.ReplaceAll(fold(c.name), ", ", ",")] = j
	}
	for len(names) > 0 {
		j, err := t.find(names[0])
		taken := 1
		for n := 2; n <= min(len(names), 8); n++ {
			if joined, ok := places[fold(strings.Join(names[:n], ","))]; ok {
				j = joined
				err = nil
				taken = n
			}
		}
		if err != nil {
			return nil, err
		}
		found, names = append(found, j), names[taken:]
	}
	return found, nil
}

func (t *Table) findTarget(name string) (int, error) {
	j, err := t.find(name)
	if err == nil && t.columns[j].kind == empty {
		err = fmt.Errorf("%w; choose another --target", t.requireNumbers(j))
	}
	return j, err
}

// requireNumbers explains why column j cannot be read as numbers, if it cannot.
func (t *Table) requireNumbers(j int) error {
	switch c := t.columns[j]; c.kind {
	case words:
		if garbled(t.example(j)) {
			return fmt.Errorf("column %s holds text such as %s: %s", quote(c.name), quote(t.example(j)), notUTF8)
		}
		return fmt.Errorf("column %s holds text such as %s, not numbers", quote(c.name), quote(t.example(j)))
	case empty:
		return fmt.Errorf("column %s has no values", quote(c.name))
	}
	return nil
}

package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// kind is what most cells of a column hold.
type kind string

const (
	numbers kind = "numbers"
	words   kind = "text"
	empty   kind = "empty"
	// keyKind tells these from other numbers.
	identifiers kind = "identifiers"
	dates       kind = "dates"
)

type column struct {
	name    string
	unnamed bool
	kind    kind
}

func positionName(j int) string { return fmt.Sprintf("column%d", j+1) }

// nameColumns gives each column a kind and a name of its own.
func (t *Table) nameColumns(names []string) {
	uses := map[string]int{}
	var renamed []string
	for j, name := range names {
		c := column{name: clean(name), kind: t.kindOf(j)}
		if j == 0 {
			c.name = strings.TrimPrefix(c.name, "# ") // as numpy.savetxt writes a header
		}
		if c.unnamed = c.name == "" || c.name == "Unnamed: 0"; c.unnamed {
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

func (t *Table) kindOf(j int) kind {
	numeric, text := 0, 0
	for _, b := range t.blocks {
		numeric += len(b.lines) - b.others[j].missing - b.others[j].words
		text += b.others[j].words
	}
	switch {
	case text > numeric:
		return words
	case numeric > 0:
		return numbers
	}
	return empty
}

// example returns the first value in column j.
func (t *Table) example(j int) string {
	for _, b := range t.blocks {
		for i := range b.lines {
			if cell := b.text(i, j); !isMissing(cell) {
				return shorten(clean(cell))
			}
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

// namedFeatures finds the columns that the user asked for.
func (t *Table) namedFeatures(names []string, target int) ([]int, error) {
	var features []int
	for _, name := range names {
		j, err := t.find(name)
		if err != nil {
			return nil, err
		}
		switch {
		case j == target:
			err = fmt.Errorf("column %s is the target, so it cannot be a feature too", quote(name))
		case slices.Contains(features, j):
			err = fmt.Errorf("column %s is listed twice", quote(name))
		default:
			err = t.requireNumbers(j)
		}
		if err != nil {
			return nil, fmt.Errorf("%w; take it out of --columns", err)
		}
		features = append(features, j)
	}
	return features, nil
}

// defaultFeatures returns the named columns of numbers, and notes on the others.
// Identifiers and dates are features only where there are no others.
func (t *Table) defaultFeatures(target int) (features []int, notes []string, err error) {
	found := map[kind][]int{}
	var unnamed []int
	for j, c := range t.columns {
		switch {
		case j == target || c.unnamed && c.kind == empty:
		case c.kind != numbers:
			found[c.kind] = append(found[c.kind], j)
		case c.unnamed:
			unnamed = append(unnamed, j)
		default:
			kind := t.keyKind(j)
			found[kind] = append(found[kind], j)
		}
	}
	if features = found[numbers]; features == nil {
		features = slices.Sorted(slices.Values(slices.Concat(found[identifiers], found[dates])))
		found[identifiers], found[dates] = nil, nil
	}
	const wayBack = " (--columns chooses the features)"
	for _, group := range []struct {
		columns      []int
		noun, advice string
	}{
		{found[words], "text column", ""}, {found[empty], "empty column", ""}, {unnamed, "unnamed column", ""},
		{found[identifiers], "identifier column", wayBack}, {found[dates], "date column", wayBack},
	} {
		if group.columns != nil {
			notes = append(notes, fmt.Sprintf("Left out %s: %s%s.", count(len(group.columns), group.noun), list(t.names(group.columns)), group.advice))
		}
	}
	for _, j := range found[words] {
		if cell := t.example(j); measured.MatchString(cell) {
			notes = append(notes, fmt.Sprintf("Column %s counts as text for cells such as %s; to use it, write plain numbers with no unit.", quote(t.columns[j].name), quote(cell)))
		}
	}
	if len(features) == 0 {
		err = errors.New("the file has no column of numbers to use as a feature; cells need plain numbers, with commas, semicolons, tabs or | between them")
	}
	return features, notes, err
}

func (t *Table) names(columns []int) (names []string) {
	for _, j := range columns {
		names = append(names, t.columns[j].name)
	}
	return names
}

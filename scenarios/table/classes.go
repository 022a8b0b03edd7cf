package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// label identifies a class: by its folded text, or by its value if it is a number.
type label struct {
	text  string
	value float64
}

// class is one of the different values of a column.
type class struct {
	label
	name string // as first spelled
	rows int
}

// classes are the different values of a column, sorted.
type classes struct {
	list  []class
	place map[label]int // by the label of a cell as written
	rows  int           // that have one
}

func cellLabel(b *block, i, j int) label {
	if value := b.row(i)[j]; !math.IsNaN(value) {
		return label{value: value}
	}
	return label{text: b.words[j].at(i), value: -1}
}

// of returns the place of a cell's class, or −1 for a gap.
func (c *classes) of(b *block, i, j int) int {
	if place, known := c.place[cellLabel(b, i, j)]; known {
		return place
	}
	return -1
}

// classesOf finds the classes of column j, and stops early once it has more than most spellings.
// Without withText, only its numbers are classes.
func (t *Table) classesOf(j, most int, withText bool) *classes {
	var spellings []class
	c := &classes{place: map[label]int{}}
	for b, i := range t.rows {
		written := cellLabel(b, i, j)
		if _, seen := c.place[written]; !seen {
			c.place[written] = len(spellings)
			spellings = append(spellings, class{label: written, name: b.text(i, j)})
		}
		spellings[c.place[written]].rows++
		if len(spellings) > most {
			break
		}
	}
	// NA is a class where the others are codes like it, as EU is, or where there is only one other.
	named := slices.DeleteFunc(slices.Clone(spellings), func(s class) bool { return isMissing(s.name) })
	unlike := func(s class) bool { return len(s.name) != 2 || strings.ToUpper(s.name) != s.name }
	keepsNA := len(named) == 1 || !slices.ContainsFunc(named, unlike)
	spellings = slices.DeleteFunc(spellings, func(s class) bool {
		return s.text != "" && !withText || isMissing(s.name) && (s.name != "NA" || !keepsNA)
	})
	order := func(a, b class) int {
		return cmp.Or(cmp.Compare(fold(a.text), fold(b.text)), cmp.Compare(a.value, b.value))
	}
	slices.SortStableFunc(spellings, order)
	clear(c.place)
	for k, s := range spellings {
		if k == 0 || order(spellings[k-1], s) != 0 {
			c.list = append(c.list, class{label: s.label, name: clean(s.name)})
		}
		c.list[len(c.list)-1].rows += s.rows
		c.place[s.label], c.rows = len(c.list)-1, c.rows+s.rows
	}
	return c
}

// mostClasses limits the classes of a target.
const mostClasses = 10_000

// targetClasses returns the classes of column j, unless it holds names or identifiers.
func (t *Table) targetClasses(j int) (*classes, error) {
	text := t.columns[j].kind == words
	c := t.classesOf(j, mostClasses, text)
	n := len(c.list)
	switch {
	case text && garbled(t.example(j)) && (n < 2 || n > 10):
		return nil, t.requireNumbers(j) // lost letters have merged classes, or made text of numbers
	case text && (n > 2 && n == c.rows || n > 10 && 2*n > c.rows) || len(c.place) >= mostClasses-10:
		return nil, fmt.Errorf("column %s holds %d different texts in %d rows, such as %s; give --target a column of a few classes, or of numbers without units",
			quote(t.columns[j].name), n, c.rows, quote(t.example(j)))
	case n < 2:
		return nil, fmt.Errorf("column %s has fewer than two classes; choose another --target", quote(t.columns[j].name))
	}
	return c, nil
}

// IsClass reports whether a column holds class labels: text, or exactly two different numbers.
func (t *Table) IsClass(target string) (bool, error) {
	j, err := t.findTarget(target)
	return err == nil && (t.columns[j].kind == words || len(t.classesOf(j, 20, false).list) == 2), err
}

// UsualPositive names the later in order of a column's two commonest classes, so never a stray spelling.
func (t *Table) UsualPositive(target string) (string, error) {
	j, err := t.findTarget(target)
	if err != nil {
		return "", err
	}
	c, err := t.targetClasses(j)
	if err != nil {
		return "", err
	}
	byRows := slices.SortedStableFunc(slices.Values(c.list), func(a, b class) int { return a.rows - b.rows })
	return c.list[max(c.place[byRows[len(byRows)-1].label], c.place[byRows[len(byRows)-2].label])].name, nil
}

// positive returns the place of the wanted class, by default the last.
func (c *classes) positive(wanted string, mark decimalMark) (int, error) {
	var names []string
	for _, class := range c.list {
		names = append(names, class.name)
	}
	if at := slices.IndexFunc(names, func(name string) bool { return fold(name) == fold(wanted) }); at >= 0 ||
		wanted == "" {
		return (at + len(names)) % len(names), nil
	}
	for _, mark := range []decimalMark{mark, point} {
		value, ok := mark.parse(wanted)
		if at, present := c.place[label{value: value}]; ok && present {
			return at, nil
		}
	}
	return 0, fmt.Errorf("no class %s; give --positive one of %s", quote(wanted), list(names))
}

package table

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
)

// label identifies a class: by its folded text, or by its value if it is a number.
type label struct {
	text  string
	value float64
}

func (a label) compare(b label) int {
	return cmp.Or(cmp.Compare(a.text, b.text), cmp.Compare(a.value, b.value))
}

// labelAt returns the class of row i, if its cell in column j has one.
func (t *Table) labelAt(b *block, i, j int) (label, bool) {
	if value := b.row(i)[j]; !math.IsNaN(value) {
		return label{value: value}, true
	}
	text := fold(b.text(i, j))
	return label{text: text}, t.columns[j].kind == words && !isMissing(text)
}

// classes maps the labels of column j to their first spelling, and counts the
// rows that have one. It stops when it has found enough labels.
func (t *Table) classes(j, enough int) (names map[label]string, rows int) {
	names = map[label]string{}
	for _, b := range t.blocks {
		for i := range b.lines {
			class, ok := t.labelAt(b, i, j)
			if !ok {
				continue
			}
			rows++
			if _, seen := names[class]; !seen {
				if names[class] = clean(b.text(i, j)); len(names) == enough {
					return names, rows
				}
			}
		}
	}
	return names, rows
}

// allClasses is classes, but refuses a column of names or identifiers.
func (t *Table) allClasses(j int) (map[label]string, error) {
	names, rows := t.classes(j, math.MaxInt)
	n := len(names)
	if t.columns[j].kind == words && garbled(t.example(j)) && (n < 2 || n > 10) {
		return nil, t.requireNumbers(j) // lost letters have merged classes, or made text of numbers
	}
	if t.columns[j].kind == words && (n > 2 && n == rows || n > 10 && 2*n > rows) {
		return nil, fmt.Errorf("column %s holds %d different texts in %d rows, such as %s; give --target a column of a few classes, or of numbers without units",
			quote(t.columns[j].name), n, rows, quote(t.example(j)))
	}
	return names, nil
}

// IsClass reports whether a column holds class labels: text, or exactly two distinct numbers.
func (t *Table) IsClass(target string) (bool, error) {
	j, err := t.findTarget(target)
	if err != nil {
		return false, err
	}
	if t.columns[j].kind == words {
		_, err := t.allClasses(j)
		return err == nil, err
	}
	names, _ := t.classes(j, 3)
	return len(names) == 2, nil
}

func (t *Table) findTarget(name string) (int, error) {
	j, err := t.find(name)
	if err == nil && t.columns[j].kind == empty {
		err = fmt.Errorf("%w; choose another --target", t.requireNumbers(j))
	}
	return j, err
}

// split divides the classes of a target in two.
type split struct {
	positive                   label
	positiveName, negativeName string
}

// splitClasses sets the wanted class of column j, by default its last, against the others.
func (t *Table) splitClasses(j int, wanted string) (split, error) {
	names, err := t.allClasses(j)
	if err != nil {
		return split{}, err
	}
	if len(names) < 2 {
		return split{}, fmt.Errorf("column %s has fewer than two classes; choose another --target", quote(t.columns[j].name))
	}
	order := slices.SortedFunc(maps.Keys(names), label.compare)
	positive := order[len(order)-1]
	if wanted != "" {
		positive = label{text: fold(wanted)}
		for _, mark := range []decimalMark{t.mark, point} {
			value, ok := mark.parse(wanted)
			if _, present := names[label{value: value}]; ok && present {
				positive = label{value: value}
				break
			}
		}
	}
	at := slices.Index(order, positive)
	if at < 0 {
		var choices []string
		for _, class := range order {
			choices = append(choices, names[class])
		}
		return split{}, fmt.Errorf("column %s has no class %s; give --positive one of %s", quote(t.columns[j].name), quote(wanted), list(choices))
	}
	s := split{positive, names[positive], "other"}
	if len(order) == 2 {
		s.negativeName = names[order[1-at]]
	}
	return s, nil
}

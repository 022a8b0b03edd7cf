package table

import (
	"fmt"
	"math"
	"regexp"
	"slices"
)

var totalsLabel = regexp.MustCompile(`^(?i:(grand )?(totals?|sum|average)):?$`)

// dropTotals removes a last row that starts with a word such as Total, unless
// other rows start with it too, which makes it a class.
func (t *Table) dropTotals() {
	var last *block
	rows := 0
	for _, b := range t.blocks {
		if rows += len(b.lines); len(b.lines) > 0 {
			last = b
		}
	}
	i := len(last.lines) - 1
	word := last.text(i, 0)
	if rows < 3 || !totalsLabel.MatchString(word) {
		return
	}
	for _, b := range t.blocks {
		if at := slices.Index(b.others[0].cells, word); at >= 0 && (b != last || at != i) {
			return
		}
	}
	for j, value := range last.row(i) {
		if math.IsNaN(value) {
			*last.others[j].tally(last.text(i, j))--
		}
	}
	t.notes = append(t.notes, fmt.Sprintf("Left out the %s row at line %d.", quote(word), last.lines[i]))
	last.lines = last.lines[:i]
}

package table

import (
	"slices"
	"strings"
)

// findHeader returns the index of the first row that is not part of a title.
func findHeader(rows []record) int {
	at := firstFullRow(rows)
	if !isData(rows[at], rows[at+1:]) {
		return at
	}
	// With no names in sight, the narrower rows above are ragged data or a short header.
	for at > 0 && !allWords(rows[at-1]) {
		at--
	}
	if at > 0 && extent(rows[at-1].cells) > 1 {
		at--
	}
	return at
}

// firstFullRow skips rows that are narrower than the table, or set apart from names below them.
func firstFullRow(rows []record) int {
	extents := make([]int, len(rows))
	for i, row := range rows {
		extents[i] = extent(row.cells)
	}
	// The later rows are the least likely to be titles.
	later := slices.Sorted(slices.Values(extents[len(rows)/2:]))
	usual := max(1, later[(len(later)-1)/2])
	hasNumbers := !allWords(rows[len(rows)-1])

	for i, row := range rows[:len(rows)-1] {
		if row.err != nil {
			return i
		}
		if extents[i] < usual {
			continue
		}
		next := rows[i+1]
		namesFollow := allWords(next) && extents[i+1] >= usual
		setApart := next.line > row.line+1 || extents[i] > extents[i+1] ||
			!allWords(row) || strings.HasPrefix(row.cells[0], "#")
		if !hasNumbers || !namesFollow || !setApart {
			return i
		}
	}
	return len(rows) - 1
}

// allWords reports whether a row could be names: it has no number and no missing-value marker.
func allWords(row record) bool {
	return !slices.ContainsFunc(row.cells, func(cell string) bool {
		return looksNumeric(cell) || strings.TrimSpace(cell) != "" && isMissing(cell)
	})
}

// isData reports whether the first row is like those below it, so that the file has no header.
func isData(first record, below []record) bool {
	var numbers []float64
	recurring := 0
	for j, cell := range first.cells {
		if slices.ContainsFunc(below,
			func(row record) bool { return j < len(row.cells) && row.cells[j] == cell && cell != "" }) {
			recurring++
		}
		if looksNumeric(cell) {
			value, _ := point.parse(cell)
			numbers = append(numbers, value)
		} else if !isMissing(cell) && slices.ContainsFunc(below, func(row record) bool {
			return j < len(row.cells) && looksNumeric(row.cells[j])
		}) {
			return false
		}
	}
	// Names may be numbers too: 0, 1, 2 from pandas, or a run of years.
	counting := len(numbers) > 2 && (numbers[0] == 0 || numbers[0] >= 1900)
	for i, value := range numbers {
		counting = counting && value == numbers[0]+float64(i)
	}
	return len(numbers) > 0 && !counting || numbers == nil && recurring > 1 && 2*recurring >= len(first.cells)
}

// hasRowNames reports whether each row opens with a name of its own that the header has no cell for, as R writes them.
func hasRowNames(head []byte, rows []record, separator rune) bool {
	names := map[string]bool{}
	for _, row := range rows[1:] {
		if extent(row.cells) == len(rows[0].cells)+1 || len(row.cells) == len(rows[0].cells)+1 && separator == '\t' {
			names[row.cells[0]] = true
		}
	}
	// Among bare commas, a cell too many is more often a decimal comma.
	return len(names) > 0 && len(names) == len(rows)-1 && allWords(rows[0]) &&
		(separator != ',' || head[rows[1].start] == '"')
}

// moreHeaders returns the rows under the names that hold no number where the data does: tickers, or units.
func moreHeaders(rows []record) []record {
	n := slices.IndexFunc(rows, func(row record) bool { return !allWords(row) })
	if n < 1 || n > 3 {
		return nil
	}
	over := 0 // words above numbers
	for j, cell := range rows[0].cells {
		if j < len(rows[n].cells) && looksNumeric(rows[n].cells[j]) && strings.TrimSpace(cell) != "" {
			over++
		}
	}
	if over < 2 {
		return nil
	}
	return rows[:n]
}

// joinNames tells repeated names apart by the row below, and takes the first from a row that holds only that.
func joinNames(names []string, more []record) []string {
	joined := slices.Clone(names)
	for j, name := range names {
		if j < len(more[0].cells) && (slices.Index(names, name) < j || slices.Contains(names[j+1:], name)) {
			joined[j] += " " + more[0].cells[j]
		}
	}
	if last := more[len(more)-1].cells; extent(last) == 1 {
		joined[0] = last[0]
	}
	return joined
}

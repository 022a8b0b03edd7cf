package table

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const (
	separators = ",;\t|"
	sampleRows = 100 // enough to see past a title
)

// layout says how a file is split and where its data starts.
type layout struct {
	separator    rune
	names        []string // as written; one a column
	offset, line int      // of the data
	notes        []string
}

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])"?[,;\t| ]*\r?\n`)

// findLayout picks the separator under which the most text reads as numbers.
func findLayout(head []byte) (layout, error) {
	candidates, skip := separators, 0
	if m := separatorLine.FindSubmatch(head); m != nil {
		candidates, skip = string(m[1]), 1
	}
	var best []record
	var form layout
	bestScore := -2
	for _, separator := range candidates {
		rows := sample(chunk{head, 1, separator}, skip)
		if len(rows) == 0 {
			continue
		}
		if score := numberBytes(rows[findHeader(rows):]); score > bestScore {
			best, bestScore, form.separator = rows, score, separator
		}
	}
	if best == nil {
		return form, errNoRows
	}

	at := findHeader(best)
	header, width := best[at], 0
	for _, row := range best[at:] {
		width = max(width, min(extent(row.cells), len(header.cells)))
	}
	switch {
	case header.err != nil:
		return form, header.err
	case width > MaxColumns:
		return form, fmt.Errorf("line %d has %d columns, over the limit of %d; keep fewer", header.line, width, MaxColumns)
	case header.end >= chunkBytes-len("\ufeff"):
		return form, errLongRow(header.line)
	case at > 0:
		form.notes = append(form.notes, fmt.Sprintf("Skipped the text above line %d.", header.line))
	}
	form.names, form.offset = header.cells[:width], header.end
	if isData(header, best[at+1:]) {
		form.offset = header.start
		for j := range form.names {
			form.names[j] = positionName(j)
		}
		form.notes = append(form.notes, fmt.Sprintf("Line %d holds data, not names, so the columns are called column1, column2 and so on.", header.line))
	}
	form.line = 1 + bytes.Count(head[:form.offset], []byte{'\n'})
	return form, nil
}

// sample copies the first records of c, after skip of them.
func sample(c chunk, skip int) []record {
	var rows []record
	for row := range c.records {
		row.cells = slices.Clone(row.cells)
		if rows = append(rows, row); len(rows) == sampleRows {
			break
		}
	}
	return rows[min(skip, len(rows)):]
}

// numberBytes scores a reading of the header and the rows below it. A header
// left whole, though it holds a separator, scores least.
func numberBytes(rows []record) int {
	if header := rows[0]; header.err != nil || len(header.cells) == 1 && strings.ContainsAny(header.cells[0], separators) {
		return -1
	}
	total := 0
	for _, row := range rows {
		for _, cell := range row.cells {
			if looksNumeric(cell) {
				total += len(cell)
			}
		}
	}
	return total
}

// findHeader returns the index of the first row that is not part of a title.
func findHeader(rows []record) int {
	extents := make([]int, len(rows))
	for i, row := range rows {
		extents[i] = extent(row.cells)
	}
	// The later rows are the least likely to be titles.
	later := slices.Sorted(slices.Values(extents[len(rows)/2:]))
	usual := later[len(later)/2]
	hasNumbers := !allWords(rows[len(rows)-1])

	for i, row := range rows[:len(rows)-1] {
		next := rows[i+1]
		namesFollow := allWords(next) && extents[i+1] >= usual
		if extents[i] < usual {
			// A title, unless it is a header that is too short for its rows.
			if extents[i] > 1 && allWords(row) && !allWords(next) && extents[i+1] >= usual {
				return i
			}
			continue
		}
		setApart := next.line > row.line+1 || extents[i] > extents[i+1] || !allWords(row) || extents[i] > 0 && strings.HasPrefix(row.cells[0], "#")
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
	for j, cell := range first.cells {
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
	return len(numbers) > 0 && !counting
}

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
	headless     bool
}

var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])"?[,;\t| ]*\r?\n`)

// findLayout picks the separator under which the most text reads as numbers.
func findLayout(head []byte) (layout, error) {
	candidates, skip := separators+" ", 0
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
		table := rows[findHeader(rows):]
		score := numberBytes(table)
		wins := score > bestScore
		// text holds spaces too, so they must be the only way to numbers, or even out tabs that only align
		if separator == ' ' {
			aligned := form.separator == '\t' && slices.ContainsFunc(best, func(row record) bool {
				return len(row.cells) > extent(table[0].cells)
			})
			unsplit := bestScore <= 0 || len(best[0].cells) == 1
			wins = isEven(table) && (unsplit && score > 2*max(bestScore, 0) || aligned && score == bestScore)
		}
		if wins {
			best = rows
			bestScore = score
			form.separator = separator
		}
	}
	if best == nil {
		return form, errNoRows
	}

	at := findHeader(best)
	header, width := best[at], 0
	if hasRowNames(head, best[at:], form.separator) {
		header.cells = slices.Insert(header.cells, 0, "")
	}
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
		form.offset, form.headless = header.start, true
		for j := range form.names {
			form.names[j] = positionName(j)
		}
		form.notes = append(form.notes,
			fmt.Sprintf("Line %d holds data, not names, so the columns are called column1, column2 and so on.", header.line))
	} else if more := moreHeaders(best[at+1:]); len(more) > 0 {
		form.names, form.offset = joinNames(form.names, more), more[len(more)-1].end
		form.notes = append(form.notes,
			fmt.Sprintf("Took lines %d to %d as the header.", header.line, more[len(more)-1].line))
	}
	form.line = 1 + bytes.Count(head[:form.offset], []byte{'\n'})
	return form, nil
}

// sample copies the first records of c, after skip of them.
func sample(c chunk, skip int) []record {
	var rows []record
	for row := range c.records {
		row.cells = slices.Clone(row.cells)
		rows = append(rows, row)
		if len(rows) == sampleRows {
			break
		}
	}
	return rows[min(skip, len(rows)):]
}

// numberBytes scores a reading of the header and the rows below it. A single
// column scores least if its header or its text still holds a separator.
func numberBytes(rows []record) int {
	if rows[0].err != nil {
		return -1
	}
	total := 0
	for i, row := range rows {
		for _, cell := range row.cells {
			numeric := looksNumeric(cell)
			if len(rows[0].cells) == 1 && (i == 0 || !numeric) && strings.ContainsAny(cell, separators) {
				return -1
			}
			if numeric {
				total += len(cell)
			}
		}
	}
	return total
}

// isEven reports whether the rows below the first have one number of cells, of at least two, and no other separator.
func isEven(rows []record) bool {
	width := extent(rows[len(rows)-1].cells)
	separates := func(cell string) bool {
		return strings.ContainsAny(cell, separators) && !looksNumeric(cell) && !strings.Contains(cell, " ")
	}
	return width > 1 && !slices.ContainsFunc(rows[1:], func(row record) bool {
		return extent(row.cells) != width || slices.ContainsFunc(row.cells, separates)
	})
}

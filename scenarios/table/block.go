package table

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
)

// block holds the rows of one chunk.
type block struct {
	width  int
	values []float64  // row-major; NaN where a cell is not a number
	lines  []int32    // the file's line of each row
	words  []wording  // by column
	short  []int32    // the lines left out for having too few cells
	tail   [][]string // the last rows as written, in case they are totals
	err    error
}

// wording is what one column of a block has besides plain numbers: text, and the units of numbers.
type wording struct {
	texts []string // each different one
	codes []int32  // by row, a place in texts counted from 1; 0, or absent, for a plain number
}

// at returns the text of a row, or "" if it has none.
func (w *wording) at(row int) string {
	if row >= len(w.codes) || w.codes[row] == 0 {
		return ""
	}
	return w.texts[w.codes[row]-1]
}

// add gives a row its text. known holds the code of each text so far.
func (w *wording) add(row int, text string, known map[string]int32) {
	if known[text] == 0 {
		w.texts = append(w.texts, strings.Clone(text)) // the cell shares memory with its whole row
		known[w.texts[len(w.texts)-1]] = int32(len(w.texts))
	}
	w.codes = append(append(w.codes, make([]int32, row-len(w.codes))...), known[text])
}

func (b *block) parse(c chunk, mark decimalMark) error {
	rows := min(bytes.Count(c.text, []byte{'\n'}), len(c.text)/b.width) + 1
	b.values, b.lines = make([]float64, 0, rows*b.width), make([]int32, 0, rows)
	b.words = make([]wording, b.width)
	known := make([]map[string]int32, b.width)
	var starts [mostTotals]int // of the latest rows
	for row := range c.records {
		switch {
		case row.err != nil:
			return row.err
		case len(row.cells) < b.width:
			b.short = append(b.short, int32(row.line))
			continue
		case extent(row.cells[b.width:]) > 0:
			return fmt.Errorf("line %d has %d cells but the table has %s; name every column, and put quotes round a cell that holds %q",
				row.line, extent(row.cells), count(b.width, "column"), c.separator)
		}
		for j, cell := range row.cells[:b.width] {
			value, plain := mark.parsePlain(cell)
			text := ""
			if !plain {
				value, text = mark.read(cell)
			}
			if text != "" || math.IsNaN(value) {
				if known[j] == nil {
					known[j] = map[string]int32{}
				}
				b.words[j].add(len(b.lines), text, known[j])
			}
			b.values = append(b.values, value)
		}
		starts[len(b.lines)%mostTotals] = row.start
		b.lines = append(b.lines, int32(row.line))
	}
	c.text = c.text[slices.Min(starts[:]):]
	for row := range c.records {
		if len(row.cells) >= b.width {
			b.tail = append(b.tail, slices.Clone(row.cells))
		}
	}
	return nil
}

func (b *block) row(i int) []float64 { return b.values[i*b.width : (i+1)*b.width] }

// text returns a cell for display.
func (b *block) text(i, j int) string {
	if value := b.row(i)[j]; !math.IsNaN(value) {
		return formatNumber(value)
	}
	return b.words[j].at(i)
}

// bytes is about the memory that the block takes, with the list of its rows that a data set needs.
func (b *block) bytes() int64 {
	size := 8*cap(b.values) + 12*cap(b.lines) + 4*cap(b.short) + 16*b.width*len(b.tail)
	for _, w := range b.words {
		size += 48 + 4*cap(w.codes) + 16*cap(w.texts)
		for _, text := range w.texts {
			size += len(text) + 8
		}
	}
	return int64(size)
}

// rows yields each row of the table, as its block and its place there.
func (t *Table) rows(yield func(*block, int) bool) {
	for _, b := range t.blocks {
		for i := range b.lines {
			if !yield(b, i) {
				return
			}
		}
	}
}

// everyNumber reports whether a condition holds for each number of column j, in order.
func (t *Table) everyNumber(j int, holds func(float64) bool) bool {
	for b, i := range t.rows {
		if v := b.row(i)[j]; !math.IsNaN(v) && !holds(v) {
			return false
		}
	}
	return true
}

package table

import (
	"bytes"
	"fmt"
	"math"
	"strings"
)

// block holds the rows of one chunk.
type block struct {
	width  int
	values []float64   // row-major; NaN where a cell is not a number
	lines  []int32     // the file's line of each row
	others []otherText // by column
	short  []int32     // the lines left out for having too few cells
	err    error
}

// otherText holds what one column has besides plain numbers.
type otherText struct {
	cells   []string // by row; "" for a number, and absent after the last
	missing int      // blanks and markers such as NA
	misfits int      // numbers with the other decimal mark
	words   int      // the rest
	units   []unitUse
}

func (b *block) parse(c chunk, mark decimalMark) error {
	rows := min(bytes.Count(c.text, []byte{'\n'}), len(c.text)/b.width) + 1
	b.values, b.lines = make([]float64, 0, rows*b.width), make([]int32, 0, rows)
	b.others = make([]otherText, b.width)
	// strconv also takes 0x1p4 and 1_000, so cells go straight to it only where neither can occur.
	direct := mark == point && !c.has('x') && !c.has('X') && !c.has('_')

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
		at := len(b.values)
		b.values = b.values[:at+b.width]
		values := b.values[at:]
		for j, cell := range row.cells[:b.width] {
			var ok bool
			if values[j], ok = mark.parseShort(cell); !ok && direct {
				values[j], ok = parsePlain(cell)
			}
			if !ok {
				if values[j], ok = mark.parse(cell); ok {
					b.others[j].addUnit(cell, row.line)
				} else {
					values[j] = math.NaN()
					b.others[j].add(len(b.lines), cell)
				}
				direct = false // strconv is slow to fail, and more such cells are likely
			}
		}
		b.lines = append(b.lines, int32(row.line))
	}
	return nil
}

// tally returns the counter for cells like this one.
func (o *otherText) tally(cell string) *int {
	switch {
	case isMissing(cell):
		return &o.missing
	case looksNumeric(cell):
		return &o.misfits
	}
	return &o.words
}

func (o *otherText) add(row int, cell string) {
	*o.tally(cell)++
	if cell = strings.TrimSpace(cell); cell != "" {
		o.cells = append(o.cells, make([]string, row-len(o.cells))...)
		o.cells = append(o.cells, strings.Clone(cell)) // the cell shares memory with its whole row
	}
}

func (o *otherText) count() int { return o.missing + o.misfits + o.words }

func (b *block) row(i int) []float64 { return b.values[i*b.width : (i+1)*b.width] }

// text returns a cell for display.
func (b *block) text(i, j int) string {
	if value := b.row(i)[j]; !math.IsNaN(value) {
		return formatNumber(value)
	}
	if cells := b.others[j].cells; i < len(cells) {
		return cells[i]
	}
	return ""
}

// shortRow describes the first row with too few cells, if there is one.
func (t *Table) shortRow() error {
	for _, b := range t.blocks {
		if len(b.short) > 0 {
			return fmt.Errorf("line %d has fewer cells than the table's %d columns", b.short[0], b.width)
		}
	}
	return nil
}

// bytes is about the memory that the block takes, with the list of its rows that a data set needs.
func (b *block) bytes() int64 {
	size := 8*cap(b.values) + 12*cap(b.lines) + 4*cap(b.short)
	for _, other := range b.others {
		size += 72 + 16*cap(other.cells)
		for _, cell := range other.cells {
			size += (len(cell) + 7) / 8 * 8
		}
	}
	return int64(size)
}

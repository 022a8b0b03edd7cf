// Package table reads CSV files, as programs and spreadsheets save them, and
// prepares their rows for a learner.
package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"ogdlab/sim/parallel"
)

// Larger input is refused.
const (
	MaxBytes   = 512 << 20
	MaxColumns = 2000
	// MaxTableBytes limits the memory of a table, and of a data set made from it: about 60 million numbers.
	MaxTableBytes = 480 << 20
)

// Options settle what a file leaves open.
type Options struct {
	// Decimal is "point" or "comma". If empty, the file's numbers decide.
	Decimal string
}

// Table is the content of a CSV file. It never changes, so goroutines may share it.
type Table struct {
	columns  []column
	blocks   []*block
	mark     decimalMark
	notes    []string
	headless bool // the file has no names for its columns
	bytes    atomic.Int64
}

// Bytes is about the memory that the table takes.
func (t *Table) Bytes() int64 { return t.bytes.Load() }

var errTooManyCells = fmt.Errorf(
	"the file's cells take over the limit of %d MB, about %d million numbers; keep fewer rows or columns",
	MaxTableBytes>>20, MaxTableBytes>>23)

var errNoRows = errors.New("the file has no rows of data; it needs a line of column names, then a line for each row")

// Read parses a CSV file. It finds the separator, the header and the decimal mark.
func Read(r io.Reader, o Options) (*Table, error) {
	mark, known := map[string]decimalMark{"": undecided, "point": point, "comma": comma}[o.Decimal]
	if !known {
		return nil, fmt.Errorf("--decimal is point or comma, not %s", quote(o.Decimal))
	}
	src, err := newSource(r)
	if err != nil {
		return nil, err
	}
	form, err := findLayout(src.pending)
	if err != nil {
		return nil, err
	}
	src.start(form)

	var ahead []chunk
	if mark == undecided {
		mark, ahead, err = findMark(src, form)
		if err != nil {
			return nil, err
		}
	}
	t := &Table{mark: mark, notes: form.notes, headless: form.headless}
	if err := t.parse(src, ahead, form); err != nil {
		return nil, err
	}
	t.dropTotals()
	t.nameColumns(form.names)
	return t, nil
}

// parse turns the chunks read ahead, then the rest of src, into blocks on every core.
func (t *Table) parse(src *source, ahead []chunk, form layout) error {
	workers := parallel.NewGroup(parallel.Cores())
	submit := func(c chunk) {
		b := &block{width: len(form.names)}
		t.blocks = append(t.blocks, b)
		workers.Go(func() {
			b.err = b.parse(c, t.mark)
			src.recycle(c)
			t.bytes.Add(b.bytes())
		})
	}
	for _, c := range ahead {
		submit(c)
	}
	for c := range src.chunks {
		if t.Bytes() > MaxTableBytes {
			break
		}
		submit(c)
	}
	workers.Wait() // errors stay with their blocks, so that the file's first is reported
	for _, b := range t.blocks {
		if b.err != nil {
			return b.err
		}
	}
	if t.Bytes() > MaxTableBytes {
		return errTooManyCells
	}
	if src.err != nil {
		return src.err
	}
	if !slices.ContainsFunc(t.blocks, func(b *block) bool { return len(b.lines) > 0 }) {
		if len(t.blocks) > 0 && t.blocks[0].short != nil {
			return fmt.Errorf("%w; give every row a cell for each column", t.blocks[0].shortRow())
		}
		return errNoRows
	}
	return nil
}

// Summary is what a column holds, for someone who is to choose one.
type Summary struct{ Name, Holds, Example string }

// Summaries lists the columns.
func (t *Table) Summaries() (all []Summary) {
	for j, c := range t.columns {
		if !c.unnamed || c.kind != empty {
			all = append(all, Summary{c.name, fmt.Sprint(c.kind), t.example(j)})
		}
	}
	return all
}

// Describe lists the columns, a line each: the name, what it holds and an example.
func (t *Table) Describe() string {
	width := 0
	for _, c := range t.columns {
		width = max(width, utf8.RuneCountInString(shorten(c.name)))
	}
	var lines []string
	for _, c := range t.Summaries() {
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%-*s  %-7s  %s", width, c.Name, c.Holds, c.Example), " "))
	}
	return strings.Join(lines, "\n")
}

// Package table reads CSV files, as programs and spreadsheets save them, and
// prepares their rows for a learner.
package table

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"
)

// Larger input is refused.
const (
	MaxBytes   = 512 << 20
	MaxColumns = 2000
)

// Options settle what a file leaves open.
type Options struct {
	// Decimal is "point" or "comma". If empty, the file's numbers decide.
	Decimal string
}

// Table is the content of a CSV file. It never changes, so goroutines may share it.
type Table struct {
	columns []column
	blocks  []*block
	mark    decimalMark
	notes   []string
}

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
	form, err := findLayout(src.head())
	if err != nil {
		return nil, err
	}
	src.start(form)

	var ahead []chunk
	if mark == undecided {
		if mark, ahead, err = findMark(src, form); err != nil {
			return nil, err
		}
	}
	t := &Table{mark: mark, notes: form.notes}
	if err := t.parse(src, ahead, form); err != nil {
		return nil, err
	}
	t.dropTotals()
	t.nameColumns(form.names)
	return t, nil
}

// parse turns the chunks read ahead, then the rest of src, into blocks on every core.
func (t *Table) parse(src *source, ahead []chunk, form layout) error {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	submit := func(c chunk) {
		b := &block{width: len(form.names)}
		t.blocks = append(t.blocks, b)
		workers.Go(func() error {
			b.err = b.parse(c, t.mark)
			src.recycle(c)
			return nil
		})
	}
	for _, c := range ahead {
		submit(c)
	}
	for c := range src.chunks {
		submit(c)
	}
	_ = workers.Wait() // errors stay with their blocks, so that the file's first is reported
	for _, b := range t.blocks {
		if b.err != nil {
			return b.err
		}
	}
	if src.err != nil {
		return src.err
	}
	if !slices.ContainsFunc(t.blocks, func(b *block) bool { return len(b.lines) > 0 }) {
		if err := t.shortRow(); err != nil {
			return fmt.Errorf("%w; give every row a cell for each column", err)
		}
		return errNoRows
	}
	return nil
}

// Describe lists the columns, a line each: the name, what it holds and an example.
func (t *Table) Describe() string {
	width := 0
	for _, c := range t.columns {
		width = max(width, utf8.RuneCountInString(shorten(c.name)))
	}
	var lines []string
	for j, c := range t.columns {
		if c.unnamed && c.kind == empty {
			continue
		}
		line := fmt.Sprintf("%-*s  %-7s  %s", width, c.name, c.kind, t.example(j))
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return strings.Join(lines, "\n")
}

// eachInParallel calls work(0), …, work(n-1) on every core and waits for them.
func eachInParallel(n int, work func(i int)) {
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		workers.Go(func() error { work(i); return nil })
	}
	_ = workers.Wait() // work cannot fail
}

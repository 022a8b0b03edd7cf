package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// chunk is a run of text that starts at a record.
type chunk struct {
	text      []byte
	line      int // of text[0]
	separator rune
}

// record is one row of a chunk.
type record struct {
	cells      []string // valid until the next record
	line       int
	start, end int // offsets in the chunk
	err        error
}

func (c chunk) has(b byte) bool { return bytes.IndexByte(c.text, b) >= 0 }

func (c chunk) reader() *csv.Reader {
	if c.separator == ' ' { // any run of spaces and tabs
		c.text = bytes.ReplaceAll(c.text, []byte{'\t'}, []byte{' '})
	}
	r := csv.NewReader(bytes.NewReader(c.text))
	r.Comma = c.separator
	r.FieldsPerRecord = -1
	r.ReuseRecord = true
	// Trimming lets a quote follow a space. It is slow, and would swallow tabs.
	r.TrimLeadingSpace = c.separator == ' ' || c.separator != '\t' && c.has('"')
	return r
}

// records yields each row that is not blank.
func (c chunk) records(yield func(record) bool) {
	r := c.reader()
	for {
		row := record{start: int(r.InputOffset())}
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		row.cells, row.end = cells, int(r.InputOffset())
		if err == nil {
			line, _ := r.FieldPos(0)
			row.line = c.line + line - 1
		} else if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			row.line = c.line + bad.StartLine - 1
			line := chunk{text: c.text[row.start:row.end], separator: c.separator}
			if cells, ok := line.repair(bad); ok {
				row.cells = cells
			} else {
				row.err = fmt.Errorf(`line %d has a quote that does not close at the end of its cell; close it, and write a quote inside a cell as ""`, row.line)
			}
		}
		if (row.err != nil || extent(row.cells) > 0) && !yield(row) {
			return
		}
	}
}

var spaceAfterQuote = regexp.MustCompile(`" +([,;\t|\r\n]|$)`)

// repair rereads one line that has a quote inside a cell, as in 5" nail, or
// spaces after a closing quote. Lazy quotes for a whole file would let an
// unclosed quote swallow rows unnoticed.
func (c chunk) repair(fault *csv.ParseError) ([]string, bool) {
	if fault.Line != fault.StartLine {
		return nil, false
	}
	c.text = spaceAfterQuote.ReplaceAll(c.text, []byte(`"$1`))
	r := c.reader()
	r.LazyQuotes = errors.Is(fault, csv.ErrBareQuote)
	cells, err := r.Read()
	return cells, err == nil
}

// wholeRecords returns a length at which the text can be cut between records.
func (c chunk) wholeRecords() int {
	c.text = c.text[:bytes.LastIndexByte(c.text, '\n')+1]
	if c.has('"') { // the last line break may be inside a cell
		for row := range c.records {
			if row.err != nil && row.end == len(c.text) {
				return row.start
			}
		}
	}
	return len(c.text)
}

// extent counts cells up to the last that is not blank.
func extent(cells []string) int {
	n := len(cells)
	for n > 0 && strings.TrimSpace(cells[n-1]) == "" {
		n--
	}
	return n
}

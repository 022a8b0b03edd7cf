package table

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// chunkBytes is the text that a core takes at once, and so the longest row.
const chunkBytes = 1 << 20

type buffer = [chunkBytes]byte

var errTooLarge = fmt.Errorf("the file is over the limit of %d MB; keep fewer rows or columns", MaxBytes>>20)

// otherFormats tells each by how it opens.
var otherFormats = map[string]*regexp.Regexp{
	"a workbook or a zip archive": regexp.MustCompile(`^(PK\x03\x04|..\x11.\x1a)`),
	"a gzip archive":              regexp.MustCompile(`^\x1f.\x08`),
	"a Parquet file":              regexp.MustCompile(`^PAR1\x15`),
	"a LIBSVM file":               regexp.MustCompile(`^(#.*\n)*[-+\d.,]+( +\w+:[-+\d.eE]+)+ *\r?\n[-+\d.,]+ +\w+:`),
	"an ARFF file":                regexp.MustCompile(`^(\s*%.*\n)*\s*(?i:@relation)`),
	"a JSON file":                 regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`),
}

// source cuts a stream into chunks of whole records.
type source struct {
	raw       *io.LimitedReader
	text      io.Reader
	pending   []byte // read, but not yet in a chunk
	line      int    // of pending[0]
	separator rune
	ended     bool
	err       error
	spare     sync.Pool
}

func newSource(r io.Reader) (*source, error) {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > MaxBytes {
			return nil, errTooLarge
		}
	}
	s := &source{raw: &io.LimitedReader{R: r, N: MaxBytes + 1}}
	s.spare.New = func() any { return new(buffer) }
	// UTF-16 has a byte-order mark, and the rest is read as UTF-8. clean replaces any bytes that are not.
	s.text = transform.NewReader(bufio.NewReaderSize(s.raw, 1<<16), unicode.BOMOverride(transform.Nop))
	s.fill()
	if s.err != nil {
		return nil, s.err
	}
	s.pending = bytes.TrimLeft(s.pending, "\ufeff")
	for name, opening := range otherFormats {
		if opening.Match(s.pending[:min(len(s.pending), 1<<14)]) {
			return nil, fmt.Errorf("this is %s, which ogdlab does not read; save the sheet as CSV", name)
		}
	}
	if at := bytes.IndexByte(s.pending[:min(len(s.pending), 1024)], 0); at >= 0 {
		return nil, fmt.Errorf("line %d holds a zero byte, so this file is not CSV text; save it as CSV in UTF-8",
			1+bytes.Count(s.pending[:at], []byte{'\n'}))
	}
	return s, nil
}

// start skips to the first row of data.
func (s *source) start(form layout) {
	s.pending = s.pending[form.offset:]
	s.line = form.line
	s.separator = form.separator
}

// fill moves the pending text to a fresh buffer and tops it up.
func (s *source) fill() {
	text := s.spare.Get().(*buffer)[:]
	kept := copy(text, s.pending)
	n, err := io.ReadFull(s.text, text[kept:])
	s.pending, s.ended = text[:kept+n], err != nil
	switch {
	case s.raw.N == 0:
		s.err = errTooLarge
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		s.err = errUnreadable(err)
	}
	// encoding/csv knows LF and CRLF, but not the lone CR of old Macs.
	for rest := s.pending; ; {
		i := bytes.IndexByte(rest, '\r')
		if i < 0 || i == len(rest)-1 {
			return
		}
		if rest[i+1] != '\n' {
			rest[i] = '\n'
		}
		rest = rest[i+1:]
	}
}

// chunks yields the text that is left. If it stops early, s.err says why.
func (s *source) chunks(yield func(chunk) bool) {
	for s.err == nil && len(s.pending) > 0 {
		c := chunk{text: s.pending, line: s.line, separator: s.separator}
		if !s.ended {
			c.text = c.text[:c.wholeRecords()]
		}
		if len(c.text) == 0 && len(s.pending) == chunkBytes {
			s.err = errLongRow(s.line)
			return
		}
		s.line += bytes.Count(c.text, []byte{'\n'})
		s.pending = s.pending[len(c.text):]
		if !s.ended {
			s.fill()
		}
		if !yield(c) {
			return
		}
	}
}

// recycle lets a later chunk use the buffer of c, if c began at its start.
func (s *source) recycle(c chunk) {
	if cap(c.text) == chunkBytes {
		s.spare.Put((*buffer)(c.text[:chunkBytes]))
	}
}

// errUnreadable does not wrap its cause, whose file name may hold control characters.
func errUnreadable(cause error) error {
	return errors.New("the file cannot be read: " + clean(cause.Error()))
}

func errLongRow(line int) error {
	return fmt.Errorf("line %d starts a row that is over the limit of %d MB; look for a quote that is never closed",
		line, chunkBytes>>20)
}

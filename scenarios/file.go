// Package scenarios turns files into playable games. The built-ins are
// scenario files that a user could have written.
package scenarios

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"ogdlab/sim/param"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// FormatVersion is the version of the scenario format that this release writes.
const FormatVersion = 1

// File is a scenario file. A nil or empty field is a key left out.
type File struct {
	Format                *int
	Title, About, Teaches string
	Closing               string // what happened, with a lesson's expressions for the numbers
	Lesson                Word
	Rounds, Horizon, Seed *int
	Dimension             *int
	Start                 []float64
	Learners              []string
	Moves, Recording      [][]float64
	Set                   struct {
		Kind Word
		Keys param.Values // those that the kind declares
	}
	Loss struct {
		Family        Word
		Keys          param.Values
		GradientBound *float64
	}
	Stream struct {
		Kind, Order, Missing, Decimal, Holds Word
		Keys                                 param.Values
		File, Target, Positive               string
		Columns, Without                     []string
		Standardize, Intercept, Categories   *bool
	}
	Dial struct {
		Name            string
		Value, Min, Max *float64
	}
	View struct {
		Pane, Chart, Stage, Phase Word
		Round, Focus, Zoom, Line  *int
		Full, Details, NoBounds   *bool
		U                         string
		Names, Labels             []string
		Level                     *float64
		ImageWidth                *int
	}
}

// Word is a choice from a fixed list. Letter case does not matter.
type Word string

// field binds a key to its place in a File.
type field struct {
	key   string
	place any
	// only lists the kinds or families of the key's table that take it; empty for all.
	only []string
	// commit, if not nil, copies place into the File, where the key is one that a kind declares.
	commit func()
}

// field finds a key, or explains what may stand in its place.
func (f *File) field(key string) (field, error) {
	fields, table := f.fields(), tableOf(strings.ToLower(key))
	var siblings, all []string
	for _, candidate := range fields {
		if strings.EqualFold(candidate.key, key) {
			return candidate, nil
		}
		all = append(all, candidate.key)
		if tableOf(candidate.key) == table {
			siblings = append(siblings, strings.TrimPrefix(candidate.key, table+"."))
		}
	}
	allowed := fmt.Sprintf("[%s] takes %s", table, strings.Join(siblings, ", "))
	if table == "" {
		allowed = "the top level takes " + strings.Join(siblings, ", ")
	} else if siblings == nil {
		allowed = "the tables are [set], [loss], [stream], [dial] and [view]"
	}
	leaf := strings.ToLower(key[strings.LastIndex(key, ".")+1:])
	if at := slices.IndexFunc(all, func(k string) bool { return k == leaf || strings.HasSuffix(k, "."+leaf) }); at >= 0 {
		return field{}, fmt.Errorf("unknown key %q; did you mean %s? (a key belongs to the last [table] above it); %s",
			key, all[at], allowed)
	}
	return field{}, fmt.Errorf("unknown key %q%s; %s", key, Suggest(key, all), allowed)
}

func tableOf(key string) string {
	table, _, nested := strings.Cut(key, ".")
	if !nested {
		return ""
	}
	return table
}

// ReadText reads a hand-written file, in UTF-8 or, given a byte-order mark, UTF-16.
func ReadText(r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())),
		MaxFileBytes+1))
	if len(text) > MaxFileBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MB; keep long lists of rows in a CSV file",
			MaxFileBytes>>20)
	}
	if bytes.Count(text, []byte("=")) > MaxKeys {
		return nil, fmt.Errorf("the file has more than the limit of %d keys", MaxKeys)
	}
	return text, err
}

// Parse reads a scenario file. It checks keys and types; Open checks the meaning.
func Parse(r io.Reader) (File, error) {
	var f File
	text, err := ReadText(r)
	if err != nil {
		return f, err
	}
	var document map[string]any
	if err := toml.Unmarshal(text, &document); err != nil {
		return f, SyntaxError(err, text)
	}
	if len(document) == 0 {
		return f, errors.New("the file is empty; `ogdlab show absolute` prints one to start from")
	}
	if err := checkFormat(document); err != nil { // first, as a later format may have other keys
		return f, err
	}
	return f, f.assignAll("", document)
}

func checkFormat(document map[string]any) error {
	for key, value := range document {
		version, ok := asNumber(value)
		switch {
		case !ok || !strings.EqualFold(key, "format"):
		case version > FormatVersion:
			return fmt.Errorf("format = %g is from a later ogdlab; this one reads up to %d", version, FormatVersion)
		case version < 1:
			return fmt.Errorf("format counts from 1, not %g", version)
		}
	}
	return nil
}

// SyntaxError rewrites a TOML error to name and quote its line.
func SyntaxError(err error, text []byte) error {
	decode, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	}
	row, _ := decode.Position()
	lines := strings.Split(string(text), "\n")
	line := strings.TrimSpace(lines[max(0, min(row, len(lines))-1)])
	hint := `write key = value, with text in straight "quotes", numbers like 0.5 and lists in [brackets]`
	switch {
	case strings.Contains(line, "\r"):
		hint = "save the file with Unix or Windows line ends"
	case strings.Contains(line, "\u00a0"):
		hint = "retype the spaces on this line, since one is a no-break space"
	case strings.Contains(line, `\`):
		hint = `write a path with /, or put text that holds \ in 'single quotes'`
	}
	return fmt.Errorf("line %d, %.60q: %s; %s", row, line, strings.TrimPrefix(decode.Error(), "toml: "), hint)
}

func (f *File) assignAll(prefix string, table map[string]any) error {
	seen := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if seen[strings.ToLower(key)] {
			return fmt.Errorf("%q is given twice, in different letter case", prefix+key)
		}
		seen[strings.ToLower(key)] = true
		if inner, nested := table[key].(map[string]any); nested && prefix == "" {
			if err := f.assignAll(key+".", inner); err != nil {
				return err
			}
			continue
		}
		target, err := f.field(prefix + key)
		if err == nil {
			err = target.assign(table[key])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// TOML writes the file so that Parse reads it back the same.
func (f File) TOML() string {
	f.Format = new(FormatVersion)
	var text strings.Builder
	table := ""
	for _, field := range f.fields() {
		value := field.toml()
		if value == "" {
			continue
		}
		if tableOf(field.key) != table {
			table = tableOf(field.key)
			fmt.Fprintf(&text, "\n[%s]\n", table)
		}
		fmt.Fprintf(&text, "%s = %s\n", strings.TrimPrefix(field.key, table+"."), value)
	}
	return text.String()
}

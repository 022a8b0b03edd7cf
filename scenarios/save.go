package scenarios

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/view"
	"ogdlab/sim/param"
)

// Save writes the scenario, opening on the given view, as a new file,
// and returns its path. Data that came from standard input is saved beside it.
func (s *Scenario) Save(h host.Host, v view.State) (string, error) {
	f := s.File
	f.View.Pane = Word(v.Pane)
	f.View.Chart = Word(v.Chart)
	f.View.Stage = Word(v.Stage)
	f.View.Phase = Word(v.Phase)
	f.View.Round, f.View.Focus = unless(v.Round, 1), unless(v.Focus+1, 1)
	f.View.Zoom, f.View.Full = unless(v.Zoom, 0), unless(v.Full, false)
	f.View.Details, f.View.NoBounds = unless(v.Details, false), unless(v.NoBounds, false)
	f.View.Line, f.View.U = unless(v.Line, 0), v.U
	tooLong := len(s.Game.Recording) > MaxFileBytes/4
	if s.Program != nil && !tooLong {
		f.Recording = slices.Collect(slices.Chunk(s.Game.Recording, s.Game.Dim()))
	}
	if tooLong || len(f.TOML()) > MaxFileBytes {
		return "", fmt.Errorf("the file would pass the limit of %d MB; play fewer rounds", MaxFileBytes>>20)
	}
	data, err := s.DataPath(), error(nil)
	if f.Stream.File == "-" {
		data, err = h.Create(s.Name, "csv", func(w io.Writer) error {
			_, err := w.Write(s.data.piped)
			return err
		})
	}
	if err == nil && data != "" {
		f.Stream.File, err = h.Refer(data)
	}
	if err != nil {
		return "", err
	}
	return h.Create(s.Name, "toml", func(w io.Writer) error {
		_, err := io.WriteString(w, f.TOML())
		return err
	})
}

// unless leaves a key out where it has its default value.
func unless[T comparable](value, usual T) *T {
	if value == usual {
		return nil
	}
	return &value
}

// Flag is a command-line flag that stands for one key.
type Flag struct{ Name, Key, Usage string }

// Flags lists the keys that have a flag of their own. --with reaches all the others.
var Flags = []Flag{
	{"rounds", "rounds", "play `N` rounds"},
	{"horizon", "horizon", "tune steps for `N` rounds, however many are played"},
	{"seed", "seed", "random seed `N`"},
	{"loss", "loss.family", "loss `FAMILY`: squared, logistic, hinge, portfolio or linear for a CSV file"},
	{"radius", "set.radius", "radius `R` of a ball or a free set"},
	{"target", "stream.target", "the `COLUMN` to predict"},
	{"columns", "stream.columns", "the features, as `A,B,…`"},
	{"without", "stream.without", "leave out the columns `A,B,…`"},
	{"positive", "stream.positive", "the `CLASS` that counts as +1"},
	{"order", "stream.order", "`ORDER` of the rows: file, shuffle or sample"},
	{"missing", "stream.missing", "`WHAT` a bad cell does: error, fill, drop or mean"},
	{"decimal", "stream.decimal", "decimal `MARK` of the data: point or comma"},
}

// Arguments returns the words of a command line that opens this scenario as edited.
func (s *Scenario) Arguments() []string {
	words := []string{s.Source}
	if s.Source != "-" && strings.HasPrefix(s.Source, "-") {
		words[0] = "./" + s.Source
	}
	if s.Program != nil {
		words = append(words, "--program", s.Program.Line)
	}
edits:
	for _, e := range s.edits {
		if e.Value == s.original.Get(e.Key) {
			continue
		}
		if e.Key == "learners" && e.Value != "" {
			for _, text := range s.Texts() {
				words = append(words, "--learner", text)
			}
			continue
		}
		if e.Key == "stream.holds" && e.Value != "" {
			words = append(words, "--"+e.Value)
			continue
		}
		e.Value = s.stated.brief(e.Key)
		for _, flag := range Flags {
			if flag.Key == e.Key && e.Value != "" {
				words = append(words, "--"+flag.Name, e.Value)
				continue edits
			}
		}
		words = append(words, "--with", e.Key+"="+e.Value)
	}
	return words
}

// brief is Get in the fewest characters that shells treat specially.
func (f *File) brief(key string) string {
	field, _ := f.field(key)
	value := field.text()
	items, separator := []string(nil), ";"
	switch place := field.place.(type) {
	case *[]float64, *[][]float64:
		return strings.ReplaceAll(value, " ", "")
	case *param.Series:
		items = place.Formulas
		if items == nil {
			return strings.ReplaceAll(value, " ", "")
		}
	case *[]string:
		items, separator = *place, ","
	}
	var reread File
	if bare := strings.Join(items, separator); reread.Apply(Edit{key, bare}) == nil && reread.Get(key) == value {
		return bare
	}
	return value
}

// Portable returns the same game as a built-in with edits, so that its Arguments
// name no file. It fails for one that needs data.
func (s *Scenario) Portable() (*Scenario, error) {
	if s.DataPath() != "" {
		return nil, errors.New("it needs your data")
	}
	if s.Path == "" {
		return s, nil
	}
	text, _ := BuiltinText(blank)
	base, err := Parse(strings.NewReader(text))
	f := s.File
	f.Title, f.Format = s.Title(), base.Format
	portable := *s
	portable.Source, portable.Path = blank, ""
	portable.original, portable.stated = base, f
	portable.edits = Restoring(base, f)
	return &portable, err
}

// blank is the built-in that a portable game is written as.
const blank = "absolute"

package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/program"
	"ogdlab/scenarios/table"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
)

// Scenario is a file made playable. It never changes: With returns another.
type Scenario struct {
	Name   string // a built-in's, or the file's without folder and extension
	Source string // as the user gave it
	Path   string // of a scenario file; empty for a built-in or bare data
	File   File   // with the edits, and for bare data with the choices too
	Game   *game.Game
	// Program plays as the learner "program". Only the command line can name one.
	Program *program.Command
	Specs   []learner.Spec
	Labels  []string // a short name for each learner
	Hues    []int    // and its colour
	Names   []string // a name for each coordinate
	Data    *table.Dataset
	Notes   []string // what was chosen, assumed or left out

	original        File     // before any edit
	stated          File     // after them
	edits           []Edit   // the latest for each key
	gameNotes       []string // on the game
	choices         []string // on what was chosen for bare data
	step            string   // the learner chosen for bare data on this Game, once that has been needed
	lossUsesHorizon bool
	// fitLength is that of the least-squares fit to the data set fitted, less fitOffset.
	fitted               *table.Dataset
	fitOffset, fitLength float64
	data                 *dataSource
}

// Edit replaces one key's value, written as on a command line. An empty value removes the key.
type Edit struct{ Key, Value string }

// ParseEdit reads "key=value".
func ParseEdit(text string) (Edit, error) {
	key, value, found := strings.Cut(text, "=")
	if !found {
		return Edit{}, fmt.Errorf("%q is not key=value, such as set.radius=2", text)
	}
	return Edit{strings.ToLower(strings.TrimSpace(key)), value}, nil
}

// Open loads a built-in, a scenario file, a CSV file or, for "-", CSV from stdin.
func Open(h host.Host, source string, edits ...Edit) (*Scenario, error) {
	return OpenFor(nil, h, source, edits...)
}

// OpenFor is Open with a program among the learners, unless that is nil. Recorded then runs it.
func OpenFor(p *program.Command, h host.Host, source string, edits ...Edit) (*Scenario, error) {
	s, err := open(p, h, source, edits)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", plain.Line(subject(source)), err)
	}
	return s, nil
}

// subject is what messages call a source.
func subject(source string) string {
	if source == "-" {
		return "standard input"
	}
	return cmp.Or(source, `""`)
}

// setting matches a line that only a scenario file would have.
var setting = regexp.MustCompile(`(?m)^\s*(\[[\w. ]+\]\s*(#.*)?\r?$|[\w.]+\s*=\s*[^\s,;|])`)

// holdsData tells data from a scenario file by its name, by a target being asked for, or else by how it opens.
func holdsData(h host.Host, source string, edits []Edit) bool {
	name := strings.ToLower(source)
	if strings.HasSuffix(strings.TrimSuffix(name, ".txt"), ".toml") { // Notepad adds .txt
		return false
	}
	if name == "-" || slices.Contains([]string{".csv", ".tsv", ".txt"}, filepath.Ext(name)) ||
		slices.ContainsFunc(edits, func(e Edit) bool { return e.Key == "stream.target" }) {
		return true
	}
	// a pipe can be read only once
	if info, err := h.Stat(source); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	file, err := h.Open(source)
	if err != nil {
		return false
	}
	defer file.Close()
	opening, _ := ReadText(io.LimitReader(file, 1<<14))
	return !setting.Match(opening)
}

func open(p *program.Command, h host.Host, source string, edits []Edit) (*Scenario, error) {
	s := &Scenario{
		Source: source, Name: plain.Line(strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))),
		Program: p, data: &dataSource{host: h, stdin: h.Stdin()},
	}
	var reader io.Reader
	if text, ok := BuiltinText(source); ok {
		reader, s.Name = strings.NewReader(text), strings.ToLower(source)
	} else if holdsData(h, source, edits) {
		s.original.Stream.Kind, s.original.Stream.File = "data", source
		if source == "-" {
			s.Name = "stdin"
		}
		s.stated = s.original
		return s.With(edits...)
	} else {
		file, err := h.Open(source)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("no such file or built-in scenario%s; `ogdlab list` names the built-ins",
				Suggest(source, BuiltinNames()))
		} else if err != nil {
			return nil, withoutPath(err)
		}
		defer file.Close()
		reader = file
		s.Path = source
		s.data.dir = filepath.Dir(source)
	}
	var err error
	s.File, err = Parse(reader)
	if err != nil {
		return nil, withoutPath(err)
	}
	s.original, s.stated = s.File, s.File
	return s.With(edits...)
}

// withoutPath drops the file's name from an error of the system, where the caller gives it already.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// Reload reads the scenario's files again. Earlier edits stand, except where the file has changed the same key.
func (s *Scenario) Reload() (*Scenario, error) {
	fresh := &Scenario{Name: s.Name, Source: s.Source, Path: s.Path, Program: s.Program, original: s.original}
	fresh.data = &dataSource{host: s.data.host, dir: s.data.dir, piped: s.data.piped}
	if s.Path != "" {
		var err error
		fresh.original, err = parseFile(s.data.host, s.Path)
		if err != nil {
			return nil, err
		}
	}
	return fresh.withEditsOf(s)
}

// Like returns this scenario's files with the edits of an earlier reading of them, if they still suit.
func (s *Scenario) Like(earlier *Scenario) *Scenario {
	if edited, err := s.withEditsOf(earlier); err == nil {
		return edited
	}
	return s
}

func (s *Scenario) withEditsOf(earlier *Scenario) (*Scenario, error) {
	plain := *s
	plain.stated, plain.edits = s.original, nil
	kept := slices.DeleteFunc(slices.Clone(earlier.edits), func(e Edit) bool {
		return earlier.original.Get(e.Key) != s.original.Get(e.Key)
	})
	edited, err := plain.With(kept...)
	if err != nil && s.Path != "" {
		return plain.With() // the file wins over edits that no longer suit it
	}
	return edited, err
}

func parseFile(h host.Host, path string) (File, error) {
	file, err := h.Open(path)
	if err != nil {
		return File{}, withoutPath(err)
	}
	defer file.Close()
	return Parse(file)
}

// Files returns the paths that Reload would read, which need not exist.
func (s *Scenario) Files() []string {
	paths := []string{s.Path, s.DataPath()}
	if info, err := s.data.host.Stat(s.Path); err == nil && info.Mode().IsRegular() { // a pipe has been drained
		if saved, err := parseFile(s.data.host, s.Path); err == nil {
			paths = append(paths, s.data.onDisk(saved.Stream.File))
		}
	}
	if s.Program != nil {
		paths = append(paths, s.Program.Sources(s.data.host)...)
	}
	return slices.Compact(slices.DeleteFunc(paths, func(path string) bool { return path == "" }))
}

// Get returns a key's value as an Edit would give it, or "" if it is left out.
func (f *File) Get(key string) string {
	field, err := f.field(key)
	if err != nil {
		return ""
	}
	return field.text()
}

// Apply makes an edit, checking only its key and its type.
func (f *File) Apply(e Edit) error {
	field, err := f.field(e.Key)
	if err != nil {
		return err
	}
	return field.parse(e.Value)
}

// With returns the scenario after some edits. It depends only on the source and
// on the latest edit of each key, so a command line can always repeat it. If the
// rules are as they were, so is the Game, and what is known of that can be used again.
func (s *Scenario) With(edits ...Edit) (*Scenario, error) {
	next := *s
	if err := next.apply(edits); err != nil {
		return nil, err
	}
	next.File, next.choices = next.stated, nil
	if err := next.parseLearners(); err != nil { // before the game, which may take a while
		return nil, err
	}
	chooses := next.IsBareData() && next.File.StreamKind().ReadsData
	if chooses {
		if err := next.chooseGame(); err != nil {
			return nil, err
		}
	}
	if s.Game == nil || !reflect.DeepEqual(s.File.rules(), next.File.rules()) {
		next.step = ""
		if err := next.buildGame(); err != nil {
			return nil, err
		}
	}
	if chooses && next.File.Learners == nil {
		if err := next.chooseStep(); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(next.addProgram(), next.admitLearners(), next.admitProgram(),
		next.checkMemory(), next.buildView()); err != nil {
		return nil, err
	}
	next.dropClaims()
	return &next, nil
}

// dropClaims marks a game that is no longer its file's, and takes away the
// file's words on it, which may have become false. Words that an edit gave stand.
func (s *Scenario) dropClaims() {
	if s.IsBareData() || reflect.DeepEqual(s.original.match(), s.File.match()) {
		return
	}
	f, was := &s.File, &s.original
	if f.Title == was.Title {
		f.Title = s.Name + " (changed)"
	}
	if f.About == was.About {
		f.About = ""
	}
	if f.Teaches == was.Teaches {
		f.Teaches = ""
	}
	if f.Closing == was.Closing {
		f.Closing = ""
	}
	if f.View.Level == was.View.Level {
		f.View.Level = nil
	}
}

// match is what a file's words are about: the rules and the learners, at any setting of the dial.
func (f File) match() File {
	learners := f.Learners
	f = f.rules()
	f.Learners = learners
	if learners == nil {
		f.Learners = []string{"ogd"}
	}
	f.Format = nil
	f.Dial.Value = nil
	f.Seed = new(or(f.Seed, 1))
	return f
}

func (s *Scenario) apply(edits []Edit) error {
	for _, e := range edits {
		if err := s.stated.Apply(e); err != nil {
			return err
		}
		s.edits = slices.DeleteFunc(slices.Clone(s.edits), func(old Edit) bool { return old.Key == e.Key })
		s.edits = append(s.edits, Edit{e.Key, s.stated.Get(e.Key)})
	}
	return nil
}

// rules is the file less what has no bearing on the game.
func (f File) rules() File {
	f.Title = ""
	f.About = ""
	f.Teaches = ""
	f.Closing = ""
	f.Lesson = ""
	f.Learners = nil
	f.View = File{}.View
	return f
}

func (s *Scenario) parseLearners() error {
	texts := s.File.Learners
	if texts == nil {
		texts = []string{"ogd"}
	}
	if len(texts) > MaxLearners {
		return fmt.Errorf("there are %d learners, and the limit is %d", len(texts), MaxLearners)
	}
	s.Specs = make([]learner.Spec, len(texts))
	for i, text := range texts {
		var err error
		s.Specs[i], err = learner.Parse(text)
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Scenario) admitLearners() error {
	for _, spec := range s.Specs {
		if err := learner.Suits(spec, s.Game); err != nil {
			return err
		}
	}
	s.Notes = slices.Concat(s.gameNotes, s.choices)
	replays := slices.ContainsFunc(s.Specs, func(spec learner.Spec) bool { return spec.Kind.Person })
	if moves, rounds := len(s.Game.Moves), s.Game.Rounds; replays && moves < rounds {
		s.Notes = append(s.Notes,
			fmt.Sprintf("The list of moves ends at round %d of %d, so the last move is repeated from there.", moves, rounds))
	}
	return nil
}

// Title is the scenario's title, or else its name, safe to print.
func (s *Scenario) Title() string { return cmp.Or(plain.Line(s.File.Title), s.Name) }

// Seed is the seed in force.
func (s *Scenario) Seed() int { return or(s.File.Seed, 1) }

// Random reports whether the seed has any bearing on the game.
func (s *Scenario) Random() bool { return learner.Chancy(s.Game, s.Specs) }

// Texts returns each learner's spec as written.
func (s *Scenario) Texts() []string {
	texts := make([]string, len(s.Specs))
	for i, spec := range s.Specs {
		texts[i] = spec.Text
	}
	return texts
}

// Without returns the edits that remove some keys, or whole tables.
func Without(names ...string) (edits []Edit) {
	for _, field := range new(File).fields() {
		if slices.Contains(names, field.key) || slices.Contains(names, tableOf(field.key)) {
			edits = append(edits, Edit{Key: field.key})
		}
	}
	return edits
}

// Learners is the edit that replaces the learners.
func Learners(specs []string) Edit { return Edit{"learners", Literal(specs)} }

func or[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}

// Set is the edit that gives a key a number, a list or rows.
func Set(key string, value any) Edit { return Edit{key, Literal(value)} }

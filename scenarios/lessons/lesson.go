// Package lessons reads lessons, works out their numbers with the engine, checks
// their claims, and keeps a student's progress.
package lessons

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/view"
	"ogdlab/sim/sweep"
	"ogdlab/sim/vec"
)

// The lesson format that this release reads, and its limits.
const (
	FormatVersion = 2
	MaxSteps      = 200
	MaxChoices    = 9 // each has a digit
	MaxValues     = 12
	MaxRows       = 30 // of a table
)

// Lesson is a lesson file.
type Lesson struct {
	Format         int
	Title, Teaches string
	Summary        string // what to remember, for the course on one page
	Hide           []Part // in every step that does not show them
	Steps          []Step `toml:"step"`

	Source  string    `toml:"-"` // a built-in's name, or a file's path
	Builtin bool      `toml:"-"`
	host    host.Host // which holds the scenario files that it names
}

// Part is something on screen that a lesson may hide, because it gives an answer away or is yet to be taught.
type Part string

// The parts.
const (
	Constants Part = "constants" // D, G and η
	Caption   Part = "caption"   // the scores, or the sentence on the phase
	BestPoint Part = "best"
	Bounds    Part = "bounds"    // the guarantee and D·G·√t on the chart
	Guarantee Part = "guarantee" // that alone
	Rounds    Part = "round"     // the count in the header
	Learners  Part = "learner"   // their points, trails and curves
	Moves     Part = "step"      // the gradient, the step and the projection
)

// TextPane stands for no picture at all: the words have the screen.
const TextPane view.Pane = "text"

// Setting is a game and a place to look at it from.
type Setting struct {
	Scenario           string // starts afresh; without it the last game carries on
	With, Learners     []string
	Labels             []string // a name for each learner
	Round, Focus, Zoom int
	Phase              view.Phase
	Pane               view.Pane
	Chart              view.Chart
	Stage              view.Stage
	Full               bool
	Play               bool // the rounds go by, from the first to Round
	Sweep              sweep.Over
	ProofRows          int    `toml:"proof_rows"` // how much of the proof to uncover; 0 for all
	ProofLine          int    `toml:"proof_line"` // the line of the proof to draw as geometry
	U                  string // the proof's comparator
	Hide, Show         []Part
	Heading            string // replaces the picture's own title and footnote
	Sketch             *Sketch
	Draw               []Figure
	Line               string // short for a segment on the stage, in the learner's ink
}

// Step is one screen of a lesson. It may ask for a choice or a number, or set a challenge.
type Step struct {
	Title, Text string
	Was         []string   // its earlier titles, whose progress it keeps
	Table       [][]string // shown under the text; a cell "?" stands for the answer
	Setting
	Hints []string

	Choices []Choice `toml:"choice"`

	Answer    string
	Tolerance float64
	Mistakes  []Mistake `toml:"mistake"`
	Lettered  bool      `toml:"-"` // the answer is an order, typed as letters with A for 1
	Brisk     bool      `toml:"-"` // a right answer leads straight to the next step

	Challenge *Challenge

	Then    *Setting // where the simulator moves once the student has committed
	Explain string
	Claims  []string
}

// Choice is an answer on offer. It is the right one if its condition holds.
type Choice struct{ Text, If, Say string }

// Mistake is a likely wrong number, and what to say about it.
type Mistake struct{ Answer, Say string }

// Asks reports whether the step has a right answer.
func (s *Step) Asks() bool { return s.Choices != nil || s.Answer != "" || s.Challenge != nil }

func (s Setting) state() view.State {
	state := view.State{
		Round: s.Round, Phase: s.Phase, Pane: s.Pane, Chart: s.Chart, Stage: s.Stage, Full: s.Full, Zoom: s.Zoom,
		Line: s.ProofLine, U: s.U,
	}
	if s.Pane == TextPane {
		state.Pane = ""
	}
	if s.Focus != 0 {
		state.Focus = s.Focus - 1
	}
	return state
}

// Parse reads a lesson, whose scenarios the host will supply. It checks its shape; Check plays it.
func Parse(h host.Host, r io.Reader) (*Lesson, error) {
	text, err := scenarios.ReadText(r)
	if err != nil {
		return nil, err
	}
	l := &Lesson{host: h}
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(l)
	unknown, hasUnknown := errors.AsType[*toml.StrictMissingError](err)
	switch {
	case l.Format > FormatVersion:
		return nil, fmt.Errorf("format = %d is from a later ogdlab; this one reads up to %d", l.Format, FormatVersion)
	case hasUnknown:
		line, _ := unknown.Errors[0].Position()
		return nil, fmt.Errorf("line %d: unknown key %q; docs/lessons.md lists the keys, and a key belongs to the last [[table]] above it",
			line, strings.Join(unknown.Errors[0].Key(), "."))
	case err != nil:
		return nil, scenarios.SyntaxError(err, text)
	}
	l.Title, l.Teaches = plain.Line(l.Title), plain.Line(l.Teaches)
	switch {
	case l.Format < 1 || l.Title == "":
		return nil, fmt.Errorf("a lesson opens with format = %d and a title", FormatVersion)
	case len(l.Steps) == 0 || len(l.Steps) > MaxSteps:
		return nil, fmt.Errorf("a lesson has from 1 to %d [[step]] tables, not %d", MaxSteps, len(l.Steps))
	case l.Steps[0].Scenario == "":
		return nil, errors.New(`the first step must name a scenario, such as scenario = "absolute"`)
	}
	if err := checkParts(l.Hide); err != nil {
		return nil, err
	}
	for i := range l.Steps {
		step := &l.Steps[i]
		step.Title = plain.Line(step.Title)
		if slices.ContainsFunc(l.Steps[:i], func(other Step) bool { return other.Title == step.Title }) {
			return nil, l.Blame(i, errors.New("an earlier step has the same title"))
		}
		if err := step.checkShape(); err != nil {
			return nil, l.Blame(i, err)
		}
	}
	return l, nil
}

// New returns a lesson of the given steps, whose scenarios are built-ins.
func New(h host.Host, title string, steps ...Step) *Lesson {
	return &Lesson{Format: FormatVersion, Title: title, Steps: steps, host: h}
}

// Blame names the step that an error is about.
func (l *Lesson) Blame(i int, err error) error {
	return fmt.Errorf("step %d, %q: %w", i+1, l.Steps[i].Title, err)
}

func (s *Step) checkShape() error {
	chooses := s.Choices != nil
	counts := s.Answer != ""
	challenges := s.Challenge != nil
	switch {
	case s.Title == "" || s.Text == "":
		return errors.New("a step needs a title and a text")
	case chooses && counts || challenges && (chooses || counts):
		return errors.New("a step takes only one of choice, answer and goal")
	case chooses && (len(s.Choices) < 2 || len(s.Choices) > MaxChoices):
		return fmt.Errorf("a question has from 2 to %d choices", MaxChoices)
	case len(s.Table) > MaxRows || slices.ContainsFunc(s.Table, func(row []string) bool { return len(row) > MaxRows }):
		return fmt.Errorf("a table has at most %d rows and as many columns", MaxRows)
	case !counts && (s.Tolerance != 0 || s.Mistakes != nil):
		return errors.New("tolerance and mistake need an answer")
	case s.Tolerance < 0 || !vec.Finite(s.Tolerance):
		return errors.New("tolerance must be a number, 0 or more")
	case s.Explain == "" && (s.Asks() || s.Then != nil):
		return errors.New("add explain, the text to show once the student has answered")
	case challenges && (s.Then != nil || s.figures() != nil || s.Sketch != nil || s.Pane == TextPane):
		return errors.New("a challenge shows the student's own game, so it takes no then, draw, line, sketch or text pane")
	}
	return cmp.Or(s.check(), s.Then.check(), s.Challenge.check())
}

func (s *Setting) check() error {
	switch {
	case s == nil:
		return nil
	case s.Scenario == "-":
		return errors.New("scenario must be a built-in or a file")
	case s.ProofRows < 0 || s.ProofRows > 0 && s.Pane != view.ProofPane:
		return errors.New(`proof_rows counts from 1, and needs pane = "proof"`)
	case s.ProofLine != 0 && s.Pane != view.ProofPane:
		return errors.New(`proof_line needs pane = "proof"`)
	case len(s.Draw) > MaxFigures:
		return fmt.Errorf("a step draws at most %d figures", MaxFigures)
	case s.Draw != nil && (s.Sweep != "" || s.Pane == TextPane):
		return errors.New("draw needs a picture of the game or a sketch, and not a sweep or text alone")
	}
	for _, figure := range s.Draw {
		if err := figure.check(); err != nil {
			return err
		}
	}
	return cmp.Or(s.state().Check(), view.OneOf("sweep", s.Sweep, sweep.Kinds...), checkParts(s.Hide), checkParts(s.Show))
}

func checkParts(parts []Part) (err error) {
	for _, part := range parts {
		err = cmp.Or(err, view.OneOf("hide", part, Constants, Caption, BestPoint, Bounds, Guarantee, Rounds, Learners, Moves))
	}
	return err
}

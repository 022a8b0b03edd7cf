package lessons

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ogdlab/scenarios"
	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/sweep"
)

// Setup is what the simulator shows: a game from some view, or else one of its sweeps, a sketch or nothing.
type Setup struct {
	Scenario  *scenarios.Scenario
	State     view.State
	Sweep     sweep.Over
	Play      bool
	ProofRows int
	Hide      []Part
	Sketch    *Sketch
	Heading   string
	Blank     bool
	Drawings  []Drawing
}

// ShowsGame reports whether the picture is of the game, and not a sketch or absent.
func (s Setup) ShowsGame() bool { return !s.Blank && s.Sketch == nil }

// history returns the settings that make step i's game, from the last that names a scenario.
func (l *Lesson) history(i int) (settings []Setting) {
	for k, step := range l.Steps[:i+1] {
		settings = carryOn(settings, step.Setting)
		if step.Then != nil && k < i {
			settings = carryOn(settings, *step.Then)
		}
	}
	return settings
}

func carryOn(settings []Setting, next Setting) []Setting {
	if next.Scenario != "" {
		settings = nil
	}
	return append(settings, next)
}

// Excerpt returns a lesson of only the chosen steps, each with the game that it had.
func (l *Lesson) Excerpt(chosen []int) *Lesson {
	excerpt := *l
	excerpt.Steps = nil
	for _, i := range chosen {
		step := l.Steps[i]
		step.Setting = flatten(l.history(i))
		excerpt.Steps = append(excerpt.Steps, step)
	}
	return &excerpt
}

// flatten returns the last of some settings, with the scenario and the changes of them all.
func flatten(settings []Setting) Setting {
	all := settings[len(settings)-1]
	all.Scenario = settings[0].Scenario
	all.With, all.Learners = nil, nil
	for _, s := range settings {
		all.With = append(all.With, s.With...)
		if s.Learners != nil {
			all.With = append(all.With, "learners="+scenarios.Literal(s.Learners))
		}
		if s.Learners != nil || s.Labels != nil {
			all.Labels = s.Labels
		}
	}
	return all
}

// setups returns what step i shows at first, and once the student has committed.
func (l *Lesson) setups(i int) (before, after Setup, err error) {
	settings := l.history(i)
	step := l.Steps[i]
	before.Scenario, err = l.open(flatten(settings))
	if err != nil {
		return before, after, err
	}
	err = before.aim(step.Setting, view.State{})
	before.Hide = l.hidden(step.Hide, step.Show)
	if err != nil || step.Then == nil {
		after = before
		after.Hide = l.hidden(nil, step.Show)
		return before, after, err
	}
	then, kept := *step.Then, before.State
	after.Scenario = before.Scenario
	kept.Phase = view.Whole
	kept.Full = kept.Full && then.Pane == ""
	if then.Focus != 0 {
		kept.Focus = 0
	}
	if then.Scenario != "" || then.With != nil || then.Learners != nil || then.Labels != nil {
		after.Scenario, err = l.open(flatten(carryOn(settings, then)))
		if err != nil {
			return before, after, err
		}
	}
	if then.Pane != "" {
		kept.Line = 0
	}
	err = after.aim(then, kept)
	after.Hide = l.hidden(then.Hide, slices.Concat(step.Show, then.Show))
	if then.samePicture() {
		after.Sketch, after.Blank = before.Sketch, before.Blank
		after.Heading = cmp.Or(after.Heading, before.Heading)
	}
	return before, after, err
}

// hidden returns what a beat hides: its own parts, and the lesson's unless it shows them.
func (l *Lesson) hidden(hide, show []Part) []Part {
	usual := slices.DeleteFunc(slices.Clone(l.Hide), func(part Part) bool { return slices.Contains(show, part) })
	return slices.Concat(hide, usual)
}

// open builds a flattened setting's game. The scenario's own title and view would give answers away, so they go.
func (l *Lesson) open(s Setting) (*scenarios.Scenario, error) {
	source := s.Scenario
	if _, builtin := scenarios.BuiltinText(source); !builtin && !filepath.IsAbs(source) {
		source = filepath.Join(filepath.Dir(l.Source), source)
	}
	edits := slices.Concat(l.restoring(s.Scenario), scenarios.Without("about", "closing", "view.round",
		"view.phase", "view.focus", "view.zoom", "view.full", "view.details", "view.no_bounds", "view.line", "view.u"))
	edits = append(edits, scenarios.Edit{Key: "title", Value: l.Title})
	for _, text := range s.With {
		edit, err := scenarios.ParseEdit(text)
		if err != nil {
			return nil, err
		}
		edits = append(edits, edit)
	}
	if s.Labels != nil {
		edits = append(edits, scenarios.Set("view.labels", s.Labels))
	}
	return scenarios.Open(l.host, source, edits...)
}

// aim takes the view from a setting, and what that leaves open from kept.
func (s *Setup) aim(setting Setting, kept view.State) error {
	state := setting.state().Or(kept)
	s.State = state
	s.Sweep = setting.Sweep
	s.Play = setting.Play
	s.ProofRows = setting.ProofRows
	s.Sketch = setting.Sketch.cleaned()
	s.Heading = plain.Line(setting.Heading)
	s.Blank = setting.Pane == TextPane
	s.State.Round = cmp.Or(state.Round, 1)
	return s.Scenario.CheckPlace(state)
}

// restoring returns the edits that make a built-in scenario what it was when the lesson's format was current.
func (l *Lesson) restoring(name string) []scenarios.Edit {
	now, builtin := scenarios.BuiltinText(name)
	then, err := shipped.ReadFile(fmt.Sprintf("format%d/%s.toml", l.Format, strings.ToLower(name)))
	if !builtin || err != nil {
		return nil
	}
	from, _ := scenarios.Parse(strings.NewReader(now)) // tests open them all
	to, _ := scenarios.Parse(bytes.NewReader(then))
	return scenarios.Restoring(from, to)
}

// Closing fills in a scenario's closing sentence, at the end of the game that the timeline holds.
func Closing(ctx context.Context, s *scenarios.Scenario, line *sim.Timeline) (Text, error) {
	e := newEngine(ctx, Setup{Scenario: s, State: view.State{Round: s.Game.Rounds}})
	e.seeds = s.ManySeeds()
	for _, track := range line.Tracks {
		e.tracks[track.Spec.Text] = track
	}
	return e.fill(s.File.Closing)
}

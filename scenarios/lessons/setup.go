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
	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/sweep"
)

// Setup is what the simulator shows: a game from some view, or else one of its sweeps.
type Setup struct {
	Scenario  *scenarios.Scenario
	State     view.State
	Sweep     sweep.Over
	Play      bool
	ProofRows int
	Hide      []Part
	Line      []float64 // x, y, x, y; nil for none
}

// setups returns what step i shows at first, and once the student has committed.
func (l *Lesson) setups(i int) (before, after Setup, err error) {
	var settings []Setting // from the last that names a scenario
	add := func(s Setting) {
		if s.Scenario != "" {
			settings = nil
		}
		settings = append(settings, s)
	}
	for _, earlier := range l.Steps[:i] {
		add(earlier.Setting)
		if earlier.Then != nil {
			add(*earlier.Then)
		}
	}
	step := l.Steps[i]
	add(step.Setting)
	before.Scenario, err = l.open(settings)
	if err != nil {
		return before, after, err
	}
	err = before.aim(step.Setting, view.State{})
	if err != nil || step.Then == nil {
		after = before
		after.Hide = nil
		return before, after, err
	}
	then, kept := *step.Then, before.State
	after.Scenario = before.Scenario
	kept.Phase = view.Whole
	kept.Full = kept.Full && then.Pane == ""
	if then.Focus != 0 {
		kept.Focus = 0
	}
	if then.Scenario != "" || then.With != nil || then.Learners != nil {
		add(then)
		after.Scenario, err = l.open(settings)
		if err != nil {
			return before, after, err
		}
	}
	err = after.aim(then, kept)
	return before, after, err
}

// open plays out a run of settings. The scenario's own title and view would give answers away, so they go.
func (l *Lesson) open(settings []Setting) (*scenarios.Scenario, error) {
	source := settings[0].Scenario
	if _, builtin := scenarios.BuiltinText(source); !builtin && !filepath.IsAbs(source) {
		source = filepath.Join(filepath.Dir(l.Source), source)
	}
	edits := slices.Concat(l.restoring(settings[0].Scenario), scenarios.Without("about", "closing", "view.round",
		"view.phase", "view.focus", "view.zoom", "view.full", "view.details", "view.no_bounds", "view.line", "view.u"))
	edits = append(edits, scenarios.Edit{Key: "title", Value: l.Title})
	for _, s := range settings {
		for _, text := range s.With {
			edit, err := scenarios.ParseEdit(text)
			if err != nil {
				return nil, err
			}
			edits = append(edits, edit)
		}
		if s.Learners != nil {
			edits = append(edits, scenarios.Learners(s.Learners))
		}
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
	s.Hide = setting.Hide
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

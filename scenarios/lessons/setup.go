package lessons

import (
	"cmp"
	"path/filepath"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim/sweep"
)

// Setup is what the simulator shows: a game from some view, or else one of its sweeps.
type Setup struct {
	Scenario  *scenarios.Scenario
	State     view.State
	Sweep     sweep.Over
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
	edits := scenarios.Without("about", "view.round", "view.phase", "view.focus", "view.zoom", "view.full")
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
	s.ProofRows = setting.ProofRows
	s.Hide = setting.Hide
	s.State.Round = cmp.Or(state.Round, 1)
	return s.Scenario.CheckPlace(state)
}

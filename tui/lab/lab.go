// Package lab is the screen on which a scenario is played, changed and dissected.
package lab

import (
	"context"
	"errors"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/tui/chart"
	"ogdlab/tui/job"
	"ogdlab/tui/scene"
	"ogdlab/tui/screen"
	"ogdlab/tui/theme"
)

const (
	// Patience is how long a key waits for a new game before the old one is drawn meanwhile.
	Patience = 8 * time.Millisecond
	// alwaysAudited is the longest game that keeps the proof's sums unasked.
	alwaysAudited = 200_000
)

// Model is the screen of one scenario.
type Model struct {
	// Dir is where saved scenarios and exports go.
	Dir string
	// unwatched keeps the scenario from reloading when its file is saved.
	unwatched   bool
	watchedData string // the data file that is being watched

	nav     screen.Navigator
	opening *scenarios.Scenario // what a reset returns to
	home    view.State

	state  view.State
	scene  *scene.Scene // nil until the first game has been played
	extras *scene.Extras
	ghost  *scene.Ghost

	// The game that is wanted is base with the pending edits; draft is its file.
	base    *scenarios.Scenario
	pending []scenarios.Edit
	draft   scenarios.File

	building, studying, solving, writing, ticking job.Slot
	watching, loading                             job.Slot

	keys    []screen.Group
	speed   float64 // rounds a second; 0 until it is first needed
	epsilon float64
	duels   int // how many games the user has played as the learner
	form    *form
	message chart.Line
	places  places
}

// New returns the screen for a scenario, paused at the given view.
func New(nav screen.Navigator, s *scenarios.Scenario, state view.State) *Model {
	m := &Model{Dir: ".", nav: nav, opening: s, base: s, draft: s.File, state: state.Or(s.View())}
	m.home, m.keys = m.state, m.keyTable()
	return m
}

// Start implements screen.Screen.
func (m *Model) Start() tea.Cmd { return tea.Batch(m.rebuild(nil), m.watch(m.base)) }

// Busy implements screen.Screen.
func (m *Model) Busy() bool {
	return m.building.Busy() || m.studying.Busy() || m.solving.Busy() || m.writing.Busy()
}

// Typing implements screen.Screen.
func (m *Model) Typing() bool { return m.form != nil }

// Close implements screen.Screen.
func (m *Model) Close() {
	for _, slot := range []*job.Slot{&m.building, &m.studying, &m.solving, &m.ticking, &m.watching, &m.loading} {
		slot.Cancel()
	}
	m.writing.Stop()
}

// Scene is what is on screen, or nil while the first game is being played.
func (m *Model) Scene() *scene.Scene { return m.scene }

// Update implements screen.Screen.
func (m *Model) Update(msg tea.Msg) tea.Cmd {
	if m.form != nil {
		return m.form.update(m, msg)
	}
	if mouse, ok := msg.(tea.MouseMsg); ok {
		return m.mouse(mouse)
	}
	if _, pressed := msg.(tea.KeyPressMsg); pressed {
		m.message = nil
	}
	keys := m.keys
	if m.scene == nil {
		keys = []screen.Group{{Actions: []screen.Action{screen.Key("esc", "", m.nav.Back)}}}
	}
	cmd, _ := screen.Press(msg, keys...)
	return cmd
}

func (m *Model) say(text string) tea.Cmd {
	m.message = chart.Say(theme.Strong, text)
	return nil
}

func (m *Model) fail(err error) tea.Cmd {
	m.message = chart.Say(theme.Alert, err.Error())
	return nil
}

// Load replaces the scenario, and the view that a reset returns to.
func (m *Model) Load(s *scenarios.Scenario, state view.State) tea.Cmd {
	m.opening, m.home = s, state.Or(s.View())
	return m.reset()
}

func (m *Model) reset() tea.Cmd {
	m.ticking.Cancel()
	m.base, m.pending, m.draft = m.opening, nil, m.opening.File
	m.state, m.ghost, m.speed, m.form, m.message = m.home, nil, 0, nil, nil
	return m.rebuild(nil)
}

// Change edits the scenario and redraws the whole game at the same round.
func (m *Model) Change(edits ...scenarios.Edit) tea.Cmd { return m.change(nil, edits...) }

// change is Change with its own way to report a refusal, unless that is nil.
func (m *Model) change(refused func(error) tea.Cmd, edits ...scenarios.Edit) tea.Cmd {
	if refused == nil {
		refused = m.fail
	}
	draft := m.draft
	for _, e := range edits {
		if err := draft.Apply(e); err != nil {
			return refused(err)
		}
	}
	m.draft, m.pending = draft, append(slices.Clip(m.pending), edits...)
	return m.rebuild(refused)
}

// rebuild plays the wanted game in the background. If it is refused, the last good one stays.
func (m *Model) rebuild(refused func(error) tea.Cmd) tea.Cmd {
	type built struct {
		scenario *scenarios.Scenario
		line     *sim.Timeline
	}
	base, edits, wantsProof := m.base, m.pending, m.state.Pane == view.ProofPane
	var reuse *sim.Timeline
	if m.scene != nil {
		reuse = m.scene.Line
	}
	m.solving.Cancel()
	return job.Start(&m.building, Patience, func(ctx context.Context, progress func(float64)) (b built, err error) {
		if b.scenario, err = base.With(edits...); err != nil {
			return b, err
		}
		g := b.scenario.Game
		b.line, err = sim.Plan{Game: g, Specs: b.scenario.Specs, Audit: wantsProof || g.Rounds <= alwaysAudited, Reuse: reuse, Progress: progress}.Play(ctx)
		return b, err
	}, func(b built, err error) tea.Cmd {
		if err == nil {
			return m.adopt(b.scenario, b.line)
		}
		if m.pending = nil; m.scene != nil {
			m.base = m.scene.Scenario
		}
		if m.draft = m.base.File; refused == nil {
			refused = m.fail
		}
		return tea.Batch(refused(err), m.look())
	})
}

func (m *Model) adopt(s *scenarios.Scenario, line *sim.Timeline) tea.Cmd {
	m.base, m.pending, m.draft, m.extras = s, nil, s.File, nil
	m.studying.Cancel()
	m.scene = &scene.Scene{Scenario: s, Line: line}
	cmd := m.look()
	if s.DataPath() != m.watchedData {
		cmd = tea.Batch(cmd, m.watch(s))
	}
	if !scene.HasExtras(s) {
		return cmd
	}
	return tea.Batch(cmd, job.Start(&m.studying, 0, func(ctx context.Context, _ func(float64)) (*scene.Extras, error) {
		return scene.FindExtras(ctx, s)
	}, func(extras *scene.Extras, err error) tea.Cmd {
		if err != nil {
			return m.fail(err)
		}
		m.extras, m.scene.Extras = extras, extras
		return nil
	}))
}

// look brings the scene up to date with the state, and sets the solver on whatever it lacks.
func (m *Model) look() tea.Cmd {
	if m.scene == nil {
		return nil
	}
	// A solver that has proved quick answers in the same frame as the key.
	for _, track := range m.scene.Line.Tracks {
		if took := track.SolveTime(); took > 0 && took < time.Millisecond {
			track.Solve(context.Background(), m.state.Revealed())
		}
	}
	m.scene = scene.New(m.scene.Scenario, m.scene.Line, m.state, m.extras)
	if m.scene.Ghost = m.ghost; !m.building.Busy() { // a game on its way may have room for what this one lacks
		m.state = m.scene.State
	}
	if m.solving.Busy() || m.building.Busy() {
		return nil
	}
	if m.scene.Pane == view.ProofPane && !m.scene.Track().Audited() {
		return m.rebuild(nil)
	}
	work := m.scene.Unsolved()
	if work == nil {
		return nil
	}
	return job.Start(&m.solving, 0, func(ctx context.Context, _ func(float64)) (struct{}, error) {
		ctx, stop := context.WithTimeout(ctx, 25*time.Millisecond) // then draw, and see what is most pressing
		defer stop()
		work.Track.Solve(ctx, work.Rounds...)
		return struct{}{}, nil
	}, func(_ struct{}, err error) tea.Cmd {
		if err != nil {
			return m.fail(err)
		}
		return m.look()
	})
}

// Show moves to another view of the same game.
func (m *Model) Show(state view.State) tea.Cmd {
	m.state = state
	return m.look()
}

var errFlatOnly = errors.New("you can play in 1 or 2 dimensions; try alternating or projection")

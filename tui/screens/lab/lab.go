// Package lab is the screen on which a scenario is played, changed and dissected.
package lab

import (
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim/sweep"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/screens"
	"ogdlab/tui/screens/board"
	"ogdlab/tui/screens/duel"
	"ogdlab/tui/screens/sweeps"
)

// Screen is the screen of one scenario.
type Screen struct {
	*board.Board
	nav   screens.Navigator
	keys  []screens.Group
	duels int // how many games the user has played as the learner
}

// New returns the screen for a scenario, paused at the given view.
func New(nav screens.Navigator, s *scenarios.Scenario, state view.State) *Screen {
	l := &Screen{Board: board.New(nav, s, state), nav: nav}
	l.keys = l.keyTable()
	return l
}

// Visit is New for a visit from another screen, to which one esc returns.
func Visit(nav screens.Navigator, s *scenarios.Scenario, state view.State, from string) *Screen {
	l := New(nav, s, state)
	back := screens.Key("esc", "return to the "+from, nav.Back).Hinted(from)
	l.keys = slices.Insert(l.keys, 0, screens.Group{Title: "Exploring", Actions: []screens.Action{back}})
	return l
}

// Start implements screens.Screen.
func (l *Screen) Start() tea.Cmd { return tea.Batch(l.Game.Start(), l.Game.Follow(l.nav.Host())) }

// Update implements screens.Screen.
func (l *Screen) Update(msg tea.Msg) tea.Cmd {
	if mouse, ok := msg.(tea.MouseMsg); ok {
		return l.Mouse(mouse)
	}
	return l.Press(msg, l.keys)
}

// Draw implements screens.Screen.
func (l *Screen) Draw(a cells.Area) { l.Show(a, nil, l.keys...) }

// back undoes one level of looking closer, and then leaves the screen.
func (l *Screen) back() tea.Cmd {
	switch state := &l.Game.View; {
	case l.Game.Abandon():
		l.Say("The change is cancelled.")
	case state.Full && !l.Game.Home().Full:
		state.Full = false
	case state.Phase != view.Whole:
		state.Phase = view.Whole
	default:
		return l.nav.Back()
	}
	return l.Game.Look()
}

func (l *Screen) openSweep() tea.Cmd {
	l.Game.Pause()
	return l.nav.Open(sweeps.New(l.nav, l.Scene().Scenario, sweep.Scale))
}

func (l *Screen) playAdversary() tea.Cmd { return l.open(duel.AsAdversary(l.nav, l.Scene().Scenario)) }

func (l *Screen) playLearner() tea.Cmd {
	l.duels++
	return l.open(duel.AsLearner(l.nav, l.Scene().Scenario, l.duels))
}

func (l *Screen) open(game *duel.Screen, err error) tea.Cmd {
	if err != nil {
		return l.Fail(err)
	}
	l.Game.Pause()
	return l.nav.Open(game)
}

func (l *Screen) stepRound(direction int) tea.Cmd {
	if l.Game.View.Round+direction > l.Game.LastRound() {
		l.Say("This is the last round. > plays on past the horizon, and g goes back to the first.")
	}
	from := l.Game.View
	return tea.Batch(l.Game.Seek(from.Round+direction), l.glide(from, direction))
}

func (l *Screen) stepPhase(direction int) tea.Cmd {
	from := l.Game.View
	return tea.Batch(l.Game.StepPhase(direction), l.glide(from, direction))
}

// glide sets the move in motion, if the view has just gone on from another.
func (l *Screen) glide(from view.State, direction int) tea.Cmd {
	if direction < 0 || from == l.Game.View || !l.nav.Moves() {
		return nil
	}
	return l.Game.Glide()
}

func (l *Screen) openLesson() tea.Cmd {
	if a := l.Scene().Analysis; a != nil && a.Lesson != nil {
		l.Game.Pause()
		return l.nav.Teach(a.Lesson.Source)
	}
	return l.Say("This scenario names no lesson of the course.")
}

func (l *Screen) toEnd(direction int) tea.Cmd { return l.Game.Seek(direction * math.MaxInt32) }

func (l *Screen) nextProjection() tea.Cmd {
	round := l.Scene().Track().NextProjection(l.Game.View.Round)
	if round == 0 {
		return l.Say(l.Scene().Labels[l.Scene().Focus] + " does not step outside the set after this round.")
	}
	return l.Game.Seek(round)
}

package course

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/view"
	"ogdlab/tui/job"
	"ogdlab/tui/picture"
	"ogdlab/tui/playback"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/panes"
	"ogdlab/tui/screens"
	"ogdlab/tui/screens/board"
	"ogdlab/tui/screens/lab"
	"ogdlab/tui/screens/sweeps"
	"ogdlab/tui/styled"
)

// simulator is a game, or its sweep, as a lesson drives it.
type simulator struct {
	nav      screens.Navigator
	setup    lessons.Setup
	listener playback.Listener
	game     *playback.Game
	sweep    *sweeps.Screen
	running  job.Slot
}

func (s *simulator) show(setup lessons.Setup) tea.Cmd {
	last := s.setup
	s.setup = setup
	s.running.Cancel()
	if s.sweep != nil {
		s.sweep.Close()
		s.sweep = nil
	}
	switch {
	case setup.Sweep != "":
		s.sweep = sweeps.New(s.nav, setup.Scenario, setup.Sweep)
		return s.sweep.Start()
	case s.game == nil:
		s.game = playback.New(setup.Scenario, setup.State, s.listener)
	case last.Scenario == setup.Scenario && last.Sweep == "":
		cmd := s.game.Show(setup.State.Or(setup.Scenario.View()))
		if s.nav.Moves() && setup.State.Phase != view.Whole && setup.State != last.State {
			cmd = tea.Batch(cmd, s.game.Glide())
		}
		return cmd
	}
	return s.game.Load(setup.Scenario, setup.State)
}

// runUp plays from an earlier setup's round to the present one's in under a second, if they are of one game.
func (s *simulator) runUp(from lessons.Setup) tea.Cmd { return s.run(from, 20, 35*time.Millisecond) }

// play goes through the rounds up to the present setup's, slowly enough to follow, if it asks for that.
func (s *simulator) play() tea.Cmd {
	if !s.setup.Play {
		return nil
	}
	const whole = 5 * time.Second
	from, frames := s.setup, min(s.setup.State.Round-1, 100)
	from.State.Round = 1
	return s.run(from, frames, whole/time.Duration(max(frames, 1)))
}

func (s *simulator) run(from lessons.Setup, frames int, pause time.Duration) tea.Cmd {
	const fewestRounds = 8
	state := s.setup.State.Or(s.setup.Scenario.View())
	first, last := from.State.Round, state.Round
	if from.Scenario != s.setup.Scenario || s.sweep != nil || last-first < fewestRounds {
		return nil
	}
	var draw func(frame int) tea.Cmd
	draw = func(frame int) tea.Cmd {
		state.Round = first + (last-first)*frame/frames
		cmd := s.game.Show(state)
		if frame == frames {
			return cmd
		}
		return tea.Batch(cmd, s.running.After(pause, func() tea.Cmd { return draw(frame + 1) }))
	}
	return draw(1)
}

func (s *simulator) busy() bool {
	return s.game != nil && s.game.Busy() || s.sweep != nil && s.sweep.Busy()
}

func (s *simulator) close() {
	s.running.Cancel()
	if s.game != nil {
		s.game.Close()
	}
	if s.sweep != nil {
		s.sweep.Close()
	}
}

// scene is the game on screen, or nil if there is none.
func (s *simulator) scene() *scene.Scene {
	if s.game == nil || s.sweep != nil {
		return nil
	}
	return s.game.Scene()
}

// draw shows only the panes that the lesson chose, however large the area, since others could give an answer away.
func (s *simulator) draw(a cells.Area, hidden []lessons.Part) {
	sc := s.scene()
	if s.sweep != nil {
		s.sweep.DrawBody(a)
	}
	if sc == nil {
		return
	}
	if !slices.Contains(hidden, lessons.Caption) {
		rows := slices.DeleteFunc(board.Summary(a.Inset(1, 0), sc), func(row styled.Line) bool { return row == nil })
		var foot cells.Area
		a, foot = a.CutBottom(len(rows))
		foot.Inset(1, 0).WriteAll(rows)
	}
	const fewestStageRows, textRows = 8, 16
	stage, wordy := cells.Area{}, board.IsText(sc.Pane)
	switch rows := s.setup.ProofRows + 1; {
	case sc.Pane == view.ProofPane && s.setup.ProofRows > 0:
		if spare := max(0, a.Height-rows); spare < fewestStageRows {
			a = a.Sub(0, spare/2, a.Width, rows)
		} else {
			stage, a = a.CutTop(spare)
		}
	case sc.Full || sc.Pane == view.StagePane:
	case wordy && a.Height >= textRows+fewestStageRows:
		stage, a = a.CutBottom(textRows)
	case wordy || a.Width < 64:
	case a.Width < 3*a.Height:
		stage, a = a.CutTop(a.Height / 2)
	default:
		stage, a = a.CutLeft(a.Width * 9 / 20)
	}
	if stage.Height >= fewestStageRows {
		s.drawPane(stage, view.StagePane, hidden)
	}
	s.drawPane(a, sc.Pane, hidden)
}

func (s *simulator) drawPane(a cells.Area, pane view.Pane, hidden []lessons.Part) {
	if board.IsText(pane) {
		board.DrawText(a, s.scene(), pane, nil, 0)
		return
	}
	shown := *s.scene()
	shown.NoBounds = slices.Contains(hidden, lessons.Bounds)
	p := panes.Picture(&shown, pane, 2*a.Width)
	if plot, ok := p.(*picture.Plot); ok {
		if slices.Contains(hidden, lessons.BestPoint) {
			plot.Drop(picture.BestPoint, picture.Regret)
		}
		if ends := s.setup.Line; ends != nil && pane == view.StagePane {
			line := []picture.Point{{X: ends[0], Y: ends[1]}, {X: ends[2], Y: ends[3]}}
			plot.Paths = append(plot.Paths,
				picture.Path{Points: line, Stroke: picture.Fine, Ink: s.scene().Ink(s.scene().Focus)})
			plot.Y = plot.Y.Around(plot.Y.Min, plot.Y.Max, ends[1], ends[3])
		}
	}
	a.DrawPane(p, nil)
}

func (m *Lesson) explore() tea.Cmd {
	if m.slide() == nil {
		return nil
	}
	setup := m.setup()
	game, err := setup.Scenario.With(scenarios.Edit{Key: "about", Value: "Explore freely. esc returns to the lesson."})
	if err != nil {
		return m.Fail(err)
	}
	return m.nav.Open(lab.Visit(m.nav, game, setup.State, "lesson"))
}

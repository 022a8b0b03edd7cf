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
	case !setup.ShowsGame():
		return nil
	case setup.Sweep != "":
		s.sweep = sweeps.New(s.nav, setup.Scenario, setup.Sweep)
		return s.sweep.Start()
	case s.game == nil:
		s.game = playback.New(setup.Scenario, setup.State, s.listener)
	case last.Scenario == setup.Scenario && last.Sweep == "" && last.ShowsGame():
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
	if !s.setup.Play || !s.setup.ShowsGame() {
		return nil
	}
	if s.setup.State.Round <= fewestRounds && s.sweep == nil {
		return s.walk(1)
	}
	const whole = 5 * time.Second
	from, frames := s.setup, min(s.setup.State.Round-1, 100)
	from.State.Round = 1
	return s.run(from, frames, whole/time.Duration(max(frames, 1)))
}

// fewestRounds is how many rounds it takes for a run of them to pass for motion.
const fewestRounds = 8

// walk shows a short game one whole move at a time, and ends on the setup's own view.
func (s *simulator) walk(round int) tea.Cmd {
	const pause = 1300 * time.Millisecond
	state := s.setup.State.Or(s.setup.Scenario.View())
	if round > state.Round {
		return s.game.Show(state)
	}
	state.Round, state.Phase, state.Stage = round, view.Project, view.RoundLoss
	cmd := s.game.Show(state)
	if s.nav.Moves() {
		cmd = tea.Batch(cmd, s.game.Glide())
	}
	return tea.Batch(cmd, s.running.After(pause, func() tea.Cmd { return s.walk(round + 1) }))
}

func (s *simulator) run(from lessons.Setup, frames int, pause time.Duration) tea.Cmd {
	state := s.setup.State.Or(s.setup.Scenario.View())
	first, last := from.State.Round, state.Round
	if from.Scenario != s.setup.Scenario || s.sweep != nil || !s.setup.ShowsGame() || last-first < fewestRounds {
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
	if s.game == nil || s.sweep != nil || !s.setup.ShowsGame() {
		return nil
	}
	return s.game.Scene()
}

// isSquare reports whether there is one picture, of a plane.
func (s *simulator) isSquare() bool {
	sc := s.scene()
	if s.setup.Sketch != nil {
		plot := s.sketch()
		return plot.Square && plot.X.Extent() < 1.6*plot.Y.Extent()
	}
	if sc == nil {
		return false
	}
	plane := sc.Game.Dim() == 2 && sc.Stage != view.MeanLoss || sc.Game.Dim() == 3 && sc.Game.Set.Kind().SumsToOne
	return plane && sc.Pane == view.StagePane
}

// draw shows only the panes that the lesson chose, however large the area, since others could give an answer away.
func (s *simulator) draw(a cells.Area) {
	sc, hidden := s.scene(), s.setup.Hide
	if s.sweep != nil {
		s.sweep.DrawBody(a)
	} else if s.setup.Sketch != nil {
		a.Head(styled.Say(styled.Strong, s.setup.Heading)).Draw(s.sketch())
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
	case s.setup.State.Line > 0:
		if s.setup.ProofRows > 0 && a.Height-rows >= fewestStageRows {
			var text cells.Area
			a, text = a.CutBottom(rows)
			board.DrawText(text, sc, view.ProofPane, nil, 0)
		}
		s.drawPicture(a, view.ProofPane)
		return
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
		s.drawPicture(stage, view.StagePane)
	}
	if wordy {
		board.DrawText(a, sc, sc.Pane, nil, 0)
	} else {
		s.drawPicture(a, sc.Pane)
	}
}

func (s *simulator) drawPicture(a cells.Area, pane view.Pane) {
	shown := *s.scene()
	shown.NoBounds = slices.Contains(s.setup.Hide, lessons.Bounds)
	p := panes.Picture(&shown, pane, 2*a.Width)
	if plot, ok := p.(*picture.Plot); ok {
		s.annotate(plot, pane)
	}
	if caption := p.Heading(); caption.Footnote == "" && !s.setup.Play && shown.Pane == view.StagePane {
		a.Head(styled.Say(styled.Strong, caption.Title)).Draw(p) // no row is kept for a footnote
		return
	}
	a.DrawPane(p, nil)
}

func (m *Lesson) explore() tea.Cmd {
	setup := m.setup()
	game, err := setup.Scenario.With(scenarios.Edit{Key: "about", Value: "Explore freely. esc returns to the lesson."})
	if err != nil {
		return m.Fail(err)
	}
	return m.nav.Open(lab.Visit(m.nav, game, setup.State, "lesson"))
}

package course

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/view"
	"ogdlab/tui/chart"
	"ogdlab/tui/job"
	"ogdlab/tui/lab"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
	"ogdlab/tui/screen"
	"ogdlab/tui/theme"
)

// simulator is the lab, or its sweep, as a lesson drives it.
type simulator struct {
	nav     screen.Navigator
	shot    lessons.Shot
	lab     *lab.Model
	sweep   *lab.Sweep
	running job.Slot
}

func (s *simulator) show(shot lessons.Shot) tea.Cmd {
	last := s.shot
	s.shot = shot
	s.running.Cancel()
	if s.sweep != nil {
		s.sweep.Close()
		s.sweep = nil
	}
	switch {
	case shot.Sweep != "":
		s.sweep = lab.NewSweep(s.nav, shot.Scenario, shot.Sweep)
		return s.sweep.Start()
	case s.lab == nil:
		s.lab = lab.New(s.nav, shot.Scenario, shot.State)
	case last.Scenario == shot.Scenario && last.Sweep == "":
		return s.lab.Show(shot.State.Or(shot.Scenario.View()))
	}
	return s.lab.Load(shot.Scenario, shot.State)
}

// runUp plays from an earlier shot's round to the present one's in under a second, if they are of one game.
func (s *simulator) runUp(from lessons.Shot) tea.Cmd {
	const frames, pause, fewestRounds = 20, 35 * time.Millisecond, 8
	state := s.shot.State.Or(s.shot.Scenario.View())
	first, last := from.State.Round, state.Round
	if from.Scenario != s.shot.Scenario || s.sweep != nil || last-first < fewestRounds {
		return nil
	}
	var draw func(frame int) tea.Cmd
	draw = func(frame int) tea.Cmd {
		state.Round = first + (last-first)*frame/frames
		cmd := s.lab.Show(state)
		if frame == frames {
			return cmd
		}
		return tea.Batch(cmd, s.running.After(pause, func() tea.Cmd { return draw(frame + 1) }))
	}
	return draw(1)
}

func (s *simulator) busy() bool {
	return s.lab != nil && s.lab.Busy() || s.sweep != nil && s.sweep.Busy()
}

func (s *simulator) close() {
	s.running.Cancel()
	if s.lab != nil {
		s.lab.Close()
	}
	if s.sweep != nil {
		s.sweep.Close()
	}
}

// scene is the game on screen, or nil if there is none.
func (s *simulator) scene() *scene.Scene {
	if s.lab == nil || s.sweep != nil {
		return nil
	}
	return s.lab.Scene()
}

// draw shows only the panes that the lesson chose, however large the area, since others could give an answer away.
func (s *simulator) draw(a chart.Area, hidden []lessons.Part) {
	sc := s.scene()
	if s.sweep != nil {
		s.sweep.DrawBody(a)
	}
	if sc == nil {
		return
	}
	if !slices.Contains(hidden, lessons.Caption) {
		rows := slices.DeleteFunc(s.lab.Summary(a.Inset(1, 0)), func(row chart.Line) bool { return row == nil })
		var foot chart.Area
		a, foot = a.CutBottom(len(rows))
		foot.Inset(1, 0).WriteAll(rows)
	}
	const fewestStageRows, textRows = 8, 16
	stage, wordy := chart.Area{}, sc.Pane == view.ProofPane || sc.Pane == view.BatchPane
	switch rows := s.shot.ProofRows + 2; {
	case sc.Pane == view.ProofPane && s.shot.ProofRows > 0:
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

func (s *simulator) drawPane(a chart.Area, pane view.Pane, hidden []lessons.Part) {
	p := lab.Picture(s.scene(), pane, 2*a.Width)
	if p == nil {
		s.lab.DrawPane(a, pane)
		return
	}
	if plot, ok := p.(*picture.Plot); ok {
		if slices.Contains(hidden, lessons.BestPoint) {
			plot.Drop(picture.BestPoint)
		}
		if slices.Contains(hidden, lessons.Bounds) && pane == view.ChartPane {
			plot.Drop(picture.Guarantee, picture.Level)
			plot.Footnote = ""
		}
		if ends := s.shot.Line; ends != nil && pane == view.StagePane {
			line := []picture.Point{{X: ends[0], Y: ends[1]}, {X: ends[2], Y: ends[3]}}
			plot.Paths = append(plot.Paths, picture.Path{Points: line, Stroke: picture.Fine, Ink: picture.LearnerInk(s.scene().Focus)})
			plot.Y = plot.Y.Around(plot.Y.Min, plot.Y.Max, ends[1], ends[3])
		}
	}
	a.DrawBoxed(p, nil, theme.Faint)
}

// explorer is the whole lab, opened on a lesson's game. One esc returns to the lesson.
type explorer struct {
	*lab.Model
	back screen.Group
}

func (m *Lesson) explore() tea.Cmd {
	if m.slide() == nil {
		return nil
	}
	shot := m.shot()
	game, err := shot.Scenario.With(scenarios.Edit{Key: "about", Value: "Explore freely. esc returns to the lesson."})
	if err != nil {
		return m.refuse(err)
	}
	back := screen.Key("esc", "return to the lesson", m.nav.Back).Hinted("lesson")
	return m.nav.Open(&explorer{lab.New(m.nav, game, shot.State), screen.Group{Actions: []screen.Action{back}}})
}

// Update implements screen.Screen.
func (e *explorer) Update(msg tea.Msg) tea.Cmd {
	if !e.Typing() {
		if cmd, handled := screen.Press(msg, e.back); handled {
			return cmd
		}
	}
	return e.Model.Update(msg)
}

// Draw implements screen.Screen.
func (e *explorer) Draw(a chart.Area) {
	e.DrawWith(a, nil, append([]screen.Group{e.back}, e.Keys()...)...)
}

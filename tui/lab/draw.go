package lab

import (
	"fmt"
	"math"
	"strings"

	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/view"
	"ogdlab/tui/chart"
	"ogdlab/tui/screen"
	"ogdlab/tui/theme"
	"ogdlab/tui/words"
)

// places is where things were last drawn, for the mouse.
type places struct {
	timeline  chart.Area
	panes     map[view.Pane]chart.Area
	scrubbing bool
}

// Draw implements screen.Screen.
func (m *Model) Draw(a chart.Area) { m.DrawWith(a, nil, m.keys...) }

// DrawWith draws the lab with a banner in place of the scenario's own line,
// unless that is nil, and with the given keys in the footer.
func (m *Model) DrawWith(a chart.Area, banner chart.Line, keys ...screen.Group) {
	body, footer := a.CutBottom(1)
	if m.DrawBody(body, banner); m.form == nil {
		screen.Footer(footer, keys...)
		screen.Message(a, m.message)
		screen.Message(a, exporting(&m.writing))
	}
}

// DrawBody draws all but the footer. In under 20 rows it keeps the header, the panes and the scores.
func (m *Model) DrawBody(a chart.Area, banner chart.Line) {
	m.places.panes, m.places.timeline = map[view.Pane]chart.Area{}, chart.Area{}
	if m.scene == nil {
		a.Centre(chart.Say(theme.Strong, m.base.Title()), chart.Say(theme.Muted, fmt.Sprintf("Playing %s rounds… %.0f%%", theme.Count(m.base.Game.Rounds), 100*m.building.Share())))
		return
	}
	s, whole, roomy := m.scene, a, a.Height >= 20
	header, a := a.CutTop(1)
	m.drawTitle(header.Inset(1, 0), roomy || banner != nil)
	if roomy || banner != nil {
		header, a = a.CutTop(1)
		m.drawAbout(header.Inset(1, 0), banner)
	}
	var foot chart.Area
	if roomy {
		a, foot = a.CutBottom(1)
		m.drawTimeline(foot.Inset(1, 0))
	}
	if roomy && !s.Full && !a.Theme.Projector {
		a, foot = a.CutBottom(max(5, min(len(s.Specs), a.Height/5)+2))
		m.drawDesk(foot.Inset(1, 0))
	} else {
		rows := m.summary(a.Inset(1, 0))
		a, foot = a.CutBottom(len(rows))
		foot.Inset(1, 0).WriteAll(rows)
	}
	m.drawPanes(a)
	if m.form != nil {
		m.form.draw(whole)
	}
}

func (m *Model) drawTitle(a chart.Area, hasAbout bool) {
	s := m.scene
	status := chart.Say(theme.Muted, "paused")
	switch {
	case m.building.Busy():
		status = chart.Say(theme.Best, fmt.Sprintf("replaying %.0f%%", 100*m.building.Share()))
	case m.ticking.Busy():
		status = chart.Say(theme.Good, "▶ "+theme.Number(m.pace())+"/s")
	case m.solving.Busy() || m.studying.Busy():
		status = chart.Say(theme.Muted, "solving…")
	}
	right := chart.Say(theme.Strong, fmt.Sprintf("round %d/%d", s.Round, s.Game.Rounds))
	if hasAbout || status[0].Style != theme.Muted {
		right = append(right.And(theme.Plain, "  "), status...)
	}
	if !hasAbout {
		right = append(words.Constants(s).And(theme.Plain, "   "), right...)
	}
	a.Sub(0, 0, a.WriteRight(0, right)-2, 1).Text(0, 0, s.Title(), theme.Strong)
}

func (m *Model) drawAbout(a chart.Area, banner chart.Line) {
	if banner != nil {
		a.Write(0, 0, banner)
		return
	}
	about := plain.Line(m.scene.File.About)
	if about == "" {
		about = "f(x) = " + m.scene.Game.Loss.Formula() + " on a " + strings.Replace(m.scene.Game.Set.Kind(), "free", "free set", 1)
	}
	a.Sub(0, 0, a.WriteRight(0, words.Constants(m.scene))-2, 1).Text(0, 0, about, theme.Muted)
}

func (m *Model) drawTimeline(a chart.Area) {
	s := m.scene
	column := func(round int) int {
		return int(math.Round(float64(round-1) / float64(max(1, s.Game.Rounds-1)) * float64(a.Width-1)))
	}
	a.Progress(float64(column(s.Round))/float64(max(1, a.Width)), theme.Accent)
	if s.Game.Horizon < s.Game.Rounds {
		a.Put(column(s.Game.Horizon), 0, 'T', theme.Strong)
	}
	if first, last := s.Window(); s.Zoom > 0 {
		a.Put(column(first), 0, '[', theme.Strong)
		a.Put(column(last), 0, ']', theme.Strong)
	}
	a.Put(column(s.Round), 0, '●', theme.Accent.Bold())
	m.places.timeline = a
}

// phaseBar names the phases, with the present one marked.
func phaseBar(now view.Phase) (bar chart.Line) {
	for _, phase := range view.Phases {
		switch {
		case phase == now:
			bar = bar.And(theme.Accent.Bold().Reversed(), " "+string(phase)+" ")
		case now.Shows(phase):
			bar = bar.And(theme.Plain, " "+string(phase)+" ")
		default:
			bar = bar.And(theme.Muted, " "+string(phase)+" ")
		}
	}
	return bar
}

// drawDesk draws the round's arithmetic, or its phase, beside the scoreboard.
func (m *Model) drawDesk(a chart.Area) {
	s := m.scene
	left, scores := a.CutLeft(a.Width - min(max(34, a.Width*2/5), 76))
	m.drawScores(scores)
	left, _ = left.CutLeft(left.Width - 2)
	if s.Phase == view.Whole {
		left.WriteAll(words.Arithmetic(s, left))
		return
	}
	if left.Width >= 88 { // room for both
		var sums chart.Area
		sums, left = left.CutLeft(left.Width - 42)
		sums.WriteAll(words.Arithmetic(s, sums))
	}
	left.WriteAll(append([]chart.Line{phaseBar(s.Phase)}, left.Wrap(chart.Say(theme.Plain, words.Sentence(s)))...))
}

// summary is the desk in a line or three: the phase's sentence, or each learner's regret.
func (m *Model) summary(a chart.Area) []chart.Line {
	s := m.scene
	if s.Phase != view.Whole {
		rows := a.Wrap(chart.Say(theme.Accent.Bold().Reversed(), chart.Together(" "+string(s.Phase)+" ")).And(theme.Plain, " "+words.Sentence(s)))
		return append(rows, nil)[:max(2, len(rows))]
	}
	line := chart.Say(theme.Muted, "regret  ")
	for i := range s.Specs {
		score := words.ScoreOf(s, i)
		text := " " + score.Regret
		if score.Holds {
			text += " ≤ " + score.Guarantee
		} else if i == s.Focus && score.Guarantee != "" && len(s.Specs) <= 2 {
			text += ", no guarantee"
		}
		name := score.Name[0]
		if i == s.Focus {
			name.Style = name.Style.Bold()
		}
		line = line.And(name.Style, chart.Together(name.Text+text)).And(theme.Plain, "   ")
	}
	return a.Wrap(line)
}

func (m *Model) drawScores(a chart.Area) {
	s := m.scene
	wide := a.Width >= words.WideScoreboard
	row := func(y int, name chart.Line, style theme.Style, total, dynamic, regret, guarantee string) {
		x := a.Width - 9
		a.Text(x, y, guarantee, style)
		x = a.Sub(0, y, x-1, 1).WriteRight(0, chart.Say(style.Bold(), regret))
		if wide {
			a.Sub(0, y, a.Width-19, 1).WriteRight(0, chart.Say(style, dynamic))
			x = a.Sub(0, y, a.Width-29, 1).WriteRight(0, chart.Say(style, total))
		}
		a.Sub(0, y, x-1, 1).Write(0, 0, name)
	}
	row(0, nil, theme.Muted, "total loss", "dynamic", "regret", "guarantee")
	notes := words.Remarks(s, a)
	shown := min(len(s.Specs), a.Height-2)
	for k := range shown {
		i := k + max(0, s.Focus-shown+1)
		score, style := words.ScoreOf(s, i), theme.Learner(i)
		if i == s.Focus && len(s.Specs) > 1 {
			score.Name[0].Style = style.Bold().Reversed()
		}
		sign := "  "
		if score.Holds {
			sign = "≤ "
		}
		row(1+k, score.Name, style, score.Total, score.Dynamic, score.Regret, sign+score.Guarantee)
	}
	_, below := a.CutTop(1 + shown)
	below.WriteAll(notes)
}

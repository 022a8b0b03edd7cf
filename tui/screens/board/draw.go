package board

import (
	"fmt"
	"math"

	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/view"
	"ogdlab/sim/notation"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

// places is where things were last drawn, for the mouse.
type places struct {
	timeline  cells.Area
	panes     map[view.Pane]cells.Area
	scrubbing bool
}

// Show draws the board with a banner in place of the scenario's own line,
// unless that is nil, and with the given keys in the footer.
func (b *Board) Show(a cells.Area, banner styled.Line, keys ...screens.Group) {
	body, footer := a.CutBottom(1)
	b.drawBody(body, banner)
	if b.form == nil {
		screens.Footer(footer, keys...)
		screens.Message(a, b.message)
		screens.Message(a, b.exporting.Progress())
	}
}

// drawBody draws all but the footer. In under 20 rows it keeps the header, the panes and the scores.
func (b *Board) drawBody(a cells.Area, banner styled.Line) {
	b.places.panes, b.places.timeline = map[view.Pane]cells.Area{}, cells.Area{}
	if b.Scene() == nil {
		share, _ := b.Game.Replaying()
		a.Centre(styled.Say(styled.Strong, b.Game.Base().Title()), styled.Say(styled.Muted,
			fmt.Sprintf("Playing %s rounds… %.0f%%", notation.Count(b.Game.Base().Game.Rounds), 100*share)))
		return
	}
	s := b.Scene()
	whole := a
	roomy := a.Height >= 20
	header, a := a.CutTop(1)
	b.drawTitle(header.Inset(1, 0), roomy || banner != nil)
	if roomy || banner != nil {
		header, a = a.CutTop(1)
		b.drawAbout(header.Inset(1, 0), banner)
	}
	var foot cells.Area
	if roomy {
		a, foot = a.CutBottom(1)
		b.drawTimeline(foot.Inset(1, 0))
	}
	if roomy && !s.Full && !a.Theme.Projector {
		a, foot = a.CutBottom(max(5, min(len(s.Specs), a.Height/5)+2))
		b.drawDesk(foot.Inset(1, 0))
	} else {
		rows := Summary(a.Inset(1, 0), s)
		a, foot = a.CutBottom(len(rows))
		foot.Inset(1, 0).WriteAll(rows)
	}
	b.drawPanes(a)
	if b.form != nil {
		b.form.draw(whole)
	}
}

func (b *Board) drawTitle(a cells.Area, hasAbout bool) {
	s := b.Scene()
	status := styled.Say(styled.Muted, "paused")
	switch share, replaying := b.Game.Replaying(); {
	case replaying:
		status = styled.Say(styled.Best, fmt.Sprintf("replaying %.0f%%", 100*share))
	case b.Game.Playing():
		status = styled.Say(styled.Good, "▶ "+notation.Number(b.Game.Pace())+"/s")
	case b.Game.Solving():
		status = styled.Say(styled.Muted, "solving…")
	}
	right := styled.Say(styled.Strong, fmt.Sprintf("round %d/%d", s.Round, s.Game.Rounds))
	if hasAbout || status[0].Style != styled.Muted {
		right = append(right.And(styled.Plain, "  "), status...)
	}
	if !hasAbout {
		right = append(words.Constants(s).And(styled.Plain, "   "), right...)
	}
	a.Sub(0, 0, a.WriteRight(0, right)-2, 1).Text(0, 0, s.Title(), styled.Strong)
}

func (b *Board) drawAbout(a cells.Area, banner styled.Line) {
	if banner != nil {
		a.Write(0, 0, banner)
		return
	}
	about := plain.Line(b.Scene().File.About)
	if about == "" {
		about = "f(x) = " + b.Scene().Game.Loss.Formula() + " on a " + b.Scene().Game.Set.Kind().Label
	}
	a.Sub(0, 0, a.WriteRight(0, words.Constants(b.Scene()))-2, 1).Text(0, 0, about, styled.Muted)
}

func (b *Board) drawTimeline(a cells.Area) {
	s := b.Scene()
	column := func(round int) int {
		return int(math.Round(float64(round-1) / float64(max(1, s.Game.Rounds-1)) * float64(a.Width-1)))
	}
	a.Progress(float64(column(s.Round))/float64(max(1, a.Width)), styled.Accent)
	if s.Game.Horizon < s.Game.Rounds {
		a.Put(column(s.Game.Horizon), 0, 'T', styled.Strong)
	}
	if first, last := s.Window(); s.Zoom > 0 {
		a.Put(column(first), 0, '[', styled.Strong)
		a.Put(column(last), 0, ']', styled.Strong)
	}
	a.Put(column(s.Round), 0, '●', styled.Accent.Bold())
	b.places.timeline = a
}

// phaseBar names the phases, with the present one marked.
func phaseBar(now view.Phase) (bar styled.Line) {
	for _, phase := range view.Phases {
		switch {
		case phase == now:
			bar = bar.And(styled.Accent.Bold().Reversed(), " "+string(phase)+" ")
		case now.Shows(phase):
			bar = bar.And(styled.Plain, " "+string(phase)+" ")
		default:
			bar = bar.And(styled.Muted, " "+string(phase)+" ")
		}
	}
	return bar
}

// drawDesk draws the round's arithmetic, or its phase, beside the scoreboard.
func (b *Board) drawDesk(a cells.Area) {
	s := b.Scene()
	left, scores := a.CutLeft(a.Width - min(max(34, a.Width*2/5), 76))
	b.drawScores(scores)
	left, _ = left.CutLeft(left.Width - 2)
	if s.Phase == view.Whole {
		left.WriteAll(words.Arithmetic(s, left))
		return
	}
	if left.Width >= 88 { // room for both
		var sums cells.Area
		sums, left = left.CutLeft(left.Width - 42)
		sums.WriteAll(words.Arithmetic(s, sums))
	}
	left.WriteAll(append([]styled.Line{phaseBar(s.Phase)}, left.Wrap(styled.Say(styled.Plain, words.Sentence(s)))...))
}

// Summary is the desk in a line or three: the phase's sentence, or each learner's regret.
func Summary(a cells.Area, s *scene.Scene) []styled.Line {
	if s.Phase != view.Whole {
		rows := a.Wrap(styled.Say(styled.Accent.Bold().Reversed(),
			styled.Together(" "+string(s.Phase)+" ")).And(styled.Plain, " "+words.Sentence(s)))
		return append(rows, nil)[:max(2, len(rows))]
	}
	line := styled.Say(styled.Muted, "regret  ")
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
		line = line.And(name.Style, styled.Together(name.Text+text)).And(styled.Plain, "   ")
	}
	return a.Wrap(line)
}

func (b *Board) drawScores(a cells.Area) {
	s := b.Scene()
	wide := a.Width >= words.WideScoreboard
	row := func(y int, name styled.Line, style styled.Style, total, dynamic, regret, guarantee string) {
		x := a.Width - 9
		a.Text(x, y, guarantee, style)
		x = a.Sub(0, y, x-1, 1).WriteRight(0, styled.Say(style.Bold(), regret))
		if wide {
			a.Sub(0, y, a.Width-19, 1).WriteRight(0, styled.Say(style, dynamic))
			x = a.Sub(0, y, a.Width-29, 1).WriteRight(0, styled.Say(style, total))
		}
		a.Sub(0, y, x-1, 1).Write(0, 0, name)
	}
	row(0, nil, styled.Muted, "total loss", "dynamic", "regret", "guarantee")
	notes := words.Remarks(s, a)
	shown := min(len(s.Specs), a.Height-2)
	for k := range shown {
		i := k + max(0, s.Focus-shown+1)
		score, style := words.ScoreOf(s, i), styled.Learner(i)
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

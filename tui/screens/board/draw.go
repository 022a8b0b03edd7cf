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
	if fault := b.Game.Fault(); fault != nil {
		b.drawFault(body.Inset(1, 0), fault)
		screens.Footer(footer)
		return
	}
	if a.Theme.Projector {
		body, footer = a, cells.Area{}
	}
	b.drawBody(body, banner)
	if b.form == nil {
		screens.Footer(footer, append([]screens.Group{b.lessonHint()}, keys...)...)
		screens.Message(a, b.message, b.details...)
		screens.Message(a, b.exporting.Progress())
	}
}

// drawFault says why the game cannot be played at all.
func (b *Board) drawFault(a cells.Area, fault error) {
	lines := append([]styled.Line{styled.Say(styled.Strong, b.Game.Base().Title()), nil},
		screens.Lines(styled.Alert, fault)...)
	if len(b.Game.Base().Files()) > 0 {
		lines = append(lines, nil, styled.Say(styled.Muted, "Mend it and save, and the game is played again."))
	}
	a.WriteAll(a.Wrap(lines...))
}

// drawBody draws all but the footer. In under 20 rows, and on a projector, it
// keeps the header, the panes and the caption.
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
	roomy := a.Height >= 20 && !a.Theme.Projector
	header, a := a.CutTop(1)
	b.drawTitle(header.Inset(1, 0), roomy || banner != nil)
	if roomy || banner != nil {
		header, a = a.CutTop(1)
		b.drawAbout(header.Inset(1, 0), banner)
	}
	if a.Height >= 28 {
		_, a = a.CutTop(1)
	}
	var foot cells.Area
	captionRows := 1
	if roomy {
		a, foot = a.CutBottom(1)
		b.drawTimeline(foot.Inset(1, 0))
		captionRows = 2
	}
	if s.Details && roomy {
		a, foot = a.CutBottom(max(5, min(len(s.Specs), a.Height/5)+2))
		b.drawDesk(foot.Inset(1, 0))
	} else {
		rows := caption(a.Inset(1, 0), s, captionRows)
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
		right = append(b.settings().And(styled.Plain, "   "), right...)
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
	a.Sub(0, 0, a.WriteRight(0, b.settings())-2, 1).Text(0, 0, about, styled.Muted)
}

// settings is D, G, η and the dial. A game with a point to teach leaves the first three to the details.
func (b *Board) settings() styled.Line {
	if b.Scene().Details || b.Scene().File.Teaches == "" {
		return words.Constants(b.Scene())
	}
	return words.Dial(b.Scene())
}

// lessonHint names the scenario's lesson in the footer, once the game is over.
func (b *Board) lessonHint() screens.Group {
	s := b.Scene()
	if s == nil || !s.Over() || s.Analysis == nil || s.Analysis.Lesson == nil {
		return screens.Group{}
	}
	hint := fmt.Sprintf("lesson %d: %s", s.Analysis.Lesson.Number(), s.Analysis.Lesson.Title)
	return screens.Group{Actions: screens.HintedKey("enter", "", hint, nil)}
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

// Summary is the phase's sentence or, for a whole round, each learner's regret.
func Summary(a cells.Area, s *scene.Scene) []styled.Line {
	if s.Phase == view.Whole {
		return a.Wrap(words.Scores(s))
	}
	phase := styled.Say(styled.Accent.Bold().Reversed(), styled.Together(" "+string(s.Phase)+" "))
	return a.Wrap(phase.And(styled.Plain, " "+words.Sentence(s)))
}

// caption is the text under the pictures. It takes the given rows unless it needs more, so that they hold still.
func caption(a cells.Area, s *scene.Scene, rows int) []styled.Line {
	lines, warnings := Summary(a, s), words.Warnings(s, a)
	warnings = warnings[:min(len(warnings), 1)]
	switch {
	case s.Over():
		lines = append(a.Wrap(words.Closing(s)), warnings...)
	case s.Phase != view.Whole:
	case len(warnings) > 0:
		lines = append(warnings, lines...)
	case len(lines) < rows:
		story := a.Fit(styled.Say(styled.Plain, words.Story(s)), styled.Say(styled.Plain, words.Paid(s)))
		lines = append([]styled.Line{story}, lines...)
	}
	return append(lines, make([]styled.Line, max(0, rows-len(lines)))...)
}

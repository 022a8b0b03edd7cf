package course

import (
	"fmt"
	"math"
	"slices"

	"ogdlab/scenarios/lessons"
	"ogdlab/tui/chart"
	"ogdlab/tui/screen"
	"ogdlab/tui/theme"
	"ogdlab/tui/words"
)

const (
	// From sideBySide columns on, the card stands beside the simulator.
	sideBySide, cardWidth = 140, 58
	widestText            = 100
	// endOfCard scrolls the card to its last row, where hints and typing show.
	endOfCard = math.MaxInt32
)

// Draw implements screen.Screen.
func (m *Lesson) Draw(a chart.Area) {
	body, footer := a.CutBottom(1)
	header, body := body.CutTop(1)
	hidden := slices.Concat(m.lesson.Hide, m.sim.shot.Hide)
	var sim, card chart.Area
	var rows []chart.Line
	if a.Width >= sideBySide {
		card, sim = body.CutLeft(cardWidth)
		card = card.Box(m.heading(), theme.Accent).Inset(1, 1)
		rows = stack(m.card(card), card.Height)
		if both := stack(append(m.asked(card), m.card(card)...), card.Height); len(both) <= card.Height {
			rows = both
		}
	} else {
		usualRows := max(7, a.Height/3-1) // unless the words need more, so that the panes mostly hold still
		rows = stack(m.card(body.Inset(1, 0).Sub(0, 0, widestText, 1)), usualRows)
		fewestSimRows := min(10, body.Height*3/5)
		sim, card = body.CutBottom(min(max(len(rows), usualRows)+1, body.Height-fewestSimRows))
		var rule chart.Area
		rule, card = card.CutTop(1)
		rule.Fill('━', theme.Accent)
		rule.Write(1, 0, slices.Concat(chart.Say(theme.Plain, " "), m.heading()).And(theme.Plain, " "))
		card = card.Inset(1, 0)
	}
	if m.slide() != nil {
		m.sim.draw(sim, hidden)
	}
	m.drawHeader(header.Inset(1, 0), hidden)
	m.drawCard(card, rows)
	screen.Footer(footer, m.Keys()...)
	screen.Message(a, m.message)
}

func (m *Lesson) heading() chart.Line {
	return chart.Say(theme.Muted, fmt.Sprintf("%d/%d  ", m.at+1, len(m.lesson.Steps))).And(theme.Strong, m.step().Title)
}

func (m *Lesson) drawHeader(a chart.Area, hidden []lessons.Part) {
	var title, right chart.Line
	if m.lesson.Builtin {
		title = chart.Say(theme.Accent.Bold(), fmt.Sprint("Lesson ", slices.Index(lessons.Names, m.lesson.Source)+1, "  "))
	}
	if s := m.sim.scene(); s != nil && m.slide() != nil {
		if !slices.Contains(hidden, lessons.Constants) {
			right = words.Constants(s).And(theme.Plain, "   ")
		}
		right = right.And(theme.Strong, fmt.Sprintf("round %d/%d", s.Round, s.Game.Rounds))
	}
	a.Sub(0, 0, a.WriteRight(0, right)-2, 1).Write(0, 0, title.And(theme.Strong, m.lesson.Title))
}

// drawCard writes the rows, a page at a time if they do not fit.
func (m *Lesson) drawCard(a chart.Area, rows []chart.Line) {
	t := &m.turn
	t.top, t.page = max(0, min(t.top, len(rows)-a.Height)), max(1, a.Height-1)
	if rows = rows[t.top:]; len(rows) > a.Height {
		rows = append(slices.Clip(rows[:t.page]), chart.Say(theme.Muted, "↓ PgDn reads on"))
		t.more = true
	} else {
		t.more = false
	}
	a.WriteAll(rows)
}

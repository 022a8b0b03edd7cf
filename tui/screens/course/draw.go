package course

import (
	"fmt"
	"math"
	"slices"

	"ogdlab/scenarios/lessons"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

const (
	// From sideBySide columns on, the card stands beside the simulator.
	sideBySide, cardWidth   = 140, 58
	widestText, tallestText = 100, 30
	// The rows of a card under the simulator, in a lesson with questions and in one without.
	usualRows, briefRows = 7, 3
	// endOfCard scrolls the card to its last row, where hints and typing show.
	endOfCard = math.MaxInt32
)

// Draw implements screens.Screen.
func (m *Lesson) Draw(a cells.Area) {
	body, footer := a.CutBottom(1)
	header, body := body.CutTop(1)
	sim, card, rows := m.layOut(body)
	if m.slide() != nil {
		m.sim.draw(sim)
	}
	m.drawHeader(header.Inset(1, 0))
	m.drawCard(card, rows)
	screens.Footer(footer, m.Keys()...)
	screens.Message(a, m.message)
}

// layOut frames the card, and shares the body between it and the simulator.
func (m *Lesson) layOut(body cells.Area) (sim, card cells.Area, rows []styled.Line) {
	switch {
	case m.slide() != nil && m.setup().Blank:
		card = m.ruled(body.Inset(max(0, body.Width-widestText)/2, max(0, body.Height-tallestText)/2))
		rows = m.fitted(card, card.Height)
		_, card = card.CutTop(min(4, max(0, card.Height-len(rows))/3))
		return sim, card, rows
	case body.Width >= sideBySide:
		card, sim = body.CutLeft(max(cardWidth, min(m.tableWidth(body)+4, body.Width/2)))
		card = card.Box(m.heading(), styled.Accent).Inset(1, 1)
		return sim, card, m.fitted(card, card.Height)
	}
	room := max(usualRows, body.Height/3-1) // unless the words need more, so that the panes mostly hold still
	if !slices.ContainsFunc(m.lesson.Steps, func(step lessons.Step) bool { return step.Asks() }) {
		room = briefRows
	}
	if room > briefRows && m.sim.isSquare() { // it needs height, and has width to spare
		card, sim = body.CutLeft(body.Width / 2)
		inside := card.Inset(2, 1)
		rows = m.fitted(inside, inside.Height)
		overflows := slices.ContainsFunc(rows, func(row styled.Line) bool { return inside.Span(row) > inside.Width })
		if len(rows) <= inside.Height && !overflows && m.tableWidth(body) <= inside.Width {
			return sim, card.Box(m.heading(), styled.Accent).Inset(1, 0), rows
		}
	}
	rows = m.fitted(body.Inset(1, 0).Sub(0, 0, widestText, 1), room)
	fewestSimRows := min(9, body.Height*3/5)
	sim, card = body.CutBottom(min(max(len(rows), room)+1, body.Height-fewestSimRows))
	return sim, m.ruled(card), rows
}

// ruled writes the step's heading on a rule, and returns the room under it.
func (m *Lesson) ruled(a cells.Area) cells.Area {
	rule, rest := a.CutTop(1)
	rule.Fill('━', styled.Accent)
	rule.Write(1, 0, slices.Concat(styled.Say(styled.Plain, " "), m.heading()).And(styled.Plain, " "))
	return rest.Inset(1, 0)
}

func (m *Lesson) tableWidth(a cells.Area) (width int) {
	if s := m.slide(); s != nil {
		for _, row := range tableRows(a, s, nil) {
			width = max(width, a.Span(row))
		}
	}
	return width
}

func (m *Lesson) heading() styled.Line {
	if len(m.lesson.Steps) == 1 {
		return styled.Say(styled.Strong, m.step().Title)
	}
	return styled.Say(styled.Muted, fmt.Sprintf("%d/%d  ", m.at+1, len(m.lesson.Steps))).And(styled.Strong, m.step().Title)
}

func (m *Lesson) drawHeader(a cells.Area) {
	hidden := m.sim.setup.Hide
	var title, right styled.Line
	if label := m.series.Label(m.lesson); label != "" {
		title = styled.Say(styled.Accent.Bold(), label+"  ")
	}
	if s := m.sim.scene(); s != nil && m.slide() != nil {
		if !slices.Contains(hidden, lessons.Constants) {
			right = words.Constants(s).And(styled.Plain, "   ")
		}
		if !slices.Contains(hidden, lessons.Rounds) {
			right = right.And(styled.Strong, fmt.Sprintf("round %d/%d", s.Round, s.Game.Rounds))
		}
	}
	a.Sub(0, 0, a.WriteRight(0, right)-2, 1).Write(0, 0, title.And(styled.Strong, m.lesson.Title))
}

// drawCard writes the rows, a page at a time if they do not fit.
func (m *Lesson) drawCard(a cells.Area, rows []styled.Line) {
	t := &m.turn
	t.top, t.page = max(0, min(t.top, len(rows)-a.Height)), max(1, a.Height-1)
	rows = rows[t.top:]
	if len(rows) > a.Height {
		rows = append(slices.Clip(rows[:t.page]), styled.Say(styled.Muted, "↓ PgDn reads on"))
		t.more = true
	} else {
		t.more = false
	}
	a.WriteAll(rows)
}

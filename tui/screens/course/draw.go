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
	sideBySide, cardWidth = 140, 58
	widestText            = 100
	// endOfCard scrolls the card to its last row, where hints and typing show.
	endOfCard = math.MaxInt32
)

// Draw implements screens.Screen.
func (m *Lesson) Draw(a cells.Area) {
	body, footer := a.CutBottom(1)
	header, body := body.CutTop(1)
	hidden := slices.Concat(m.lesson.Hide, m.sim.setup.Hide)
	var sim, card cells.Area
	var rows []styled.Line
	if a.Width >= sideBySide {
		card, sim = body.CutLeft(cardWidth)
		card = card.Box(m.heading(), styled.Accent).Inset(1, 1)
		rows = stack(m.card(card), card.Height)
		if both := stack(append(m.asked(card), m.card(card)...), card.Height); len(both) <= card.Height {
			rows = both
		}
	} else {
		usualRows := max(7, a.Height/3-1) // unless the words need more, so that the panes mostly hold still
		if !slices.ContainsFunc(m.lesson.Steps, func(step lessons.Step) bool { return step.Asks() }) {
			usualRows = 3
		}
		rows = stack(m.card(body.Inset(1, 0).Sub(0, 0, widestText, 1)), usualRows)
		fewestSimRows := min(10, body.Height*3/5)
		sim, card = body.CutBottom(min(max(len(rows), usualRows)+1, body.Height-fewestSimRows))
		var rule cells.Area
		rule, card = card.CutTop(1)
		rule.Fill('━', styled.Accent)
		rule.Write(1, 0, slices.Concat(styled.Say(styled.Plain, " "), m.heading()).And(styled.Plain, " "))
		card = card.Inset(1, 0)
	}
	if m.slide() != nil {
		m.sim.draw(sim, hidden)
	}
	m.drawHeader(header.Inset(1, 0), hidden)
	m.drawCard(card, rows)
	screens.Footer(footer, m.Keys()...)
	screens.Message(a, m.message)
}

func (m *Lesson) heading() styled.Line {
	return styled.Say(styled.Muted, fmt.Sprintf("%d/%d  ", m.at+1, len(m.lesson.Steps))).And(styled.Strong, m.step().Title)
}

func (m *Lesson) drawHeader(a cells.Area, hidden []lessons.Part) {
	var title, right styled.Line
	if m.lesson.Number() > 0 {
		title = styled.Say(styled.Accent.Bold(), fmt.Sprint("Lesson ", m.lesson.Number(), "  "))
	}
	if s := m.sim.scene(); s != nil && m.slide() != nil {
		if !slices.Contains(hidden, lessons.Constants) {
			right = words.Constants(s).And(styled.Plain, "   ")
		}
		right = right.And(styled.Strong, fmt.Sprintf("round %d/%d", s.Round, s.Game.Rounds))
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

package course

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ogdlab/scenarios/lessons"
	"ogdlab/tui/chart"
	"ogdlab/tui/theme"
)

// The functions here write the card: the words of the present beat.

// prose sets a lesson's text, with the engine's numbers written as the lab writes them.
func prose(text lessons.Text, base theme.Style) (line chart.Line) {
	for _, piece := range text {
		words, style := piece.Words, base
		if piece.Value != nil {
			words = chart.Together(figure(piece.Value))
		}
		if piece.Formula {
			words, style = chart.Together(words), theme.Accent
		}
		if piece.Strong {
			style = style.Bold()
		}
		line = line.And(style, words)
	}
	return line
}

// figure writes a number or a point. What is only rounding beside 1 shows as 0.
func figure(x []float64) string {
	if v := x[0]; len(x) == 1 && v == math.Trunc(v) && v >= 1e5 && v < 1e9 {
		return theme.Count(int(v))
	}
	return theme.Vector(x, 6, 1)
}

// card returns the rows of the beat, wrapped for the area.
func (m *Lesson) card(a chart.Area) []chart.Line {
	t := m.turn
	s, known := m.slides[m.at]
	switch {
	case !known:
		return []chart.Line{chart.Say(theme.Muted, "Playing the game…")}
	case s.fault != nil:
		return a.Wrap(chart.Say(theme.Alert, s.fault.Error()), chart.Say(theme.Muted, "`ogdlab learn --check FILE` lists every fault. PgDn goes on."))
	case t.attempt != nil:
		return challengeRows(a, s.Slide, t)
	case t.revealed:
		return a.Wrap(append(verdict(s.Slide, t.reply), prose(s.Explain, theme.Plain))...)
	}
	rows := a.Wrap(prose(s.Text, theme.Plain))
	if s.Step.Choices != nil {
		rows = append(rows, choiceRows(a, s.Slide, t.chosen)...)
	}
	if rows = append(rows, hintRows(a, s.Slide, t.hints)...); s.Step.Answer != "" {
		rows = append(rows, typed(chart.Say(theme.Strong, "Your answer: "), t, "type a number, such as 0.25 or 1/4, and press enter"))
	}
	return rows
}

// typed is a prompt with what has been typed so far, or else with advice.
func typed(prompt chart.Line, t turn, advice string) chart.Line {
	if t.input.Text() == "" {
		return prompt.And(theme.Strong.Reversed(), " ").And(theme.Muted, " "+advice)
	}
	return prompt.And(theme.Strong, t.input.Text()).And(theme.Strong.Reversed(), " ")
}

// choiceRows puts the choices side by side if they fit, and otherwise one beneath another.
func choiceRows(a chart.Area, s *lessons.Slide, chosen int) (rows []chart.Line) {
	const indent = 4
	var across chart.Line
	for i, option := range s.Options {
		key, style := theme.Accent.Bold(), theme.Plain
		if i == chosen {
			key, style = key.Reversed(), theme.Strong
		}
		head, label := chart.Say(key, fmt.Sprintf(" %d ", i+1)).And(style, " "), prose(option.Label, style)
		across = slices.Concat(across, head, label).And(theme.Plain, "    ")
		for _, row := range a.Sub(0, 0, a.Width-indent, 1).Wrap(label) {
			rows, head = append(rows, slices.Concat(head, row)), chart.Say(style, strings.Repeat(" ", indent))
		}
	}
	if a.Span(across) <= a.Width {
		return []chart.Line{across[:len(across)-1]}
	}
	return rows
}

// hintRows shows the latest hint asked for; after the last comes the first again.
func hintRows(a chart.Area, s *lessons.Slide, asked int) []chart.Line {
	if asked == 0 {
		return nil
	}
	at, name := (asked-1)%len(s.Hints), "Hint: "
	if len(s.Hints) > 1 {
		name = fmt.Sprintf("Hint %d of %d: ", at+1, len(s.Hints))
	}
	return a.Wrap(slices.Concat(chart.Say(theme.Best.Bold(), name), prose(s.Hints[at], theme.Best)))
}

// verdict speaks to the student's reply, which may be nil, and gives the right answer.
func verdict(s *lessons.Slide, r *reply) (lines []chart.Line) {
	if s.Options == nil {
		return nil
	}
	right := s.Options[s.Right]
	answer := prose(right.Label, theme.Strong)
	if s.Step.Answer != "" {
		answer = chart.Say(theme.Strong, figure([]float64{right.Value}))
	}
	if r != nil && r.right {
		return []chart.Line{slices.Concat(chart.Say(theme.Good.Bold(), "✓ Right: "), answer.And(theme.Plain, "  "), prose(right.Say, theme.Plain))}
	}
	if r != nil {
		miss := chart.Say(theme.Alert.Bold(), "✗ Not quite. ")
		if s.Step.Answer != "" {
			miss = chart.Say(theme.Alert.Bold(), "✗ Not "+theme.Digits(r.number, 4)+". ")
		}
		if r.option >= 0 {
			miss = slices.Concat(miss, prose(s.Options[r.option].Say, theme.Plain))
		}
		lines = append(lines, miss)
	}
	return append(lines, slices.Concat(chart.Say(theme.Good.Bold(), "Answer: "), answer))
}

func challengeRows(a chart.Area, s *lessons.Slide, t turn) []chart.Line {
	c, attempt := s.Step.Challenge, t.attempt
	lever := chart.Say(theme.Strong, cmp.Or(c.Name, c.Lever)).And(theme.Plain, " ")
	values := c.Values
	if !slices.Contains(values, attempt.Value) {
		values = append(slices.Clip(values), attempt.Value)
	}
	for _, value := range values {
		style := theme.Muted
		if value == attempt.Value {
			style = theme.Accent.Bold().Reversed()
		}
		lever = lever.And(style, chart.Together(" "+value+" ")).And(theme.Plain, " ")
	}
	if t.input.Text() != "" {
		lever = typed(lever[:2], t, "")
	}
	if attempt.Solved {
		status := slices.Concat(chart.Say(theme.Good.Bold(), "✓ Solved. "), prose(attempt.Status, theme.Good))
		return a.Wrap(prose(attempt.Explain, theme.Plain), lever, status)
	}
	status := slices.Concat(chart.Say(theme.Best.Bold(), "Not yet. "), prose(attempt.Status, theme.Plain))
	return slices.Concat(a.Wrap(prose(s.Text, theme.Plain)), hintRows(a, s, t.hints), a.Wrap(lever, status))
}

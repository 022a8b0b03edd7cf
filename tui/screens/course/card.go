package course

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ogdlab/scenarios/lessons"
	"ogdlab/sim/notation"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/styled"
)

// The functions here write the card: the words of the present beat.

// block is rows that belong together, such as a paragraph.
type block = []styled.Line

// paragraphs wraps a text for the area.
func paragraphs(a cells.Area, text lessons.Text, style styled.Style) (blocks []block) {
	for _, paragraph := range text.Paragraphs() {
		blocks = append(blocks, a.Wrap(words.Prose(paragraph, style)))
	}
	return blocks
}

// stack joins blocks, with a blank row between each two if all of it then fits in room rows.
func stack(blocks []block, room int) (rows []styled.Line) {
	blocks = slices.DeleteFunc(blocks, func(b block) bool { return b == nil })
	rows = slices.Concat(blocks...)
	if len(rows)+len(blocks)-1 > room {
		return rows
	}
	rows = nil
	for _, b := range blocks {
		rows = append(append(rows, b...), nil)
	}
	return rows[:len(rows)-1]
}

// card returns the words of the beat, wrapped for the area.
func (m *Lesson) card(a cells.Area) []block {
	t := m.turn
	s, known := m.slides[m.at]
	switch {
	case !known:
		return []block{{styled.Say(styled.Muted, "Playing the game…")}}
	case s.fault != nil:
		return []block{
			a.Wrap(styled.Say(styled.Alert, s.fault.Error()),
				styled.Say(styled.Muted, "`ogdlab learn --check FILE` lists every fault. PgDn goes on.")),
		}
	case t.attempt != nil && t.revealed:
		return append(paragraphs(a, t.moral, styled.Plain), leverRows(a, s.Step.Challenge, t))
	case t.revealed:
		return append([]block{a.Wrap(verdict(s.Slide, t.reply)...)}, paragraphs(a, s.Explain, styled.Plain)...)
	}
	blocks, hint := paragraphs(a, s.Text, styled.Plain), hintRows(a, s.Slide, t.hints)
	switch {
	case t.attempt != nil:
		return append(blocks, hint, leverRows(a, s.Step.Challenge, t))
	case s.Step.Answer != "":
		return append(blocks, hint,
			block{typed(styled.Say(styled.Strong, "Your answer: "), t, "type a number, such as -2 or 1/3, and press enter")})
	}
	return append(blocks, choiceRows(a, s.Slide, t.chosen), hint)
}

// asked recalls the question beside its answer, for a card with room to spare.
func (m *Lesson) asked(a cells.Area) (blocks []block) {
	if m.turn.revealed && m.slide() != nil {
		blocks = paragraphs(a, m.slide().Text, styled.Muted)
	}
	return blocks
}

// typed is a prompt with what has been typed so far, or else with advice.
func typed(prompt styled.Line, t turn, advice string) styled.Line {
	if t.input.Text() != "" {
		advice = ""
	}
	return prompt.And(styled.Strong, t.input.Text()).And(styled.Accent, "▌").And(styled.Muted, advice)
}

func choiceRows(a cells.Area, s *lessons.Slide, chosen int) (rows block) {
	for i, option := range s.Options {
		key, style := styled.Best.Bold(), styled.Plain
		if i == chosen {
			key, style = key.Reversed(), styled.Strong
		}
		rows = append(rows, hanging(a, styled.Say(key, fmt.Sprintf(" %d) ", i+1)), 5, words.Prose(option.Label, style))...)
	}
	return rows
}

// hanging wraps text in a column beside a head, which has a row to itself if it is too wide.
func hanging(a cells.Area, head styled.Line, indent int, text styled.Line) (rows block) {
	if a.Span(head) >= indent {
		rows, head = append(rows, head), nil
	}
	for _, row := range a.Sub(0, 0, a.Width-indent, 1).Wrap(text) {
		rows = append(rows, slices.Concat(head.And(styled.Plain, strings.Repeat(" ", indent-a.Span(head))), row))
		head = nil
	}
	return rows
}

// hintRows shows the latest hint asked for; after the last comes the first again.
func hintRows(a cells.Area, s *lessons.Slide, asked int) block {
	if asked == 0 {
		return nil
	}
	at, name := (asked-1)%len(s.Hints), "Hint: "
	if len(s.Hints) > 1 {
		name = fmt.Sprintf("Hint %d of %d: ", at+1, len(s.Hints))
	}
	return a.Wrap(slices.Concat(styled.Say(styled.Best.Bold(), name), words.Prose(s.Hints[at], styled.Best)))
}

// verdict speaks to the student's reply, which may be nil, and gives the right answer.
func verdict(s *lessons.Slide, r *reply) (lines []styled.Line) {
	if s.Options == nil {
		return nil
	}
	right := s.Options[s.Right]
	answer := words.Prose(right.Label, styled.Strong)
	if s.Step.Answer != "" {
		answer = styled.Say(styled.Strong, words.Figure([]float64{right.Value}))
	}
	if r != nil && r.right {
		return []styled.Line{
			slices.Concat(styled.Say(styled.Good.Bold(), "✓ Right  "),
				answer.And(styled.Plain, "  "), words.Prose(right.Say, styled.Plain)),
		}
	}
	if r != nil {
		given, say := notation.Digits(r.number, 4), styled.Line(nil)
		if r.option >= 0 {
			say = words.Prose(s.Options[r.option].Say, styled.Plain)
		} else if s.Hints != nil { // for a mistake that the lesson did not foresee, the method is the best reply
			say = words.Prose(s.Hints[0], styled.Plain)
		}
		if s.Step.Choices != nil {
			given = "“" + words.Prose(s.Options[r.option].Label, styled.Plain).String() + "”"
		}
		lines = append(lines, slices.Concat(styled.Say(styled.Alert, "✗ You said "+given+". "), say))
	}
	return append(lines, slices.Concat(styled.Say(styled.Good.Bold(), "Answer  "), answer))
}

// leverRows shows a challenge's values with the present one marked, and how that one stands.
func leverRows(a cells.Area, c *lessons.Challenge, t turn) block {
	name, values := styled.Say(styled.Strong, cmp.Or(c.Name, c.Lever)+" "), c.Values
	if !slices.Contains(values, t.attempt.Value) {
		values = append(slices.Clip(values), t.attempt.Value)
	}
	lever := name
	for _, value := range values {
		style := styled.Muted
		if value == t.attempt.Value {
			style = styled.Accent.Bold().Reversed()
		}
		lever = lever.And(style, styled.Together(" "+value+" ")).And(styled.Plain, " ")
	}
	if t.input.Text() != "" {
		lever = typed(name, t, "")
	}
	status := styled.Say(styled.Best.Bold(), "Not yet. ")
	if t.attempt.Solved {
		status = styled.Say(styled.Good.Bold(), "✓ Solved. ")
	} else if t.revealed {
		status = nil
	}
	return a.Wrap(lever, slices.Concat(status, words.Prose(t.attempt.Status, styled.Plain)))
}

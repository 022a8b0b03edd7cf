package course

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ogdlab/scenarios/lessons"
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
		blocks := append([]block{a.Wrap(verdict(s.Slide, t)...)}, paragraphs(a, s.Explain, styled.Plain)...)
		if s.Options != nil {
			blocks = slices.Insert(blocks, 0, tableRows(a, s.Slide, words.Solution(s.Slide)))
		}
		return blocks
	}
	blocks := append(paragraphs(a, s.Text, styled.Plain),
		tableRows(a, s.Slide, styled.Say(styled.Accent.Bold().Reversed(), " ? ")))
	help := hintRows(a, s.Slide, t.hints)
	if t.slip != nil {
		help = append(a.Wrap(rebuke(s.Slide, t.slip)), help...)
	}
	switch {
	case t.attempt != nil:
		return append(blocks, help, leverRows(a, s.Step.Challenge, t))
	case s.Step.Answer != "":
		return append(blocks, help, block{field(a, s.Slide, t)})
	}
	return append(blocks, choiceRows(a, s.Slide, t), help)
}

// asked recalls the question beside its answer: all of it, and then only its last paragraph.
func (m *Lesson) asked(a cells.Area, room int) [][]block {
	if !m.turn.revealed || m.slide() == nil {
		return nil
	}
	all := paragraphs(a, m.slide().Text, styled.Muted)
	if !m.step().Asks() || m.turn.attempt != nil {
		if room < 2*usualRows { // there it would crowd out what is new
			return nil
		}
		return [][]block{all}
	}
	return [][]block{all, all[len(all)-1:]}
}

// fitted stacks the card for a number of rows, under as much of its question as there is room for.
func (m *Lesson) fitted(a cells.Area, room int) []styled.Line {
	card := m.card(a)
	for _, question := range m.asked(a, room) {
		if rows := stack(slices.Concat(question, card), room); len(rows) <= room {
			return rows
		}
	}
	return stack(card, room)
}

func tableRows(a cells.Area, s *lessons.Slide, blank styled.Line) block {
	rows := words.Table(s.Table, blank, a.Span, a.Width)
	if !slices.ContainsFunc(rows, func(row styled.Line) bool { return a.Span(row) > a.Width }) {
		return rows
	}
	rows = nil // too wide for columns, so each row runs on
	for _, row := range s.Table {
		rows = append(rows, a.Wrap(words.Table([][]lessons.Text{row}, blank, a.Span, a.Width)...)...)
	}
	return rows
}

// field is where an answer is typed.
func field(a cells.Area, s *lessons.Slide, t turn) styled.Line {
	prompt, advice := styled.Say(styled.Strong, "Your answer: "), "a number, such as -2, 1/3 or sqrt(2)"
	switch {
	case t.slip != nil:
		prompt = styled.Say(styled.Strong, "Try again: ")
	case t.praised:
		prompt = styled.Say(styled.Good.Bold(), "✓ Right. ").And(styled.Strong, "Next: ")
	}
	switch {
	case s.Step.Lettered:
		advice = "the letters in order"
	case len(s.Options[s.Right].Value) > 1:
		advice = "a point, such as (1/2, -3)"
	}
	return typed(a, prompt, t, advice)
}

// typed is a prompt with what has been typed so far, or else with advice.
func typed(a cells.Area, prompt styled.Line, t turn, advice string) styled.Line {
	line := append(prompt, t.input.Line(a.Sub(0, 0, a.Width-a.Span(prompt), 1))...)
	if t.input.Text() != "" {
		return line
	}
	brief, _, _ := strings.Cut(advice, ",")
	return a.Fit(line.And(styled.Muted, advice), line.And(styled.Muted, brief), line)
}

func choiceRows(a cells.Area, s *lessons.Slide, t turn) (rows block) {
	for i, option := range s.Options {
		key, style := styled.Best.Bold(), styled.Plain
		if i == t.chosen {
			key, style = key.Reversed(), styled.Strong
		} else if t.slip != nil && i == t.slip.option {
			key, style = styled.Alert, styled.Muted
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

// rebuke names a wrong answer, and the slip behind it if the lesson foresaw one.
func rebuke(s *lessons.Slide, r *reply) styled.Line {
	line := styled.Say(styled.Alert, "✗ Not "+strconv.Itoa(r.option+1)+"). ")
	if r.value != nil {
		line = styled.Say(styled.Alert, "✗ Not "+words.Answer(s.Step, r.value)+". ")
	}
	if r.option < 0 {
		return line
	}
	return append(line, words.Prose(s.Options[r.option].Say, styled.Plain)...)
}

// verdict speaks to the student's last reply, if there was one, and gives the right answer.
func verdict(s *lessons.Slide, t turn) []styled.Line {
	if s.Options == nil {
		return nil
	}
	answer := append(styled.Say(styled.Good.Bold(), "Answer  "), words.Solution(s)...)
	switch r := t.reply; {
	case r == nil:
		return []styled.Line{answer}
	case r.right:
		return []styled.Line{slices.Concat(styled.Say(styled.Good.Bold(), "✓ Right  "),
			words.Solution(s).And(styled.Plain, "  "), words.Prose(s.Options[s.Right].Say, styled.Plain))}
	case r.value == nil: // the choices are out of view by now
		said := words.Prose(s.Options[r.option].Label, styled.Plain).String()
		return []styled.Line{append(styled.Say(styled.Alert, "✗ Not “"+said+"”. "), rebuke(s, r)[1:]...), answer}
	}
	return []styled.Line{rebuke(s, t.reply), answer}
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
		lever = typed(a, name, t, "")
	}
	status := styled.Say(styled.Best.Bold(), "Not yet. ")
	if t.attempt.Solved {
		status = styled.Say(styled.Good.Bold(), "✓ Solved. ")
	} else if t.revealed {
		status = nil
	}
	return a.Wrap(lever, slices.Concat(status, words.Prose(t.attempt.Status, styled.Plain)))
}

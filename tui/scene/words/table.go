package words

import (
	"strings"

	"ogdlab/scenarios/lessons"
	"ogdlab/tui/styled"
)

// Table sets a lesson's table in columns, given how wide a line is. A cell "?" shows blank.
func Table(table [][]lessons.Text, blank styled.Line, span func(styled.Line) int, room int) (rows []styled.Line) {
	cells := make([][]styled.Line, len(table))
	var widths []int
	for y, row := range table {
		for x, text := range row {
			cell := Prose(text, styled.Plain)
			if cell.String() == "?" {
				cell = blank
			}
			if x == len(widths) {
				widths = append(widths, 0)
			}
			cells[y], widths[x] = append(cells[y], cell), max(widths[x], span(cell))
		}
	}
	for _, width := range widths {
		room -= width
	}
	gap := min(max(room/max(len(widths)-1, 1), 1), 3)
	for _, row := range cells {
		var line styled.Line
		for x, cell := range row {
			line = append(line, cell...)
			if x+1 < len(row) {
				line = line.And(styled.Plain, strings.Repeat(" ", widths[x]-span(cell)+gap))
			}
		}
		rows = append(rows, line)
	}
	return rows
}

// Answer writes a typed answer to a step: a number, a point, or letters in order.
func Answer(step *lessons.Step, value []float64) string {
	if !step.Lettered {
		return Figure(value)
	}
	letters := make([]string, len(value))
	for i, n := range value {
		letters[i] = lessons.Letter(int(n))
	}
	return strings.Join(letters, " ")
}

// Solution writes a step's right answer.
func Solution(s *lessons.Slide) styled.Line {
	if right := s.Options[s.Right]; s.Step.Choices != nil {
		return Prose(right.Label, styled.Strong)
	}
	return styled.Say(styled.Strong, Answer(s.Step, s.Options[s.Right].Value))
}

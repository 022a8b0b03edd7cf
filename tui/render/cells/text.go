package cells

import (
	"strings"

	"ogdlab/tui/render/theme"
	"ogdlab/tui/styled"
)

// Span returns the number of cells that a line takes.
func (a Area) Span(line styled.Line) (width int) {
	for _, span := range line {
		width += a.Measure(span.Text)
	}
	return width
}

// Write is Text for a line.
func (a Area) Write(x, y int, line styled.Line) int {
	for _, span := range line {
		x = a.Text(x, y, span.Text, span.Style)
	}
	return x
}

// WriteRight writes a line against the right edge, and returns the column where it starts.
func (a Area) WriteRight(y int, line styled.Line) int {
	x := max(0, a.Width-a.Span(line))
	a.Write(x, y, line)
	return x
}

// WriteAll writes one line a row.
func (a Area) WriteAll(lines []styled.Line) {
	for y, line := range lines {
		a.Write(0, y, line)
	}
}

// Fit returns the first of the lines that fits the area's width, or else the last.
func (a Area) Fit(lines ...styled.Line) styled.Line {
	for _, line := range lines {
		if a.Span(line) <= a.Width {
			return line
		}
	}
	return lines[len(lines)-1]
}

// Wrap breaks lines at spaces and line breaks to fit the area's width. A
// no-break space holds words together.
func (a Area) Wrap(lines ...styled.Line) (rows []styled.Line) {
	for _, line := range lines {
		var row, word styled.Line
		used := 0
		place := func() {
			width := a.Span(word)
			if used > 0 && used+width > a.Width {
				rows = append(rows, trimEnd(row))
				row = nil
				used = 0
			}
			row = append(row, word...)
			used = used + width
			word = nil
		}
		for _, span := range line {
			for text := span.Text; text != ""; {
				end := strings.IndexAny(text, " \n")
				if end < 0 {
					word = append(word, styled.Span{Text: strings.ReplaceAll(text, "\u00a0", " "), Style: span.Style})
					break
				}
				word = append(word, styled.Span{Text: strings.ReplaceAll(text[:end], "\u00a0", " "), Style: span.Style})
				place()
				if text[end] == '\n' {
					rows = append(rows, row)
					row = nil
					used = 0
				} else {
					row, used = append(row, styled.Span{Text: " ", Style: span.Style}), used+1
				}
				text = text[end+1:]
			}
		}
		place()
		rows = append(rows, trimEnd(row))
	}
	return rows
}

func trimEnd(row styled.Line) styled.Line {
	for len(row) > 0 && strings.TrimSpace(row[len(row)-1].Text) == "" {
		row = row[:len(row)-1]
	}
	return row
}

// Centre wraps lines and writes them in the middle of the area.
func (a Area) Centre(lines ...styled.Line) {
	rows := a.Inset(1, 0).Wrap(lines...)
	for i, row := range rows {
		a.Write(max(0, a.Width-a.Span(row))/2, max(0, a.Height-len(rows))/2+i, row)
	}
}

// Progress fills the area's first row with a bar that is the given share full.
func (a Area) Progress(share float64, style styled.Style) {
	done, rest := a.Sub(0, 0, a.Width, 1).CutLeft(int(share * float64(a.Width)))
	done.Fill('━', style)
	if a.Theme.Draw == theme.ASCII {
		done.Fill('═', style)
	}
	rest.Fill('─', styled.Faint)
}

// Columns is the area's width, as a styled.Ruler gives it.
func (a Area) Columns() int { return a.Width }

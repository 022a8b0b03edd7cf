package chart

import (
	"strings"

	"ogdlab/tui/theme"
)

// Span is text in one style.
type Span struct {
	Text  string
	Style theme.Style
}

// Line is text in several styles.
type Line []Span

// Say starts a line.
func Say(style theme.Style, text string) Line { return Line{{text, style}} }

// And continues a line.
func (l Line) And(style theme.Style, text string) Line {
	return append(l[:len(l):len(l)], Span{text, style})
}

// String returns the line's text.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Span returns the number of cells that a line takes.
func (a Area) Span(line Line) (width int) {
	for _, span := range line {
		width += a.Measure(span.Text)
	}
	return width
}

// Write is Text for a line.
func (a Area) Write(x, y int, line Line) int {
	for _, span := range line {
		x = a.Text(x, y, span.Text, span.Style)
	}
	return x
}

// WriteRight writes a line against the right edge, and returns the column where it starts.
func (a Area) WriteRight(y int, line Line) int {
	x := max(0, a.Width-a.Span(line))
	a.Write(x, y, line)
	return x
}

// WriteAll writes one line a row.
func (a Area) WriteAll(lines []Line) {
	for y, line := range lines {
		a.Write(0, y, line)
	}
}

// Fit returns the first of the lines that fits the area's width, or else the last.
func (a Area) Fit(lines ...Line) Line {
	for _, line := range lines {
		if a.Span(line) <= a.Width {
			return line
		}
	}
	return lines[len(lines)-1]
}

// Wrap breaks lines at spaces and line breaks to fit the area's width. A
// no-break space holds words together.
func (a Area) Wrap(lines ...Line) (rows []Line) {
	for _, line := range lines {
		var row, word Line
		used := 0
		place := func() {
			width := a.Span(word)
			if used > 0 && used+width > a.Width {
				rows, row, used = append(rows, trimEnd(row)), nil, 0
			}
			row, used, word = append(row, word...), used+width, nil
		}
		for _, span := range line {
			for text := span.Text; text != ""; {
				end := strings.IndexAny(text, " \n")
				if end < 0 {
					word = append(word, Span{strings.ReplaceAll(text, "\u00a0", " "), span.Style})
					break
				}
				word = append(word, Span{strings.ReplaceAll(text[:end], "\u00a0", " "), span.Style})
				if place(); text[end] == '\n' {
					rows, row, used = append(rows, row), nil, 0
				} else {
					row, used = append(row, Span{" ", span.Style}), used+1
				}
				text = text[end+1:]
			}
		}
		place()
		rows = append(rows, trimEnd(row))
	}
	return rows
}

func trimEnd(row Line) Line {
	for len(row) > 0 && strings.TrimSpace(row[len(row)-1].Text) == "" {
		row = row[:len(row)-1]
	}
	return row
}

// Together joins the words of a formula, so that Wrap keeps them on one row.
func Together(text string) string { return strings.ReplaceAll(text, " ", "\u00a0") }

// Centre wraps lines and writes them in the middle of the area.
func (a Area) Centre(lines ...Line) {
	rows := a.Inset(1, 0).Wrap(lines...)
	for i, row := range rows {
		a.Write(max(0, a.Width-a.Span(row))/2, max(0, a.Height-len(rows))/2+i, row)
	}
}

// Progress fills the area's first row with a bar that is the given share full.
func (a Area) Progress(share float64, style theme.Style) {
	done, rest := a.Sub(0, 0, a.Width, 1).CutLeft(int(share * float64(a.Width)))
	if done.Fill('━', style); a.Theme.ASCII {
		done.Fill('═', style)
	}
	rest.Fill('─', theme.Faint)
}

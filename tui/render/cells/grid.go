// Package cells draws on a grid of terminal cells: text, frames, a braille
// canvas, and pictures, whose curves go through asciigraph.
package cells

import (
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"

	"ogdlab/tui/render/theme"
	"ogdlab/tui/styled"
)

type cell struct {
	glyph  rune // 0 is blank
	accent rune // a combining mark, as in x̄
	style  styled.Style
}

// continued fills the second cell of a wide character.
const continued = -1

// Area is a rectangle of a grid. Whatever is drawn outside it is dropped, so
// no line is ever wider than the terminal.
type Area struct {
	Theme         theme.Theme
	Width, Height int
	Left, Top     int // within the whole grid

	cells  []cell
	stride int
}

// NewGrid returns a blank grid.
func NewGrid(t theme.Theme, width, height int) Area {
	width, height = max(0, width), max(0, height)
	return Area{Theme: t, Width: width, Height: height, cells: make([]cell, width*height), stride: width}
}

// Sub returns the part of a rectangle that lies within the area.
func (a Area) Sub(x, y, width, height int) Area {
	left, top := min(max(x, 0), a.Width), min(max(y, 0), a.Height)
	a.Width = max(0, min(x+width, a.Width)-left)
	a.Height = max(0, min(y+height, a.Height)-top)
	a.Left, a.Top = a.Left+left, a.Top+top
	return a
}

// Inset returns the area less a margin on every side.
func (a Area) Inset(x, y int) Area { return a.Sub(x, y, a.Width-2*x, a.Height-2*y) }

// CutTop splits off the first rows.
func (a Area) CutTop(rows int) (top, rest Area) {
	return a.Sub(0, 0, a.Width, rows), a.Sub(0, rows, a.Width, a.Height-rows)
}

// CutBottom splits off the last rows.
func (a Area) CutBottom(rows int) (rest, bottom Area) { return a.CutTop(a.Height - rows) }

// CutLeft splits off the first columns.
func (a Area) CutLeft(columns int) (left, rest Area) {
	return a.Sub(0, 0, columns, a.Height), a.Sub(columns, 0, a.Width-columns, a.Height)
}

// Holds reports whether a cell of the whole grid lies in the area.
func (a Area) Holds(x, y int) bool { return a.at(x-a.Left, y-a.Top) != nil }

func (a Area) at(x, y int) *cell {
	if x < 0 || y < 0 || x >= a.Width || y >= a.Height {
		return nil
	}
	return &a.cells[(a.Top+y)*a.stride+a.Left+x]
}

// Put draws one narrow character.
func (a Area) Put(x, y int, glyph rune, style styled.Style) {
	if c := a.at(x, y); c != nil {
		*c = cell{glyph: a.Theme.Glyph(glyph), style: style}
	}
}

// Fill draws one character all over the area.
func (a Area) Fill(glyph rune, style styled.Style) {
	for y := range a.Height {
		for x := range a.Width {
			a.Put(x, y, glyph, style)
		}
	}
}

// runeWidth is the number of cells that a character takes: 0 for one that is left out or combined.
func runeWidth(r rune) int {
	switch {
	case r >= ' ' && r < 0x7F || r >= 0x2190 && r < 0x2300 || r >= 0x2500 && r < 0x25FD:
		return 1
	case !unicode.IsGraphic(r) || unicode.IsMark(r) || r >= 0x1F1E6 && r <= 0x1F1FF || r >= 0x1F3FB && r <= 0x1F3FF:
		return 0 // terminals disagree on the width of flags and skin tones
	}
	return lipgloss.Width(string(r))
}

// Measure returns the number of cells that text takes.
func (a Area) Measure(text string) (width int) {
	for _, r := range a.Theme.Spell(text) {
		width += runeWidth(r)
	}
	return width
}

// Text writes from a cell rightwards and returns the column after it. Text that
// does not fit ends in an ellipsis. Control characters are left out.
func (a Area) Text(x, y int, text string, style styled.Style) int {
	for _, r := range a.Theme.Spell(text) {
		width := runeWidth(r)
		if width == 0 {
			if c := a.at(x-1, y); c != nil && unicode.Is(unicode.Mn, r) && !unicode.Is(unicode.Variation_Selector, r) {
				c.accent = r
			}
			continue
		}
		if x+width > a.Width {
			a.Put(a.Width-1, y, []rune(a.Theme.Spell("…"))[0], style)
			return a.Width
		}
		a.Put(x, y, r, style)
		if width > 1 {
			a.Put(x+1, y, continued, style)
		}
		x += width
	}
	return x
}

// Box clears the area, frames it and returns the inside.
func (a Area) Box(title styled.Line, style styled.Style) Area {
	a.Fill(0, styled.Plain)
	right, bottom := a.Width-1, a.Height-1
	for _, y := range []int{0, bottom} {
		a.Sub(0, y, a.Width, 1).Fill('─', style)
	}
	for _, x := range []int{0, right} {
		a.Sub(x, 0, 1, a.Height).Fill('│', style)
	}
	for i, corner := range []rune("╭╮╰╯") {
		a.Put(i%2*right, i/2*bottom, corner, style)
	}
	if len(title) > 0 {
		bar := a.Sub(1, 0, a.Width-2, 1)
		bar.Put(0, 0, ' ', style)
		bar.Put(bar.Write(1, 0, title), 0, ' ', style)
	}
	return a.Inset(1, 1)
}

// String returns the area as lines with escape sequences.
func (a Area) String() string {
	escapes := a.Theme.Escapes()
	var out strings.Builder
	out.Grow(2 * a.Width * a.Height)
	for y := range a.Height {
		if y > 0 {
			out.WriteByte('\n')
		}
		open, blanks := "", 0
		row := a.cells[(a.Top+y)*a.stride+a.Left:][:a.Width]
		for x := 0; x < len(row); x++ {
			c := row[x]
			wide := c.glyph >= 0x1100 && (c.glyph < 0x2800 || c.glyph > 0x28FF) && runeWidth(c.glyph) > 1
			whole := wide && x+1 < len(row) && row[x+1].glyph == continued
			if c.glyph <= 0 || wide && !whole { // half of a wide character cannot be shown
				blanks++
				continue
			}
			if escape := escapes[c.style]; escape != open || blanks > 0 && c.style.PaintsPaper() {
				if open != "" {
					out.WriteString(reset)
				}
				blanks = pad(&out, blanks)
				out.WriteString(escape)
				open = escape
			}
			blanks = pad(&out, blanks)
			out.WriteRune(c.glyph)
			if c.accent != 0 {
				out.WriteRune(c.accent)
			}
			if whole {
				x++
			}
		}
		if open != "" {
			out.WriteString(reset)
		}
	}
	return out.String()
}

const reset = "\x1b[m"

func pad(out *strings.Builder, blanks int) int {
	for range blanks {
		out.WriteByte(' ')
	}
	return 0
}

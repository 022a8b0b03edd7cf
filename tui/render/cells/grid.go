// Package cells draws on a grid of terminal cells: text, frames, a braille
// canvas, and pictures, whose curves go through asciigraph.
package cells

import (
	"image"
	"unicode"

	"charm.land/lipgloss/v2"

	"ogdlab/tui/picture"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/styled"
)

type cell struct {
	glyph  rune // 0 is blank
	accent rune // a combining mark, as in x̄
	style  styled.Style
	wash   uint8 // one more than the ink of its background, or 0 for none
	edge   bool  // its glyph is most of a wash, which stays as the background of whatever covers it
}

const (
	continued = -1 // fills the second cell of a wide character
	pictured  = -2 // fills a cell that is left for an image
)

// Area is a rectangle of a grid. Whatever is drawn outside it is dropped, so
// no line is ever wider than the terminal.
type Area struct {
	Theme         theme.Theme
	Width, Height int
	Left, Top     int // within the whole grid

	cells   []cell
	stride  int
	windows *[]Window
}

// Window is an area that is left for a picture in pixels.
type Window struct {
	Area
	Picture picture.Picture
}

// Windows lists those of the whole grid.
func (a Area) Windows() []Window { return *a.windows }

// Shows reports whether a cell of the window is still uncovered.
func (w Window) Shows(x, y int) bool { return w.at(x, y).glyph == pictured }

// Uncovered returns boxes that make up what shows of some of the window's cells. It takes one run of each row.
func (w Window) Uncovered(cells image.Rectangle) (parts []image.Rectangle) {
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		var row image.Rectangle
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if w.Shows(x, y) {
				row = row.Union(image.Rect(x, y, x+1, y+1))
			} else if !row.Empty() {
				break
			}
		}
		if last := len(parts) - 1; last >= 0 && parts[last].Min.X == row.Min.X && parts[last].Max == image.Pt(row.Max.X, y) {
			parts[last].Max.Y++
		} else if !row.Empty() {
			parts = append(parts, row)
		}
	}
	return parts
}

// NewGrid returns a blank grid.
func NewGrid(t theme.Theme, width, height int) Area {
	width, height = max(0, width), max(0, height)
	return Area{
		Theme: t, Width: width, Height: height, cells: make([]cell, width*height), stride: width, windows: new([]Window),
	}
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

// Put draws one narrow character, on whatever wash is there.
func (a Area) Put(x, y int, glyph rune, style styled.Style) {
	if c := a.at(x, y); c != nil {
		if c.edge {
			c.wash = uint8(c.style.Look().Ink) + 1
		}
		*c = cell{glyph: a.Theme.Glyph(glyph), style: style, wash: c.wash}
	}
}

// Fill draws one character all over the area. With 0 it clears the area, of washes too.
func (a Area) Fill(glyph rune, style styled.Style) {
	for y := range a.Height {
		for x := range a.Width {
			a.Put(x, y, glyph, style)
			if glyph == 0 {
				a.at(x, y).wash = 0
			}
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

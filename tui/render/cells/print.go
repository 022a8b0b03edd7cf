package cells

import (
	"strings"

	"ogdlab/tui/render/theme"
)

const reset = "\x1b[m"

// String returns the area as lines with escape sequences.
func (a Area) String() string {
	escapes := a.Theme.Escapes()
	var out strings.Builder
	out.Grow(3 * a.Width * a.Height)
	for y := range a.Height {
		if y > 0 {
			out.WriteByte('\n')
		}
		printRow(&out, a.cells[(a.Top+y)*a.stride+a.Left:][:a.Width], escapes)
	}
	return out.String()
}

func printRow(out *strings.Builder, row []cell, escapes *theme.Escapes) {
	for len(row) > 0 && row[len(row)-1].wash == 0 && row[len(row)-1].glyph <= 0 && row[len(row)-1].glyph != continued {
		row = row[:len(row)-1]
	}
	var open cell // whose style and wash are in force
	out.WriteString(escapes.Styles[open.style])
	inForce := func() bool { return open.wash != 0 || escapes.Styles[open.style] != "" }
	for x := 0; x < len(row); x++ {
		c := row[x]
		wide := c.glyph >= 0x1100 && (c.glyph < 0x2580 || c.glyph > 0x259F) && c.glyph>>8 != 0x28 && runeWidth(c.glyph) > 1
		if wide && x+1 < len(row) && row[x+1].glyph == continued {
			x++
		} else if wide || c.glyph <= 0 { // half of a wide character cannot be shown
			c = cell{glyph: ' ', wash: c.wash}
			if c.wash != 0 { // spaces may be sent as an erasure, which not every terminal colours
				c.glyph = '\u00a0'
			}
			if !open.style.PaintsPaper() {
				c.style = open.style
			}
		}
		if c.style != open.style || c.wash != open.wash {
			if inForce() {
				out.WriteString(reset)
			}
			out.WriteString(escapes.Styles[c.style])
			if c.wash != 0 {
				out.WriteString(escapes.Washes[c.wash-1])
			}
			open = c
		}
		out.WriteRune(c.glyph)
		if c.accent != 0 {
			out.WriteRune(c.accent)
		}
	}
	if inForce() {
		out.WriteString(reset)
	}
}

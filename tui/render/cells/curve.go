package cells

import (
	"math"
	"strings"

	"github.com/guptarohit/asciigraph"

	"ogdlab/tui/picture"
	"ogdlab/tui/styled"
)

// column is what a curve does within one column, in rows from the top. Rows
// beyond the plot are held one outside it.
type column struct {
	seen                     bool
	first, last, top, bottom int
	highest, lowest          float64 // top and bottom before rounding
}

// columns buckets a curve. Every point counts, so no spike is lost, and columns
// between two points take the straight line.
func (p *plotter) columns(points []picture.Point) []column {
	columns := make([]column, p.Width)
	note := func(x int, y float64) {
		row := int(math.Floor(min(max(y, -1), float64(p.Height)) + 0.5))
		if c := &columns[x]; c.seen {
			c.last = row
			c.top = min(c.top, row)
			c.bottom = max(c.bottom, row)
			c.highest, c.lowest = min(c.highest, y), max(c.lowest, y)
		} else {
			*c = column{true, row, row, row, row, y, y}
		}
	}
	before := picture.Point{X: math.NaN()}
	for _, at := range points {
		here := p.cellOf(at)
		if math.IsNaN(here.X + here.Y) {
			before.X = math.NaN()
			continue
		}
		x := int(math.Floor(here.X + 0.5))
		for between := max(0, math.Floor(before.X+0.5)+1); between < float64(min(x, p.Width)); between++ {
			note(int(between), before.Y+(here.Y-before.Y)*(between-before.X)/(here.X-before.X))
		}
		before = here
		if x >= 0 && x < p.Width {
			note(x, here.Y)
		}
	}
	return columns
}

func charSet(glyphs string) asciigraph.CharSet {
	g := strings.Split(glyphs, "")
	return asciigraph.CharSet{
		Horizontal: g[0], VerticalLine: g[1], ArcDownRight: g[2], ArcDownLeft: g[3],
		ArcUpRight: g[4], ArcUpLeft: g[5], StartCap: g[0], EndCap: " ",
	}
}

var thin, heavy, double = charSet("─│╭╮╰╯"), charSet("━┃┏┓┗┛"), charSet("═║╔╗╚╝")

// drawCurve guards asciigraph: it is given only whole, visible row numbers, one
// a column, with a height that makes its scale the identity.
func (p *plotter) drawCurve(path picture.Path) {
	columns := p.columns(path.Points)
	style := styled.Of(path.Ink)
	glyphs := thin
	if p.Theme.NoColour {
		glyphs = [...]asciigraph.CharSet{thin, double, heavy}[(int(path.Ink)+2)%3]
	} else if p.Theme.Projector {
		glyphs = heavy
	}
	// Column x shows the move from heights[x] to heights[x+1].
	heights := make([]float64, len(columns)+1)
	top := p.Height
	bottom := -1
	heights[0] = math.NaN()
	for x, c := range columns {
		heights[x+1] = math.NaN()
		if !c.seen {
			continue
		}
		top = min(top, c.top)
		bottom = max(bottom, c.bottom)
		heights[x+1] = float64(p.Height - c.last)
		if math.IsNaN(heights[x]) {
			heights[x] = float64(p.Height - c.first)
		}
		if c.lowest-c.highest >= 1 { // a spike or a zig-zag, not a wobble across the edge of a row
			p.Sub(x, c.top, 1, c.bottom-c.top+1).Fill([]rune(glyphs.VerticalLine)[0], style)
		}
	}
	if bottom < 0 || top >= p.Height {
		return
	}
	drawn := asciigraph.Plot(heights, asciigraph.Height(bottom-top+1), asciigraph.SeriesChars(glyphs),
		asciigraph.LowerBound(float64(p.Height-bottom-1)), asciigraph.UpperBound(float64(p.Height-top)),
		asciigraph.YAxisValueFormatter(func(float64) string { return "" }))
	for y, line := range strings.Split(drawn, "\n") {
		for x, glyph := range []rune(line[strings.IndexAny(line, "┤┼")+len("┤"):]) {
			if glyph != ' ' && columns[x].seen {
				p.Put(x, top+y, glyph, style)
			}
		}
	}
}

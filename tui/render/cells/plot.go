package cells

import (
	"cmp"
	"math"
	"strings"

	"ogdlab/sim/notation"
	"ogdlab/tui/picture"
	"ogdlab/tui/styled"
)

// Draw draws a picture with its notes beneath. The title is the caller's to draw.
func (a Area) Draw(p picture.Picture) { a.draw(p, p.Heading().Remarks()) }

// DrawBoxed draws a picture in a frame that carries its title, after a prefix, and its footnote.
func (a Area) DrawBoxed(p picture.Picture, prefix styled.Line, border styled.Style) {
	caption := p.Heading()
	a.Box(prefix.And(styled.Strong, caption.Title), border).draw(p, caption.Notes)
	if caption.Footnote != "" {
		a.Inset(1, 0).WriteRight(a.Height-1, styled.Say(styled.Muted, " "+caption.Footnote+" "))
	}
}

func (a Area) draw(p picture.Picture, remarks []string) {
	var notes []styled.Line
	text := a.Inset(1, 0)
	for _, note := range remarks {
		if rows := text.Wrap(styled.Say(styled.Muted, note)); len(notes)+len(rows) <= max(2, a.Height/4) {
			notes = append(notes, rows...)
		}
	}
	if a.Height >= 7 {
		_, below := text.CutBottom(len(notes))
		below.WriteAll(notes)
		a, _ = a.CutBottom(len(notes))
	}
	switch p := p.(type) {
	case *picture.Plot:
		a.drawPlot(p)
	case *picture.Bars:
		a.drawBars(p)
	case *picture.Images:
		a.drawImages(p)
	}
}

// plotter holds a plot's layout. Its Area is the inside of the axes.
type plotter struct {
	Area
	x, y  scale
	taken []bool // cells that a label must not cover
}

// cellOf returns a point's position in cells, with whole numbers at their centres.
func (p *plotter) cellOf(at picture.Point) picture.Point {
	return picture.Point{X: p.x.cell(at.X), Y: float64(p.Height-1) - p.y.cell(at.Y)}
}

func (p *plotter) dotOf(at picture.Point) picture.Point {
	c := p.cellOf(at)
	return picture.Point{X: 2*c.X + 1, Y: 4*c.Y + 2}
}

// nearest returns the cell of a point, and whether the plot shows it.
func (p *plotter) nearest(at picture.Point) (x, y int, inside bool) {
	c := p.cellOf(at)
	if math.IsNaN(c.X + c.Y) {
		return 0, 0, false
	}
	x, y = int(math.Floor(c.X+0.5)), int(math.Floor(c.Y+0.5))
	return x, y, p.at(x, y) != nil
}

func (a Area) drawPlot(plot *picture.Plot) {
	below := 1
	switch {
	case plot.Bare:
		below = 0
	case plot.Rail != nil:
		below = 3
	}
	if a.Height < below+2 || a.Width < 12 {
		return
	}
	p := layOut(a, plot, below)
	if !plot.Bare {
		p.drawAxes(a, plot)
	}
	dots := newCanvas(p.Area)
	for _, band := range plot.Bands {
		p.drawBand(band)
	}
	for _, path := range plot.Paths {
		p.drawDots(dots, path)
	}
	dots.flush()
	for _, path := range plot.Paths {
		p.drawCells(path)
	}
	if plot.Rail != nil {
		p.drawRail(a.Sub(p.Left-a.Left, p.Height, p.Width, 2), plot.Rail)
	}
	p.drawLabels(plot)
}

func layOut(a Area, plot *picture.Plot, below int) *plotter {
	rows, margin := a.Height-below, 0
	y := newRowScale(plot.Y, rows)
	if !plot.Bare {
		margin = 2 + max(2, widest(a, y.ticks))
	}
	if plot.Square && !plot.Bare {
		margin = max(margin, 6) // the ticks change once an axis is widened
	}
	p := &plotter{Area: a.Sub(margin, 0, a.Width-margin-1, rows), y: y}
	tickGap := max(8, 3+a.Measure(tickText(plot.X.Max)))
	p.x, p.taken = newScale(plot.X, p.Width, tickGap), make([]bool, p.Width*p.Height)
	if plot.Square {
		p.y = newScale(plot.Y, rows, 3)
		unit := max(p.x.unit, p.y.unit/2) // a row is as long as two columns
		p.x = newScale(plot.X.Widen(unit/p.x.unit), p.Width, tickGap)
		p.y = newScale(plot.Y.Widen(2*unit/p.y.unit), rows, 3)
	}
	return p
}

func widest(a Area, ticks []float64) (width int) {
	for _, text := range tickTexts(ticks) {
		width = max(width, a.Measure(text))
	}
	return width
}

func tickText(v float64) string { return tickTexts([]float64{v})[0] }

// tickTexts writes ticks briefly, with as many digits as tell neighbours apart.
func tickTexts(ticks []float64) []string {
	digits := 3
	if n := len(ticks); n > 1 {
		digits = max(3, min(15, 2+int(math.Log10(math.Abs(ticks[n-1])/(ticks[n-1]-ticks[n-2])+1))))
	}
	texts := make([]string, len(ticks))
	for i, v := range ticks {
		if size := math.Abs(v); size >= 1e4 && size < 1e5 && digits == 3 {
			texts[i] = notation.Number(v/1e3) + "k"
		} else {
			texts[i] = strings.ReplaceAll(notation.Digits(v, digits), ",", "")
		}
	}
	return texts
}

func (p *plotter) drawAxes(a Area, plot *picture.Plot) {
	margin := p.Left - a.Left
	a.Sub(margin-1, 0, 1, p.Height).Fill('│', styled.Faint)
	for i, text := range tickTexts(p.y.ticks) {
		if _, row, _ := p.nearest(picture.Point{X: plot.X.Max, Y: p.y.ticks[i]}); row >= 0 && row < p.Height {
			a.Sub(0, row, margin-1, 1).WriteRight(0, styled.Say(styled.Muted, text))
			a.Put(margin-1, row, '┤', styled.Faint)
			if p.y.ticks[i] == 0 && (plot.X.Whole || plot.X.Log) {
				p.Sub(0, row, p.Width, 1).Fill('─', styled.Faint)
				a.Put(margin-1, row, '┼', styled.Faint)
			}
		}
	}
	free := 0
	for i, text := range tickTexts(p.x.ticks) {
		width := a.Measure(text)
		start := min(margin+int(math.Round(p.x.cell(p.x.ticks[i])))-(width-1)/2, a.Width-width)
		if start >= free {
			free = a.Text(start, a.Height-1, text, styled.Muted) + 1
		}
	}
	if a.blank(0, a.Height-1, a.Measure(plot.X.Label)+3) { // the axis's name goes in the corner, if there is room
		a.Text(1, a.Height-1, plot.X.Label, styled.Muted)
	}
}

func (a Area) blank(x, y, width int) bool {
	for i := range width {
		if c := a.at(x+i, y); c == nil || c.glyph != 0 {
			return false
		}
	}
	return true
}

func (p *plotter) drawBand(band picture.Band) {
	low, high := p.columns(band.Low), p.columns(band.High)
	for x := range low {
		if low[x].seen && high[x].seen {
			p.Sub(x, high[x].top, 1, low[x].bottom-high[x].top+1).Fill('░', styled.Of(band.Ink))
		}
	}
}

func (p *plotter) drawDots(c *canvas, path picture.Path) {
	nib := pen{style: styled.Of(path.Ink), thick: p.Theme.Projector && path.Ink != picture.Faint}
	switch path.Stroke {
	case picture.Bold:
		return
	case picture.Dashed:
		nib.on, nib.period = 4, 6
	case picture.Dotted:
		nib.on, nib.period = 1, 2
		if nib.thick {
			nib.period = 4
		}
	case picture.Segments:
		for i := 1; i < len(path.Points) && !p.Theme.ASCII; i += 2 { // in ASCII, contours would bury what lies on them
			c.segment(p.dotOf(path.Points[i-1]), p.dotOf(path.Points[i]), &nib)
		}
		return
	case picture.Scatter:
		for _, at := range path.Points {
			if x, y, inside := p.nearest(at); inside {
				p.Put(x, y, cmp.Or(path.Marker, '·'), nib.style) // beneath the dots of any line
			}
		}
		return
	}
	// A long game has many points to a column of dots, and most fall where the line has already been.
	before := picture.Point{X: math.NaN()}
	top := 0.0
	bottom := 0.0
	for _, point := range path.Points {
		at := p.dotOf(point)
		if math.Floor(at.X) != math.Floor(before.X) {
			top, bottom = at.Y, at.Y
		} else if top <= at.Y && at.Y <= bottom {
			before = at
			continue
		}
		c.segment(before, at, &nib)
		before = at
		top = min(top, at.Y)
		bottom = max(bottom, at.Y)
	}
}

// drawCells draws the strokes that take whole cells.
func (p *plotter) drawCells(path picture.Path) {
	style := styled.Of(path.Ink)
	switch n := len(path.Points); {
	case path.Stroke == picture.Bold:
		p.drawCurve(path)
	case path.Stroke == picture.Arrow && n > 1:
		from, to := p.dotOf(path.Points[n-2]), p.dotOf(path.Points[n-1])
		if x, y, inside := p.nearest(path.Points[n-1]); inside {
			octant := int(math.Round(math.Atan2(from.Y-to.Y, to.X-from.X)/(math.Pi/4))) & 7
			p.Put(x, y, []rune("→↗↑↖←↙↓↘")[octant], style.Bold())
		}
	}
}

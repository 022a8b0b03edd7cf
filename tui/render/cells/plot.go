package cells

import (
	"image"
	"math"

	"ogdlab/tui/picture"
	"ogdlab/tui/render/labels"
	"ogdlab/tui/styled"
)

// plotter holds a plot's layout. Its Area is the inside of the axes.
type plotter struct {
	Area
	x, y  scale
	lanes bool // it is a rail
}

// cellOf returns a point's position in cells, with whole numbers at their centres.
func (p *plotter) cellOf(at picture.Point) picture.Point {
	return picture.Point{X: p.x.cell(at.X), Y: float64(p.Height-1) - p.y.cell(at.Y)}
}

// inParts returns a point's position on a grid with the given parts across and down each cell.
func (p *plotter) inParts(at picture.Point, across, down float64) picture.Point {
	c := p.cellOf(at)
	return picture.Point{X: across * (c.X + 0.5), Y: down * (c.Y + 0.5)}
}

func (p *plotter) dotOf(at picture.Point) picture.Point { return p.inParts(at, 2, 4) }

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
	bare := plot.Bare || plot.Square && !plot.Measured
	lanes, rows := 0, a.Height
	if plot.Rail != nil {
		lanes = plot.Rail.Lanes
	}
	if !bare {
		rows--
	}
	lanes = min(lanes, rows-2)
	if lanes < 0 {
		return
	}
	p := layOut(a, plot, rows-lanes, bare)
	axisName := ""
	if !bare {
		p.drawAxes(a, plot)
		if lanes == 0 {
			axisName = plot.X.Label
		}
	}
	var inset image.Rectangle
	if plot.Inset != nil {
		inset = p.cornerFor(plot.Inset)
	}
	p.drawLayer(plot.Layer, axisName, inset)
	if lanes > 0 {
		rail := &plotter{Area: a.Sub(p.Left-a.Left, p.Height, p.Width, lanes), x: p.x, lanes: true}
		rail.y = scale{Axis: plot.Rail.Axis(), low: float64(1-lanes) / 2, unit: 0.5} // a lane a row
		rail.drawLayer(plot.Rail.Layer, "", image.Rectangle{})
	}
	if !inset.Empty() {
		frame := p.Sub(inset.Min.X, inset.Min.Y, inset.Dx(), inset.Dy())
		frame.Box(styled.Say(styled.Muted, plot.Inset.Title), styled.Muted).drawPlot(plot.Inset.Plot)
	}
}

// cornerFor returns the cells of an inset, or none if the plot is too small for one.
func (p *plotter) cornerFor(inset *picture.Inset) image.Rectangle {
	height := max(8, p.Height*2/5)
	box := image.Rect(0, 0, 2*height+2, height)
	if box.Dx() > p.Width*3/5 || height > p.Height*2/3 {
		return image.Rectangle{}
	}
	if inset.Right {
		box = box.Add(image.Pt(p.Width-box.Dx(), 0))
	}
	if !inset.Top {
		box = box.Add(image.Pt(0, p.Height-height))
	}
	return box
}

func layOut(a Area, plot *picture.Plot, rows int, bare bool) *plotter {
	y, margin := newRowScale(plot.Y, rows), 1
	switch {
	case bare:
	case plot.Square:
		margin = max(6, 2+widest(a, y.ticks)) // the ticks change once an axis is widened
	default:
		margin = 2 + max(2, widest(a, y.ticks))
	}
	p := &plotter{Area: a.Sub(margin, 0, a.Width-margin-1, rows), y: y}
	tickGap := max(10, 3+a.Measure(tickText(plot.X.Max)))
	p.x = newScale(plot.X, p.Width-labels.Margin(plot, p.Width), tickGap)
	if plot.Square {
		p.y = newScale(plot.Y, rows, 3)
		unit := max(p.x.unit, p.y.unit/2) // a row is as long as two columns
		p.x = newScale(plot.X.Widen(unit/p.x.unit), p.Width, tickGap)
		p.y = newScale(plot.Y.Widen(2*unit/p.y.unit), rows, 3)
	}
	return p
}

func (p *plotter) drawAxes(a Area, plot *picture.Plot) {
	margin := p.Left - a.Left
	a.Sub(margin-1, 0, 1, p.Height).Fill('│', styled.Faint)
	for i, text := range tickTexts(p.y.ticks) {
		if _, row, _ := p.nearest(picture.Point{X: plot.X.Max, Y: p.y.ticks[i]}); row >= 0 && row < p.Height {
			a.Sub(0, row, margin-1, 1).WriteRight(0, styled.Say(styled.Muted, text))
			a.Put(margin-1, row, '┤', styled.Faint)
			if p.y.ticks[i] == 0 && (plot.X.Whole || plot.X.Log) {
				p.Sub(0, row, int(p.x.cell(plot.X.Max))+1, 1).Fill('─', styled.Faint)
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
}

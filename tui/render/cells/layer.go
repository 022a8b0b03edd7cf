package cells

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"ogdlab/tui/picture"
	"ogdlab/tui/render/labels"
	"ogdlab/tui/styled"
)

// drawLayer draws regions, paths, markers and labels. Labels keep off the reserved cells.
func (p *plotter) drawLayer(layer picture.Layer, axisName string, reserved image.Rectangle) {
	dots := newCanvas(p.Area)
	for _, region := range layer.Regions {
		p.fillRegion(region)
		if region.Edged && !p.Theme.Washes() && len(region.Points) > 0 {
			p.drawDots(dots, region.Edge())
		}
	}
	layer.Paths = p.inOrder(layer.Paths)
	for _, path := range layer.Paths {
		p.drawDots(dots, path)
	}
	dots.flush()
	for _, path := range layer.Paths {
		p.drawCells(path)
	}
	for _, mark := range layer.Marks {
		p.mark(mark.At, mark.Glyph, styled.Of(mark.Ink).Bold())
	}
	sheet := labels.Sheet{
		Width: p.Width, Height: p.Height, Line: 1, Lanes: p.lanes, NoColour: p.Theme.NoColour,
		Reach: image.Pt(1, 0), Measure: p.Measure,
		Place: func(at picture.Point) picture.Point { return p.inParts(at, 1, 1) },
	}
	sheet.Block(reserved)
	for _, label := range sheet.Arrange(layer, axisName) {
		p.Text(label.Box.Min.X, label.Box.Min.Y, label.Text, styled.Of(label.Ink))
	}
}

// inOrder puts thick paths over the rest but for coloured dashes, since a cell has
// one colour, and keeps only as many faded ones as do not make a haze.
func (p *plotter) inOrder(paths []picture.Path) []picture.Path {
	mostFaded := 5
	if !p.Theme.Draw.Braille() { // such coarse dots would bury what lies on them
		mostFaded = 0
	}
	var under, measured, over []picture.Path
	faded := 0
	for _, path := range paths {
		if path.Faded {
			faded++
		}
		switch {
		case thick(path):
			measured = append(measured, path)
		case path.Stroke == picture.Dashed && path.Ink != picture.Plain:
			over = append(over, path)
		case !path.Faded || faded <= mostFaded:
			under = append(under, path)
		}
	}
	return slices.Concat(under, measured, over)
}

func thick(path picture.Path) bool {
	return path.Stroke == picture.Bold || path.Stroke == picture.Heavy || path.Stroke == picture.Arrow
}

func (p *plotter) mark(at picture.Point, glyph rune, style styled.Style) {
	if x, y, inside := p.nearest(at); inside && glyph != 0 {
		p.Put(x, y, glyph, style)
	}
}

// quadrants holds the block for each set of a cell's quarters: 1 and 2 above, 4 and 8 below.
var quadrants = []rune(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")

// fillRegion washes the cells inside a region, and smooths its edge with quarters of cells.
func (p *plotter) fillRegion(region picture.Region) {
	if !p.Theme.Washes() && !region.Solid {
		return
	}
	outline := make([]picture.Point, len(region.Points))
	for i, corner := range region.Points {
		outline[i] = p.inParts(corner, 2, 2)
	}
	quarters := make([]uint8, p.Width*p.Height)
	picture.Scan(outline, 2*p.Width, 2*p.Height, func(y, from, to int) {
		for x := from; x <= to; x++ {
			quarters[y/2*p.Width+x/2] |= 1 << (y%2*2 + x%2)
		}
	})
	for i := 0; region.Edged && i < len(outline); i++ { // so that a point on the edge never seems to be outside
		from, to, visible := picture.Clip(outline[i], outline[(i+1)%len(outline)], float64(2*p.Width), float64(2*p.Height))
		for along := 0.0; visible && along <= from.Distance(to); along++ {
			at := from.Towards(to, along/max(from.Distance(to), 1))
			x, y := min(int(at.X), 2*p.Width-1), min(int(at.Y), 2*p.Height-1)
			quarters[y/2*p.Width+x/2] |= 1 << (y%2*2 + x%2)
		}
	}
	style, smooth := styled.Of(region.Ink), p.Theme.Draw.Braille()
	for i, held := range quarters {
		if held == 0 {
			continue
		}
		x, y := i%p.Width, i/p.Width
		c, most := p.at(x, y), bits.OnesCount8(held) >= 2
		switch {
		case region.Solid && smooth:
			p.Put(x, y, quadrants[held], style)
		case region.Solid && most:
			p.Put(x, y, '█', style)
		case region.Solid:
		case held < 15 && smooth && region.Edged && c.wash == 0:
			p.Put(x, y, quadrants[held], style.Washed())
			c.edge = most
		case most:
			c.wash = uint8(region.Ink) + 1
		}
	}
}

func styleOf(path picture.Path) styled.Style {
	if path.Faded || path.Stroke == picture.Beads {
		return styled.Of(path.Ink).Faded()
	}
	return styled.Of(path.Ink)
}

// inCells reports whether a path is drawn with whole cells in place of dots.
func (p *plotter) inCells(path picture.Path) bool {
	level := len(path.Points) == 2 && path.Points[0].Y == path.Points[1].Y
	return path.Stroke == picture.Bold && !p.Theme.Draw.Braille() || path.Stroke == picture.Arrow && level
}

func (p *plotter) drawDots(c *canvas, path picture.Path) {
	nib := pen{style: styleOf(path)}
	nib.thick = p.Theme.Draw.Braille() && (thick(path) || p.Theme.Projector && path.Stroke == picture.Fine && !path.Faded)
	switch {
	case p.inCells(path), path.Stroke == picture.Scatter:
		return
	case path.Stroke == picture.Dashed && path.Ink != picture.Plain: // what it lies on shows through
		nib.on, nib.period = 2, 6
	case path.Stroke == picture.Dashed && !p.Theme.Washes():
		nib.on, nib.period = 4, 6
	case path.Stroke == picture.Dotted:
		nib.on, nib.period = 1, 2
	case path.Stroke == picture.Segments:
		for i := 1; i < len(path.Points); i += 2 {
			c.segment(p.dotOf(path.Points[i-1]), p.dotOf(path.Points[i]), &nib)
		}
		return
	}
	// A long game has many points to a column of dots, and most fall where the line has already been.
	before := picture.Point{X: math.NaN()}
	var top, bottom float64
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
		top, bottom = min(top, at.Y), max(bottom, at.Y)
	}
}

// drawCells draws the parts of a path that take whole cells.
func (p *plotter) drawCells(path picture.Path) {
	style, n := styleOf(path), len(path.Points)
	switch {
	case n == 0:
		return
	case path.Stroke == picture.Scatter:
		for _, at := range path.Points {
			if x, y, inside := p.nearest(at); inside && p.at(x, y).glyph>>8 != 0x28 { // beneath the dots of any line
				p.Put(x, y, cmp.Or(path.Marker, '•'), style)
			}
		}
		return
	case path.Stroke == picture.Beads:
		for _, at := range path.Points {
			if x, y, inside := p.nearest(at); inside && (p.at(x, y).style == style || !p.Theme.Draw.Braille()) {
				p.Put(x, y, '•', styled.Of(path.Ink))
			}
		}
	case path.Stroke == picture.Bold && p.inCells(path):
		p.drawCurve(path)
	case (path.Stroke == picture.Arrow || path.Stroke == picture.Pointer) && n > 1:
		p.drawArrow(path)
	}
	p.mark(path.Points[n-1], path.Marker, style.Bold())
}

// drawArrow draws an arrow's head, and the shaft of a level one. A bold
// arrow ends at a marker, so its head stands just short of its tip.
func (p *plotter) drawArrow(path picture.Path) {
	style, n := styleOf(path).Bold(), len(path.Points)
	from, to, visible := picture.Clip(p.inParts(path.Points[n-2], 1, 1), p.inParts(path.Points[n-1], 1, 1),
		float64(p.Width), float64(p.Height))
	cells := max(math.Abs(math.Floor(to.X)-math.Floor(from.X)), math.Abs(math.Floor(to.Y)-math.Floor(from.Y)))
	if !visible || cells == 0 {
		return
	}
	heads := []rune("→↗↑↖←↙↓↘")
	if p.inCells(path) {
		p.Sub(int(min(from.X, to.X)), int(to.Y), int(cells)+1, 1).Fill('━', style)
		heads[0], heads[4] = '▶', '◀'
	}
	head := to
	if path.Stroke == picture.Arrow {
		head = to.Towards(from, 1/cells)
	}
	octant := int(math.Round(math.Atan2(2*(from.Y-to.Y), to.X-from.X)/(math.Pi/4))) & 7
	p.Put(int(head.X), int(head.Y), heads[octant], style)
}

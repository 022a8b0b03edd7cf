package vector

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"ogdlab/tui/picture"
)

const (
	tickLength   vg.Length = 4
	numbersDepth           = tickLength + 4 + tickSize*leading // under the horizontal axis
	labelDepth             = labelSize*leading + 4
	yIntervals             = 7
)

// frame is the part of the page that two axes span.
type frame struct {
	draw.Canvas // for its geometry and clipping only
	x, y        picture.Axis
	margin      vg.Length // to its right, for labels
	lanes       int       // of a rail; otherwise 0
}

func newFrame(area vg.Rectangle, x, y picture.Axis) frame {
	return frame{Canvas: draw.Canvas{Rectangle: area}, x: x, y: y}
}

// place maps a point to the page, and reports whether the axes can show its values.
func (f frame) place(p picture.Point) (vg.Point, bool) {
	// Distant points are brought nearer, in much the same direction, so that
	// clipping keeps its precision.
	const far = 1e4
	u, v := f.x.Fraction(p.X), f.y.Fraction(p.Y)
	shrink := max(1, min(math.Abs(u), math.Abs(v))/far)
	u, v = clamp(u/shrink, -far*far, far*far), clamp(v/shrink, -far*far, far*far)
	return vg.Point{X: f.X(u), Y: f.Y(v)}, !math.IsNaN(u + v)
}

// across is the page's X for a value, held inside the frame.
func (f frame) across(value float64) vg.Length { return f.X(clamp(f.x.Fraction(value), 0, 1)) }

// runs places points, and splits them wherever one cannot be shown.
func (f frame) runs(points []picture.Point) [][]vg.Point {
	runs := [][]vg.Point{nil}
	for _, p := range points {
		last := &runs[len(runs)-1]
		if at, ok := f.place(p); ok {
			*last = append(*last, at)
		} else if len(*last) > 0 {
			runs = append(runs, nil)
		}
	}
	return runs
}

func (pg page) widest(marks []tick) (width vg.Length) {
	for _, t := range marks {
		width = max(width, pg.face.width(t.label, tickSize))
	}
	return width
}

// xTicks returns as many ticks as have room for their numbers.
func (pg page) xTicks(f frame) []tick {
	for count := max(3, min(9, int(f.Size().X/80))); ; count-- {
		marks, crowded := ticks(f.x, count), false
		room := pg.widest(marks) + 2*gap
		for i := 1; i < len(marks); i++ {
			crowded = crowded || f.across(marks[i].value)-f.across(marks[i-1].value) < room
		}
		if !crowded || count == 2 {
			return marks
		}
	}
}

// gridLine draws a line of the grid, darker at zero. A pane has only the zero of a chart against rounds.
func (pg page) gridLine(f frame, t tick, x0, y0, x1, y1 vg.Length) {
	switch {
	case t.value == 0 && (!pg.inPane || y0 == y1 && f.x.Whole):
		pg.rule(pg.Tint(picture.Faint, 0.7), 1, x0, y0, x1, y1)
	case !pg.inPane:
		pg.rule(pg.Tint(picture.Faint, 0.25), 1, x0, y0, x1, y1)
	}
}

func (pg page) number(t tick, at vg.Point, align vg.Length) {
	pg.label(block{lines: []string{t.label}, size: tickSize}, at, align, picture.Muted)
}

// nameDepth is the room that an axis's name takes.
func (pg page) nameDepth() vg.Length {
	if pg.inPane {
		return 0
	}
	return labelDepth
}

// xAxis draws the horizontal axis and its grid.
func (pg page) xAxis(f frame) {
	for _, t := range pg.xTicks(f) {
		x := f.across(t.value)
		pg.gridLine(f, t, x, f.Min.Y, x, f.Max.Y)
		pg.rule(pg.Colour(picture.Faint), 1.2, x, f.Min.Y, x, f.Min.Y-tickLength)
		x = min(x, f.Max.X+gap-pg.face.width(t.label, tickSize)/2)
		pg.number(t, vg.Point{X: x, Y: f.Min.Y - numbersDepth + tickSize*leading/2}, middle)
	}
	pg.rule(pg.Colour(picture.Faint), 1.2, f.Min.X, f.Min.Y, f.Max.X, f.Min.Y)
	if !pg.inPane {
		label := pg.face.fit(f.x.Label, labelSize, f.Size().X, labelDepth)
		pg.paragraph(label, vg.Point{X: f.X(0.5), Y: f.Min.Y - numbersDepth - 4}, middle, picture.Plain)
	}
}

// yAxisWidth is the room that yAxis needs to the left of the frame.
func (pg page) yAxisWidth(a picture.Axis) vg.Length {
	return pg.widest(ticks(a, yIntervals)) + gap + 2 + pg.nameDepth()*1.3
}

// yAxis draws the vertical ticks, their grid and their label.
func (pg page) yAxis(f frame) {
	for _, t := range ticks(f.y, max(4, min(yIntervals, int(f.Size().Y/50)))) {
		y := f.Y(f.y.Fraction(t.value))
		pg.gridLine(f, t, f.Min.X, y, f.Max.X, y)
		pg.rule(pg.Colour(picture.Faint), 1.2, f.Min.X-tickLength, y, f.Min.X, y)
		pg.number(t, vg.Point{X: f.Min.X - gap, Y: y}, right)
	}
	if label := pg.face.fit(f.y.Label, labelSize, f.Size().Y, labelDepth); len(label.lines) > 0 && !pg.inPane {
		at := vg.Point{X: f.Min.X - pg.yAxisWidth(f.y) + labelSize, Y: f.Y(0.5) - label.width/2}
		pg.letter(pg.Colour(picture.Plain), lettering{label.lines[0], at, label.size, 90})
	}
}

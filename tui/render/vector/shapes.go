package vector

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
)

const (
	markSize, scatterSize, beadSize vg.Length = 15, 9, 6

	dot = '●'
)

// pen is a line's weight and dash pattern.
type pen struct {
	width  vg.Length
	dashes []vg.Length
}

var pens = [...]pen{
	picture.Bold:     {width: 3.5},
	picture.Heavy:    {width: 3.5},
	picture.Fine:     {width: 2},
	picture.Arrow:    {width: 4},
	picture.Pointer:  {width: 2},
	picture.Dashed:   {2, []vg.Length{9, 6}},
	picture.Dotted:   {2.5, []vg.Length{2.5, 5}},
	picture.Segments: {width: 1},
	picture.Beads:    {width: 1.5},
}

func polyline(points ...vg.Point) (path vg.Path) {
	path.Move(points[0])
	for _, p := range points[1:] {
		path.Line(p)
	}
	return path
}

// rule draws a straight line.
func (pg page) rule(c color.Color, width, x0, y0, x1, y1 vg.Length) {
	pg.stroke(c, pen{width: width}, polyline(vg.Point{X: x0, Y: y0}, vg.Point{X: x1, Y: y1}))
}

func distance(a, b vg.Point) vg.Length {
	return vg.Length(math.Hypot((a.X - b.X).Points(), (a.Y - b.Y).Points()))
}

// arrow draws a polyline with a head. A bold one ends at a marker, so it stops at that marker's rim.
func (pg page) arrow(ink color.Color, stroke picture.Stroke, points ...vg.Point) {
	head := 6 + 2.5*pens[stroke].width
	tip, shaft := points[len(points)-1], points[:len(points)-1]
	for len(shaft) > 1 && distance(tip, shaft[len(shaft)-1]) < head {
		shaft = shaft[:len(shaft)-1]
	}
	from := shaft[len(shaft)-1]
	length := distance(from, tip)
	if length < 1 {
		return
	}
	if rim := markSize / 2; stroke == picture.Arrow && length > 3*rim {
		tip = tip.Add(from.Sub(tip).Scale(rim / length))
		length -= rim
	}
	back := from.Sub(tip).Scale(min(1, head/length))
	wing := vg.Point{X: -back.Y, Y: back.X}.Scale(0.45)
	pg.stroke(ink, pens[stroke], polyline(append(slices.Clone(shaft), tip.Add(back.Scale(0.8)))...))
	pg.fill(ink, polyline(tip, tip.Add(back).Add(wing), tip.Add(back).Sub(wing)))
}

// marker centres a glyph's shape on a point. A blank rim lifts it off the lines.
// A rune with no shape in the font is drawn as a dot.
func (pg page) marker(r rune, ink picture.Ink, at vg.Point, size vg.Length) {
	g := pg.face.glyph(r)
	if g.missing || len(g.segments) == 0 {
		r, g = dot, pg.face.glyph(dot)
	}
	switch r { // for the same weight to the eye
	case picture.BestGlyph:
		size *= 1.75 // its points show from under another marker
	case '◆', picture.AverageGlyph, picture.NextGlyph:
		size *= 1.15
	case '■', picture.RawGlyph:
		size *= 0.85
	}
	scale := size / max(g.bounds.Size().X, -g.bounds.Size().Y)
	shape := pg.face.outline(string(r), func(p vg.Point) vg.Point { return at.Add(p.Sub(centre(g.bounds)).Scale(scale)) })
	if size > scatterSize*1.4 {
		pg.stroke(pg.Blank(), pen{width: 2.5}, shape)
	}
	// hairlines in the font
	if r == picture.NextGlyph || r == picture.AverageGlyph || r == picture.RawGlyph || r == '+' || r == '−' {
		pg.stroke(pg.Colour(ink), pen{width: size / markSize}, shape)
	}
	pg.fill(pg.Colour(ink), shape)
}

// thin keeps the first, lowest, highest and last point in each column of
// pixels, so that a million rounds make a small file with every spike in it.
func thin(points []vg.Point) (kept []vg.Point) {
	const columnWidth = 0.5
	if len(points) <= int(slideWidth) {
		return slices.Compact(points)
	}
	for len(points) > 0 {
		n := 0
		low := 0
		high := 0
		for ; n < len(points) && math.Abs((points[n].X-points[0].X).Points()) < columnWidth; n++ {
			if points[n].Y < points[low].Y {
				low = n
			} else if points[n].Y > points[high].Y {
				high = n
			}
		}
		kept = append(kept, points[0], points[min(low, high)], points[max(low, high)], points[n-1])
		points = points[n:]
	}
	return slices.Compact(kept)
}

package vector

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
)

const (
	markSize, scatterSize, headLength vg.Length = 15, 8, 14

	bandOpacity = 0.2
	dot         = '●'
)

// pen is a line's weight and dash pattern.
type pen struct {
	width  vg.Length
	dashes []vg.Length
}

var pens = [...]pen{
	picture.Bold:     {width: 3.5},
	picture.Fine:     {width: 2},
	picture.Arrow:    {width: 3},
	picture.Dashed:   {2.5, []vg.Length{10, 6}},
	picture.Dotted:   {3, []vg.Length{3, 4.5}},
	picture.Segments: {width: 1},
}

func colour(ink picture.Ink) color.NRGBA {
	rgb, _ := strconv.ParseUint(ink.Hex(picture.LightPaper)[1:], 16, 24)
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}

func translucent(ink picture.Ink, opacity float64) color.NRGBA {
	c := colour(ink)
	c.A = uint8(math.Round(255 * opacity))
	return c
}

// tint mixes an ink with white, from none of it at 0 to all of it at 1.
func tint(ink picture.Ink, strength float64) color.NRGBA {
	c := colour(ink)
	mix := func(v uint8) uint8 { return 255 - uint8(math.Round(float64(255-v)*strength)) }
	return color.NRGBA{R: mix(c.R), G: mix(c.G), B: mix(c.B), A: 255}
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

// arrow draws a polyline whose head ends exactly at the last point.
func (pg page) arrow(ink picture.Ink, points ...vg.Point) {
	tip, shaft := points[len(points)-1], points[:len(points)-1]
	for len(shaft) > 1 && distance(tip, shaft[len(shaft)-1]) < headLength {
		shaft = shaft[:len(shaft)-1]
	}
	from := shaft[len(shaft)-1]
	length := distance(from, tip)
	if length < 1 {
		return
	}
	back := from.Sub(tip).Scale(min(1, headLength/length))
	wing := vg.Point{X: -back.Y, Y: back.X}.Scale(0.45)
	pg.stroke(colour(ink), pens[picture.Arrow], polyline(append(slices.Clone(shaft), tip.Add(back.Scale(0.8)))...))
	pg.fill(colour(ink), polyline(tip, tip.Add(back).Add(wing), tip.Add(back).Sub(wing)))
}

// marker centres a glyph's shape on a point. A white rim lifts it off the lines.
// A rune with no shape in the font is drawn as a dot.
func (pg page) marker(r rune, ink picture.Ink, at vg.Point, size vg.Length) {
	g := pg.face.glyph(r)
	if g.missing || len(g.segments) == 0 {
		r, g = dot, pg.face.glyph(dot)
	}
	switch r { // for the same weight to the eye
	case picture.BestGlyph:
		size *= 1.4
	case '◆', picture.AverageGlyph, picture.NextGlyph:
		size *= 1.15
	case '■', picture.RawGlyph:
		size *= 0.85
	case '·', '•':
		size *= 0.6
	}
	scale := size / max(g.bounds.Size().X, -g.bounds.Size().Y)
	shape := pg.face.outline(string(r), func(p vg.Point) vg.Point { return at.Add(p.Sub(centre(g.bounds)).Scale(scale)) })
	if size > scatterSize*1.4 {
		pg.stroke(color.White, pen{width: 3.5}, shape)
	}
	if r == picture.NextGlyph || r == picture.AverageGlyph || r == picture.RawGlyph { // hairlines in the font
		pg.stroke(colour(ink), pen{width: size / markSize}, shape)
	}
	pg.fill(colour(ink), shape)
}

// thin keeps the first, lowest, highest and last point in each column of
// pixels, so that a million rounds make a small file with every spike in it.
func thin(points []vg.Point) (kept []vg.Point) {
	if len(points) <= int(pageWidth) {
		return slices.Compact(points)
	}
	for len(points) > 0 {
		n := 0
		low := 0
		high := 0
		for ; n < len(points) && math.Abs((points[n].X-points[0].X).Points()) < 1.0/pixelsPerPoint; n++ {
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

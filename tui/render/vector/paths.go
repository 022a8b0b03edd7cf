package vector

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
)

func (pg page) regions(f frame, regions []picture.Region) {
	for _, region := range regions {
		var outline []vg.Point
		for _, corner := range region.Points {
			if f.y.Log { // a region that reaches zero runs off the foot of a log axis
				corner.Y = max(corner.Y, math.SmallestNonzeroFloat64)
			}
			if at, ok := f.place(corner); ok {
				outline = append(outline, at)
			}
		}
		colour := pg.Wash(region.Ink)
		if region.Solid {
			colour = pg.Colour(region.Ink)
		}
		if len(outline) == 0 {
			continue
		}
		if shape := f.ClipPolygonXY(thin(outline)); len(shape) > 2 {
			pg.fill(colour, polyline(shape...))
		}
		if region.Edged {
			pg.path(f, region.Edge())
		}
	}
}

func (pg page) path(f frame, p picture.Path) {
	colour := pg.Colour(p.Ink)
	if p.Faded || p.Stroke == picture.Beads {
		colour = pg.Faded(p.Ink)
	}
	var runs [][]vg.Point
	switch p.Stroke {
	case picture.Scatter:
		pg.scatter(f, p, scatterSize)
		return
	case picture.Segments:
		for pair := range slices.Chunk(p.Points, 2) {
			runs = append(runs, f.runs(pair)...)
		}
	default:
		runs = f.runs(p.Points)
	}
	nib := pens[p.Stroke]
	if p.Faded {
		nib.width = min(nib.width, 1.2)
	}
	var lines vg.Path
	for i, run := range runs {
		if len(run) == 1 && p.Stroke == picture.Bold && f.Contains(run[0]) {
			pg.marker(dot, p.Ink, run[0], 1.5*nib.width)
		}
		pieces := f.ClipLinesXY(thin(run))
		for j, piece := range pieces {
			if (p.Stroke == picture.Arrow || p.Stroke == picture.Pointer) && i == len(runs)-1 && j == len(pieces)-1 {
				pg.arrow(colour, p.Stroke, piece...) // the head stays in sight when the tip does not
			} else {
				lines = append(lines, polyline(piece...)...)
			}
		}
	}
	if len(lines) > 0 {
		pg.stroke(colour, nib, lines)
	}
	if p.Stroke == picture.Beads {
		pg.scatter(f, picture.Path{Points: p.Points, Ink: p.Ink}, beadSize)
	}
}

// scatter leaves out a point that an earlier one all but hides.
func (pg page) scatter(f frame, p picture.Path, size vg.Length) {
	if p.Marker == 0 {
		size = beadSize
	}
	taken := map[[2]int]bool{}
	for _, point := range p.Points {
		at, ok := f.place(point)
		if cell := [2]int{int(4 * at.X / size), int(4 * at.Y / size)}; ok && f.Contains(at) && !taken[cell] {
			taken[cell] = true
			pg.marker(p.Marker, p.Ink, at, size)
		}
	}
}

func (pg page) mark(f frame, m picture.Mark) {
	if at, ok := f.place(m.At); ok && f.Contains(at) && m.Glyph != 0 {
		pg.marker(m.Glyph, m.Ink, at, markSize)
	}
}

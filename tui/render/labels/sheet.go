// Package labels finds a place for each label of a picture: by what it names, and off the data.
package labels

import (
	"image"
	"math"

	"ogdlab/tui/picture"
)

// Sheet is a grid over a plot, with the origin at its top left. A cell is about as wide as a letter.
type Sheet struct {
	Width, Height int
	Line          int  // how many cells high a label is
	Lanes         bool // each row is a lane, which its labels keep to
	NoColour      bool // so a label far from its point repeats the marker
	// Place maps a point of the picture to the grid, or to NaN where the axes cannot show it.
	Place   func(picture.Point) picture.Point
	Measure func(text string) int
	// Reach is how far a marker extends beyond its own cell.
	Reach image.Point

	cost []int32 // of covering each cell
	sums []int32 // cost, summed over the rectangle from the origin to each corner; nil when stale
}

// forbidden is the cost of covering a marker or another label.
const forbidden = 10_000

// covering is the cost of hiding one cell of each stroke.
var covering = [...]int32{
	picture.Bold: 24, picture.Heavy: 24, picture.Fine: 14, picture.Arrow: 40, picture.Pointer: 30,
	picture.Dashed: 12, picture.Dotted: 10, picture.Segments: 1, picture.Beads: 10, picture.Scatter: 4,
}

// Block keeps labels off a rectangle.
func (s *Sheet) Block(r image.Rectangle) {
	r = r.Intersect(image.Rect(0, 0, s.Width, s.Height))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			s.note(x, y, forbidden)
		}
	}
}

func (s *Sheet) note(x, y int, cost int32) {
	if s.cost == nil {
		s.cost = make([]int32, s.Width*s.Height)
	}
	if x >= 0 && y >= 0 && x < s.Width && y < s.Height {
		s.cost[y*s.Width+x] = max(s.cost[y*s.Width+x], cost)
		s.sums = s.sums[:0]
	}
}

func (s *Sheet) holds(p picture.Point) bool {
	const rounding = 1e-6
	return p.X > -rounding && p.Y > -rounding && p.X < float64(s.Width)+rounding && p.Y < float64(s.Height)+rounding
}

func (s *Sheet) clamp(p picture.Point) picture.Point {
	return picture.Point{X: min(max(p.X, 0), float64(s.Width)), Y: min(max(p.Y, 0), float64(s.Height))}
}

func (s *Sheet) cell(p picture.Point) image.Point {
	return image.Pt(min(int(p.X), s.Width-1), min(int(p.Y), s.Height-1))
}

func (s *Sheet) blockMarker(at picture.Point) {
	if s.holds(at) {
		c := s.cell(at)
		s.Block(image.Rectangle{Min: c.Sub(s.Reach), Max: c.Add(s.Reach).Add(image.Pt(1, 1))})
	}
}

// trace notes the cost of a path, and returns a point for each cell that it passes through.
func (s *Sheet) trace(path picture.Path) (course []picture.Point) {
	cost, last := covering[path.Stroke], image.Pt(-1, -1)
	if path.Faded {
		cost = min(cost/10, 1)
	}
	before := picture.Point{X: math.NaN()}
	for i, point := range path.Points {
		at := s.Place(point)
		if s.holds(at) { // a line along the edge may be out by rounding
			at = s.clamp(at)
		}
		if path.Stroke == picture.Scatter || path.Stroke == picture.Segments && i%2 == 0 || math.IsNaN(before.X+before.Y) {
			before = at
		}
		from, to, visible := picture.Clip(before, at, float64(s.Width), float64(s.Height))
		before = at
		steps := math.Ceil(max(math.Abs(to.X-from.X), math.Abs(to.Y-from.Y), 1))
		for k := 0.0; visible && k <= steps; k++ {
			p := from.Towards(to, k/steps)
			if c := s.cell(p); c != last {
				s.note(c.X, c.Y, cost)
				course, last = append(course, p), c
			}
		}
	}
	return course
}

// cover is the cost of hiding the part of a rectangle that is on the sheet.
func (s *Sheet) cover(x0, y0, x1, y1 int) float64 {
	stride := s.Width + 1
	if len(s.sums) == 0 {
		s.note(0, 0, 0)
		s.sums = append(s.sums, make([]int32, stride*(s.Height+1))...)
		for y := range s.Height {
			row := int32(0)
			for x, cost := range s.cost[y*s.Width:][:s.Width] {
				row += cost
				s.sums[(y+1)*stride+x+1] = s.sums[y*stride+x+1] + row
			}
		}
	}
	x0, y0 = max(x0, 0), max(y0, 0)
	x1, y1 = min(x1, s.Width), min(y1, s.Height)
	return float64(s.sums[y1*stride+x1] - s.sums[y0*stride+x1] - s.sums[y1*stride+x0] + s.sums[y0*stride+x0])
}

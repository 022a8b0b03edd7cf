package picture

import (
	"math"
	"slices"
)

// Towards returns the point a share of the way from p to q.
func (p Point) Towards(q Point, share float64) Point {
	return Point{X: p.X + share*(q.X-p.X), Y: p.Y + share*(q.Y-p.Y)}
}

// Distance is the length from p to q.
func (p Point) Distance(q Point) float64 { return math.Hypot(q.X-p.X, q.Y-p.Y) }

// Clip cuts a segment to the rectangle from the origin to (width, height), by Liang and Barsky's method.
func Clip(a, b Point, width, height float64) (from, to Point, visible bool) {
	if min(a.X, a.Y, b.X, b.Y) >= 0 && max(a.X, b.X) <= width && max(a.Y, b.Y) <= height {
		return a, b, true
	}
	dx, dy := b.X-a.X, b.Y-a.Y
	if math.IsNaN(dx + dy) {
		return a, b, false
	}
	enter, leave := 0.0, 1.0
	for _, side := range [4][2]float64{{-dx, a.X}, {dx, width - a.X}, {-dy, a.Y}, {dy, height - a.Y}} {
		switch rate, room := side[0], side[1]; {
		case rate == 0 && room < 0:
			return a, b, false
		case rate < 0:
			enter = max(enter, room/rate)
		case rate > 0:
			leave = min(leave, room/rate)
		}
	}
	return a.Towards(b, enter), a.Towards(b, leave), enter <= leave
}

// Edge is the line round a region.
func (r Region) Edge() Path {
	return Path{Points: slices.Concat(r.Points, r.Points[:min(1, len(r.Points))]), Stroke: Fine, Ink: r.Ink}
}

// Scan shows visit each run of cells, from and to included, whose centres lie
// inside a polygon, on a grid of unit cells. Corners that are NaN are skipped.
func Scan(polygon []Point, width, height int, visit func(y, from, to int)) {
	polygon = slices.DeleteFunc(slices.Clone(polygon), func(p Point) bool { return math.IsNaN(p.X + p.Y) })
	crossings := make([][]float64, height)
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if a.Y > b.Y {
			a, b = b, a
		}
		for y := max(0, math.Ceil(a.Y-0.5)); y+0.5 < min(b.Y, float64(height)); y++ {
			crossings[int(y)] = append(crossings[int(y)], a.Towards(b, (y+0.5-a.Y)/(b.Y-a.Y)).X)
		}
	}
	for y, xs := range crossings {
		slices.Sort(xs)
		for pair := range slices.Chunk(xs, 2) {
			from, to := max(0, math.Ceil(pair[0]-0.5)), min(float64(width), math.Ceil(pair[len(pair)-1]-0.5))-1
			if from <= to {
				visit(y, int(from), int(to))
			}
		}
	}
}

package search

import (
	"math"

	"ogdlab/sim/set"
)

// vertex is a point of the plane; in one dimension its second coordinate is 0.
type vertex [2]float64

func (v vertex) minus(u vertex) vertex { return vertex{v[0] - u[0], v[1] - u[1]} }
func (v vertex) dot(u vertex) float64  { return v[0]*u[0] + v[1]*u[1] }

func (v vertex) towards(u vertex, share float64) vertex {
	return vertex{v[0] + share*(u[0]-v[0]), v[1] + share*(u[1]-v[1])}
}

// leaves reports whether v, the way out from a set to a point, is more than rounding, which could point anywhere.
func (v vertex) leaves(point vertex) bool { return v.dot(v) > 1e-24*point.dot(point) }

// polygon is convex, with its vertices in order. Two vertices make a segment.
type polygon []vertex

// region returns a polygon around the part of s between lower and upper.
func region(s set.Bounded, lower, upper []float64) polygon {
	if s.Dim() == 1 {
		return polygon{{lower[0]}, {upper[0]}}
	}
	if s.Kind().SumsToOne {
		return polygon{{lower[0], 1 - lower[0]}, {upper[0], 1 - upper[0]}}
	}
	if lower[0] == upper[0] || lower[1] == upper[1] {
		return polygon{vertex(lower), vertex(upper)}
	}
	return polygon{vertex(lower), {upper[0], lower[1]}, vertex(upper), {lower[0], upper[1]}}
}

// centre returns the centre of gravity, or of the vertices where there is no area.
func (p polygon) centre() vertex {
	var moment, mean vertex
	area := 0.0
	for i := 1; i < len(p); i++ {
		a, b := p[i-1].minus(p[0]), p[i].minus(p[0])
		piece := math.Abs(a[0]*b[1] - a[1]*b[0])
		area += piece
		for j := range moment {
			moment[j] += piece * (a[j] + b[j]) / 3
			mean[j] += b[j] / float64(len(p))
		}
	}
	if area > 0 {
		mean = vertex{moment[0] / area, moment[1] / area}
	}
	return vertex{p[0][0] + mean[0], p[0][1] + mean[1]}
}

// lowest returns the least ⟨slope, v − origin⟩ over the polygon.
func (p polygon) lowest(slope, origin vertex) float64 {
	least := math.Inf(1)
	for _, v := range p {
		least = min(least, slope.dot(v.minus(origin)))
	}
	return least
}

// clip appends to out the part of p where ⟨normal, v − origin⟩ ≤ 0.
func (p polygon) clip(normal, origin vertex, out polygon) polygon {
	for i, v := range p {
		next := p[(i+1)%len(p)]
		here, there := normal.dot(v.minus(origin)), normal.dot(next.minus(origin))
		if here <= 0 {
			out = append(out, v)
		}
		returning := len(p) == 2 && i == 1 // a segment has one edge, not two
		if (here < 0 && there > 0 || here > 0 && there < 0) && !returning {
			out = append(out, v.towards(next, here/(here-there)))
		}
	}
	return out
}

// bounds returns the corners of the smallest box around the vertices.
func (p polygon) bounds() (lower, upper vertex) {
	lower, upper = p[0], p[0]
	for _, v := range p[1:] {
		for i := range v {
			lower[i], upper[i] = min(lower[i], v[i]), max(upper[i], v[i])
		}
	}
	return lower, upper
}

// floor bounds a function from below on the polygon, given its enclosure there and
// its value at a point. By the mean value theorem it falls from that point no
// faster than its steepest slopes allow, and that fall is greatest at a vertex.
func (p polygon) floor(e Enclosure, at vertex, value float64) float64 {
	fall := 0.0
	for _, v := range p {
		change := 0.0
		for i, move := range v.minus(at) {
			if move != 0 {
				change += min(e.SlopeLow[i]*move, e.SlopeHigh[i]*move)
			}
		}
		fall = min(fall, change)
	}
	floor := math.Inf(-1)
	for _, bound := range [...]float64{e.Least, value + fall} {
		if bound > floor { // passes over NaN
			floor = bound
		}
	}
	return floor
}

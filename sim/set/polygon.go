package set

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"ogdlab/sim/param"
	"ogdlab/sim/vec"
)

var vertices = param.Key{Name: "vertices", Type: param.Rows}

var polygonKind = Kind{
	Name: "polygon", Label: "polygon", Definition: "Convex, in the plane, with 3 to 200 corners in order round it",
	Diameter: "The longest distance between two corners",
	Keys:     []param.Key{vertices},
	Build:    func(v param.Values, start []float64) (Set, error) { return newPolygon(v.Rows(vertices), len(start)) },
	Sample: func(near []float64, size func() float64) param.Values {
		var corners [][]float64
		wide, tall := 0.1+size(), 0.1+size()
		for angle := size(); len(corners) < 5; angle += 0.5 + size()/3 { // on an ellipse
			corners = append(corners, []float64{near[0] + wide*math.Cos(angle), near[len(near)-1] + tall*math.Sin(angle)})
		}
		return param.Values{vertices.Name: corners}
	},
}

// Polygon is the convex hull of some corners in the plane, which run anticlockwise.
type Polygon struct {
	corners      [][]float64
	lower, upper []float64
	diameter     float64
}

func newPolygon(corners [][]float64, dim int) (Set, error) {
	const most = 200
	if dim != 2 || slices.ContainsFunc(corners, func(c []float64) bool { return len(c) != 2 }) {
		return nil, errors.New("a polygon lies in the plane, so each of set.vertices has 2 numbers")
	}
	corners = slices.CompactFunc(slices.Clone(corners), slices.Equal)
	if n := len(corners); n > 1 && slices.Equal(corners[0], corners[n-1]) {
		corners = corners[:n-1]
	}
	if len(corners) < 3 || len(corners) > most {
		return nil, fmt.Errorf("a polygon needs set.vertices, from 3 to %d corners such as [[0, 0], [1, 0], [0, 1]]", most)
	}
	p := &Polygon{corners: corners, lower: slices.Clone(corners[0]), upper: slices.Clone(corners[0])}
	area := 0.0
	for i, c := range corners {
		area += leftOf(corners[0], c, p.after(i))
		for j, v := range c {
			p.lower[j], p.upper[j] = min(p.lower[j], v), max(p.upper[j], v)
		}
	}
	if area < 0 {
		slices.Reverse(corners)
	}
	p.diameter = p.Diameter([]float64{1, 1})
	if at := slices.IndexFunc(corners, func(c []float64) bool { return !p.Holds(c) }); at >= 0 {
		return nil, fmt.Errorf("set.vertices must go in order round a convex polygon, and an edge cuts %g off", corners[at])
	}
	if !(math.Abs(area) > 1e-12*p.diameter*p.diameter) {
		return nil, errors.New("set.vertices lie on one line; use a box of one dimension")
	}
	return p, nil
}

// leftOf is twice the area of a triangle, positive where x lies to the left of the way from a to b.
func leftOf(a, b, x []float64) float64 { return (b[0]-a[0])*(x[1]-a[1]) - (b[1]-a[1])*(x[0]-a[0]) }

func (p *Polygon) after(i int) []float64 { return p.corners[(i+1)%len(p.corners)] }

func (*Polygon) Kind() *Kind                        { return &polygonKind }
func (*Polygon) Dim() int                           { return 2 }
func (p *Polygon) Width(i int) float64              { return p.upper[i] - p.lower[i] }
func (p *Polygon) Comparator() Bounded              { return p }
func (p *Polygon) Bounds() (lower, upper []float64) { return p.lower, p.upper }
func (p *Polygon) Outline() [][]float64             { return p.corners }

func (p *Polygon) Diameter(weights []float64) (longest float64) {
	if weights == nil {
		return p.diameter
	}
	for i, a := range p.corners {
		for _, b := range p.corners[:i] {
			longest = max(longest, math.Hypot(weights[0]*(a[0]-b[0]), weights[1]*(a[1]-b[1])))
		}
	}
	return longest
}

func (p *Polygon) Resized(diameter float64) param.Values {
	middle := Middle(p)
	var corners [][]float64
	for _, c := range p.corners {
		corners = append(corners, between(middle, c, diameter/p.diameter, make([]float64, 2)))
	}
	return param.Values{vertices.Name: corners}
}

func between(a, b []float64, share float64, out []float64) []float64 {
	for j := range out {
		out[j] = a[j]*(1-share) + b[j]*share
	}
	return out
}

func (p *Polygon) Holds(x []float64) bool { return p.within(x, rounding(p.diameter, x)*p.diameter) }

func (p *Polygon) within(x []float64, slack float64) bool {
	for i, c := range p.corners {
		if !(leftOf(c, p.after(i), x) >= -slack) {
			return false
		}
	}
	return true
}

func (p *Polygon) Project(x []float64) bool { return p.ProjectIn([]float64{1, 1}, x) }

// ProjectIn tries each edge. It takes the difference of two squared distances
// as a product, which holds for a distant x.
func (p *Polygon) ProjectIn(h, x []float64) bool {
	if p.within(x, 0) {
		return false
	}
	nearest, heaviest := [2]float64(p.corners[0]), max(h[0], h[1])
	for i, a := range p.corners {
		b := p.after(i)
		var along, length, excess float64
		for j := range 2 {
			along += h[j] / heaviest * (b[j] - a[j]) * (x[j] - a[j])
			length += h[j] / heaviest * (b[j] - a[j]) * (b[j] - a[j])
		}
		var foot [2]float64
		between(a, b, vec.Clamp(along/length, 0, 1), foot[:])
		for j, v := range foot {
			excess += h[j] / heaviest * (v - nearest[j]) * ((v - x[j]) + (nearest[j] - x[j]))
		}
		if excess < 0 {
			nearest = foot
		}
	}
	copy(x, nearest[:])
	return true
}

func (p *Polygon) Range(z []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, c := range p.corners {
		low, high = min(low, vec.Dot(c, z)), max(high, vec.Dot(c, z))
	}
	return low, high
}

func (p *Polygon) MinLinear(z, near, out []float64) float64 {
	least, greatest := p.Range(z)
	from := [2]float64(near)
	if least == greatest {
		copy(out, from[:])
		p.Project(out)
		return least
	}
	nearest := math.Inf(1)
	for i, a := range p.corners {
		b, foot := p.after(i), [2]float64(a)
		if vec.Dot(a, z) != least {
			continue
		}
		if vec.Dot(b, z) == least { // the whole edge ties
			along := (b[0]-a[0])*(from[0]-a[0]) + (b[1]-a[1])*(from[1]-a[1])
			between(a, b, vec.Clamp(along/vec.SquaredDistance(a, b), 0, 1), foot[:])
		}
		if distance := vec.SquaredDistance(foot[:], from[:]); distance <= nearest {
			nearest = distance
			copy(out, foot[:])
		}
	}
	return least
}

// Farthest is the first such corner, going anticlockwise.
func (p *Polygon) Farthest(x, out []float64) {
	copy(out, slices.MaxFunc(p.corners, func(a, b []float64) int {
		return cmp.Compare(vec.SquaredDistance(a, x), vec.SquaredDistance(b, x))
	}))
}

func (p *Polygon) Reach(lower, upper []float64) (farthest float64) {
	for _, c := range p.corners {
		farthest = max(farthest, math.Hypot(farSide(c[0], lower[0], upper[0]), farSide(c[1], lower[1], upper[1])))
	}
	return farthest
}

package search

import (
	"cmp"
	"container/heap"
	"math"
	"slices"

	"ogdlab/sim/parallel"
	"ogdlab/sim/set"
)

// Enclosure bounds a function over a box. NaN stands where no bound is known.
type Enclosure struct {
	Least               float64    // no value is lower
	SlopeLow, SlopeHigh [2]float64 // every subgradient lies between them
}

// Add makes e the enclosure of its function plus weight times another, for weight > 0.
func (e *Enclosure) Add(weight float64, other Enclosure) {
	e.Least += weight * other.Least
	for i := range e.SlopeLow {
		e.SlopeLow[i] += weight * other.SlopeLow[i]
		e.SlopeHigh[i] += weight * other.SlopeHigh[i]
	}
}

// Objective is a function that need not be convex, with a way to bound it.
type Objective struct {
	At   Func
	Over func(lower, upper []float64) Enclosure
}

// Global minimises f over s by branch and bound, and writes the best point found.
// It looks at about budget parts of s at most. The true minimum lies within gap
// below the value returned, however narrow its valley.
func Global(f Objective, s set.Bounded, budget int, point []float64) (value, gap float64) {
	b := newBranching(f, s)
	unit := min(1, b.best-b.floor()) // a tiny loss is searched as closely as any other
	b.branch(budget, func() bool { return b.best-b.floor() <= 5e-8*(unit+math.Abs(b.best)) })
	copy(point, b.bestAt[:])

	// The bounds settle the value long before the point, so the valley is descended too.
	lower, upper := s.Bounds()
	lower, upper = slices.Clone(lower), slices.Clone(upper)
	for i, v := range point {
		lower[i], upper[i] = max(lower[i], v-2*b.bestWidth), min(upper[i], v+2*b.bestWidth)
	}
	polished := make([]float64, len(point))
	if value, _ := cut(f.At, s, region(s, lower, upper), polished); value < b.best {
		b.best = value
		copy(point, polished)
	}
	return b.best, max(0, b.best-b.floor())
}

// Below looks for a point of s where f is under a level, in about budget parts of s at most.
func Below(f Objective, s set.Bounded, level float64, budget int) (point []float64, found bool) {
	b := newBranching(f, s)
	b.branch(budget, func() bool { return b.best < level || b.floor() >= level })
	return b.bestAt[:s.Dim()], b.best < level
}

// part is a piece of the set's surroundings, and a value that f does not go under on the set there.
type part struct {
	shape        polygon
	floor, width float64
}

// parts is a heap with the lowest floor on top, and among equals the widest.
type parts []part

func (p parts) Len() int      { return len(p) }
func (p parts) Swap(i, j int) { p[i], p[j] = p[j], p[i] }
func (p *parts) Push(v any)   { *p = append(*p, v.(part)) }

func (p parts) Less(i, j int) bool {
	return p[i].floor < p[j].floor || p[i].floor == p[j].floor && p[i].width > p[j].width
}

func (p *parts) Pop() any {
	last := (*p)[len(*p)-1]
	*p = (*p)[:len(*p)-1]
	return last
}

// branching is a search under way. Every point better than best lies in an open part.
type branching struct {
	f    Objective
	set  set.Bounded
	open parts

	best      float64
	bestAt    vertex
	bestWidth float64 // of the part that bestAt came from

	x, grad, lower, upper vertex // arguments for f
}

func newBranching(f Objective, s set.Bounded) *branching {
	b := &branching{f: f, set: s, best: math.Inf(1)}
	copy(b.bestAt[:], set.Middle(s))
	lower, upper := s.Bounds()
	b.examine(region(s, lower, upper))
	return b
}

func (b *branching) floor() float64 {
	if len(b.open) == 0 {
		return b.best
	}
	return b.open[0].floor
}

// branch halves the most promising part until done holds or the budget is spent.
func (b *branching) branch(budget int, done func() bool) {
	for spent := 0; spent < budget && len(b.open) > 0 && !done(); spent += 2 {
		parallel.Yield()
		shape := heap.Pop(&b.open).(part).shape
		lower, upper := shape.bounds()
		middle := lower.towards(upper, 0.5)
		across := vertex{1, 0}
		if upper[1]-lower[1] > upper[0]-lower[0] {
			across = vertex{0, 1}
		}
		b.examine(shape.clip(across, middle, make(polygon, 0, len(shape)+1)))
		b.examine(shape.clip(vertex{}.minus(across), middle, make(polygon, 0, len(shape)+1)))
	}
}

// examine tries the middle of a shape, and keeps the shape open if it may hold a better point.
func (b *branching) examine(shape polygon) {
	shape = b.trim(shape)
	if len(shape) == 0 {
		return
	}
	dim := b.set.Dim()
	b.x = shape.centre()
	b.set.Project(b.x[:dim])
	value := b.f.At(b.x[:dim], b.grad[:dim])
	b.lower, b.upper = append(shape, b.x).bounds()
	width := max(b.upper[0]-b.lower[0], b.upper[1]-b.lower[1])
	if value < b.best {
		b.best = value
		b.bestAt = b.x
		b.bestWidth = width
	}
	floor := shape.floor(b.f.Over(b.lower[:dim], b.upper[:dim]), b.x, value)
	if floor < b.best {
		heap.Push(&b.open, part{shape, floor, width})
	}
}

// trim cuts off the corner farthest outside the set, along the set's tangent at the nearest point.
func (b *branching) trim(shape polygon) polygon {
	var normal, nearest vertex
	for _, corner := range shape {
		b.x = corner
		b.set.Project(b.x[:b.set.Dim()])
		if out := corner.minus(b.x); out.leaves(corner) && out.dot(out) > normal.dot(normal) {
			normal, nearest = out, b.x
		}
	}
	if normal == (vertex{}) {
		return shape
	}
	return shape.clip(normal, nearest, make(polygon, 0, len(shape)+1))
}

// Among returns the lowest value of f at any of the points, with that point, if it is under a level.
// It bounds f on groups of neighbours, and so tries few of them. It reorders the points.
func Among(f Objective, points [][]float64, level float64) (value float64, point []float64) {
	if len(points) == 0 {
		return level, nil
	}
	dim, middle := len(points[0]), points[len(points)/2]
	group := make(polygon, len(points))
	for i, x := range points {
		copy(group[i][:], x)
	}
	atMiddle := f.At(middle, make([]float64, dim))
	value = level
	if atMiddle < value {
		value, point = atMiddle, middle
	}
	lower, upper := group.bounds()
	if lower == upper {
		return value, point
	}
	if group.floor(f.Over(lower[:dim], upper[:dim]), group[len(points)/2], atMiddle) >= value-1e-9*math.Abs(value) {
		return value, point
	}
	along := 0
	if upper[1]-lower[1] > upper[0]-lower[0] {
		along = 1
	}
	slices.SortFunc(points, func(a, b []float64) int { return cmp.Compare(a[along], b[along]) })
	for _, half := range [][][]float64{points[:len(points)/2], points[len(points)/2:]} {
		if lowest, at := Among(f, half, value); at != nil {
			value, point = lowest, at
		}
	}
	return value, point
}

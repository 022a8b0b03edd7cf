// Package set holds the convex sets that a learner plays in.
package set

import (
	"ogdlab/sim/param"
	"ogdlab/sim/vec"
)

// Set is a closed convex set X. Its methods are safe for concurrent use.
type Set interface {
	Kind() *Kind
	Dim() int
	// Diameter is D. With weights w it is that of the coordinates w⊙x.
	Diameter(weights []float64) float64
	// Width is D_i, the extent along coordinate i.
	Width(i int) float64
	// Holds reports whether x is in X, up to rounding. It goes by X's definition, not by Project.
	Holds(x []float64) bool
	// Resized returns the keys that give the set a new diameter about its middle, or nil if its size is fixed.
	Resized(diameter float64) param.Values
	// Project moves x to the nearest point of X and reports whether it was outside.
	Project(x []float64) bool
	// ProjectIn is Project in the norm Σ h_i·v_i², for h > 0.
	ProjectIn(h, x []float64) bool
	// Comparator is where the best fixed point is sought: X itself if it is bounded.
	Comparator() Bounded
}

// Bounded is a set on which every linear function has a minimum.
type Bounded interface {
	Set
	// Bounds is the smallest box around the set. Callers leave it unchanged.
	Bounds() (lower, upper []float64)
	// Range is the least and the greatest ⟨z, u⟩ over the set.
	Range(z []float64) (low, high float64)
	// MinLinear writes the minimiser of ⟨z, u⟩ that is nearest to near, and returns the minimum.
	MinLinear(z, near, out []float64) float64
	// Farthest writes the point of the set farthest from x.
	Farthest(x, out []float64)
	// Outline lists the corners of a set in two dimensions, in order round it. Two make a segment.
	Outline() [][]float64
	// Reach is the greatest distance from a point of the set to a point of a box.
	Reach(lower, upper []float64) float64
}

// IsBounded reports whether the learner itself is kept inside s.
func IsBounded(s Set) bool {
	_, bounded := s.(Bounded)
	return bounded
}

// Middle returns a point well inside s: the projection of its bounding box's centre.
func Middle(s Bounded) []float64 {
	lower, upper := s.Bounds()
	middle := make([]float64, len(lower))
	for i := range middle {
		middle[i] = (lower[i] + upper[i]) / 2
	}
	s.Project(middle)
	return middle
}

// farSide returns |v − u| for the u in [low, high] farthest from v.
func farSide(v, low, high float64) float64 { return max(v-low, high-v) }

func orOnes(weights []float64, dim int) []float64 {
	if weights == nil {
		return vec.Filled(dim, 1)
	}
	return weights
}

// Round is a Euclidean ball. A solver that knows this is quicker than the general one.
type Round interface {
	Sphere() (center []float64, radius float64)
}

// rounding is how far outside a set of the given size a point may seem to be.
func rounding(size float64, x []float64) float64 { return 1e-12 * (size + vec.Norm(x)) }

// Letter is the name of the set's size: D, or R where it is only the radius of the comparators.
func Letter(s Set) string {
	if IsBounded(s) {
		return "D"
	}
	return "R"
}

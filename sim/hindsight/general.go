package hindsight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// mostAtoms bounds the points that byVertices mixes, since its work grows as their fourth power.
const mostAtoms = 130

// onAnySet minimises q from the set's projections and its linear minimiser alone.
func (q *model) onAnySet(s set.Bounded, allowed float64, y []float64) bool {
	metric := q.dominatingDiagonal()
	if !vec.Finite(metric...) {
		return false
	}
	return q.byProjections(s, metric, allowed, y) || q.byVertices(s, allowed, y)
}

// byVertices improves on y by simplicial decomposition (von Hohenbalken, 1977): it finds
// the best mix of some atoms, adds the vertex that the gradient there favours, and
// repeats. A stiff H does not slow it, and on a polytope it ends at the exact minimiser.
func (q *model) byVertices(s set.Bounded, allowed float64, y []float64) bool {
	d := len(y)
	atoms := [][]float64{make([]float64, d), slices.Clone(q.move)} // as moves from q.at
	grad := make([]float64, d)
	for len(atoms) < mostAtoms {
		q.movedGradient(grad)
		vertex := make([]float64, d)
		lowest := s.MinLinear(grad, y, vertex)
		floats.Sub(vertex, q.at)
		known := slices.ContainsFunc(atoms[2:], func(atom []float64) bool { return slices.Equal(atom, vertex) })
		if known || vec.Dot(grad, y)-lowest <= allowed {
			break
		}
		atoms = append(atoms, vertex)
		if !q.mix(atoms, allowed) {
			return false
		}
		floats.AddTo(y, q.at, q.move)
	}
	return true
}

// mix sets q.move to the best mix of the atoms.
func (q *model) mix(atoms [][]float64, allowed float64) bool {
	n := len(atoms)
	mixing, weights := q.mixing(atoms), make([]float64, n)
	if !mixing.onPolytope(&set.Simplex{N: n}, allowed, weights) {
		return false
	}
	add := func(step []float64) {
		for i, atom := range atoms {
			floats.AddScaled(q.move, step[i], atom)
		}
	}
	clear(q.move)
	add(mixing.move)

	// Long atoms cancel in that sum. Newton steps, too short to leave the simplex, win back the lost digits.
	barrier := make([]float64, n)
	step := make([]float64, n)
	grad := make([]float64, len(q.at))
	for i, w := range weights {
		barrier[i] = allowed / max(w*w, 1e-100)
	}
	if !mixing.factorise(barrier) {
		return false
	}
	for range 8 {
		q.movedGradient(grad)
		for i, atom := range atoms {
			step[i] = -vec.Dot(grad, atom)
		}
		mixing.solveKeepingSum(step, weights)
		add(step)
	}
	return true
}

// mixing returns q as a function of the weights of some moves, the first of which is 0.
func (q *model) mixing(atoms [][]float64) *model {
	n := len(atoms)
	mix := newModel(make([]float64, n))
	mix.at[0] = 1
	bent := make([]float64, len(q.at))
	for i, atom := range atoms {
		mix.grad[i] = vec.Dot(q.grad, atom)
		clear(bent)
		vec.AddProduct(bent, q.hessian, atom)
		for j := i; j < n; j++ {
			mix.hessian[i*n+j] = vec.Dot(bent, atoms[j])
		}
	}
	return mix
}

// byProjections takes accelerated projected gradient steps (Beck and Teboulle, 2009) in the
// given metric, and restarts whenever a step goes against the momentum (O'Donoghue and
// Candès, 2015). It reports whether it came within the allowed error.
func (q *model) byProjections(s set.Bounded, metric []float64, allowed float64, y []float64) bool {
	d := len(y)
	grad, last := make([]float64, d), make([]float64, d)
	gradientAt := func(x []float64) {
		floats.SubTo(q.move, x, q.at)
		q.movedGradient(grad)
	}
	copy(y, q.at)
	ahead := slices.Clone(y)
	for i, run := 0, 0.0; i < 100+5*d; i++ {
		copy(last, y)
		gradientAt(ahead)
		for j := range y {
			y[j] = ahead[j] - grad[j]/metric[j]
		}
		s.ProjectIn(metric, y)

		gradientAt(y)
		lowest, _ := s.Range(grad)
		if vec.Dot(grad, y)-lowest <= allowed {
			return true
		}
		against := 0.0
		for j := range y {
			against += metric[j] * (ahead[j] - y[j]) * (y[j] - last[j])
		}
		run++
		if against > 0 {
			run = 0
		}
		for j := range y {
			ahead[j] = y[j] + run/(run+3)*(y[j]-last[j])
		}
	}
	return false
}

// dominatingDiagonal returns a positive h with diag(h) ⪰ H, by Gershgorin's theorem on H scaled to a unit diagonal.
func (q *model) dominatingDiagonal() []float64 {
	d := len(q.at)
	roots, h := make([]float64, d), make([]float64, d)
	for i := range roots {
		roots[i] = math.Sqrt(q.hessian[i*d+i])
	}
	least := 1e-8*floats.Max(roots) + 1e-100
	for i := range roots {
		roots[i] = max(roots[i], least)
	}
	for i := range d {
		h[i] += roots[i] * roots[i]
		for j := i + 1; j < d; j++ {
			entry := math.Abs(q.hessian[i*d+j])
			h[i] += entry * roots[i] / roots[j]
			h[j] += entry * roots[j] / roots[i]
		}
	}
	return h
}

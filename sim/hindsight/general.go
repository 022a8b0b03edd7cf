package hindsight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// byProjections minimises q over any set, from its projections and its linear
// minimiser alone. It takes accelerated projected gradient steps (Beck and Teboulle,
// 2009) in the norm of H's diagonal, and restarts whenever a step goes against
// the momentum (O'Donoghue and Candès, 2015).
func (q *model) byProjections(s set.Bounded, allowed float64, y []float64) bool {
	d := len(y)
	metric := q.dominatingDiagonal()
	if !vec.Finite(metric...) {
		return false
	}
	grad, last := make([]float64, d), make([]float64, d)
	gradientAt := func(x []float64) {
		floats.SubTo(q.move, x, q.at)
		q.movedGradient(grad)
	}
	copy(y, q.at)
	ahead := slices.Clone(y)
	for i, run := 0, 0.0; i < 5000; i++ {
		copy(last, y)
		gradientAt(ahead)
		for j := range y {
			y[j] = ahead[j] - grad[j]/metric[j]
		}
		s.ProjectIn(metric, y)

		gradientAt(y)
		lowest, _ := s.Range(grad)
		if vec.Dot(grad, y)-lowest <= allowed || slices.Equal(y, ahead) {
			break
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
	return true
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

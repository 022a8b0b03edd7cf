package hindsight

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// Penalty is f(x) = φ(⟨a, x⟩, y) + (Ridge/2)‖x‖², where a opens the row and y is its last number.
type Penalty struct {
	// Link returns the convex φ and its first two derivatives in the prediction p.
	Link  func(p, y float64) (value, slope, curve float64)
	Ridge float64
	Least float64 // no value of φ is lower; −Inf if there is no such bound
}

// Smooth is the method for any penalty: Newton's, on the distinct rows so far.
func Smooth(s set.Bounded, f Penalty, source Source) Method {
	return fromHistory(source, s.Dim(), func() Tracker { return &history{source: source, solver: predictiveSolver{f, s}} })
}

type predictiveSolver struct {
	loss Penalty
	set  set.Bounded
}

func (p predictiveSolver) minimise(h *history, point []float64) (value, gap float64) {
	return newton{predictions{h, p.loss}, p.set, p.loss.Least, 1}.minimise(point)
}

// predictions is the total of a predictive loss over a history.
type predictions struct {
	*history
	loss Penalty
}

func (p predictions) evaluate(x, grad, hessian []float64) float64 {
	ridge := p.loss.Ridge * floats.Sum(p.counts)
	total := ridge / 2 * vec.Dot(x, x)
	floats.ScaleTo(grad, ridge, x)
	clear(hessian)
	curvature := vec.NewOuterSum(hessian, len(x))
	for i, count := range p.counts {
		a, y := p.rows[i][:len(x)], p.rows[i][len(p.rows[i])-1]
		value, slope, curve := p.loss.Link(vec.Dot(a, x), y)
		total += count * value
		floats.AddScaled(grad, count*slope, a)
		if hessian != nil {
			curvature.Add(a, count*curve)
		}
	}
	curvature.Flush()
	for i := 0; i < len(hessian); i += len(x) + 1 {
		hessian[i] += ridge
	}
	return total
}

// steady asks that no prediction move by more than ½. Each φ′ + φ″·⟨a, w⟩ is then
// the slope of some tangent to φ, which passes within φ″·⟨a, w⟩² of this point of it.
func (p predictions) steady(w []float64) bool {
	for i := range p.counts {
		if !(math.Abs(vec.Dot(w, p.rows[i])) <= 0.5) {
			return false
		}
	}
	return true
}

package hindsight

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/parallel"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// objective is a smooth convex function.
type objective interface {
	// evaluate returns the value at x. It writes the gradient and, unless that
	// is nil, the upper triangle of the Hessian.
	evaluate(x, grad, hessian []float64) float64
	// steady reports whether the Hessian H holds well enough along a move w that,
	// for every u, f(u) ≥ f(x) + ⟨∇f(x) + Hw, u − x⟩ − wᵀHw.
	steady(w []float64) bool
}

// probe is a point with the objective's value and gradient there.
type probe struct {
	x, grad    []float64
	value, gap float64 // gap bounds value − min f
}

// newton minimises f, which never falls below floor, over a set. Each step
// minimises the quadratic model over the set.
type newton struct {
	f     objective
	set   set.Bounded
	floor float64
	unit  float64 // a loss of ordinary size, up to 1, so that tiny losses are solved as closely as others
}

// minimise starts from x and leaves the minimiser there. The gap is a certificate of the value's error.
func (n newton) minimise(x []float64) (value, gap float64) {
	q, target := newModel(x), make([]float64, len(x))
	here := probe{x: x, grad: q.grad}
	trial := probe{x: make([]float64, len(x)), grad: make([]float64, len(x))}
	n.set.Project(x)
	n.measure(&here)
	if len(x) >= manyDimensions {
		n.descend(&here, &trial)
	}
	for i := 0; i < 200 && !n.settled(&here); i++ {
		parallel.Yield()
		n.f.evaluate(x, q.grad, q.hessian)
		if !q.minimise(n.set, n.tolerance(here.value)*1e-5, target) {
			break
		}
		// On stiff data no representable x has a small gradient, but the model's minimiser does.
		q.movedGradient(trial.grad)
		curved := vec.Dot(trial.grad, q.move) - vec.Dot(q.grad, q.move)
		if gap := math.Abs(curved) + fall(n.set, x, trial.grad); gap < min(here.gap, n.tolerance(here.value)) &&
			n.f.steady(q.move) {
			here.gap = gap
		}
		floats.Sub(target, x)
		if n.settled(&here) || !n.search(&here, target, &trial) {
			break
		}
		here.become(&trial)
	}
	return here.value, here.gap
}

func (n newton) tolerance(value float64) float64 { return n.unit * tolerance(value/n.unit) }

func (n newton) settled(p *probe) bool { return p.gap <= n.tolerance(p.value)/100 }

func (p *probe) become(other *probe) {
	p.value, p.gap = other.value, other.gap
	copy(p.x, other.x)
	copy(p.grad, other.grad)
}

// rounding is how far two values of this size can differ by rounding alone.
func (n newton) rounding(value float64) float64 { return 1e-12 * (n.unit + math.Abs(value)) }

// fall is how far a plane through x falls over the set: max over u of ⟨slope, x − u⟩.
func fall(s set.Bounded, x, slope []float64) float64 {
	lowest, _ := s.Range(slope)
	return vec.Dot(slope, x) - lowest
}

// measure fills in a probe. By convexity f falls no further than its tangent plane.
func (n newton) measure(p *probe) {
	p.value = n.f.evaluate(p.x, p.grad, nil)
	p.gap = min(fall(n.set, p.x, p.grad), p.value-n.floor)
}

// search looks for a better point along a move, and reports whether it left one
// in trial. If the whole move overshoots, it bisects until the slope flattens:
// where f is all but kinked, that lands in the bend, which the next model then sees.
func (n newton) search(from *probe, move []float64, trial *probe) (better bool) {
	// Close to the minimum the value is lost in rounding, but the gap still falls.
	slope, noise := vec.Dot(from.grad, move), n.rounding(from.value)
	for short, long, share := 0.0, 1.0, 1.0; long-short > 1e-14; share = (short + long) / 2 {
		floats.AddScaledTo(trial.x, from.x, share, move)
		n.set.Project(trial.x) // a long move can round to a point outside
		n.measure(trial)
		better = trial.value < from.value-noise || trial.value <= from.value+100*noise && trial.gap < from.gap/2
		there := vec.Dot(trial.grad, move)
		if better && (share == 1 || math.Abs(there) <= -slope/10) || -slope <= noise {
			break
		}
		if there < 0 {
			short = share
		} else {
			long = share
		}
	}
	return better
}

package hindsight

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// objective returns a smooth convex function's value at x. It writes the
// gradient and, unless that is nil, the upper triangle of the Hessian.
type objective func(x, grad, hessian []float64) float64

// newton minimises f, which never falls below floor, over s, starting from x.
// Each step minimises the quadratic model over the set. The gap returned is a
// certificate: by convexity, f(x) − min f ≤ max over u of ⟨∇f(x), x − u⟩.
func newton(f objective, s set.Bounded, floor float64, x []float64) (value, gap float64) {
	d := len(x)
	q := newModel(x)
	target, trial, trialGrad := make([]float64, d), make([]float64, d), make([]float64, d)
	certify := func(value float64, x, grad []float64) float64 {
		lowest, _ := s.Range(grad)
		return min(vec.Dot(grad, x)-lowest, value-floor)
	}
	s.Project(x)
	value = f(x, q.grad, nil)
	gap = certify(value, x, q.grad)
	for i := 0; i < 200 && gap > tolerance(value)/100; i++ {
		f(x, q.grad, q.hessian)
		if !q.minimise(s, tolerance(value)*1e-5, target) {
			break
		}
		floats.Sub(target, x)
		slope, improved := vec.Dot(q.grad, target), false
		for step := 1.0; step > 1e-6 && !improved; step /= 4 {
			floats.AddScaledTo(trial, x, step, target)
			trialValue := f(trial, trialGrad, nil)
			trialGap := certify(trialValue, trial, trialGrad)
			// Close to the minimum the value is lost in rounding, but the gap still falls.
			rounding := 1e-12 * (1 + math.Abs(value))
			if improved = trialValue < value+1e-4*step*min(slope, 0)-rounding || trialValue <= value+100*rounding && trialGap < gap/2; improved {
				value, gap = trialValue, trialGap
				copy(x, trial)
			}
		}
		if !improved {
			break
		}
	}
	return value, gap
}

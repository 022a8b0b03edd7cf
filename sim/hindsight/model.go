package hindsight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"

	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// model is the quadratic q(y) = ⟨grad, y − at⟩ + ½(y − at)ᵀH(y − at).
type model struct {
	at, grad, hessian []float64
	factor            blas64.Triangular
	move              []float64 // the latest minimiser less at, which keeps digits that their sum loses
}

func newModel(at []float64) *model {
	d := len(at)
	return &model{at: at, grad: make([]float64, d), hessian: make([]float64, d*d), move: make([]float64, d),
		factor: blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: d, Stride: d, Data: make([]float64, d*d)}}
}

// minimise writes the minimiser of q over s, with q right to the given error.
// It fails only on numbers that overflow.
func (q *model) minimise(s set.Bounded, allowed float64, y []float64) bool {
	var solved bool
	switch ball, round := s.(set.Round); {
	case round:
		solved = q.onBall(ball, allowed, y)
	case s.Kind().Separable || s.Kind().SumsToOne:
		solved = q.onPolytope(s, allowed, y)
	default:
		solved = q.onAnySet(s, allowed, y)
	}
	s.Project(y)
	return solved && vec.Finite(y...)
}

func (q *model) symmetric(data []float64) blas64.Symmetric {
	return blas64.Symmetric{Uplo: blas.Upper, N: len(q.at), Stride: len(q.at), Data: data}
}

// factorise prepares to solve with H + diag(extra). A singular H, as from
// collinear columns or too few rows, is damped by the least that works.
func (q *model) factorise(extra []float64) bool {
	d := len(q.at)
	for damping := 1e-15; damping < 1; damping *= 100 {
		copy(q.factor.Data, q.hessian)
		for i, more := range extra {
			q.factor.Data[i*d+i] += more + damping*q.hessian[i*d+i] + 1e-100
		}
		if _, ok := lapack64.Potrf(q.symmetric(q.factor.Data)); ok {
			return true
		}
	}
	return false
}

// solve replaces v by (H + diag(extra))⁻¹v.
func (q *model) solve(v []float64) {
	blas64.Trsv(blas.Trans, q.factor, column(v))
	blas64.Trsv(blas.NoTrans, q.factor, column(v))
}

func column(v []float64) blas64.Vector { return blas64.Vector{N: len(v), Inc: 1, Data: v} }

// onBall finds the multiplier λ ≥ 0 of the constraint by Moré and Sorensen's
// Newton iteration on 1/‖y(λ) − centre‖ = 1/radius, which never overshoots.
// Where H is singular it can crawl, so every fourth step halves ln λ's range.
func (q *model) onBall(ball set.Round, allowed float64, y []float64) bool {
	d := len(y)
	center, radius := ball.Sphere()
	offset, pull := floats.SubTo(make([]float64, d), q.at, center), make([]float64, d)
	floats.ScaleTo(q.move, -1, offset)
	q.movedGradient(pull)
	least := allowed / (radius * radius) // costs less than is allowed, and settles ties
	λ, most := least, least+vec.Norm(pull)/radius
	if vec.Norm(offset) > 0.999*radius { // a warm start on the boundary knows its multiplier
		λ = vec.Clamp(-vec.Dot(q.grad, offset)/(radius*radius), least, most)
	}
	for i, miss := 1, 1.0; i <= 60 && math.Abs(miss) > 1e-8; i++ {
		if !q.factorise(vec.Filled(d, λ)) {
			return false
		}
		floats.Scale(-1, floats.AddScaledTo(q.move, q.grad, λ, offset))
		q.solve(q.move)
		length := vec.Norm(floats.AddTo(y, offset, q.move))
		miss = length/radius - 1
		if miss <= 0 {
			most = λ
			if λ == least {
				break
			}
		}
		floats.ScaleTo(pull, 1/length, y)
		q.solve(pull)
		next := max(least, λ+miss*length/vec.Dot(y, pull))
		// y moves with λ along pull, the cheapest way to close what is left of the miss.
		floats.AddScaled(q.move, (λ-next)*radius, pull)
		λ = next
		if i%4 == 0 && miss > 0 {
			λ = max(λ, math.Sqrt(λ*most))
		}
	}
	floats.AddTo(y, q.at, q.move)
	return true
}

// wall is one side of a bounding box, in a primal-dual interior-point method.
type wall struct {
	coordinate   int
	inward       float64 // +1 for a lower bound, −1 for an upper one
	slack, price float64 // the distance from it, and its multiplier
	priceStep    float64
}

// onPolytope follows the central path in a box; the simplex adds Σy = 1. The
// start is primal and dual feasible, so Σ slack·price bounds the error.
func (q *model) onPolytope(s set.Bounded, allowed float64, y []float64) bool {
	d := len(y)
	lower, upper := s.Bounds()
	sumFixed := s.Kind().SumsToOne
	copy(y, set.Middle(s))
	grad := make([]float64, d)
	step := make([]float64, d)
	extra := make([]float64, d)
	floats.SubTo(q.move, y, q.at)
	q.movedGradient(grad)
	low, high := s.Range(grad)
	var walls []wall
	for i := range d {
		if width := upper[i] - lower[i]; width > 0 {
			base := (high - low + allowed) / width
			walls = append(walls,
				wall{coordinate: i, inward: 1, slack: y[i] - lower[i], price: base + max(grad[i], 0)},
				wall{coordinate: i, inward: -1, slack: upper[i] - y[i], price: base + max(-grad[i], 0)})
		}
	}
	for i, centring := 0, 0.1; i < 100; i++ {
		gap := 0.0
		for _, w := range walls {
			gap += w.slack * w.price
		}
		if gap <= allowed {
			break
		}
		goal := centring * gap / float64(len(walls))
		for j := range d {
			step[j], extra[j] = -grad[j], 0
			if lower[j] == upper[j] {
				step[j], extra[j] = 0, 1e200 // a coordinate with no room stays put
			}
		}
		for _, w := range walls {
			step[w.coordinate] += w.inward * goal / w.slack
			extra[w.coordinate] += w.price / w.slack
		}
		if !q.factorise(extra) {
			return false
		}
		if sumFixed {
			q.solveKeepingSum(step, y)
		} else {
			q.solve(step)
		}
		length := advance(walls, step, goal)
		floats.AddScaled(q.move, length, step)
		floats.AddTo(y, q.at, q.move)
		q.movedGradient(grad)
		centring = vec.Clamp((1-length)*(1-length), 0.02, 0.8)
	}
	for _, w := range walls { // land exactly on the walls that bind
		if i := w.coordinate; w.slack < 1e-11*(upper[i]-lower[i]) {
			y[i] = [2]float64{upper[i], lower[i]}[int(w.inward+1)/2]
		}
	}
	if sumFixed {
		y[floats.MaxIdx(y)] += 1 - floats.Sum(y)
	}
	return true
}

// movedGradient writes ∇q(at + move).
func (q *model) movedGradient(grad []float64) {
	copy(grad, q.grad)
	vec.AddProduct(grad, q.hessian, q.move)
}

// solveKeepingSum is solve with the multiplier that makes the step sum to 0.
func (q *model) solveKeepingSum(step, y []float64) {
	floats.AddConst(-step[floats.MaxIdx(y)], step) // most of the multiplier, taken out before it can cancel
	unit := vec.Filled(len(step), 1)
	q.solve(step)
	q.solve(unit)
	floats.AddScaled(step, -floats.Sum(step)/floats.Sum(unit), unit)
}

// advance moves slacks and prices as far along the step as keeps them
// positive, and returns the share of the step that it took.
func advance(walls []wall, step []float64, goal float64) float64 {
	length := 1.0
	for i := range walls {
		w := &walls[i]
		move := w.inward * step[w.coordinate]
		w.priceStep = (goal-w.price*move)/w.slack - w.price
		if shrink := max(-move/w.slack, -w.priceStep/w.price); shrink > 0 {
			length = min(length, 0.995/shrink)
		}
	}
	for i := range walls {
		w := &walls[i]
		w.slack += length * w.inward * step[w.coordinate]
		w.price += length * w.priceStep
	}
	return length
}

// Nearest moves x to the point of s that is nearest in the norm vᵀAv, and reports whether it was outside.
func Nearest(s set.Set, a, x []float64) bool {
	q := newModel(slices.Clone(x))
	if !s.Project(q.at) {
		return false
	}
	q.hessian = a
	outside := floats.SubTo(make([]float64, len(x)), q.at, x)
	vec.AddProduct(q.grad, a, outside)
	if !q.minimise(s.Comparator(), 1e-15*vec.Norm(q.grad)*s.Diameter(nil), x) {
		copy(x, q.at)
	}
	return true
}

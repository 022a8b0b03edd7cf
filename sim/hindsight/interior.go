package hindsight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/parallel"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// hingeRow is a row's part in a primal-dual interior-point method. Its shortfall 1 − y⟨a, x⟩ is
// over − under, and it has a weight in (0, 1). The path has over·rest = under·weight = μ.
type hingeRow struct {
	over, under, weight, rest float64 // rest is 1 − weight, kept apart for its digits
}

// weightStep is Newton's step in the weight, if the shortfall grows by a given amount, and its derivative in that.
func (r hingeRow) weightStep(μ, growth float64) (step, slope float64) {
	slope = 1 / (r.over/r.rest + r.under/r.weight)
	return (r.over - r.under + growth - μ/r.rest + μ/r.weight) * slope, slope
}

func (r hingeRow) step(μ, growth float64) hingeRow {
	weight, _ := r.weightStep(μ, growth)
	return hingeRow{(μ+r.over*weight)/r.rest - r.over, (μ-r.under*weight)/r.weight - r.under, weight, -weight}
}

// hingeProblem is the total of some rows' hinge losses, and owed − ⟨pull, x⟩.
type hingeProblem struct {
	rows   [][]float64
	counts []float64
	owed   float64
	pull   []float64
	set    set.Bounded
	ridge  float64 // of all the rows together
}

func (p hingeProblem) label(i int) float64 { return p.rows[i][p.set.Dim()] }

func (p hingeProblem) margin(i int, x []float64) float64 { return p.label(i) * vec.Dot(x, p.rows[i]) }

func (p hingeProblem) total(x []float64) float64 {
	total := p.owed - vec.Dot(p.pull, x) + p.ridge/2*vec.Dot(x, x)
	for i, count := range p.counts {
		total += count * max(0, 1-p.margin(i, x))
	}
	return total
}

// lowerBound holds for any weights in [0, 1], since max(0, r) ≥ weight·r.
func (p hingeProblem) lowerBound(rows []hingeRow) float64 {
	bound, pull := p.owed, slices.Clone(p.pull)
	for i, count := range p.counts {
		bound += count * rows[i].weight
		floats.AddScaled(pull, count*rows[i].weight*p.label(i), p.rows[i][:len(pull)])
	}
	if p.ridge == 0 {
		_, high := p.set.Range(pull)
		return bound - high
	}
	x := floats.ScaleTo(make([]float64, len(pull)), 1/p.ridge, pull)
	p.set.Project(x)
	return bound - vec.Dot(pull, x) + p.ridge/2*vec.Dot(x, x)
}

// minimise improves on point until it is well within the tolerance, and returns a lower bound on the minimum.
func (p hingeProblem) minimise(point []float64) (atLeast float64) {
	value, atLeast := p.total(point), math.Inf(-1)
	x, rows := set.Middle(p.set), make([]hingeRow, len(p.counts))
	for i := range rows {
		shortfall := 1 - p.margin(i, x)
		rows[i] = hingeRow{max(shortfall, 0) + 1, max(-shortfall, 0) + 1, 0.5, 0.5}
	}
	for i, centring := 0, 0.3; i < 200 && value-atLeast > tolerance(value)/10; i++ {
		parallel.Yield()
		length := p.advance(x, rows, centring, tolerance(value)*1e-5)
		if !(length > 0) {
			break
		}
		centring = vec.Clamp((1-length)*(1-length), 0.05, 0.8)
		atLeast = max(atLeast, p.lowerBound(rows))
		if total := p.total(x); total < value {
			value = total
			copy(point, x)
		}
	}
	return atLeast
}

// advance takes one step along the central path, and returns the share of Newton's step that it took.
// With the rows eliminated, that step minimises a quadratic over the set.
func (p hingeProblem) advance(x []float64, rows []hingeRow, centring, allowed float64) (length float64) {
	d, μ := len(x), 0.0
	for i, r := range rows {
		μ += p.counts[i] * (r.over*r.rest + r.under*r.weight)
	}
	μ *= centring / (2 * floats.Sum(p.counts))
	q := newModel(x)
	floats.Sub(floats.ScaleTo(q.grad, p.ridge, x), p.pull)
	curvature := vec.NewOuterSum(q.hessian, d)
	for i, r := range rows {
		step, slope := r.weightStep(μ, 0)
		floats.AddScaled(q.grad, -p.counts[i]*(r.weight+step)*p.label(i), p.rows[i][:d])
		curvature.Add(p.rows[i][:d], p.counts[i]*slope)
	}
	curvature.Flush()
	for j := range d {
		q.hessian[j*d+j] += p.ridge
	}
	if !q.minimise(p.set, allowed, make([]float64, d)) {
		return 0
	}
	steps, shrink := make([]hingeRow, len(rows)), 0.0
	for i, r := range rows {
		s := r.step(μ, -p.margin(i, q.move))
		steps[i], shrink = s, max(shrink, -s.over/r.over, -s.under/r.under, -s.weight/r.weight, -s.rest/r.rest)
	}
	length = min(1, 0.99/shrink)
	for i, s := range steps {
		r := &rows[i]
		*r = hingeRow{r.over + length*s.over, r.under + length*s.under, r.weight + length*s.weight, r.rest + length*s.rest}
	}
	floats.AddScaled(x, length, q.move)
	p.set.Project(x)
	return length
}

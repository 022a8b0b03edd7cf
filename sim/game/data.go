package game

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// The methods in this file are for games that deal from a data set.

// MeanLoss returns F(x), the mean loss of all rows, and writes ∇F(x) unless grad is nil.
func (g *Game) MeanLoss(x, grad []float64) float64 {
	data := g.Data()
	return loss.Mean(g.Loss, x, data.Table, data.Columns, grad)
}

// RowBound returns G′: the game's G if it holds for every row of the data, and
// otherwise a bound that does, which may be +Inf.
func (g *Game) RowBound() float64 {
	if g.GOrigin == Derived {
		return g.G
	}
	bound := 0.0
	if doubtful, ok := g.Loss.(loss.Doubtful); ok {
		bound = doubtful.SteepestOf(g.Set, g.Data().Table, g.Data().Columns)
	} else {
		bound = g.Derive(loss.Norm{})
	}
	if bound <= g.G*(1+1e-9) {
		return g.G
	}
	return bound
}

// MeanSteepest returns G_F, a bound on ‖weights⊙∇F‖ over the set.
func (g *Game) MeanSteepest(weights []float64) float64 {
	data, norm := g.Data(), loss.Norm{Weights: weights}
	n := float64(data.Len())
	meanRow := make([]float64, data.Columns)
	byRow := 0.0
	for row := range slices.Chunk(data.Table, data.Columns) {
		floats.AddScaled(meanRow, 1/n, row)
		byRow += g.Loss.Steepest(g.Set, row, row, norm) / n
	}
	bound := min(byRow, g.Steepest(norm))
	if g.Loss.Kind().AffineGradient {
		return min(bound, g.Loss.Steepest(g.Set, meanRow, meanRow, norm))
	}
	if bounded, ok := g.Set.(set.Bounded); ok && g.Predictive() != nil && vec.Finite(g.Predictive().MaxCurve) {
		return min(bound, g.smoothBound(g.Predictive(), bounded, norm))
	}
	return bound
}

// smoothBound is ‖∇F(c)‖ + L·max‖x − c‖ about the middle c, where L bounds the Hessian.
func (g *Game) smoothBound(f *loss.Predictive, s set.Bounded, norm loss.Norm) float64 {
	middle, grad := set.Middle(s), make([]float64, g.Dim())
	g.MeanLoss(middle, grad)
	reach, ridge := s.Reach(middle, middle), f.Ridge
	if norm.Weights != nil { // all in the coordinates P⁻¹x
		reach = s.Diameter(Reciprocals(norm.Weights))
		if s.Kind().Symmetric {
			reach /= 2
		}
		ridge *= math.Pow(floats.Max(norm.Weights), 2)
	}
	_, largest := g.spectrum(norm.Weights, 0)
	return norm.OfBox(grad, grad) + (f.MaxCurve*largest+ridge)*reach
}

// Condition returns the condition number of F's Hessian, φ″·AᵀA/n + ridge·I, in the
// coordinates P⁻¹x; a nil p is the identity. Where φ″ varies, it is taken at its
// greatest, which for logistic loss is at x = 0. The loss must be Predictive.
func (g *Game) Condition(p []float64) float64 {
	f := g.Predictive()
	least, greatest := g.spectrum(p, f.Ridge/f.MaxCurve)
	return greatest / least
}

// spectrum returns the least and greatest eigenvalue of P(AᵀA/n + shift·I)P, where A
// holds the features and P the given diagonal, the identity if nil.
func (g *Game) spectrum(p []float64, shift float64) (least, greatest float64) {
	data, d := g.Data(), g.Dim()
	moment, a := make([]float64, d*d), make([]float64, d)
	sum := vec.NewOuterSum(moment, d)
	for row := range slices.Chunk(data.Table, data.Columns) {
		copy(a, row)
		if p != nil {
			floats.Mul(a, p)
		}
		sum.Add(a, 1/float64(data.Len()))
	}
	sum.Flush()
	for i := range d {
		if p == nil {
			moment[i*d+i] += shift
		} else {
			moment[i*d+i] += shift * p[i] * p[i]
		}
	}
	var eigen mat.EigenSym
	if !vec.Finite(moment...) || !eigen.Factorize(mat.NewSymDense(d, moment), false) {
		return 0, math.Inf(1)
	}
	values := eigen.Values(nil)
	return max(0, values[0]), values[d-1]
}

// ColumnScale returns diag(AᵀA/n) raised to the given power, with 1 for a column of zeros.
func (g *Game) ColumnScale(power float64) []float64 {
	data, scale := g.Data(), make([]float64, g.Dim())
	for row := range slices.Chunk(data.Table, data.Columns) {
		for i := range scale {
			scale[i] += row[i] * row[i]
		}
	}
	for i, square := range scale {
		scale[i] = 1
		if square > 0 {
			scale[i] = math.Pow(square/float64(data.Len()), power)
		}
	}
	return scale
}

// Reciprocals returns 1/v for each value.
func Reciprocals(values []float64) []float64 {
	return floats.DivTo(make([]float64, len(values)), vec.Filled(len(values), 1), values)
}

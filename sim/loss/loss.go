// Package loss holds the families of losses. A row picks one member of a family.
package loss

import (
	"math"

	"ogdlab/sim/hindsight"
	"ogdlab/sim/notation"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// Loss is a family of functions f(x; row). Its methods are safe for concurrent use.
type Loss interface {
	Kind() *Kind
	// Formula writes f for a reader.
	Formula() string
	// Arithmetic writes f(x) for one row, with the numbers in place.
	Arithmetic(x, row []float64, w notation.Writer) string
	// Hindsight is the way to find the best fixed point in s.
	Hindsight(s set.Bounded, source hindsight.Source) hindsight.Method
	// Eval returns f(x) and writes a subgradient at x.
	Eval(x, row, grad []float64) float64
	// Kinked reports whether the slopes on the two sides of x differ. Eval then gives their mean.
	Kinked(x, row []float64) bool
	// Sigma is the strong convexity σ of every member, 0 for none.
	Sigma() float64
	// Floor returns the least value of f over s, and writes a point that attains it.
	// Among ties the point is as near as the family can tell to what it held before.
	Floor(s set.Bounded, row, point []float64) float64
	// Steepest bounds the gradient's norm over s and all rows between lower and
	// upper. It is +Inf where no bound exists.
	Steepest(s set.Set, lower, upper []float64, norm Norm) float64
	// Highest likewise bounds |f|.
	Highest(s set.Bounded, lower, upper []float64) float64
}

// ExpConcave is a loss for which exp(−α·f) is concave, even with no strong convexity.
type ExpConcave interface {
	// ExpConcavity returns such an α, over s and all rows between lower and upper.
	ExpConcavity(s set.Bounded, lower, upper []float64) float64
}

// Norm is the way that gradients are measured. The zero value is ‖·‖₂.
type Norm struct {
	Max     bool      // ‖·‖∞
	Weights []float64 // the gradient is first multiplied by these
}

// Of measures the vector of length n whose i-th coordinate is at(i).
func (m Norm) Of(n int, at func(i int) float64) float64 {
	largest, square := 0.0, 0.0
	for i := range n {
		v := at(i)
		if m.Weights != nil {
			v *= m.Weights[i]
		}
		square += v * v
		if m.Max {
			largest = max(largest, math.Abs(v))
		}
	}
	if m.Max {
		return largest
	}
	return math.Sqrt(square)
}

// Euclidean reports whether the norm is plain ‖·‖₂.
func (m Norm) Euclidean() bool { return !m.Max && m.Weights == nil }

// OfBox is the largest norm of a vector between lower and upper.
func (m Norm) OfBox(lower, upper []float64) float64 {
	if m.Euclidean() && &lower[0] == &upper[0] {
		return vec.Norm(lower)
	}
	return m.Of(len(lower), func(i int) float64 { return max(-lower[i], upper[i]) })
}

// Mean returns F(x), the mean loss of rows of the given width, and writes ∇F(x) unless grad is nil.
func Mean(f Loss, x, rows []float64, width int, grad []float64) float64 {
	one := make([]float64, len(x))
	total := 0.0
	n := float64(len(rows) / width)
	clear(grad)
	for ; len(rows) > 0; rows = rows[width:] {
		total += f.Eval(x, rows[:width], one)
		if grad != nil {
			vec.AddAll(grad, one)
		}
	}
	for i := range grad {
		grad[i] /= n
	}
	return total / n
}

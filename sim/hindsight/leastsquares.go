package hindsight

import (
	"cmp"
	"math"
	"slices"

	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// leastSquares keeps M = Σvvᵀ for v = (a − a₁, y − y₁, 1). The total squared
// error at x is wᵀMw with w = (x, −1, ⟨a₁, x⟩ − y₁). Measuring from the first
// row keeps data that lies far from the origin accurate.
type leastSquares struct {
	set           set.Bounded
	ridge         float64
	first, moment []float64 // moment is the upper triangle of M
}

// LeastSquares is the method for f(x) = (⟨a, x⟩ − y)² + (ridge/2)‖x‖².
func LeastSquares(s set.Bounded, ridge float64) Method {
	entries := (s.Dim() + 2) * (s.Dim() + 2)
	return Method{
		New:  func() Tracker { return &leastSquares{set: s, ridge: ridge, moment: make([]float64, entries)} },
		Peak: 40 * float64(entries),
		Kept: 16 * float64(entries),
	}
}

func (l *leastSquares) Add(rows []float64) {
	width := l.set.Dim() + 1
	if l.first == nil && len(rows) > 0 {
		l.first = slices.Clone(rows[:width])
	}
	v, sum := vec.Filled(width+1, 1), vec.NewOuterSum(l.moment, width+1)
	for ; len(rows) > 0; rows = rows[width:] {
		for i, origin := range l.first {
			v[i] = rows[i] - origin
		}
		sum.Add(v, 1)
	}
	sum.Flush()
}

func (l *leastSquares) count() float64 { return l.moment[len(l.moment)-1] }

func (l *leastSquares) weights(x []float64) []float64 {
	return append(append(make([]float64, 0, len(x)+2), x...), -1, vec.Dot(x, l.first)-l.first[len(x)])
}

func (l *leastSquares) evaluate(x, grad, hessian []float64) float64 {
	d := len(x)
	n := len(x) + 2
	ridge := l.ridge * l.count()
	w, mw := l.weights(x), make([]float64, n)
	vec.AddProduct(mw, l.moment, w)
	for i := range grad {
		grad[i] = 2*(mw[i]+l.first[i]*mw[n-1]) + ridge*x[i]
	}
	for i := 0; hessian != nil && i < d; i++ {
		for j := i; j < d; j++ {
			shift := l.first[i]*l.moment[j*n+n-1] + l.first[j]*l.moment[i*n+n-1] + l.first[i]*l.first[j]*l.count()
			hessian[i*d+j] = 2 * (l.moment[i*n+j] + shift)
		}
		hessian[i*d+i] += ridge
	}
	return max(0, vec.Dot(w, mw)) + ridge/2*vec.Dot(x, x) // rounding can dip below 0 at a perfect fit
}

func (*leastSquares) steady([]float64) bool { return true }

func (l *leastSquares) Total(u []float64) float64 { return l.evaluate(u, nil, nil) }

// unit is Σ(y − y₁)², or y₁² for a constant target, held between 1e-200 and 1.
func (l *leastSquares) unit() float64 {
	d := l.set.Dim()
	return vec.Clamp(cmp.Or(l.moment[d*(d+2)+d], l.first[d]*l.first[d], 1), 1e-200, 1)
}

// Best ignores near, so that among ties the same rows always give the same point.
func (l *leastSquares) Best(_, point []float64) (float64, bool) {
	copy(point, set.Middle(l.set))
	value, gap := newton{l, l.set, 0, l.unit()}.minimise(point)
	// wᵀMw cancels terms as large as (Σ|w_i|√M_ii)², and their rounding remains.
	size, n := 0.0, len(point)+2
	for i, w := range l.weights(point) {
		size += math.Abs(w) * math.Sqrt(l.moment[i*n+i])
	}
	return value, gap+0x1p-52*size*size <= tolerance(value)
}

func (l *leastSquares) Clone() Tracker {
	return &leastSquares{l.set, l.ridge, l.first, slices.Clone(l.moment)}
}

func (l *leastSquares) Size() int { return len(l.moment) }

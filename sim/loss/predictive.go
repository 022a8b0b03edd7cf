package loss

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/hindsight"
	"ogdlab/sim/notation"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// Predictive is f(x) = φ(⟨a, x⟩, y) + (Ridge/2)‖x‖², a convex penalty φ on a
// linear prediction. A row is a, followed by y where the family is Labelled.
type Predictive struct {
	// Link returns φ and its first two derivatives in the prediction p.
	Link func(p, y float64) (value, slope, curve float64)
	// Bend bounds |φ‴|/φ″ wherever φ″ is at most curve, for a family that uses Hindsight as it is.
	Bend     func(curve float64) float64
	Ridge    float64
	Labelled bool
	MaxCurve float64 // bounds φ″

	formula string
	ideal   func(y float64) float64 // the prediction that minimises φ
}

func (f *Predictive) Sigma() float64 { return f.Ridge }

func (f *Predictive) Formula() string {
	if f.Ridge > 0 {
		return f.formula + " + (σ/2)‖x‖²"
	}
	return f.formula
}

// Split returns a row's features and its label, which is 0 where there is none.
func (f *Predictive) Split(row []float64) (a []float64, y float64) {
	if f.Labelled {
		return row[:len(row)-1], row[len(row)-1]
	}
	return row, 0
}

func (f *Predictive) Eval(x, row, grad []float64) float64 {
	a, y := f.Split(row)
	value, slope, _ := f.Link(vec.Dot(x, a), y)
	floats.ScaleTo(grad, slope, a)
	if f.Ridge > 0 {
		floats.AddScaled(grad, f.Ridge, x)
		value += f.Ridge / 2 * vec.Dot(x, x)
	}
	return value
}

// Floor writes the point only for a ridge or a portfolio. Otherwise a whole
// hyperplane of points ties, and the point is left as it was.
func (f *Predictive) Floor(s set.Bounded, row, point []float64) float64 {
	a, y := f.Split(row)
	if f.Ridge > 0 {
		return f.ridgeFloor(s, a, y, point)
	}
	low, high := s.Range(a)
	if !f.Labelled {
		clear(point)
		point[floats.MaxIdx(a)] = 1
	}
	value, _, _ := f.Link(vec.Clamp(f.ideal(y), low, high), y)
	return value
}

// ridgeFloor uses that the minimiser is Π(−m·a/Ridge), where m is φ′ at that
// same point. m − φ′ increases with m, so the Illinois method brackets the root.
func (f *Predictive) ridgeFloor(s set.Bounded, a []float64, y float64, point []float64) float64 {
	var value float64
	excess := func(m float64) float64 {
		floats.ScaleTo(point, -m/f.Ridge, a)
		s.Project(point)
		penalty, slope, _ := f.Link(vec.Dot(a, point), y)
		value = penalty + f.Ridge/2*vec.Dot(point, point)
		return m - slope
	}
	m0, e0 := 0.0, excess(0)
	m1, e1 := -e0, excess(-e0)
	for i := 0; i < 200 && e0*e1 < 0 && math.Abs(e1) > 1e-10*math.Abs(m1) && math.Abs(m1-m0) > 1e-14*math.Abs(m1); i++ {
		m := (m0*e1 - m1*e0) / (e1 - e0)
		e := excess(m)
		if e*e1 < 0 {
			m0, e0 = m1, e1
		} else {
			e0 /= 2
		}
		m1, e1 = m, e
	}
	return value
}

func (f *Predictive) Steepest(s set.Set, lower, upper []float64, norm Norm) float64 {
	aLow, _ := f.Split(lower)
	aHigh, _ := f.Split(upper)
	slope := 0.0
	for _, corner := range f.extremes(s, lower, upper) {
		_, at, _ := f.Link(corner[0], corner[1])
		slope = max(slope, math.Abs(at))
	}
	bound := 0.0
	if length := norm.OfBox(aLow, aHigh); length > 0 {
		bound = slope * length
	}
	if f.Ridge > 0 {
		bound += (&Quadratic{f.Ridge}).Steepest(s, make([]float64, s.Dim()), make([]float64, s.Dim()), norm)
	}
	return bound
}

// extremes returns the prediction and the label at which φ′ is least, and at which it is
// greatest. It rises with the one and falls with the other, so |φ| is greatest at one of them too.
func (f *Predictive) extremes(s set.Set, lower, upper []float64) [2][2]float64 {
	aLow, yLow := f.Split(lower)
	aHigh, yHigh := f.Split(upper)
	low, high := predictions(s, aLow, aHigh)
	return [2][2]float64{{low, yHigh}, {high, yLow}}
}

func (f *Predictive) Highest(s set.Bounded, lower, upper []float64) (highest float64) {
	for _, corner := range f.extremes(s, lower, upper) {
		value, _, _ := f.Link(corner[0], corner[1])
		highest = max(highest, math.Abs(value))
	}
	origin := make([]float64, s.Dim())
	return highest + (&Quadratic{f.Ridge}).Highest(s, origin, origin)
}

// predictions encloses ⟨a, x⟩ for x in s and a between lower and upper.
func predictions(s set.Set, lower, upper []float64) (low, high float64) {
	bounded, ok := s.(set.Bounded)
	if !ok {
		return math.Inf(-1), math.Inf(1)
	}
	if &lower[0] == &upper[0] {
		return bounded.Range(lower)
	}
	// ⟨a, x⟩ = ⟨middle, x⟩ + ⟨a − middle, x⟩, and the last term is at most ⟨half, |x|⟩.
	middle := make([]float64, len(lower))
	half := make([]float64, len(lower))
	byCoordinate := 0.0
	xLow, xHigh := bounded.Bounds()
	for i := range middle {
		middle[i], half[i] = (lower[i]+upper[i])/2, (upper[i]-lower[i])/2
		byCoordinate += half[i] * max(-xLow[i], xHigh[i])
	}
	if floats.Min(xLow) >= 0 { // x ≥ 0, so the corners of the box of rows are the extremes
		low, _ = bounded.Range(lower)
		_, high = bounded.Range(upper)
		return low, high
	}
	origin := make([]float64, len(lower))
	spread := min(byCoordinate, vec.Norm(half)*bounded.Reach(origin, origin))
	low, high = bounded.Range(middle)
	return low - spread, high + spread
}

func (*Predictive) Kinked(_, _ []float64) bool { return false }

// Model lets a caller reach the Predictive that a family embeds.
func (f *Predictive) Model() *Predictive { return f }

func (f *Predictive) Hindsight(s set.Bounded, source hindsight.Source) hindsight.Method {
	penalty := hindsight.Penalty{Link: f.Link, Bend: f.Bend, Ridge: f.Ridge}
	if !f.Labelled {
		penalty.Least = math.Inf(-1)
	}
	return hindsight.Smooth(s, penalty, source)
}

// ridgeTerm writes the ridge's part of f(x), to follow the rest.
func (f *Predictive) ridgeTerm(x []float64) string {
	if f.Ridge == 0 {
		return ""
	}
	return " + " + notation.Number(f.Ridge/2*vec.Dot(x, x))
}

var ridge = param.Key{Name: "ridge", Type: param.Number}

// withRidge is the Build of a family whose only key is the ridge.
func withRidge[F Loss](family func(ridge float64) F) func(param.Values, Context) (Loss, error) {
	return func(v param.Values, _ Context) (Loss, error) {
		if v.Number(ridge) < 0 {
			return nil, fmt.Errorf("loss.ridge must be 0 or more, not %g", v.Number(ridge))
		}
		return family(v.Number(ridge)), nil
	}
}

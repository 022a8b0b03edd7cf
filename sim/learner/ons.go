package learner

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/game"
	"ogdlab/sim/hindsight"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

var (
	gamma = &Option{Key: "gamma", Help: "States γ, in place of γ₀/c", Check: positive, Tag: prefixed("γ=")}
	floor = &Option{
		Key: Epsilon.Key, Alias: Epsilon.Alias, Help: "States ε, in place of 1/(γD)² at the usual γ",
		Check: positive, Tag: Epsilon.Tag,
	}
)

var onsKind = Kind{
	Name: "ons", Alias: "newton", Label: "Newton", Hue: 3,
	Definition: "Online Newton Step: A ← A + ggᵀ from εI, and x ← Π(x − A⁻¹g/γ) in the norm of A. " +
		"γ = γ₀/c, with γ₀ = ½·min(1/(GD), α) for [α-exp-concave](mathematics.md#exp-concavity) losses",
	Bound:     onsBound.Formula("D") + ", for γ ≤ γ₀ †",
	Options:   []*Option{Scale, gamma, floor},
	Sees:      Gradient,
	HasInside: true,
	Suits:     suitsONS,
	New:       newONS,
}

var onsBound = &Bound{
	formula: "γε{D}²/2 + ln det(A/ε)/(2γ)", Assumes: ExpConcavity | ShortGradients | SmallSet, Random: true,
}

// ons is the Online Newton Step (Hazan, Agarwal and Kale, 2007). Its regret is logarithmic
// where the losses curve along their gradients, at d² work a round and d³ a projection.
type ons struct {
	gradientCheck
	set       set.Set
	γ, ε      float64
	logDet    float64 // ln det(A/ε)
	lapse     Lapse
	a, factor []float64 // A and U with A = UᵀU, as upper triangles
	direction []float64 // A⁻¹g
}

func suitsONS(spec Spec, g *game.Game) error {
	if g.GOrigin == game.Unknown && (!spec.Given(gamma) || !spec.Given(floor)) {
		return errNoG
	}
	d := float64(g.Dim())
	if most := MaxSolverWork / (d * d * (d + 50)); float64(g.Rounds) > most {
		return fmt.Errorf("it keeps a matrix, and in %d dimensions is limited to %.0f rounds", g.Dim(), math.Floor(most))
	}
	return nil
}

// expConcavity is α, or 0 where none is known.
func expConcavity(g *game.Game) float64 {
	curved, ok := g.Loss.(loss.ExpConcave)
	switch {
	case !set.IsBounded(g.Set):
		return 0
	case g.Loss.Sigma() > 0:
		return g.Loss.Sigma() / (g.G * g.G)
	case !ok:
		return 0
	}
	return max(0, -g.Greatest(func(lower, upper []float64) float64 {
		return -curved.ExpConcavity(g.Set.Comparator(), lower, upper)
	}))
}

func newONS(spec Spec, g *game.Game) Learner {
	d := g.Dim()
	l := &ons{gradientCheck: newGradientCheck(g.G), set: g.Set, direction: make([]float64, d)}
	size := cmp.Or(g.DG(), 1) // with no room or no gradient, any γ will do
	greatest := min(1/size, expConcavity(g)) / 2
	if greatest < 1e-6/size/2 { // so small a γ would freeze it
		greatest, l.lapse = 1/size/2, NotExpConcave
	}
	l.γ = greatest / spec.Number(Scale)
	l.ε = cmp.Or(spec.Number(floor), vec.Clamp(1/math.Pow(l.γ*cmp.Or(g.D(), 1), 2), 1e-300, 1e300))
	l.γ = cmp.Or(spec.Number(gamma), l.γ)
	switch {
	case !set.IsBounded(g.Set):
		l.lapse = Unbounded
	case l.lapse == None && l.γ > greatest:
		l.lapse = GammaTooLarge
	}
	l.a, l.factor = make([]float64, d*d), make([]float64, d*d)
	for i := range d {
		l.a[i*d+i], l.factor[i*d+i] = l.ε, math.Sqrt(l.ε)
	}
	return l
}

func (l *ons) Update(r *Round) (Move, error) {
	l.observe(r.T, r.GradSq())
	grad, next, d := r.Grad(), r.Next(), len(l.direction)
	// A rotation folds each coordinate of g into a row of U, which adds ggᵀ to UᵀU.
	rest := l.direction
	copy(rest, grad)
	for i := range d {
		floats.AddScaled(l.a[i*d+i:(i+1)*d], grad[i], grad[i:])
		row := l.factor[i*d+i : (i+1)*d]
		length := math.Hypot(row[0], rest[i])
		l.logDet += math.Log1p(rest[i] / row[0] * (rest[i] / row[0]))
		blas64.Rot(column(row), column(rest[i:]), row[0]/length, rest[i]/length)
	}
	copy(l.direction, grad)
	factor := blas64.Triangular{Uplo: blas.Upper, Diag: blas.NonUnit, N: d, Stride: d, Data: l.factor}
	blas64.Trsv(blas.Trans, factor, column(l.direction))
	blas64.Trsv(blas.NoTrans, factor, column(l.direction))
	step := min(1/l.γ, math.MaxFloat64)
	r.KeepRaw(floats.AddScaledTo(next, r.Played(), -step, l.direction))
	return Move{Step: step, Projected: vec.Finite(next...) && hindsight.Nearest(l.set, l.a, next)}, nil
}

func column(v []float64) blas64.Vector { return blas64.Vector{N: len(v), Inc: 1, Data: v} }

func (l *ons) Guarantee(int) Guarantee {
	if l.lapse != None {
		return Guarantee{Lapse: l.lapse}
	}
	diameter := l.set.Diameter(nil)
	return l.checked(onsBound, l.γ*l.ε*diameter*diameter/2+l.logDet/(2*l.γ))
}

func (l *ons) Explain(r *Round, _ Move) Update {
	return Update{
		Symbols: Symbols{"x", "(1/γ)", "A⁻¹g"}, From: r.Played(), Direction: l.direction, Inside: Shape{l.a},
		Reason: "against the gradient, least far along the ways that past gradients took",
	}
}

func (l *ons) Clone() Learner {
	clone := *l
	clone.a, clone.factor = slices.Clone(l.a), slices.Clone(l.factor)
	clone.direction = slices.Clone(l.direction)
	return &clone
}

func (l *ons) Size() int { return 16 + 2*len(l.a) + len(l.direction) }

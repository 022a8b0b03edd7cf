package learner

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/game"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// Rule is the way that OGD's step size changes with the rounds.
type Rule string

// The step rules; c is the spec's scale.
const (
	Horizon  Rule = "horizon"  // η = c·D/(G√T), or a stated constant
	Anytime  Rule = "anytime"  // η = c·D/(G√t)
	Strong   Rule = "strong"   // η = c/(σt)
	Adaptive Rule = "adaptive" // η = c·D/√(2Σ‖g‖²)
)

// Rules lists the step rules.
var Rules = []Rule{Horizon, Anytime, Strong, Adaptive}

// ogd is Online Gradient Descent (Zinkevich, 2003): x ← Π(x − ηg).
// With a preconditioner P it is the same method in the coordinates P⁻¹x.
type ogd struct {
	gauge
	set        set.Set
	rule       Rule
	constant   bool    // the rule is Horizon, and base is η
	base       float64 // η less its dependence on t
	c, d, σ    float64
	sumSq      float64   // Σ‖g‖², kept by the adaptive rule
	p2, metric []float64 // P² and P⁻², or nil
}

func suitsOGD(spec Spec, g *game.Game) error {
	switch {
	case spec.Step == Strong && g.Loss.Sigma() == 0:
		return errors.New("step=strong needs a strongly convex loss: a quadratic one, or one with a ridge")
	case spec.Precondition != "" && (g.Data() == nil || g.Predictive() == nil):
		return errors.New("precondition is built from a data set's features, so it needs data with squared or logistic loss")
	}
	return nil
}

func newOGD(spec Spec, g *game.Game) Learner {
	return newDescent(spec, g, func(p []float64) float64 { return g.Steepest(loss.Norm{Weights: p}) })
}

// newDescent takes the bound on the gradients that the learner will be given.
func newDescent(spec Spec, g *game.Game, steepest func(p []float64) float64) *ogd {
	o := &ogd{set: g.Set, rule: spec.Step, c: spec.Scale, d: g.D(), σ: g.Loss.Sigma()}
	p := spec.Preconditioner(g)
	if p != nil {
		least := math.Inf(1)
		for _, v := range p {
			o.p2, least = append(o.p2, v*v), min(least, v*v)
		}
		o.metric, o.d, o.σ = game.Reciprocals(o.p2), g.Set.Diameter(game.Reciprocals(p)), o.σ*least
	}
	o.gauge = newGauge(steepest(p))
	switch o.rule {
	case Horizon:
		o.constant, o.base = true, spec.constantStep(ratio(o.d, o.G*math.Sqrt(float64(g.Horizon))))
	case Anytime:
		o.base = o.c * ratio(o.d, o.G)
	case Adaptive:
		o.base = o.c * o.d
	case Strong:
		o.base = o.c / o.σ
	}
	return o
}

func (o *ogd) Play(b *Block) { o.descend(b, nil) }

// descend steps against each round's gradient or, unless it is nil, against instead(x).
func (o *ogd) descend(b *Block, instead func(x []float64) []float64) {
	for i := range b.Len {
		b.reveal(i)
		from, to := i*b.Dim, (i+1)*b.Dim
		x, next, grad, gradSq := b.Points[from:to:to], b.Points[b.Dim:][from:to:to], b.Grads[from:to:to], b.GradSq[i]
		if instead != nil {
			grad = instead(x)
			gradSq = vec.Dot(grad, grad)
		}
		if o.p2 != nil { // next holds P²g until the step overwrites it
			gradSq = vec.Dot(floats.MulTo(next, o.p2, grad), grad)
			grad = next
		}
		o.observe(b.First+i, gradSq)
		η := o.base
		if !o.constant {
			η = o.shrink(b.First+i, gradSq)
		}
		b.Steps[i] = η
		for j, g := range grad {
			next[j] = x[j] - η*g
		}
		if b.keepRaw(next); o.p2 == nil {
			b.Projected[i] = o.set.Project(next)
		} else {
			b.Projected[i] = o.set.ProjectIn(o.metric, next)
		}
	}
}

func (o *ogd) shrink(t int, gradSq float64) float64 {
	switch o.rule {
	case Anytime:
		return o.base / math.Sqrt(float64(t))
	case Strong:
		return o.base / float64(t)
	default:
		o.sumSq += gradSq
		return ratio(o.base, math.Sqrt(2*o.sumSq))
	}
}

func (o *ogd) Guarantee(t int) Guarantee {
	switch {
	case o.rule == Horizon:
		return o.constantStep(o.d, o.base, t)
	case o.rule == Strong && o.c < 1:
		return Guarantee{Lapse: StepTooSmall}
	case o.rule == Strong:
		return o.logarithmic(o.c, o.σ, t)
	case !set.IsBounded(o.set):
		return Guarantee{Lapse: Unbounded}
	case o.rule == Anytime:
		return o.promise((o.c+1/(2*o.c))*o.d*o.G*math.Sqrt(float64(t)), named(o.c, "1.5·D·G·√t", "(c + 1/(2c))·D·G·√t"))
	default:
		return promise((o.c+1/o.c)/2*o.d*math.Sqrt(2*o.sumSq), named(o.c, "D·√(2Σ‖g‖²)", "½(c + 1/c)·D·√(2Σ‖g‖²)"))
	}
}

// named picks the plainer way to write a bound where the scale c is 1.
func named(c float64, plain, scaled string) string {
	if c == 1 {
		return plain
	}
	return scaled
}

func (o *ogd) Explain(b *Block, i int) Update {
	u := Update{Rule: "x − η·g", Reason: "against the gradient", From: b.Point(i), Direction: b.Grad(i)}
	if o.p2 != nil {
		u.Rule, u.Reason = "x − η·P²g", "against the gradient, rescaled by P²"
		for _, v := range o.p2 {
			u.Rates = append(u.Rates, b.Steps[i]*v)
		}
	}
	return u
}

// Constants are those of the coordinates P⁻¹x.
func (o *ogd) Constants() (d, g float64) { return o.d, o.G }

func (o *ogd) Clone() Learner { clone := *o; return &clone }
func (*ogd) Size() int        { return 20 }

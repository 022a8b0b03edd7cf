package learner

import (
	"cmp"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/game"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

var ogdKind = Kind{
	Name: "ogd", Alias: "sgd", Label: "OGD", SampledLabel: "SGD",
	Definition: "Online Gradient Descent: x ← Π(x − ηg), with η by its step rule",
	Bound:      "That of its step rule",
	Options:    []*Option{Step, Scale, EtaFormula, Precondition},
	Sees:       Gradient,
	Tuned:      true,
	Suits:      func(spec Spec, g *game.Game) error { return cmp.Or(suitsOGD(spec, g), suitsStep(spec, g)) },
	New: func(spec Spec, g *game.Game) Learner {
		return newOGD(spec, g, func(p []float64) float64 { return g.Steepest(loss.Norm{Weights: p}) })
	},
	Proves: func(spec Spec) error {
		if spec.Given(Precondition) {
			return errors.New("with a preconditioner the same four lines hold in the coordinates P⁻¹x")
		}
		return nil
	},
}

// ogd is Online Gradient Descent (Zinkevich, 2003): x ← Π(x − ηg).
// With a preconditioner P it is the same method in the coordinates P⁻¹x.
type ogd struct {
	gradientCheck
	set        set.Set
	rule       *Rule
	base       float64 // η less its dependence on the round
	c, d, σ    float64
	horizon    int
	sumSq      float64   // Σ‖g‖², kept by a rule that shrinks
	p2, metric []float64 // P² and P⁻², or nil
	written    writtenStep
}

func suitsOGD(spec Spec, g *game.Game) error {
	switch {
	case spec.Rule().Curved && g.Loss.Sigma() == 0:
		return fmt.Errorf("step=%s needs a strongly convex loss: a quadratic one, or one with a ridge", spec.Rule().Name)
	case spec.Given(Precondition) && (g.Data() == nil || g.Predictive() == nil):
		return errors.New("precondition is built from a data set's features, so it needs data with squared or logistic loss")
	}
	return nil
}

// newOGD takes the bound on the gradients that the learner will be given, once they are multiplied by p.
func newOGD(spec Spec, g *game.Game, steepest func(p []float64) float64) *ogd {
	o := &ogd{set: g.Set, rule: spec.Rule(), c: spec.Number(Scale), d: g.D(), σ: g.Loss.Sigma(), horizon: g.Horizon}
	p := spec.Preconditioner(g)
	if p != nil {
		o.p2 = floats.MulTo(make([]float64, len(p)), p, p)
		o.metric = game.Reciprocals(o.p2)
		o.d = g.Set.Diameter(game.Reciprocals(p))
		o.σ *= floats.Min(o.p2)
	}
	o.gradientCheck = newGradientCheck(steepest(p))
	o.base = spec.constantStep(o.rule.base(o))
	if spec.StepFormula() != "" {
		o.takeFormula(spec, g)
	}
	return o
}

func (o *ogd) Update(r *Round) (Move, error) { return o.descend(r, r.Grad(), r.GradSq()) }

// descend steps against a gradient, and projects.
func (o *ogd) descend(r *Round, grad []float64, gradSq float64) (Move, error) {
	x, next := r.Played(), r.Next()
	if o.p2 != nil { // next holds P²g until the step overwrites it
		gradSq = vec.Dot(floats.MulTo(next, o.p2, grad), grad)
		grad = next
	}
	o.observe(r.T, gradSq)
	η := o.base
	if o.rule.Varies {
		o.sumSq += gradSq
		var err error
		η, err = o.rule.step(o, r.T, gradSq)
		if err != nil {
			return Move{}, err
		}
	}
	x, next = x[:len(grad)], next[:len(grad)]
	for j, g := range grad {
		next[j] = x[j] - η*g
	}
	r.KeepRaw(next)
	if o.p2 != nil {
		return Move{Step: η, Projected: o.set.ProjectIn(o.metric, next)}, nil
	}
	return Move{Step: η, Projected: o.set.Project(next)}, nil
}

func (o *ogd) Guarantee(t int) Guarantee {
	if lapse := o.lapse(); lapse != None {
		return Guarantee{Lapse: lapse}
	}
	return o.checked(o.rule.bound(o, t))
}

// lapse is what keeps the distances of the proof from adding up.
func (o *ogd) lapse() Lapse {
	switch {
	case o.rule.Curved && o.c < 1:
		return StepTooSmall
	case !o.rule.Curved && o.rule.Varies && !set.IsBounded(o.set):
		return Unbounded
	}
	return None
}

// DriftBound is Zinkevich's, for a constant step on a bounded set: 7D²/(4η) + PD/η + ηG²t/2.
func (o *ogd) DriftBound() *DriftBound {
	if o.rule.Varies || o.p2 != nil || o.base == 0 || !set.IsBounded(o.set) {
		return nil
	}
	return &DriftBound{Fixed: 7 * o.d * o.d / (4 * o.base), PerLength: o.d / o.base, PerRound: o.base * o.G * o.G / 2}
}

func (o *ogd) Explain(r *Round, m Move) Update { return o.explain(r, m, r.Grad(), "g", "the gradient") }

// explain describes a step against a gradient with the given symbol and name.
func (o *ogd) explain(r *Round, m Move, grad []float64, symbol, name string) Update {
	u := Update{Symbols: Symbols{"x", "η", symbol}, Reason: "against " + name, From: r.Played(), Direction: grad}
	if o.p2 != nil {
		u.Symbols.Direction = "P²" + symbol
		u.Reason += ", rescaled by P²"
		u.Rates = floats.ScaleTo(make([]float64, len(o.p2)), m.Step, o.p2)
	}
	return u
}

// Constants are those of the coordinates P⁻¹x.
func (o *ogd) Constants() (d, g float64) { return o.d, o.G }

func (o *ogd) Clone() Learner { return new(*o) }
func (*ogd) Size() int        { return 30 }

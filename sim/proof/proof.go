// Package proof puts numbers to the proof of OGD's regret bound, at one round t
// and with u = x*_t, the best fixed point for rounds 1…t.
package proof

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// Link is one inequality, Left ≤ Right.
type Link struct {
	LeftText, RightText string
	Left, Right         float64
	// Lapse is the assumption that the link needs and the game lacks. The numbers
	// may still be in order, but then only by luck.
	Lapse learner.Lapse

	rounding float64
}

// InOrder reports whether Left ≤ Right, up to rounding.
func (l Link) InOrder() bool { return l.Left <= l.Right+l.rounding }

// Share is one source of the slack between regret and bound.
type Share struct {
	Cause  string
	Amount float64
}

// Proof is the four lines at one round.
type Proof struct {
	Convexity, Projection, Step Link
	// Sum is line 4: a chain from the regret to the bound, each link starting where the last ends.
	Sum [3]Link
	// Slack adds up to the bound less the regret.
	Slack []Share
	// Start, Before and After are the distances from u of x₁, x_t and x_{t+1}.
	Start, Before, After float64
	Rule                 learner.Rule
}

// Links returns every inequality, in order.
func (p *Proof) Links() []Link {
	return append([]Link{p.Convexity, p.Projection, p.Step}, p.Sum[:]...)
}

// Covers returns the reason that this proof is not about the given learner, or nil.
func Covers(spec learner.Spec) error {
	switch {
	case spec.Name() != "ogd":
		return errors.New("this proof is about OGD's step")
	case spec.Precondition != "":
		return errors.New("with a preconditioner the same four lines hold in the coordinates P⁻¹x")
	}
	return nil
}

// At fills in the proof from an audited frame whose best point is known.
func At(g *game.Game, spec learner.Spec, f *sim.Frame) *Proof {
	u, η, σ := f.Best.Point, f.Step, 0.0
	distance := func(x []float64) float64 { return floats.Distance(x, u, 2) }
	p := &Proof{Start: distance(g.Start), Before: distance(f.Played), After: distance(f.Next), Rule: spec.Step}
	inner, gradSq := 0.0, vec.Dot(f.Grad, f.Grad)
	for j, slope := range f.Grad {
		inner += slope * (f.Played[j] - u[j])
	}
	atBest := g.Loss.Eval(u, f.Row, make([]float64, len(u)))
	p.Convexity = Link{LeftText: "f(x) − f(u)", RightText: "⟨g, x − u⟩", Left: f.Loss - atBest, Right: inner}
	if spec.Step == learner.Strong {
		σ = g.Loss.Sigma()
		p.Convexity.RightText += " − (σ/2)‖x − u‖²"
		p.Convexity.Right -= σ / 2 * p.Before * p.Before
	}
	p.Convexity.Lapse = f.Convexity.Lapse
	size := p.Before + p.After + vec.Norm(u)
	p.Convexity.rounding = 1e-9 * (math.Abs(f.Loss) + math.Abs(atBest) + math.Sqrt(gradSq)*size)
	p.Projection = Link{LeftText: "‖x⁺ − u‖", RightText: "‖x′ − u‖", Left: p.After, Right: distance(f.Raw), rounding: 1e-9 * size}
	p.Step = Link{LeftText: "⟨g, x − u⟩", RightText: "(‖x − u‖² − ‖x⁺ − u‖²)/(2η) + η‖g‖²/2", Left: inner,
		Right: (p.Before-p.After)*over(p.Before+p.After, 2*η) + η*gradSq/2, rounding: p.Convexity.rounding + 1e-13*size*over(size, η)}
	p.sum(g, spec, f, σ)
	return p
}

// over is a/b, and 0 for a step of 0, which moves nothing.
func over(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func (p *Proof) sum(g *game.Game, spec learner.Spec, f *sim.Frame, σ float64) {
	a, η, t, d := f.Audit, f.Step, float64(f.Round), g.D()
	linear, spread := a.Inner, a.Spread+t*p.Start*p.Start // Σ⟨g, x − u⟩ and Σ‖x − u‖²
	for j, origin := range a.Origin {
		offset := f.Best.Point[j] - origin
		linear -= a.Grad[j] * offset
		spread -= 2 * t * (f.Average[j] - origin) * offset
	}
	if σ > 0 { // otherwise the spread may have overflowed
		linear -= σ / 2 * spread
	}
	first := Link{LeftText: "R", RightText: "Σ⟨g, x − u⟩", Left: f.Regret(), Right: linear, Lapse: p.Convexity.Lapse}
	second := Link{RightText: "D²/(2η) + Ση‖g‖²/2", Right: over(d*d, 2*η) + a.StepsSq/2}
	c := spec.Scale
	var third Link
	switch spec.Step {
	case learner.Horizon:
		second = Link{RightText: "‖x₁ − u‖²/(2η) + (η/2)Σ‖g‖²", Right: over(p.Start*p.Start, 2*η) + a.StepsSq/2}
		third = Link{RightText: "D²/(2η) + ηG²t/2", Right: over(d*d, 2*η) + η*g.G*g.G*t/2}
	case learner.Anytime:
		third = Link{RightText: "(c + 1/(2c))·D·G·√t", Right: (c + 1/(2*c)) * d * g.G * math.Sqrt(t)}
	case learner.Adaptive:
		third = Link{RightText: "½(c + 1/c)·D·√(2Σ‖g‖²)", Right: (c + 1/c) / 2 * d * math.Sqrt(2*a.GradSq)}
	case learner.Strong:
		first.RightText = "Σ⟨g, x − u⟩ − (σ/2)Σ‖x − u‖²"
		second = Link{RightText: "Ση‖g‖²/2", Right: a.StepsSq / 2}
		third = Link{RightText: "c·G²(1 + ln t)/(2σ)", Right: c * g.G * g.G * (1 + math.Log(t)) / (2 * σ)}
		if c < 1 {
			second.Lapse = learner.StepTooSmall
		}
	}
	if shrinks := spec.Step == learner.Anytime || spec.Step == learner.Adaptive; shrinks && !set.IsBounded(g.Set) {
		second.Lapse = learner.Unbounded
	}
	if f.Guarantee.Holds() {
		third.RightText = f.Guarantee.Formula
	} else if spec.Step != learner.Adaptive && f.SteepAt > 0 {
		third.Lapse = learner.TooSteep
	}
	second.LeftText, second.Left, third.LeftText, third.Left = first.RightText, first.Right, second.RightText, second.Right
	p.Sum = [3]Link{first, second, third}
	rounding := 2e-7*(1+math.Abs(f.Best.Loss)) + 1e-9*(math.Abs(f.Total)+math.Abs(linear)+math.Abs(second.Right))
	for i := range p.Sum {
		p.Sum[i].rounding = rounding
	}
	p.share(d, η, rounding)
}

func (p *Proof) share(d, η, rounding float64) {
	gap := func(i int) float64 { return p.Sum[i].Right - p.Sum[i].Left }
	p.Slack = []Share{{"losses curve above their tangents", gap(0)}}
	switch p.Rule {
	case learner.Horizon:
		left, near := p.After*over(p.After, 2*η), over(d*d-p.Start*p.Start, 2*η)
		p.Slack = append(p.Slack, Share{"projections moved x towards u", gap(1) - left}, Share{"x has not reached u", left},
			Share{"x₁ is less than D from u", near}, Share{"gradients are shorter than G", gap(2) - near})
	case learner.Strong:
		p.Slack = append(p.Slack, Share{"projections, and distance left over", gap(1)}, Share{"short gradients; Σ1/s ≤ 1 + ln t", gap(2)})
	default:
		p.Slack = append(p.Slack, Share{"distances under D, and projections", gap(1)}, Share{"the sum of steps is rounded up", gap(2)})
	}
	for i, s := range p.Slack {
		if math.Abs(s.Amount) <= rounding {
			p.Slack[i].Amount = 0
		}
	}
}

package learner

import (
	"math"
	"slices"

	"ogdlab/sim/vec"

	"gonum.org/v1/gonum/floats"
)

// Prover is a learner that can put numbers to the proof of its guarantee.
type Prover interface {
	// Prove fills in the proof at the last round played.
	Prove(e *Evidence) *Proof
}

// Evidence is what a proof is filled in from: one round t, and a point u of the set, as a rule the best for rounds 1…t.
type Evidence struct {
	Round                      int
	Played, Raw, Next, Average []float64
	Grad, U                    []float64
	Step                       float64
	Loss, LossAtU              float64 // in this round
	Total, BestLoss            float64 // in all so far
	Sums                       *Sums
	Convexity                  Guarantee // Holds unless something stands against it
}

// Sums holds running sums from which a proof's terms follow for any
// comparator u. Points are measured from x₁, to stay accurate far from the origin.
type Sums struct {
	Origin  []float64 // x₁
	Grad    []float64 // Σg
	Inner   float64   // Σ⟨g, x − x₁⟩
	Spread  float64   // Σ‖x − x₁‖²
	StepsSq float64   // Ση‖g‖²
	Ahead   float64   // Σ⟨g, x − x⁺⟩
	MovesSq float64   // Σ‖x − x⁺‖²
}

// Add takes in one round.
func (s *Sums) Add(x, next, grad []float64, gradSq, step float64) {
	for j, g := range grad {
		offset := x[j] - s.Origin[j]
		s.Grad[j] += g
		s.Inner += g * offset
		s.Spread += offset * offset
		s.Ahead += g * (x[j] - next[j])
		s.MovesSq += (x[j] - next[j]) * (x[j] - next[j])
	}
	s.StepsSq += step * gradSq
}

// Clone returns a copy that can be added to apart.
func (s *Sums) Clone() *Sums {
	clone := *s
	clone.Grad = slices.Clone(s.Grad)
	return &clone
}

// Proof is a list of inequalities that leads from the regret to the guarantee.
type Proof struct {
	Lines  []Line
	Legend string // explains the symbols that only this proof has
	// Remark says how the lines add up, and Working does so in numbers, if it can.
	Remark, Working string
	// Slack adds up to Bound − Regret.
	Slack         []Share
	Regret, Bound float64
	// Potential is the quantity that telescopes, at a point of the learner's and with a step. PotentialText names it.
	Potential     func(x []float64, η float64) float64
	PotentialText string
}

// Line is one inequality, Left ≤ Right.
type Line struct {
	Number              int
	Figure              Figure
	Name                string // empty where it carries on the line above, whose right side is its left
	LeftText, RightText string
	Left, Right         float64
	// Needs holds unless the line rests on something that the game lacks. The
	// numbers may still be in order, but then only by luck.
	Needs    Guarantee
	rounding float64
}

// Figure is the picture that suits a line.
type Figure uint8

// The figures.
const (
	Sides      Figure = iota // its two sides, as bars
	Tangent                  // the loss above its tangent
	Projection               // the triangle x′, x⁺, u
	Square                   // the triangle x, x′, u
	Telescope                // the potentials cancelling
)

// InOrder reports whether Left ≤ Right, up to rounding.
func (l Line) InOrder() bool { return l.Left <= l.Right+l.rounding }

// then returns the line that carries this one on to a new right side.
func (l Line) then(text string, right float64) Line {
	return Line{Number: l.Number, LeftText: l.RightText, Left: l.Right, RightText: text, Right: right}
}

// Share is one source of the slack between regret and bound.
type Share struct {
	Cause  string
	Amount float64
}

// inner is ⟨g, x − u⟩.
func (e *Evidence) inner() (sum float64) {
	for j, slope := range e.Grad {
		sum += slope * (e.Played[j] - e.U[j])
	}
	return sum
}

// linearRegret is Σ⟨g, x − u⟩.
func (e *Evidence) linearRegret() float64 {
	sum := e.Sums.Inner
	for j, origin := range e.Sums.Origin {
		sum -= e.Sums.Grad[j] * (e.U[j] - origin)
	}
	return sum
}

// size is the length against which the points' rounding is measured.
func (e *Evidence) size() float64 {
	return floats.Distance(e.Played, e.U, 2) + floats.Distance(e.Next, e.U, 2) + vec.Norm(e.U)
}

// tangent is line 1 of every proof.
func (e *Evidence) tangent() Line {
	return Line{
		Number: 1, Name: "tangent", Figure: Tangent, Needs: e.Convexity,
		LeftText: "f(x) − f(u)", Left: e.Loss - e.LossAtU,
		RightText: "⟨g, x − u⟩", Right: e.inner(),
		rounding: 1e-9 * (math.Abs(e.Loss) + math.Abs(e.LossAtU) + vec.Norm(e.Grad)*e.size()),
	}
}

// stepRounding is the rounding of a line that divides squared distances by the step.
func (e *Evidence) stepRounding() float64 {
	return e.tangent().rounding + 1e-13*e.size()*ratio(e.size(), e.Step)
}

// summed opens line 4 of every proof, which is line 1 added up.
func (e *Evidence) summed(name string, figure Figure) Line {
	return Line{
		Number: 4, Name: name, Figure: figure, Needs: e.Convexity,
		LeftText: "R", Left: e.Total - e.BestLoss,
		RightText: "Σ⟨g, x − u⟩", Right: e.linearRegret(),
	}
}

// conclude makes a proof of three lines and line 4's chain. Each link after the first has a cause for its slack.
func (e *Evidence) conclude(lines, chain []Line, causes ...string) *Proof {
	p := &Proof{Regret: chain[0].Left, Bound: chain[len(chain)-1].Right}
	rounding := 2e-7*(1+math.Abs(e.BestLoss)) + 1e-9*(math.Abs(e.Total)+math.Abs(chain[0].Right)+math.Abs(chain[1].Right))
	for i, cause := range append([]string{"losses curve above their tangents"}, causes...)[:len(chain)] {
		chain[i].rounding = rounding
		p.Slack = append(p.Slack, Share{cause, chain[i].Right - chain[i].Left})
	}
	p.Lines = append(lines, chain...)
	p.dropRounding()
	return p
}

// dropRounding clears each share of the slack that may be only rounding.
func (p *Proof) dropRounding() {
	for i, share := range p.Slack {
		if math.Abs(share.Amount) <= p.Lines[len(p.Lines)-1].rounding+1e-12*p.Bound {
			p.Slack[i].Amount = 0
		}
	}
}

// squaredDistance is the potential ‖x − u‖²/(2η).
func (e *Evidence) squaredDistance(x []float64, η float64) float64 {
	return ratio(vec.SquaredDistance(x, e.U), 2*η)
}

package learner

import "slices"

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
}

// Add takes in one round.
func (s *Sums) Add(x, grad []float64, gradSq, step float64) {
	for j, g := range grad {
		offset := x[j] - s.Origin[j]
		s.Grad[j] += g
		s.Inner += g * offset
		s.Spread += offset * offset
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
	Lines []Line
	// Remark says how the lines add up, and Working does so in numbers, if it can.
	Remark, Working string
	// Slack adds up to Bound − Regret.
	Slack         []Share
	Regret, Bound float64
}

// Line is one inequality, Left ≤ Right.
type Line struct {
	Number              int
	Name                string // empty where it carries on the line above, whose right side is its left
	LeftText, RightText string
	Left, Right         float64
	// Needs holds unless the line rests on something that the game lacks. The
	// numbers may still be in order, but then only by luck.
	Needs    Guarantee
	rounding float64
}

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

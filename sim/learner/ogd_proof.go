package learner

import (
	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/notation"
	"ogdlab/sim/vec"
)

// ogdProof is OGD's proof in the making.
type ogdProof struct {
	*ogd
	*Evidence
	start, before, after float64 // the distances from u of x₁, x_t and x_{t+1}
}

// Prove gives the four lines: the tangent, the projection, the square and the telescope.
func (o *ogd) Prove(e *Evidence) *Proof {
	distance := func(x []float64) float64 { return floats.Distance(x, e.U, 2) }
	w := ogdProof{ogd: o, Evidence: e, start: distance(e.Sums.Origin), before: distance(e.Played), after: distance(e.Next)}
	η := e.Step
	gradSq := vec.Dot(e.Grad, e.Grad)
	convexity := e.tangent()
	if o.rule.Curved {
		convexity.RightText += " − (σ/2)‖x − u‖²"
		convexity.Right -= o.σ / 2 * w.before * w.before
	}
	projection := Line{
		Number: 2, Name: "projection", Figure: Projection,
		LeftText: "‖x⁺ − u‖", Left: w.after,
		RightText: "‖x′ − u‖", Right: distance(e.Raw),
		rounding: 1e-9 * e.size(),
	}
	step := Line{
		Number: 3, Name: "square", Figure: Square,
		LeftText: "⟨g, x − u⟩", Left: e.inner(),
		RightText: "(‖x − u‖² − ‖x⁺ − u‖²)/(2η) + η‖g‖²/2",
		Right:     (w.before-w.after)*ratio(w.before+w.after, 2*η) + η*gradSq/2,
		rounding:  e.stepRounding(),
	}
	sum := w.sum()
	p := e.conclude([]Line{convexity, projection, step}, sum, w.causes()...)
	p.Potential, p.PotentialText = e.squaredDistance, "‖x − u‖²/(2η)"
	w.account(p, sum)
	return p
}

// sum is line 4: a chain from the regret to the bound.
func (w ogdProof) sum() []Line {
	sums := w.Sums
	η := w.Step
	t := float64(w.Round)
	spread := sums.Spread + t*w.start*w.start // Σ‖x − u‖²
	for j, origin := range sums.Origin {
		offset := w.U[j] - origin
		spread -= 2 * t * (w.Average[j] - origin) * offset
	}
	first := w.summed("telescope", Telescope)
	bound, value := w.rule.bound(w.ogd, w.Round)
	var second Line
	switch {
	case w.rule == formulaRule:
		second = first.then(bound.Formula("D"), value)
	case w.rule.Curved:
		first.RightText += " − (σ/2)Σ‖x − u‖²"
		first.Right -= w.σ / 2 * spread
		second = first.then("Ση‖g‖²/2", sums.StepsSq/2)
	case !w.rule.Varies:
		second = first.then("‖x₁ − u‖²/(2η) + (η/2)Σ‖g‖²", ratio(w.start*w.start, 2*η)+sums.StepsSq/2)
	default:
		second = first.then("D²/(2η) + Ση‖g‖²/2", ratio(w.d*w.d, 2*η)+sums.StepsSq/2)
	}
	second.Needs.Lapse = w.lapse()

	third := second.then(bound.Formula("D"), value)
	if checked := w.checked(bound, value); checked.Lapse == TooSteep || checked.Lapse == NoG {
		third.Needs = checked
	}
	if w.rule == formulaRule || third.Needs.Lapse == NoG { // the second is as far as it goes
		return []Line{first, second}
	}
	return []Line{first, second, third}
}

// causes names the slack of line 4's later links.
func (w ogdProof) causes() []string {
	switch {
	case w.rule.Curved:
		return []string{"projections, and distance left over", "short gradients; Σ1/s ≤ 1 + ln t"}
	case w.rule == formulaRule:
		return []string{"distances are under D"}
	}
	return []string{"distances under D, and projections", "the sum of steps is rounded up"}
}

// account says what becomes of the distances. For a constant step it also splits the slack more finely.
func (w ogdProof) account(p *Proof, sum []Line) {
	switch {
	case w.rule.Curved:
		p.Remark = "1/(2η) grows by σ/2 a round at most, so the −σ/2 terms cancel the distances."
	case len(sum) == 2:
		p.Remark = "Summed, the distances cancel, except where 1/η rises."
	case w.rule.Varies:
		p.Remark = "As η shrinks, the distances, each at most D, add up to at most D²/(2η)."
	default:
		p.Remark = "Summed, the distances telescope: "
		p.Working = "‖x₁ − u‖² − ‖x⁺ − u‖² = " + notation.Number(w.start*w.start) +
			" − " + notation.Beside(w.after*w.after, w.start)
		left := w.after * ratio(w.after, 2*w.Step)
		near := ratio(w.d*w.d-w.start*w.start, 2*w.Step)
		p.Slack = append(p.Slack[:1],
			Share{"projections moved x towards u", sum[1].Right - sum[1].Left - left},
			Share{"x has not reached u", left},
			Share{"x₁ is less than D from u", near},
			Share{"gradients are shorter than G", sum[2].Right - sum[2].Left - near})
		p.dropRounding()
	}
}

package learner

import (
	"math"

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
	inner := 0.0
	for j, slope := range e.Grad {
		inner += slope * (e.Played[j] - e.U[j])
	}
	size := w.before + w.after + vec.Norm(e.U)

	convexity := Line{
		Number: 1, Name: "tangent", Needs: e.Convexity,
		LeftText: "f(x) − f(u)", Left: e.Loss - e.LossAtU,
		RightText: "⟨g, x − u⟩", Right: inner,
		rounding: 1e-9 * (math.Abs(e.Loss) + math.Abs(e.LossAtU) + math.Sqrt(gradSq)*size),
	}
	if o.rule.Curved {
		convexity.RightText += " − (σ/2)‖x − u‖²"
		convexity.Right -= o.σ / 2 * w.before * w.before
	}
	projection := Line{
		Number: 2, Name: "projection",
		LeftText: "‖x⁺ − u‖", Left: w.after,
		RightText: "‖x′ − u‖", Right: distance(e.Raw),
		rounding: 1e-9 * size,
	}
	step := Line{
		Number: 3, Name: "square",
		LeftText: "⟨g, x − u⟩", Left: inner,
		RightText: "(‖x − u‖² − ‖x⁺ − u‖²)/(2η) + η‖g‖²/2",
		Right:     (w.before-w.after)*ratio(w.before+w.after, 2*η) + η*gradSq/2,
		rounding:  convexity.rounding + 1e-13*size*ratio(size, η),
	}
	sum := w.sum()
	p := &Proof{Lines: append([]Line{convexity, projection, step}, sum...), Regret: sum[0].Left}
	p.Bound = sum[len(sum)-1].Right
	w.account(p, sum)
	return p
}

// sum is line 4: a chain from the regret to the bound.
func (w ogdProof) sum() []Line {
	sums := w.Sums
	η := w.Step
	t := float64(w.Round)
	linear := sums.Inner                      // Σ⟨g, x − u⟩
	spread := sums.Spread + t*w.start*w.start // Σ‖x − u‖²
	for j, origin := range sums.Origin {
		offset := w.U[j] - origin
		linear -= sums.Grad[j] * offset
		spread -= 2 * t * (w.Average[j] - origin) * offset
	}
	first := Line{
		Number: 4, Name: "telescope", Needs: w.Convexity,
		LeftText: "R", Left: w.Total - w.BestLoss,
		RightText: "Σ⟨g, x − u⟩", Right: linear,
	}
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
	chain := []Line{first, second, third}
	if w.rule == formulaRule || third.Needs.Lapse == NoG { // the second is as far as it goes
		chain = chain[:2]
	}
	for i := range chain {
		chain[i].rounding = 2e-7*(1+math.Abs(w.BestLoss)) +
			1e-9*(math.Abs(w.Total)+math.Abs(first.Right)+math.Abs(second.Right))
	}
	return chain
}

// account says what becomes of the distances, and where the slack comes from.
func (w ogdProof) account(p *Proof, sum []Line) {
	gap := func(i int) float64 { return sum[i].Right - sum[i].Left }
	p.Slack = []Share{{"losses curve above their tangents", gap(0)}}
	switch {
	case len(sum) == 2:
		p.Remark = "Summed, the distances cancel, except where 1/η rises."
		p.Slack = append(p.Slack, Share{"distances are under D", gap(1)})
	case w.rule.Curved:
		p.Remark = "1/(2η) grows by σ/2 a round at most, so the −σ/2 terms cancel the distances."
		p.Slack = append(p.Slack, Share{"projections, and distance left over", gap(1)},
			Share{"short gradients; Σ1/s ≤ 1 + ln t", gap(2)})
	case !w.rule.Varies:
		p.Remark = "Summed, the distances telescope: "
		p.Working = "‖x₁ − u‖² − ‖x⁺ − u‖² = " + notation.Number(w.start*w.start) +
			" − " + notation.Beside(w.after*w.after, w.start)
		left := w.after * ratio(w.after, 2*w.Step)
		near := ratio(w.d*w.d-w.start*w.start, 2*w.Step)
		p.Slack = append(p.Slack,
			Share{"projections moved x towards u", gap(1) - left},
			Share{"x has not reached u", left},
			Share{"x₁ is less than D from u", near},
			Share{"gradients are shorter than G", gap(2) - near})
	default:
		p.Remark = "As η shrinks, the distances, each at most D, add up to at most D²/(2η)."
		p.Slack = append(p.Slack, Share{"distances under D, and projections", gap(1)},
			Share{"the sum of steps is rounded up", gap(2)})
	}
	for i, share := range p.Slack {
		if math.Abs(share.Amount) <= sum[0].rounding+1e-12*p.Bound {
			p.Slack[i].Amount = 0
		}
	}
}

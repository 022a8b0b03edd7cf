package practice

import (
	"fmt"

	"ogdlab/scenarios/lessons"
)

// contest is a run of losses on [−r, r], in words and as a scenario has it.
type contest struct {
	words, family string
	rows          [][]float64
	keys          []string
}

// contests returns one contest of each sort that matters to a guarantee.
func contests(d *dice, r float64) (straight, cornered, curved, roofed contest) {
	slope, ends := d.between(2, 5), [][]float64{{r}, {-r}}
	straight = contest{
		fmt.Sprintf("The losses are `%s` and `%s` in turn.", lines.write([]float64{slope}), lines.write([]float64{-slope})),
		lines.name, [][]float64{{slope}, {-slope}}, nil,
	}
	cornered = contest{
		"An adversary sees x, and then picks h in the set for the loss `|x − h|`.",
		distances.name, ends, []string{"stream.values=", "stream.kind=adversary"},
	}
	curved = contest{"Each loss is `½(x − z)²`, with z at either end in turn.", bowls.name, ends, nil}
	roof := pick(d, sum(term{-slope, "|" + from(r/2) + "|"}), sum(term{-1, "x²"}, term{1, "x"}))
	roofed = contest{
		"Every loss is `" + roof + "`.", "formula", [][]float64{{0}}, []string{key("loss.formula", roof), key("start", r)},
	}
	return straight, cornered, curved, roofed
}

func (c contest) step(title string, r float64, learner string, rounds int, more ...string) lessons.Step {
	set := interval(-r, r)
	return lessons.Step{
		Title: title, Text: fmt.Sprintf("A game has {T} rounds on %s. %s ", set.words, c.words), Then: played(rounds),
		Setting: game(set, c.family, c.rows, learner, append(append(more, key("rounds", rounds)), c.keys...)...),
	}
}

func promises(formula string) string { return "guaranteed() && near(guarantee(), " + formula + ")" }

func whichGuarantee(d *dice) draft {
	r := d.between(1, 4)
	straight, cornered, curved, roofed := contests(d, r)
	type plan struct {
		contest
		learner, plays, because string
	}
	const (
		tuned, anytime = "OGD plays with `η = D/(G√T)`.", "OGD plays with `η = D/(G√t)`."
		leader         = "Follow-the-Leader plays."
		notConvex      = "These losses are not convex, so the tangent can lie above them, and the proof's first line fails."
	)
	convex := pick(d, straight, cornered, curved)
	p := settle(d,
		plan{convex, "ogd", tuned, "Convex losses, bounded gradients and a step tuned for T are all that it needs."},
		plan{convex, "ogd:step=anytime", anytime, "The losses are convex, and not knowing T costs a factor of 1.5."},
		plan{curved, "ogd:step=strong", "OGD plays with `η = 1/t`.", "These bowls have `σ = 1`, so the step is `1/(σt)`."},
		plan{curved, "ftl", leader, "On strongly convex losses the leader is steady, and has the logarithmic bound."},
		plan{pick(d, straight, cornered), "ftl", leader, "These losses have `σ = 0`, so nothing keeps the leader steady."},
		plan{roofed, "ogd", tuned, notConvex},
	)
	step := p.step("Which guarantee?", r, p.learner, pick(d, 100, 400, 900))
	step.Text += p.plays + "\n\nWhich is the best bound on its regret that a theorem of the course gives?"
	step.Hints = []string{"Are the losses convex? Strongly convex? And which theorem is about this learner's step?"}
	step.Choices = []lessons.Choice{
		{Text: "`D·G·√T`", If: promises("D * G * sqrt(T)"), Say: "That needs convex losses, and OGD with `η = D/(G√T)`."},
		{
			Text: "`1.5·D·G·√T`", If: promises("1.5 * D * G * sqrt(T)"),
			Say: "That is for convex losses, and OGD with `η = D/(G√t)`.",
		},
		{
			Text: "`G²(1 + ln T)/(2σ)`", If: "sigma > 0 && " + promises("G^2 * (1 + ln(T)) / (2 * sigma)"),
			Say: "That needs strongly convex losses, and either `η = 1/(σt)` or FTL.",
		},
		{Text: "None of them", If: "!guaranteed()", Say: "Corners and adversaries do no harm. One of the three holds."},
	}
	step.Explain = p.because
	return single(step)
}

func whichAssumption(d *dice) draft {
	r, rounds := d.between(1, 4), pick(d, 400, 900)
	straight, cornered, curved, roofed := contests(d, r)
	type plan struct {
		contest
		keys    []string
		horizon int
		because string
	}
	convex := pick(d, straight, cornered, curved)
	p := settle(d,
		plan{convex, nil, rounds, "All of them hold. The proof never asks for smooth losses, nor where they come from."},
		plan{roofed, nil, rounds, "A chord passes beneath this loss, so the proof's first line, the tangent, fails."},
		plan{
			pick(d, straight, curved), []string{"loss.gradient_bound=1"}, rounds,
			"A gradient has length {max(map(1..4, abs(g(#))))}. The proof's last line puts G for each `‖g‖`, and fails.",
		},
		plan{convex, nil, 25, "The step is tuned for 25 rounds. It promises only `D²/(2η) + ηG²T/2 = {guarantee()}`."},
	)
	step := p.step("Which assumption fails?", r, "ogd", rounds, append(p.keys, key("horizon", p.horizon))...)
	step.Text += fmt.Sprintf("Someone takes `G = {G}`, runs OGD with `η = D/(G√%d)`, and claims `R ≤ D·G·√{T}`."+
		"\n\nWhich assumption of the theorem fails?", p.horizon)
	step.Hints = []string{"Check the shape of the losses, their steepest slope on the set, and the number under the root."}
	step.Choices = []lessons.Choice{
		{Text: "The losses are convex", If: "!convex", Say: "No chord passes beneath these losses."},
		{Text: "No gradient is longer than G", If: "convex && !guaranteed()", Say: "None of them is longer than {G}."},
		{
			Text: "The step is tuned for this T", If: "guaranteed() && guarantee() > 1.001 * D * G * sqrt(T)",
			Say: "The step has √{T} in it, and the game has {T} rounds.",
		},
		{Text: "None: the claim is right", If: promises("D * G * sqrt(T)"), Say: "One of the three does fail."},
	}
	step.Explain = p.because
	step.Claims = []string{fmt.Sprintf("convex && guaranteed() == %t || !convex", p.keys == nil)}
	return single(step)
}

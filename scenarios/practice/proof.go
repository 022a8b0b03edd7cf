package practice

import (
	"fmt"
	"slices"
	"strings"

	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/view"
)

// quantity is one side of an inequality, as written and as the engine works it out in one dimension.
type quantity struct{ text, value string }

// forgery is a wrong form of a line, and what is wrong with it.
type forgery struct {
	quantity
	fault string
}

// link is a line of the proof as one chain: each is at most the next.
type link struct {
	quantity
	name, reason string
	picture      int // the line of the proof pane that draws it
	forgeries    []forgery
}

const (
	feesText, fees = "(η/2)Σ‖gₜ‖²", "eta() / 2 * sum(map(1..T, g(#)^2))"
	stepFallText   = "Σ(‖xₜ − u‖² − ‖x′ₜ₊₁ − u‖²)/(2η)"
	stepFall       = "sum(map(1..T, (x(#) - best(T))^2 - (raw(#) - best(T))^2)) / (2 * eta())"
	fallText       = "Σ(‖xₜ − u‖² − ‖xₜ₊₁ − u‖²)/(2η)"
	fall           = "sum(map(1..T, (x(#) - best(T))^2 - (next(#) - best(T))^2)) / (2 * eta())"
	firstText      = "‖x₁ − u‖²/(2η)"
	first          = "(x(1) - best(T))^2 / (2 * eta())"
	inner          = "sum(map(1..T, g(#) * (x(#) - best(T))))"
)

var chain = []link{
	{quantity: quantity{"Σ(fₜ(xₜ) − fₜ(u))", "regret(T)"}},
	{quantity{"Σ⟨gₜ, xₜ − u⟩", inner}, "the tangent", "A convex loss lies above its tangent", 1, []forgery{
		{quantity{"Σ⟨gₜ, u − xₜ⟩", "-" + inner}, "The sign is wrong: the gradient points away from better points."},
		{quantity{"½Σ⟨gₜ, xₜ − u⟩", inner + " / 2"}, "The tangent rule has no ½."},
	}},
	{
		quantity{stepFallText + " + " + feesText, stepFall + " + " + fees},
		"the square", "Expand the square of `‖xₜ − η·gₜ − u‖`", 3, []forgery{
			{quantity{stepFallText + " − " + feesText, stepFall + " - " + fees}, "The term in `‖gₜ‖²` is added."},
			{quantity{stepFallText, stepFall}, "The square has a third term, `η²‖gₜ‖²`."},
		},
	},
	{
		quantity{fallText + " + " + feesText, fall + " + " + fees},
		"the projection", "Projection never moves a point away from u", 2, []forgery{
			{
				quantity{"Σ(‖xₜ₊₁ − u‖² − ‖xₜ − u‖²)/(2η) + " + feesText, "-" + fall + " + " + fees},
				"The distances are the wrong way round: progress is before minus after.",
			},
			{quantity{fallText, fall}, "Projection does nothing to the term in `‖gₜ‖²`, which has been lost."},
		},
	},
	{
		quantity{firstText + " + " + feesText, first + " + " + fees},
		"the telescope", "The sum telescopes, and the last distance is dropped", 4, []forgery{
			{quantity{"‖x₁ − u‖²/(2ηT) + " + feesText, first + " / T + " + fees}, "Nothing divides by T."},
			{quantity{"−" + firstText + " + " + feesText, "-" + first + " + " + fees}, "The first distance comes with +."},
		},
	},
	{
		quantity{"D²/(2η) + ηG²T/2", "D^2 / (2 * eta()) + eta() * G^2 * T / 2"},
		"the limits D and G", "Distances are at most D, and gradients at most G", 4, []forgery{
			{quantity{"D²/(2η) + ηG²/2", "D^2 / (2 * eta()) + eta() * G^2 / 2"}, "There are T terms in the sum."},
			{quantity{"D/(2η) + ηGT/2", "D / (2 * eta()) + eta() * G * T / 2"}, "The lengths are squared, so D and G are."},
		},
	},
	{quantity{"D·G·√T", "D * G * sqrt(T)"}, "the tuned step", "Put in `η = D/(G√T)`", 4, []forgery{
		{quantity{"½·D·G·√T", "D * G * sqrt(T) / 2"}, "Each of the two terms comes to that."},
		{quantity{"D·G/√T", "D * G / sqrt(T)"}, "That is the bound on `R/T`."},
	}},
}

func (q quantity) written() string { return "`" + q.text + "`" }

// atMost is the condition that one quantity does not exceed another in the game.
func atMost(low, high quantity) string { return fmt.Sprintf("%s <= %s + 1e-9", low.value, high.value) }

// witness draws a game on which the proof gives little away, so that a false line shows. It is seen from a link.
func witness(d *dice, title string, at link) lessons.Step {
	r, steepest, rounds := d.between(2, 3), d.between(2, 3), pick(d, 9, 16)
	rows := rowsOf(rounds, 1, func() float64 { return pick(d, -steepest, -steepest, steepest) })
	rows[0][0] = steepest // pushes x out of the set
	rows[1][0] = -steepest
	round := map[int]int{1: 2, 2: 1, 3: 2, 4: rounds}[at.picture]
	then := &lessons.Setting{Round: round, Pane: view.ProofPane, ProofLine: at.picture, U: fmt.Sprint(r), Hide: bare}
	if round < rounds { // the text has the numbers of the whole game
		then.Heading = "One round of this line"
	}
	return lessons.Step{
		Title: title, Setting: game(interval(-r, r), lines.name, rows, "ogd", key("start", -r)),
		Then:   then,
		Claims: []string{"near(best(T), D / 2)"},
	}
}

// excerpt draws where a run of the chain starts, given its length and a link that it must hold after its first.
func excerpt(d *dice, length, holding int) int {
	return int(d.between(max(0, holding-length+1), min(holding-1, len(chain)-length)))
}

func someLink(d *dice) int { return settle(d, 1, 2, 3, 4, 5, 6) }

func orderTheLines(d *dice) draft {
	const length = 5
	start := settle(d, 1, 2)
	run := chain[start : start+length]
	places := shuffle(d, []int{0, 1, 2, 3, 4})
	step := witness(d, "Order the lines", chain[4])
	step.Text = "These are lines of the proof for the tuned step, in which each is at most the next. Put them in order, after " +
		chain[start-1].written() + "."
	order, names := make([]string, length), make([]string, length)
	for letter, place := range places {
		step.Table = append(step.Table, []string{"**" + lessons.Letter(letter+1) + "**", run[place].written()})
		order[place], names[place] = fmt.Sprint(letter+1), run[place].name
		step.Claims = append(step.Claims, atMost(chain[start+place-1].quantity, run[place].quantity))
	}
	step.Claims = append(step.Claims, fmt.Sprint(!slices.IsSorted(places)))
	list := func() string { return "[" + strings.Join(order, ", ") + "]" }
	step.Answer, step.Lettered = list(), true
	square := 2 - start
	order[square], order[square+1] = order[square+1], order[square]
	step.Mistakes = []lessons.Mistake{slip(list(), "The step lands at x′ first. Only then is it projected.")}
	step.Hints = []string{"Each line changes one thing in the line before. What has gone, and what is new?"}
	step.Explain = "The reasons, in turn, are " + strings.Join(names, ", ") + "."
	return single(step)
}

func findTheFalseLine(d *dice) draft {
	const length = 5
	at := someLink(d)
	forged, start := settle(d, chain[at].forgeries...), excerpt(d, length, at)
	step := witness(d, "Find the false line", chain[at])
	step.Text = "This proof has gone wrong. Which is the first line that does not follow?\n\n" + chain[start].written()
	step.Hints = []string{"Name the reason for each line, and redo it on paper."}
	above := chain[start].quantity
	for k := start + 1; k < start+length; k++ {
		line, say := chain[k].quantity, "That line is right, by "+chain[k].name+"."
		if k == at {
			line, say = forged.quantity, ""
			step.Claims = append(step.Claims, "!("+atMost(above, line)+")")
			step.Explain = fmt.Sprintf("%s In one game it would say `{%s} ≤ {%s}`. It should be %s.",
				forged.fault, above.value, line.value, chain[k].written())
		}
		step.Choices = append(step.Choices,
			lessons.Choice{Text: "≤ " + line.written(), If: "!(" + atMost(above, line) + ")", Say: say})
		above = line
	}
	return single(step)
}

func completeALine(d *dice) draft {
	at := someLink(d)
	above, right := chain[at-1], chain[at]
	step := witness(d, "Complete the line", right)
	step.Text = fmt.Sprintf("The proof has reached %s. By %s, that is at most:", above.written(), right.name)
	step.Hints = []string{right.reason + "."}
	for _, option := range shuffle(d, append([]forgery{{quantity: right.quantity}}, right.forgeries...)) {
		choice := lessons.Choice{Text: option.written(), If: atMost(above.quantity, option.quantity)}
		if option.fault != "" {
			choice.Say = option.fault
			step.Claims = append(step.Claims, "!("+choice.If+")")
		}
		step.Choices = append(step.Choices, choice)
	}
	step.Explain = fmt.Sprintf("%s. In one game, the line reads `{%s} ≤ {%s}`.",
		right.reason, above.value, right.value)
	return single(step)
}

func nameTheReason(d *dice) draft {
	const length = 5
	at := someLink(d)
	above, right := chain[at-1], chain[at]
	step := witness(d, "Name the reason", right)
	step.Text = fmt.Sprintf("Why does this step of the proof hold?\n\n%s\n\n≤ %s", above.written(), right.written())
	step.Hints = []string{"Look at what has changed from one side to the other."}
	start := excerpt(d, length, at)
	for _, other := range shuffle(d, slices.Clone(chain[start+1:start+length])) {
		choice := lessons.Choice{Text: other.reason, Say: "That is what leads to " + other.written() + "."}
		if other.name == right.name {
			choice.If, choice.Say = atMost(above.quantity, right.quantity), ""
		}
		step.Choices = append(step.Choices, choice)
	}
	step.Explain = fmt.Sprintf("This is %s. In one game, it reads `{%s} ≤ {%s}`.",
		right.name, above.value, right.value)
	return single(step)
}

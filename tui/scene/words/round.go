// Package words puts a scene into text: the round's arithmetic, the sentence
// for each phase, the scoreboard and the facts behind a guarantee.
package words

import (
	"fmt"
	"math"
	"slices"

	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
	"ogdlab/tui/scene"
	"ogdlab/tui/styled"
)

var number = notation.Number

// round writes about the focused learner's round.
type round struct {
	*scene.Scene
	f *sim.Frame
	notation.Writer
}

func writeRound(s *scene.Scene, most int) round {
	return round{s, s.Frame(), notation.Writer{Most: most, Size: s.Game.D()}}
}

// Arithmetic returns a line for each phase of the round that has happened, with
// the numbers filled in as fully as the area's width allows.
func Arithmetic(s *scene.Scene, a styled.Ruler) (lines []styled.Line) {
	if f := s.Frame(); f.DivergedAt > 0 {
		return a.Wrap(styled.Say(styled.Alert, Diverged(s.Labels[s.Focus], f.DivergedAt)))
	}
	ink := styled.Of(s.Ink(s.Focus))
	for _, phase := range view.Phases {
		if !s.Phase.Shows(phase) {
			break
		}
		name := map[view.Phase]string{view.Reveal: "pay"}[phase]
		if name == "" {
			name = string(phase)
		}
		style := map[view.Phase]styled.Style{view.Play: ink, view.Reveal: styled.Loss,
			view.Gradient: styled.Loss, view.Step: ink}[phase]
		if phase == view.Project && s.Frame().Projected {
			style = styled.Good
		}
		var choices []styled.Line
		for _, most := range []int{6, 3, 2, 1} {
			for _, text := range writeRound(s, most).sums(phase) {
				choices = append(choices, styled.Say(styled.Muted, fmt.Sprintf("%-9s", name)).And(style, text))
			}
		}
		lines = append(lines, a.Fit(choices...))
	}
	return lines
}

// Diverged reports a run that overflowed.
func Diverged(label string, round int) string {
	return fmt.Sprintf("%s diverged at round %d: its numbers overflowed.", label, round)
}

// sums returns ways to write one phase's arithmetic, the fullest first.
func (r round) sums(phase view.Phase) []string {
	f := r.f
	if f.Update.Working != nil && phase.Shows(view.Step) {
		first, second := f.Update.Working(r.Writer)
		return []string{map[view.Phase]string{view.Step: first, view.Project: second}[phase]}
	}
	switch phase {
	case view.Play:
		return []string{"x = " + r.Point(f.Played)}
	case view.Reveal:
		return []string{
			"f(x) = " + r.payment() + " = " + number(f.Loss), r.payment() + " = " + number(f.Loss), "f(x) = " + number(f.Loss),
		}
	case view.Gradient:
		if r.blind() {
			return []string{"unseen"}
		}
		if len(f.Grad) == 1 {
			return []string{"g = " + r.Vector(f.Grad)}
		}
		return []string{"g = " + r.Vector(f.Grad) + ", ‖g‖ = " + number(vec.Norm(f.Grad)), "g = " + r.Vector(f.Grad)}
	case view.Step:
		return r.step()
	}
	if f.Projected {
		return []string{r.projection(), "x′ is outside: back to the set"}
	}
	return []string{r.projection(), "x⁺ = " + r.Point(f.Next)}
}

// blind reports whether the learner sees only what it pays.
func (r round) blind() bool { return r.Spec().Kind.Sees == learner.Value }

// payment writes f(x) with the numbers in place.
func (r round) payment() string { return r.Game.Loss.Arithmetic(r.f.Played, r.f.Row, r.Writer) }

func (r round) step() []string {
	f, u := r.f, r.f.Update
	result := " = " + r.Point(f.Raw)
	switch {
	case u.Style == learner.Chosen && r.Spec().Kind.Person:
		return []string{"you choose freely"}
	case u.Style == learner.Chosen:
		return []string{"jump to " + u.Rule() + ", " + r.Point(f.Next), "to " + r.Point(f.Next)}
	case u.Style == learner.Multiplicative:
		return []string{"x′ = " + u.RuleWith(number(f.Step)) + result, "x′ = " + u.Rule() + result, "x′" + result}
	case u.Rates != nil:
		return []string{
			"x′ = " + r.Point(u.From) + " − " + r.Vector(u.Rates) + "·" + r.Operand(u.Direction) +
				result, "x′ = " + u.Rule() + result, "x′ = " + u.Rule(),
		}
	}
	stepped := u.RuleWith(number(f.Step))
	filled := r.Point(u.From) + " − " + number(f.Step) + "·" + r.Operand(u.Direction) + result
	return []string{"x′ = " + filled, filled, "x′ = " + stepped + result, "x′ = " + u.Rule() + result, "x′ = " + stepped}
}

func (r round) projection() string {
	switch f := r.f; {
	case f.Update.Style == learner.Multiplicative:
		return "rescale: x⁺ = " + r.Point(f.Next)
	case f.Projected:
		return "outside, so x⁺ = " + r.Point(f.Next)
	case f.Update.Style == learner.Chosen:
		return "already in the set"
	case !set.IsBounded(r.Game.Set):
		return "none: the set is free"
	}
	return "x′ is inside, so it stays"
}

// Sentence explains the scene's phase with this round's numbers.
func Sentence(s *scene.Scene) string {
	r := writeRound(s, 3)
	f := r.f
	who := s.Labels[s.Focus]
	tie := styled.Together
	if f.DivergedAt > 0 {
		return Diverged(who, f.DivergedAt)
	}
	switch s.Phase {
	case view.Play:
		return fmt.Sprintf("%s %s to %s before this round's loss is revealed.",
			who, r.verb("commit"), tie("x = "+r.Point(f.Played)))
	case view.Reveal:
		if r.blind() {
			return fmt.Sprintf("%s pays %s, and is not told what any other point would have paid.", who, number(f.Loss))
		}
		opening := "The loss is revealed"
		if s.Game.Stream.Reacts() {
			opening = "Having seen x, the adversary picks the loss"
		}
		return fmt.Sprintf("%s, and %s %s = %s.", opening, r.clause("pay"), tie("f(x) = "+r.payment()), number(f.Loss))
	case view.Gradient:
		return r.gradientSentence()
	case view.Step:
		if f.Update.Working != nil {
			return fmt.Sprintf("%s moves %s: %s.", who, f.Update.Reason, r.sums(view.Step)[0])
		}
		if r.Spec().Kind.Recorded {
			return "The program is sent the loss and the gradient, and answers " + tie(r.Point(f.Next)) + "."
		}
		if f.Update.Style == learner.Chosen {
			return fmt.Sprintf("%s %s no step, and %s %s: %s.", who, r.verb("take"),
				r.verb("move"), f.Update.Reason, tie(r.Point(f.Next)))
		}
		sum := r.step()[0]
		if s.Game.Dim() > 1 {
			sum = tie("x′ = "+f.Update.Rule()) + " = " + tie(r.Point(f.Raw))
		}
		return fmt.Sprintf("%s steps %s: %s.", who, f.Update.Reason, sum)
	}
	return r.projectionSentence()
}

// verb agrees with the focused learner, who may be the user.
func (r round) verb(stem string) string {
	if r.Spec().Kind.Person {
		return stem
	}
	return stem + "s"
}

// clause is the focused learner and its verb, for the middle of a sentence.
func (r round) clause(stem string) string {
	if r.Spec().Kind.Person {
		return "you " + stem
	}
	return r.Labels[r.Focus] + " " + r.verb(stem)
}

func (r round) gradientSentence() string {
	g := r.f.Grad
	slope, length := styled.Together("g = "+r.Vector(g)), vec.Norm(g)
	switch {
	case r.blind():
		return r.Labels[r.Focus] + " is not shown the gradient. It knows only what it paid, " + number(r.f.Loss) + "."
	case r.f.Update.Style == learner.Chosen && r.f.Update.Working == nil && !r.Spec().Kind.Recorded:
		return fmt.Sprintf("The gradient at x is %s, but %s no use of it.", slope, r.clause("make"))
	case r.f.Kinked:
		return "The loss has a kink at x, so no one slope: " + slope + " is the mean of the slopes on its two sides."
	case length == 0 && r.Game.ProvedConvex():
		return "The gradient at x is 0, and this loss is convex, so no point does better on it."
	case length == 0:
		return "The gradient at x is 0. That may be a valley floor, a hilltop or a saddle."
	case len(g) > 1:
		return fmt.Sprintf("The gradient %s, of length %s, points the way that this loss rises fastest.",
			slope, number(length))
	case g[0] > 0:
		return "The slope at x is " + slope + ", so this loss is lower to the left."
	}
	return "The slope at x is " + slope + ", so this loss is lower to the right."
}

func (r round) projectionSentence() string {
	f, next := r.f, styled.Together("x⁺ = "+r.Point(r.f.Next))
	switch {
	case f.Update.Working != nil:
		return "Then " + r.sums(view.Project)[0] + "."
	case f.Update.Style == learner.Multiplicative:
		return "The weights are rescaled to sum to 1, which gives " + next + "."
	case f.Update.Style == learner.Chosen:
		return "That point is in the set, so " + next + " with no projection."
	case !set.IsBounded(r.Game.Set):
		return "The set is free, so nothing is projected and " + next + "."
	case !f.Projected:
		return "x′ is inside the set, so projection leaves it there: " + next + "."
	}
	nearest := "the nearest point inside"
	_, shaped := f.Update.Inside.(learner.Shape)
	if shaped || f.Update.Rates != nil && !r.Game.Set.Kind().Separable &&
		slices.Min(f.Update.Rates) < slices.Max(f.Update.Rates) {
		nearest += ", in this learner's own norm"
	}
	return fmt.Sprintf("x′ lies outside the set, so it moves %s back to %s: %s.",
		number(math.Sqrt(vec.SquaredDistance(f.Raw, f.Next))), nearest, next)
}

package words

import (
	"fmt"
	"strings"

	"ogdlab/scenarios"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/tui/scene"
	"ogdlab/tui/styled"
)

// Notes lists what was chosen, assumed or left out for a scenario.
func Notes(s *scenarios.Scenario) (lines []styled.Line) {
	for _, note := range s.Notes {
		lines = append(lines, styled.Say(styled.Plain, "• "+note))
	}
	return lines
}

// Facts describes a game and each learner's guarantee, for a reader who wants all of it.
func Facts(s *scene.Scene) (lines []styled.Line) {
	g := s.Game
	fact := func(name, text string) {
		lines = append(lines, styled.Say(styled.Strong, styled.Together(fmt.Sprintf("%-8s", name))).And(styled.Plain, text))
	}
	lines = Notes(s.Scenario)
	if lines != nil {
		lines = append(lines, nil)
	}
	fact("Loss", fmt.Sprintf("%s, f(x) = %s", g.Loss.Kind().Name, g.Loss.Formula()))
	fact("Set", fmt.Sprintf("%s of dimension %d, with %s = %s", g.Set.Kind().Name, g.Dim(), s.Radius(), number(g.D())))
	if g.GOrigin == game.Unknown {
		fact("G", "none follows from the loss, the stream and the set")
	} else {
		fact("G", number(g.G)+", "+origins[g.GOrigin])
	}
	fact("Rounds", fmt.Sprintf("%s, with steps tuned for T = %s; seed %d",
		notation.Count(g.Rounds), notation.Count(g.Horizon), s.Seed()))
	if edge, _ := s.Edge(); edge != "" {
		fact("Best", edge)
	}
	if g.Stream.Reacts() {
		fact("Stream", Reacts)
	}
	for i := range s.Specs {
		lines = append(append(lines, nil), learnerFacts(s, i)...)
	}
	if s.Data != nil {
		lines = append(lines, nil)
		fact("Columns", strings.Join(s.Names, ", "))
	}
	return lines
}

var origins = map[game.Origin]string{
	game.Stated:    "as the scenario states it; play checks each ‖g‖ against it",
	game.Derived:   "derived before play from the loss, the stream and the set",
	game.Estimated: "only an estimate, from a search of the set",
}

func learnerFacts(s *scene.Scene, i int) []styled.Line {
	score := ScoreOf(s, i)
	lines := []styled.Line{score.Name.And(styled.Muted, "  "+s.Specs[i].Text)}
	if u := s.Frames[i].Update; u.Style == learner.Chosen {
		lines = append(lines, styled.Say(styled.Plain, "It moves "+u.Reason+"."))
	} else if u.Reason != "" {
		lines = append(lines, styled.Say(styled.Plain, "It steps "+u.Reason+": "+styled.Together(u.Rule())+"."))
	}
	if own := OwnConstants(s, i); own != "" {
		lines = append(lines, styled.Say(styled.Plain, own))
	}
	if bound, known := s.Frames[i].MostMistakes(); known {
		return append(lines,
			styled.Say(styled.Plain, "Mistakes ≤ L + r²‖u‖² + r‖u‖√L = "+number(bound)+"."),
			styled.Say(styled.Muted, "u is the best fixed point, L its total hinge loss, and r the longest a."))
	}
	switch {
	case score.OfMean:
		return append(lines, styled.Say(styled.Plain, "Mean regret over its draws ≤ "+score.Remark+" = "+score.Guarantee+"."),
			styled.Say(styled.Muted, assumptions(s, s.Scored[i].Guarantee.Assumes)+" One run may cross it."))
	case score.Holds:
		return append(lines, styled.Say(styled.Plain, "Regret ≤ "+score.Remark+" = "+score.Guarantee+"."),
			styled.Say(styled.Muted, assumptions(s, s.Scored[i].Guarantee.Assumes)))
	case score.Remark != "":
		return append(lines, styled.Say(styled.Plain, "No guarantee: "+score.Remark+"."))
	}
	return lines
}

// assumptions says what a guarantee rests on.
func assumptions(s *scene.Scene, assumes learner.Assumptions) string {
	needs := []string{"every loss is convex"}
	if assumes&learner.StrongConvexity != 0 {
		needs[0] = "every loss is σ-strongly convex"
	}
	if assumes&learner.ExpConcavity != 0 {
		needs[0] = "every loss is α-exp-concave"
	}
	if assumes&learner.SmallLosses != 0 {
		needs = append(needs, "the losses are bounded, and fixed before play")
	}
	if assumes&learner.ShortGradients != 0 {
		needs = append(needs, "no ‖g‖ exceeds G")
	}
	if assumes&learner.SmallSet != 0 {
		needs = append(needs, map[string]string{"D": "the set is at most D wide",
			"R": "the best point is within R of x₁"}[s.Radius()])
	}
	return "Assumes: " + strings.Join(needs, "; ") + "."
}

// Reacts is what to keep in mind about a stream that sees the learner's play.
const Reacts = "Each learner meets its own losses, so each has its own best point."

// OwnConstants gives a learner's D and G where they are not the game's, and is otherwise empty.
func OwnConstants(s *scene.Scene, i int) string {
	f := s.Frames[i]
	if f.DivergedAt > 0 || f.D == s.Game.D() && f.G == s.Game.G {
		return ""
	}
	where := "for the mean gradient"
	if s.Specs[i].Given(learner.Precondition) {
		where = "in the coordinates P⁻¹x"
	}
	return fmt.Sprintf("%s's bound uses %s = %s and G = %s, %s.", s.Labels[i], s.Radius(), number(f.D), number(f.G), where)
}

package words

import (
	"fmt"
	"strings"

	"ogdlab/scenarios"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/tui/chart"
	"ogdlab/tui/scene"
	"ogdlab/tui/theme"
)

// Notes lists what was chosen, assumed or left out for a scenario.
func Notes(s *scenarios.Scenario) (lines []chart.Line) {
	for _, note := range s.Notes {
		lines = append(lines, chart.Say(theme.Plain, "• "+note))
	}
	return lines
}

// Facts describes a game and each learner's guarantee, for a reader who wants all of it.
func Facts(s *scene.Scene) (lines []chart.Line) {
	g := s.Game
	fact := func(name, text string) {
		lines = append(lines, chart.Say(theme.Strong, chart.Together(fmt.Sprintf("%-8s", name))).And(theme.Plain, text))
	}
	if lines = Notes(s.Scenario); lines != nil {
		lines = append(lines, nil)
	}
	fact("Loss", fmt.Sprintf("%s, f(x) = %s", g.Loss.Family(), g.Loss.Formula()))
	fact("Set", fmt.Sprintf("%s of dimension %d, with %s = %s", g.Set.Kind(), g.Dim(), s.Radius(), number(g.D())))
	fact("G", number(g.G)+", "+origins[g.GOrigin])
	fact("Rounds", fmt.Sprintf("%s, with steps tuned for T = %s; seed %d", theme.Count(g.Rounds), theme.Count(g.Horizon), s.Seed()))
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

func learnerFacts(s *scene.Scene, i int) []chart.Line {
	score := ScoreOf(s, i)
	lines := []chart.Line{score.Name.And(theme.Muted, "  "+s.Specs[i].Text)}
	if u := s.Frames[i].Update; u.Style == learner.Chosen {
		lines = append(lines, chart.Say(theme.Plain, "It moves "+u.Reason+"."))
	} else if u.Rule != "" {
		lines = append(lines, chart.Say(theme.Plain, "It steps "+u.Reason+": "+chart.Together(u.Rule)+"."))
	}
	if own := OwnConstants(s, i); own != "" {
		lines = append(lines, chart.Say(theme.Plain, own))
	}
	switch {
	case score.Holds:
		return append(lines, chart.Say(theme.Plain, "Regret ≤ "+score.Remark+" = "+score.Guarantee+"."), chart.Say(theme.Muted, assumptions(s, score.Remark)))
	case score.Remark != "":
		return append(lines, chart.Say(theme.Plain, "No guarantee: "+score.Remark+"."))
	}
	return lines
}

// assumptions says what a guarantee rests on: convexity, and each constant that its formula names.
func assumptions(s *scene.Scene, formula string) string {
	needs := []string{"every loss is convex"}
	if strings.Contains(formula, "σ") {
		needs[0] = "every loss is σ-strongly convex"
	}
	if strings.Contains(formula, "G") {
		needs = append(needs, "no ‖g‖ exceeds G")
	}
	if strings.Contains(formula, s.Radius()) {
		needs = append(needs, map[string]string{"D": "the set is at most D wide", "R": "the best point is within R of x₁"}[s.Radius()])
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
	if s.Specs[i].Precondition != "" {
		where = "in the coordinates P⁻¹x"
	}
	return fmt.Sprintf("%s's bound uses %s = %s and G = %s, %s.", s.Labels[i], s.Radius(), number(f.D), number(f.G), where)
}

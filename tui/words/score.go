package words

import (
	"fmt"
	"strings"

	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/tui/chart"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
	"ogdlab/tui/theme"
)

// Score is one learner's row of the scoreboard.
type Score struct {
	Name                              chart.Line
	Total, Regret, Guarantee, Dynamic string
	Remark                            string // the guarantee's formula, or why there is none
	Holds                             bool
}

// ScoreOf returns a learner's score after the revealed rounds.
func ScoreOf(s *scene.Scene, i int) Score {
	score := Score{Name: chart.Say(theme.Learner(i), string(picture.LearnerMarker(i))+" "+s.Labels[i]), Total: "0", Regret: "0", Dynamic: "0"}
	if s.Scored == nil {
		return score
	}
	f := s.Scored[i]
	if f.DivergedAt > 0 {
		return Score{Name: score.Name, Regret: "diverged", Remark: fmt.Sprint("diverged at round ", f.DivergedAt)}
	}
	score.Total, score.Regret, score.Dynamic = number(f.Total), Regret(&f.Standing), theme.Beside(f.DynamicRegret(), f.Total)
	score.Guarantee, score.Remark = "none", f.Guarantee.Reason()
	if score.Holds = f.Guarantee.Holds(); score.Holds {
		score.Guarantee, score.Remark = number(f.Guarantee.Value), strings.ReplaceAll(f.Guarantee.Formula, "D", s.Radius())
	}
	return score
}

// Regret writes a regret, marked with ≈ unless the best loss is certified.
func Regret(at *sim.Standing) string {
	switch {
	case at.Best.Point == nil:
		return "solving…"
	case !at.Best.Certified:
		return "≈" + number(at.Regret())
	}
	return theme.Beside(at.Regret(), at.Total)
}

// WideScoreboard is the width from which total loss and dynamic regret have columns of their own.
const WideScoreboard = 60

// Remarks returns the lines beneath the scoreboard, the most pressing first: a
// broken assumption, a negative regret, the best point, dynamic regret, the formula.
func Remarks(s *scene.Scene, a chart.Area) (lines []chart.Line) {
	if s.Scored == nil {
		return nil
	}
	f, score := s.Scored[s.Focus], ScoreOf(s, s.Focus)
	say := func(style theme.Style, long, short string) {
		lines = append(lines, a.Fit(chart.Say(style, long), chart.Say(style, short)))
	}
	if !score.Holds && f.Guarantee.Lapse != learner.Unproven {
		say(theme.Alert, "no guarantee: "+score.Remark, score.Remark)
	}
	if moves := len(s.Game.Moves); s.Spec().Name() == learner.You && s.Revealed() > moves {
		say(theme.Alert, fmt.Sprintf("your moves end at round %d; the last one repeats", moves), fmt.Sprintf("move %d, the last, repeats", moves))
	}
	if f.Negative() {
		say(theme.Plain, "regret is negative: by moving, it beat "+s.Rivalled(), "it beat "+s.Rivalled())
	}
	if best := BestLine(s, a); best != nil {
		lines = append(lines, best)
	}
	if full, brief := s.Edge(); full != "" {
		say(theme.Muted, full, brief)
	}
	if a.Width < WideScoreboard && f.DivergedAt == 0 {
		say(theme.Plain, "dynamic regret "+score.Dynamic, "")
	}
	if score.Holds {
		say(theme.Muted, "guarantee: "+score.Remark, "≤ "+score.Remark)
	} else if f.Guarantee.Lapse == learner.Unproven {
		say(theme.Muted, "no guarantee: "+score.Remark, "no guarantee is claimed for it")
	}
	return lines
}

// solverNoise widens what counts as rounding: a solver finds a loss far more closely than its point.
const solverNoise = 1e5

// BestLine names the focused learner's best fixed point, as fully as the area's width allows.
func BestLine(s *scene.Scene, a chart.Area) chart.Line {
	best, known := s.Best()
	if !known {
		return nil
	}
	var choices []chart.Line
	size := s.Game.D()
	if s.Track().Solves() {
		size *= solverNoise
	}
	for _, most := range []int{4, 2} {
		at, paid := theme.Vector(best.Point, most, size), theme.Beside(best.Loss, s.Scored[s.Focus].Total)
		texts := []string{"best fixed point " + at + ", loss " + paid, "best fixed point " + at, "best " + at}
		if s.Game.Stream.Reacts() {
			texts = []string{"best for " + s.Labels[s.Focus] + "'s own losses: " + at, "best for its own losses: " + at}
		} else if s.Game.Dim() > most {
			texts = []string{"best fixed point's loss " + paid}
		}
		for _, text := range texts {
			choices = append(choices, chart.Say(theme.Best, string(picture.BestGlyph)+" "+text))
		}
	}
	return a.Fit(choices...)
}

// Constants returns D, G and the focused learner's step.
func Constants(s *scene.Scene) chart.Line {
	d, g := s.Constants()
	equals := " "
	if s.Game.GOrigin == game.Estimated {
		equals = " ≈"
	}
	line := chart.Say(theme.Muted, s.Radius()+" ").And(theme.Plain, number(d)).And(theme.Muted, "  G"+equals).And(theme.Plain, number(g))
	if step := s.Frame().Step; step > 0 {
		line = line.And(theme.Muted, "  η ").And(theme.Learner(s.Focus), number(step))
	}
	if dial := s.File.Dial; dial.Value != nil {
		line = line.And(theme.Muted, "  "+dial.Name+" ").And(theme.Strong, number(*dial.Value))
	}
	return line
}

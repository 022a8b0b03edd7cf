package words

import (
	"fmt"

	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/notation"
	"ogdlab/tui/picture"
	"ogdlab/tui/scene"
	"ogdlab/tui/styled"
)

// Score is one learner's row of the scoreboard.
type Score struct {
	Name                              styled.Line
	Total, Regret, Guarantee, Dynamic string
	Remark                            string // the guarantee's formula, or why there is none
	Holds                             bool
	OfMean                            bool // the guarantee is on the mean over the learner's draws
}

// ScoreOf returns a learner's score after the revealed rounds.
func ScoreOf(s *scene.Scene, i int) Score {
	score := Score{
		Name:  styled.Say(styled.Of(s.Ink(i)), string(s.Ink(i).Marker())+" "+s.Labels[i]),
		Total: "0", Regret: "0", Dynamic: "0",
	}
	if s.Scored == nil {
		return score
	}
	f := s.Scored[i]
	if f.DivergedAt > 0 {
		return Score{Name: score.Name, Regret: "diverged", Remark: fmt.Sprint("diverged at round ", f.DivergedAt)}
	}
	score.Total = number(f.Total)
	score.Regret = Regret(&f.Standing)
	score.Dynamic = notation.Beside(f.DynamicRegret(), f.Total)
	score.Guarantee, score.Remark = "none", f.Guarantee.Reason()
	score.Holds = f.Guarantee.Holds()
	if score.Holds {
		score.Guarantee = number(f.Guarantee.Value)
		score.Remark = f.Guarantee.Formula(s.Radius())
		score.OfMean = f.Guarantee.InExpectation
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
	return notation.Beside(at.Regret(), at.Total)
}

// WideScoreboard is the width from which total loss and dynamic regret have columns of their own.
const WideScoreboard = 60

// Warnings returns what the focused learner's numbers must not be read without: a
// broken assumption, moves that have run out, or a best point that a radius holds back.
func Warnings(s *scene.Scene, a styled.Ruler) (lines []styled.Line) {
	if s.Scored == nil {
		return nil
	}
	say := func(style styled.Style, long, short string) {
		lines = append(lines, a.Fit(styled.Say(style, long), styled.Say(style, short)))
	}
	score := ScoreOf(s, s.Focus)
	if !score.Holds && s.Scored[s.Focus].Guarantee.Claimed() {
		say(styled.Alert, "no guarantee: "+score.Remark, score.Remark)
	}
	if score.OfMean && s.Details {
		say(styled.Muted, "the guarantee is on its mean over seeds; one run may cross it", "≤ holds for its mean over seeds")
	}
	if moves := len(s.Game.Moves); s.Spec().Kind.Person && s.Revealed() > moves {
		say(styled.Alert, fmt.Sprintf("your moves end at round %d; the last one repeats", moves),
			fmt.Sprintf("move %d, the last, repeats", moves))
	}
	if full, brief := s.Edge(); full != "" {
		say(styled.Muted, full, brief)
	}
	return lines
}

// Remarks returns the lines beneath the scoreboard, the most pressing first:
// the warnings, a negative regret, the best point, dynamic regret, the formula.
func Remarks(s *scene.Scene, a styled.Ruler) []styled.Line {
	if s.Scored == nil {
		return nil
	}
	f, score := s.Scored[s.Focus], ScoreOf(s, s.Focus)
	lines := Warnings(s, a)
	say := func(style styled.Style, long, short string) {
		lines = append(lines, a.Fit(styled.Say(style, long), styled.Say(style, short)))
	}
	if f.Negative() {
		say(styled.Plain, "regret is negative: by moving, it beat "+s.Rivalled(), "it beat "+s.Rivalled())
	}
	if best := BestLine(s, a); best != nil {
		lines = append(lines, best)
	}
	if a.Columns() < WideScoreboard && f.DivergedAt == 0 {
		say(styled.Plain, "dynamic regret "+score.Dynamic, "")
	}
	if score.Holds {
		say(styled.Muted, "guarantee: "+score.Remark, "≤ "+score.Remark)
	} else if !f.Guarantee.Claimed() {
		say(styled.Muted, "no guarantee: "+score.Remark, "no guarantee on its regret")
	}
	return lines
}

// solverNoise widens what counts as rounding: a solver finds a loss far more closely than its point.
const solverNoise = 1e5

// BestLine names the focused learner's best fixed point, as fully as the area's width allows.
func BestLine(s *scene.Scene, a styled.Ruler) styled.Line {
	best, known := s.Best()
	if !known {
		return nil
	}
	var choices []styled.Line
	size := s.Game.D()
	if s.Track().Solves() {
		size *= solverNoise
	}
	for _, most := range []int{4, 2} {
		at := notation.Vector(best.Point, most, size)
		paid := notation.Beside(best.Loss, s.Scored[s.Focus].Total)
		texts := []string{"best fixed point " + at + ", loss " + paid, "best fixed point " + at, "best " + at}
		if s.Game.Stream.Reacts() {
			texts = []string{"best for the losses that " + s.Labels[s.Focus] + " met: " + at, "best for these losses: " + at}
		} else if s.Game.Dim() > most {
			texts = []string{"best fixed point's loss " + paid}
		}
		for _, text := range texts {
			choices = append(choices, styled.Say(styled.Best, string(picture.BestGlyph)+" "+text))
		}
	}
	return a.Fit(choices...)
}

// Constants returns D, G and the focused learner's step.
func Constants(s *scene.Scene) styled.Line {
	d, g := s.Constants()
	equals := " "
	if s.Game.GOrigin == game.Estimated {
		equals = " ≈"
	}
	line := styled.Say(styled.Muted, s.Radius()+" ").And(styled.Plain,
		number(d))
	if s.Game.GOrigin != game.Unknown {
		line = line.And(styled.Muted, "  G"+equals).And(styled.Plain, number(g))
	}
	if step := s.Frame().Step; step > 0 {
		line = line.And(styled.Muted, "  η ").And(styled.Of(s.Ink(s.Focus)), number(step))
	}
	return append(line, Dial(s)...)
}

// Dial returns the setting of the scenario's dial, if it has one.
func Dial(s *scene.Scene) styled.Line {
	dial := s.File.Dial
	if dial.Value == nil {
		return nil
	}
	return styled.Say(styled.Muted, "  "+dial.Name+" ").And(styled.Strong, number(*dial.Value))
}

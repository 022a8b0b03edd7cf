package words

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ogdlab/scenarios/lessons"
	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/tui/scene"
	"ogdlab/tui/styled"
)

// Prose sets a lesson's text, with the engine's numbers written as the lab writes them.
func Prose(text lessons.Text, base styled.Style) (line styled.Line) {
	for _, piece := range text {
		words, style := piece.Words, base
		if piece.Value != nil {
			words = styled.Together(Figure(piece.Value))
		}
		if piece.Formula {
			words, style = styled.Together(words), styled.Accent
		}
		if piece.Strong {
			style = style.Bold()
		}
		line = line.And(style, words)
	}
	return line
}

// Figure writes a number or a point. What is only rounding beside 1 shows as 0, and
// a short decimal such as 12.25 is whole, as a student working by hand would have it.
func Figure(x []float64) string {
	if v := x[0]; len(x) == 1 && v == math.Trunc(v) && v >= 1e5 && v < 1e9 {
		return notation.Count(int(v))
	}
	const mostCoordinates = 6
	if len(x) > mostCoordinates || slices.ContainsFunc(x, func(v float64) bool { return !isShort(v) }) {
		return notation.Vector(x, mostCoordinates, 1)
	}
	parts := make([]string, len(x))
	for i, v := range x {
		parts[i] = notation.Digits(math.Round(16*v)/16, 6)
	}
	if len(x) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// isShort reports whether v is a small number of sixteenths, as halving makes.
func isShort(v float64) bool { return math.Abs(v) < 100 && math.Abs(16*v-math.Round(16*v)) < 1e-9 }

// Story tells the focused learner's whole round in a few words.
func Story(s *scene.Scene) string {
	r := writeRound(s, 2)
	f, who := r.f, s.Labels[s.Focus]
	switch {
	case f.DivergedAt > 0:
		return Diverged(who, f.DivergedAt)
	case s.Game.Dim() > 2:
		return Paid(s)
	}
	move := r.verb("step") + " to "
	switch {
	case r.Spec().Kind.Person:
		return fmt.Sprintf("You play %s and pay %s.", r.Point(f.Played), number(f.Loss))
	case f.Update.Working != nil:
		move = "moves to "
	case f.Update.Style == learner.Chosen:
		move = "jumps to "
	case f.Projected && f.Update.Style == learner.Additive:
		move = "is projected to "
	}
	return fmt.Sprintf("%s plays %s, pays %s, and %s%s.", who, r.Point(f.Played), number(f.Loss), move, r.Point(f.Next))
}

// Paid is Story with no points, for where they would not fit.
func Paid(s *scene.Scene) string {
	r := writeRound(s, 2)
	return fmt.Sprintf("%s %s %s in this round.", s.Labels[s.Focus], r.verb("pay"), number(r.f.Loss))
}

// Closing says what happened in the game: in the scenario's own words if it has any, and otherwise by the scores.
func Closing(s *scene.Scene) styled.Line {
	if a := s.Analysis; a != nil && a.ClosingFault != nil {
		return styled.Say(styled.Alert, "closing: "+a.ClosingFault.Error())
	} else if a != nil && a.Closing != nil {
		return Prose(a.Closing, styled.Strong)
	}
	const mostNamed = 3
	order := append([]int{s.Focus}, s.Order()...)[:min(len(s.Specs), mostNamed)]
	line := styled.Say(styled.Strong, "After "+notation.Count(s.Game.Rounds)+" rounds, regret is ")
	for k, i := range order {
		score := ScoreOf(s, i)
		if k > 0 {
			line = line.And(styled.Strong, "; ")
		}
		if s.Frames[i].DivergedAt > 0 {
			score.Regret = "too large to hold"
		}
		line = line.And(styled.Strong, score.Regret+" for ").And(score.Name[0].Style.Bold(), s.Labels[i])
		if score.Holds && !score.OfMean && i == s.Focus && !s.NoBounds {
			line = line.And(styled.Strong, ", within its guarantee of "+score.Guarantee)
		}
	}
	return line.And(styled.Strong, ".")
}

// Scores gives each learner's regret, and the focused one's guarantee.
func Scores(s *scene.Scene) styled.Line {
	line := styled.Say(styled.Muted, "regret  ")
	for i := range s.Specs {
		score := ScoreOf(s, i)
		text, name := " "+score.Regret, score.Name[0]
		if score.Holds && !s.NoBounds && i == s.Focus {
			text += map[bool]string{true: "; its mean"}[score.OfMean] + " ≤ " + score.Guarantee
		}
		if i == s.Focus {
			name.Style = name.Style.Bold()
		}
		line = line.And(name.Style, styled.Together(name.Text+text)).And(styled.Plain, "   ")
	}
	return line
}

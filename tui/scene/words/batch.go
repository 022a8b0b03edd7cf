package words

import (
	"cmp"
	"fmt"
	"math"

	"ogdlab/sim/learner"
	"ogdlab/sim/notation"
	"ogdlab/sim/vec"
	"ogdlab/tui/scene"
	"ogdlab/tui/styled"
)

// The functions here write the online-to-batch figures of a scene that has a study.

func headed(name string) styled.Line { return styled.Say(styled.Muted, fmt.Sprintf("%-9s", name)) }

// Optimum says what F and F* are.
func Optimum(s *scene.Scene) styled.Line {
	study := s.Analysis.Study
	equals := " ≈ "
	if study.Optimum.Certified {
		equals = " = "
	}
	return headed("F").And(styled.Plain, fmt.Sprintf("the mean loss of all n = %s rows; ", notation.Count(study.Rows))).
		And(styled.Best, "F*"+equals+notation.Digits(study.Optimum.Loss, 4))
}

// Progress sets a learner's averaged iterate beside its last, and gives both sides of Jensen's inequality.
func Progress(s *scene.Scene, i int) []styled.Line {
	p := s.Progress(i)
	optimum := s.Analysis.Study.Optimum.Loss
	ink := styled.Of(s.Ink(i))
	if p == nil {
		return nil
	}
	seen := "gradients"
	if s.Specs[i].Kind.Sees == learner.Value {
		seen = "values of the loss"
	}
	lines := []styled.Line{
		nil,
		ScoreOf(s, i).Name.And(styled.Plain,
			fmt.Sprintf(" after %s rounds and %s %s", notation.Count(p.Round), number(p.Evaluations), seen)),
		headed("average").And(ink, "F(x̄) − F* = "+notation.Beside(p.AtAverage-optimum, optimum)).And(styled.Plain,
			errorBound(s, i, p.Bound)),
		headed("last").And(ink, "F(x⁺) − F* = "+notation.Beside(p.AtLast-optimum, optimum)),
	}
	if math.IsNaN(p.MeanOfF) {
		return lines
	}
	sign := " ≤ "
	if !s.Game.ProvedConvex() && p.AtAverage > p.MeanOfF {
		sign = " > "
	}
	return append(lines, headed("Jensen").And(styled.Plain, "F(x̄) = "+notation.Digits(p.AtAverage,
		4)+sign+notation.Digits(p.MeanOfF, 4)+" = the mean of F(x) over the rounds"))
}

// Needs gives the work that theory asks of SGD and of GD for an error of ε; an ε of 0 picks one.
func Needs(s *scene.Scene, ε float64) []styled.Line {
	study := s.Analysis.Study
	if study.MeanBound == 0 {
		return []styled.Line{
			nil, styled.Say(styled.Muted, "SGD's bound D·G′/√T needs rows drawn at random (--order sample)."),
		}
	}
	if !s.Game.ProvedConvex() || !vec.Finite(study.RowBound) {
		return []styled.Line{nil, styled.Say(styled.Alert, "No bound on the mean over seeds: "+study.NoMeanBound()+".")}
	}
	ε = cmp.Or(ε, study.Epsilon())
	const columns = "%-24s%14s%14s"
	need := func(name, bound string, size, perRound float64) styled.Line {
		rounds := study.RoundsFor(size, ε)
		return headed(name).And(styled.Plain,
			fmt.Sprintf(columns, bound+" = "+number(size), number(rounds), number(rounds*perRound)))
	}
	var lapse styled.Line
	if why := study.NoMeanBound(); why != "" && study.Sampled {
		lapse = styled.Say(styled.Alert, "No bound on the mean over seeds: "+why+" = "+number(s.Game.G)+".")
	}
	return []styled.Line{
		lapse,
		headed("to reach").And(styled.Muted, fmt.Sprintf(columns, "error ε = "+number(ε), "rounds", "gradients")),
		need("SGD", "one row's G′", study.RowBound, 1),
		need("GD", "the mean's G", study.MeanBound, float64(study.Rows)),
		styled.Say(styled.Muted, fmt.Sprintf("Rounds are (D·G/ε)². G′/G = %s; at √n = %s the two would cost the same.",
			number(study.RowBound/study.MeanBound), number(math.Sqrt(float64(study.Rows))))),
	}
}

func errorBound(s *scene.Scene, i int, bound float64) string {
	g := s.Game
	switch tuned := s.Specs[i].Plain() && s.Specs[i].Kind.Tuned && s.Revealed() == g.Horizon; {
	case math.IsNaN(bound):
		return ""
	case tuned && s.Specs[i].Kind.FullBatch:
		return " ≤ " + number(bound) + " = D·G/√T"
	case s.Specs[i].Kind.FullBatch:
		return " ≤ " + number(bound)
	case tuned:
		return "; its mean over seeds ≤ " + number(bound) + " = D·G′/√T"
	}
	return fmt.Sprintf("; mean over seeds ≤ %s (D·G′/√T = %s)", number(bound),
		number(s.Frames[i].D*s.Frames[i].G/math.Sqrt(float64(g.Horizon))))
}

package scene

import (
	"context"
	"slices"
	"sort"

	"ogdlab/scenarios"
	"ogdlab/scenarios/lessons"
	"ogdlab/sim"
	"ogdlab/sim/batch"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
)

// Analysis is what some games show beyond their timeline.
type Analysis struct {
	Study  *batch.Study // for a data set
	Rivals []Rival
	// Closing is the scenario's own sentence on what happened, or ClosingFault says why it cannot be filled in.
	Closing      lessons.Text
	ClosingFault error
	Lesson       *lessons.Lesson // the built-in lesson that the scenario names, if any
	// Conditions holds the condition number of F's Hessian, under the key "", and after each preconditioner in play.
	Conditions map[string]float64
}

// Rival is a plain fixed strategy to compare with: a single stock, or always the same guess.
type Rival struct {
	Label    string
	Rounds   []int
	Totals   []float64
	Mistakes []int // for a classifier
}

// NeedsAnalysis reports whether Analyse has anything to find.
func NeedsAnalysis(s *scenarios.Scenario) bool {
	return s.Game.Data() != nil || s.Game.Row() == loss.Returns ||
		s.Game.Classifies() || s.File.Closing != "" || s.File.Lesson != ""
}

// Analyse computes a scenario's analysis.
func Analyse(ctx context.Context, s *scenarios.Scenario, line *sim.Timeline) (*Analysis, error) {
	return analyse(ctx, s, line, func() (*batch.Study, error) { return batch.Curves(ctx, s.Game, s.Specs) })
}

// analyseEnd is Analyse, but studies a data set at the last round alone, which is far quicker.
func analyseEnd(ctx context.Context, s *scenarios.Scenario, line *sim.Timeline) (*Analysis, error) {
	return analyse(ctx, s, line, func() (*batch.Study, error) {
		var final []sim.Standing
		for _, track := range line.Tracks {
			track.Solve(ctx, s.Game.Rounds)
			final = append(final, track.Frame(s.Game.Rounds).Standing)
		}
		return batch.Ends(ctx, s.Game, s.Specs, final)
	})
}

func analyse(ctx context.Context, s *scenarios.Scenario, line *sim.Timeline,
	study func() (*batch.Study, error)) (analysis *Analysis, err error) {
	g, analysis := s.Game, &Analysis{Conditions: map[string]float64{}}
	if g.Data() != nil {
		analysis.Study, err = study()
		if err != nil {
			return nil, err
		}
	}
	for _, spec := range s.Specs {
		if spec.Given(learner.Precondition) {
			for _, each := range []learner.Spec{{}, spec} {
				if _, known := analysis.Conditions[each.Word(learner.Precondition)]; !known {
					analysis.Conditions[each.Word(learner.Precondition)] = g.Condition(each.Preconditioner(g))
				}
			}
		}
	}
	if name := string(s.File.Lesson); slices.Contains(lessons.Names, name) {
		analysis.Lesson, _ = lessons.Open(nil, name) // a built-in needs no host to be read
	}
	analysis.Closing, analysis.ClosingFault = lessons.Closing(ctx, s, line)
	analysis.Rivals, err = findRivals(ctx, s)
	return analysis, err
}

// mostStocks is the largest market in which every single stock is followed.
const mostStocks = 100

func findRivals(ctx context.Context, s *scenarios.Scenario) (rivals []Rival, err error) {
	g := s.Game
	add := func(label string, coordinate int, value float64) {
		fixed, rival := *g, Rival{Label: label}
		fixed.Moves = [][]float64{make([]float64, g.Dim())}
		fixed.Moves[0][coordinate] = value
		you, _ := learner.Parse(learner.You)
		run := sim.Run{
			Game: &fixed, Specs: []learner.Spec{you}, After: sim.Every(1 + g.Rounds/1000), Unjudged: true, Serial: true,
		}
		err = run.Play(ctx, func(round int, at []sim.Standing) error {
			if at[0].DivergedAt == 0 {
				rival.Rounds = append(rival.Rounds, round)
				rival.Totals = append(rival.Totals, at[0].Total)
				rival.Mistakes = append(rival.Mistakes, at[0].Mistakes)
			}
			return nil
		})
		if rival.Rounds != nil {
			rivals = append(rivals, rival)
		}
	}
	switch last := g.Dim() - 1; {
	case g.Row() == loss.Returns && !g.Stream.Reacts() && g.Dim() <= mostStocks:
		for i := 0; i <= last && err == nil; i++ {
			add("only "+s.Names[i], i, 1)
		}
		final := func(i int) float64 { return rivals[i].Totals[len(rivals[i].Totals)-1] }
		sort.SliceStable(rivals, func(i, j int) bool { return final(i) < final(j) })
		rivals = rivals[:min(len(rivals), 3)]
	case g.Loss.Sigma() == 0 || g.Classifies():
		if guess, name := s.ConstantGuess(); name != "" && g.Classifies() {
			add("always guess the majority", last, guess)
		} else if name != "" {
			add("guess the mean", last, guess)
		}
	}
	return rivals, err
}

// Progress returns a learner's latest point of the study at or before the revealed round, or nil.
func (s *Scene) Progress(i int) *batch.Point {
	if s.Analysis == nil || s.Analysis.Study == nil {
		return nil
	}
	course := s.Analysis.Study.Courses[i]
	at := sort.Search(len(course), func(k int) bool { return course[k].Round > s.Revealed() })
	if at == 0 {
		return nil
	}
	return &course[at-1]
}

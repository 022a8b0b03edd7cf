package report

import (
	"cmp"
	"context"
	"encoding/json"
	"io"

	"ogdlab/scenarios"
	"ogdlab/sim"
	"ogdlab/sim/batch"
	"ogdlab/sim/game"
	"ogdlab/sim/loss"
	"ogdlab/sim/vec"
)

// maybe is v, or null where that is not a number.
func maybe(v float64) *float64 {
	if !vec.Finite(v) {
		return nil
	}
	return new(v + 0)
}

var null *float64

type gameJSON struct {
	Scenario  string      `json:"scenario"`
	Rounds    int         `json:"rounds"`
	Horizon   int         `json:"horizon"`
	Seed      int         `json:"seed"`
	Dimension int         `json:"dimension"`
	D         float64     `json:"D"`
	G         *float64    `json:"G"`
	GOrigin   game.Origin `json:"G_origin"`
	Notes     []string    `json:"notes,omitempty"`
}

func describe(s *scenarios.Scenario) gameJSON {
	g := s.Game
	return gameJSON{s.Name, g.Rounds, g.Horizon, s.Seed(), g.Dim(), g.D(), maybe(g.G), g.GOrigin, s.Notes}
}

type contestJSON struct {
	Average []float64 `json:"average"`
	Regret  *float64  `json:"regret"`
	Gap     *float64  `json:"gap"`
}

type learnerJSON struct {
	Learner       string       `json:"learner"`
	TotalLoss     *float64     `json:"total_loss"`
	BestLoss      *float64     `json:"best_loss"`
	BestPoint     []float64    `json:"best_point"`
	BestCertified bool         `json:"best_certified"`
	BestOnEdge    bool         `json:"best_on_edge"`
	Regret        *float64     `json:"regret"`
	D             *float64     `json:"D"`
	G             *float64     `json:"G"`
	Guarantee     *float64     `json:"guarantee"`
	InExpectation bool         `json:"guarantee_in_expectation,omitempty"`
	MistakeBound  *float64     `json:"mistake_bound,omitempty"`
	Opponent      *contestJSON `json:"opponent,omitempty"`
	NoGuarantee   string       `json:"no_guarantee_because,omitempty"`
	DynamicRegret *float64     `json:"dynamic_regret"`
	Last          []float64    `json:"last"`
	Average       []float64    `json:"average"`
	DivergedAt    *int         `json:"diverged_at"`
	Evaluations   float64      `json:"evaluations"`
	Mistakes      any          `json:"mistakes,omitempty"` // absent where it does not apply, and null where it has no value
	Wealth        any          `json:"wealth,omitempty"`   // likewise
	Batch         *pointJSON   `json:"batch,omitempty"`
}

type pointJSON struct {
	AtAverage  *float64 `json:"F_of_average"`
	AtLast     *float64 `json:"F_of_last"`
	MeanOfF    *float64 `json:"mean_of_F"`
	Error      *float64 `json:"error"`
	ErrorBound *float64 `json:"error_bound"`
}

type studyJSON struct {
	Rows      int      `json:"rows"`
	Features  []string `json:"features"`
	Optimum   *float64 `json:"F_star"`
	Certified bool     `json:"F_star_certified"`
	RowBound  *float64 `json:"G_row"`
	MeanBound *float64 `json:"G_mean,omitempty"`
	Epsilon   *float64 `json:"epsilon,omitempty"`
	SGDRounds *float64 `json:"sgd_rounds,omitempty"`
	GDRounds  *float64 `json:"gd_rounds,omitempty"`
}

// JSON writes the end of the game, with null for what does not hold.
func JSON(ctx context.Context, w io.Writer, s *scenarios.Scenario, o Options) error {
	final, err := sim.Run{Game: s.Game, Specs: s.Specs, Drift: true, Progress: o.Progress}.Final(ctx)
	if err != nil {
		return err
	}
	out := struct {
		gameJSON
		Batch    *studyJSON    `json:"batch,omitempty"`
		Learners []learnerJSON `json:"learners"`
	}{gameJSON: describe(s)}
	for i := range final {
		out.Learners = append(out.Learners, describeLearner(s, i, &final[i]))
		if final[i].DivergedAt > 0 {
			o.Diverged(i, final[i].DivergedAt)
		}
	}
	if s.Game.Data() != nil {
		study, err := batch.Ends(ctx, s.Game, s.Specs, final)
		if err != nil {
			return err
		}
		out.Batch = describeStudy(s, study, o.Epsilon)
		for i, course := range study.Courses {
			for _, p := range course {
				out.Learners[i].Batch = &pointJSON{
					maybe(p.AtAverage), maybe(p.AtLast), maybe(p.MeanOfF), maybe(p.AtAverage - study.Optimum.Loss), maybe(p.Bound),
				}
			}
		}
	}
	return encode(w, out)
}

func describeLearner(s *scenarios.Scenario, i int, at *sim.Standing) learnerJSON {
	out := learnerJSON{
		Learner: s.Specs[i].Text, NoGuarantee: at.Guarantee.Reason(), Evaluations: s.Specs[i].Evaluations(s.Game, at.Round),
	}
	portfolio := s.Game.Row() == loss.Returns
	if portfolio {
		out.Wealth = null
	}
	if s.Game.Classifies() {
		out.Mistakes = null
	}
	if at.DivergedAt > 0 {
		out.DivergedAt = &at.DivergedAt
		return out
	}
	out.TotalLoss = maybe(at.Total)
	out.DynamicRegret = maybe(at.DynamicRegret())
	out.Last = at.Next
	out.Average = at.Average
	out.D = maybe(at.D)
	out.G = maybe(at.G)
	out.BestOnEdge = at.Best.OnEdge(s.Game.Set)
	if at.Best.Known() {
		out.BestLoss = maybe(at.Best.Loss)
		out.BestPoint = at.Best.Point
		out.BestCertified = at.Best.Certified
		out.Regret = maybe(at.Regret())
	}
	if at.Guarantee.Holds() {
		out.Guarantee, out.InExpectation = &at.Guarantee.Value, at.Guarantee.InExpectation
	}
	if bound, known := at.MostMistakes(); known {
		out.MistakeBound = maybe(bound)
	}
	if c := at.Contest; c != nil {
		out.Opponent = &contestJSON{c.Average, maybe(c.Regret), maybe(c.Gap)}
	}
	if s.Game.Classifies() {
		out.Mistakes = &at.Mistakes
	}
	if portfolio {
		out.Wealth = maybe(sim.Wealth(at.Total))
	}
	return out
}

func describeStudy(s *scenarios.Scenario, study *batch.Study, ε float64) *studyJSON {
	out := &studyJSON{
		Rows: study.Rows, Features: s.Names, Optimum: maybe(study.Optimum.Loss),
		Certified: study.Optimum.Certified, RowBound: maybe(study.RowBound),
	}
	if s.File.View.Names == nil && len(s.Data.Names) == s.Game.Dim() {
		out.Features = s.Data.Names // as --columns takes them
	}
	if study.MeanBound > 0 {
		ε = cmp.Or(ε, study.Epsilon())
		out.MeanBound, out.Epsilon = maybe(study.MeanBound), &ε
		if s.Game.ProvedConvex() {
			out.SGDRounds = maybe(study.RoundsFor(study.RowBound, ε))
			out.GDRounds = maybe(study.RoundsFor(study.MeanBound, ε))
		}
	}
	return out
}

func encode(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

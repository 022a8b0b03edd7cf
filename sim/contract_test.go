package sim_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"ogdlab/sim"
	"ogdlab/sim/chance"
	"ogdlab/sim/game"
	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/learner"
	"ogdlab/sim/stream"
)

// scripted is a learner with no state, whose update a test supplies.
type scripted func(r *learner.Round) error

func (l scripted) Update(r *learner.Round) (learner.Move, error) { return learner.Move{}, l(r) }
func (l scripted) Clone() learner.Learner                        { return l }
func (scripted) Size() int                                       { return 0 }

func (scripted) Guarantee(int) learner.Guarantee { return learner.Guarantee{Lapse: learner.Unproven} }

func (scripted) Explain(*learner.Round, learner.Move) learner.Update {
	return learner.Update{Style: learner.Chosen}
}

func (l scripted) seeing(sees learner.Feedback) []learner.Spec {
	kind := &learner.Kind{Name: "scripted", Sees: sees, New: func(learner.Spec, *game.Game) learner.Learner { return l }}
	return []learner.Spec{{Text: kind.Name, Kind: kind}}
}

func TestALearnersFailureNamesItsRound(t *testing.T) {
	specs := scripted(func(r *learner.Round) error {
		if r.T == 700 {
			return errors.New("no step")
		}
		r.Next()[0] = 0
		return nil
	}).seeing(0)
	_, inRun := sim.Run{Game: zigzag(2000), Specs: specs}.Final(t.Context())
	_, inPlan := sim.Plan{Game: zigzag(2000), Specs: specs}.Play(t.Context())
	for _, err := range []error{inRun, inPlan} {
		if err == nil || !strings.Contains(err.Error(), "round 700: no step") {
			t.Errorf("got %v", err)
		}
	}
}

func TestALearnerSeesOnlyWhatItAsksFor(t *testing.T) {
	peeks := map[learner.Feedback]func(*learner.Round){
		learner.Value:     func(r *learner.Round) { r.Loss() },
		learner.Gradient:  func(r *learner.Round) { r.Grad() },
		learner.WholeLoss: func(r *learner.Round) { r.Row() },
	}
	for asked := range peeks {
		for wanted, peek := range peeks {
			refused := false
			specs := scripted(func(r *learner.Round) error {
				defer func() { refused = recover() != nil }()
				peek(r)
				return nil
			}).seeing(asked)
			history(t, zigzag(1), specs)
			if refused != (asked != wanted) {
				t.Errorf("asking for %v and looking at %v: refused is %v", asked, wanted, refused)
			}
		}
	}
}

// grudge is an opponent whose slope is the sum of all the points that it has seen.
type grudge struct {
	stream.Stream
	sum float64
}

func (grudge) Reacts() bool                            { return true }
func (g grudge) Begin(string) (stream.Opponent, error) { return &g, nil }
func (g *grudge) Clone() stream.Opponent               { return new(*g) }
func (*grudge) Size() int                              { return 1 }

func (g *grudge) Respond(_ int, x, row []float64) error {
	g.sum += x[0]
	row[0] = g.sum
	return nil
}

func TestARandomLearnerAndAnOpponentWithStateRewindExactly(t *testing.T) {
	g, draws := zigzag(30_000), chance.New(3)
	g.Stream = grudge{Stream: g.Stream}
	specs := scripted(func(r *learner.Round) error {
		r.Next()[0] = 2*draws.Uniform(uint64(r.T)) - 1
		return nil
	}).seeing(learner.Value)

	totals, sum := []float64{0, 0}, 0.0 // by round; x₁ is 0
	for round := 1; round < g.Rounds; round++ {
		x := 2*draws.Uniform(uint64(round)) - 1
		sum += x
		totals = append(totals, totals[round]+float64(sum*x))
	}
	track := play(t, sim.Plan{Game: g, Specs: specs}).Tracks[0]
	for _, round := range slices.Backward([]int{2, 513, 17_001, 30_000}) {
		if got := track.Frame(round).Total; !simtest.Near(got, totals[round], 1e-9) {
			t.Errorf("round %d: total %v, want %v", round, got, totals[round])
		}
	}
}

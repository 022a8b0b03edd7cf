package sim_test

import (
	"math"
	"testing"

	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
)

func eachProof(t *testing.T, g *game.Game, specs []learner.Spec, visit func(learner.Spec, *sim.Frame, *learner.Proof)) {
	line, err := sim.Plan{Game: g, Specs: specs, Audit: true}.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, track := range line.Tracks {
		for round := track.Last(); round > 0; round = round * 2 / 3 {
			track.Solve(t.Context(), round)
			frame := track.Frame(round)
			visit(track.Spec, frame, frame.Proof())
		}
	}
}

func TestEveryLinkHoldsAndTheSlackAddsUp(t *testing.T) {
	for seed, rounds := range []int{3, 20, 70} {
		for name, g := range simtest.Games(uint64(seed), rounds) {
			specs := simtest.Suited(g, "ogd", "ogd:scale=9", "ogd:eta=0.001", "ogd:eta=1e-300",
				"ogd:eta=1e100", "ogd:step=anytime", "ogd:step=anytime,scale=0.2",
				"ogd:eta=1.1+sin(t)", "ogd:eta=1/sqrt(S)", "ogd:step=doubling", "ftrl",
				"ftrl:scale=9", "eg", "eg:scale=30", "optimistic", "optimistic:scale=9",
				"ogd:step=adaptive", "ogd:step=adaptive,scale=3", "ogd:step=strong",
				"ogd:step=strong,scale=2", "ogd:step=strong,scale=0.3")
			eachProof(t, g, specs, func(spec learner.Spec, f *sim.Frame, p *learner.Proof) {
				for _, link := range p.Lines {
					if link.Needs.Lapse == learner.None && !link.InOrder() {
						t.Errorf("%s, %s, round %d: %+v fails", name, spec.Text, f.Round, link)
					}
				}
				if !f.Guarantee.Holds() {
					return
				}
				sum, room := 0.0, 1e-5*(1+math.Abs(f.Total)+f.Guarantee.Value)
				for _, share := range p.Slack {
					if sum += share.Amount; share.Amount < 0 {
						t.Errorf("%s, %s, round %d: %+v is negative", name, spec.Text, f.Round, share)
					}
				}
				if want := f.Guarantee.Value - f.Regret(); !(math.Abs(sum-want) <= room) {
					t.Errorf("%s, %s, round %d: the slack adds up to %v, want %v", name, spec.Text, f.Round, sum, want)
				}
			})
		}
	}
}

func TestATightGameLeavesNoSlack(t *testing.T) {
	// Ten steps of ½ one way and six back cross [−1, 1] exactly, with no projection.
	rows := []float64{-1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1, -1, -1, -1, -1}
	g := &game.Game{Set: &set.Box{Lower: []float64{-1}, Upper: []float64{1}}, Loss: &loss.Linear{},
		Stream: stream.NewCycle(rows, 1, 0), Start: []float64{-1}, Rounds: 16, Horizon: 16, G: 1}
	eachProof(t, g, simtest.Specs("ogd"), func(_ learner.Spec, f *sim.Frame, p *learner.Proof) {
		if f.Round < 16 {
			return
		}
		last := p.Lines[len(p.Lines)-1]
		if p.Regret != 8 || p.Bound != 8 || last.Left != 8 || last.Right != 8 {
			t.Errorf("regret %v, bound %v and last line %+v, want 8 for all", p.Regret, p.Bound, last)
		}
	})
}

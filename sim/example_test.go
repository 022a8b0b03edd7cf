package sim_test

import (
	"context"
	"fmt"

	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
)

// zigzag is the game on [−1, 1] whose slopes are ½, and then −1 and 1 in turn.
func zigzag(rounds int) *game.Game {
	return &game.Game{
		Set:    &set.Box{Lower: []float64{-1}, Upper: []float64{1}},
		Loss:   &loss.Linear{},
		Stream: stream.NewCycle([]float64{0.5, -1, 1}, 1, 1),
		Start:  []float64{0},
		Rounds: rounds, Horizon: rounds, G: 1,
	}
}

// Follow-the-Leader pays 1 in every round but the first, and the best fixed point gains ½.
func ExampleRun_Final() {
	ftl, _ := learner.Parse("ftl")
	run := sim.Run{Game: zigzag(100), Specs: []learner.Spec{ftl}}
	final, err := run.Final(context.Background())
	if err != nil {
		panic(err)
	}
	fmt.Println(final[0].Regret(), "-", final[0].Guarantee.Reason())
	// Output: 99.5 - the loss is not strongly convex
}

// With η = D/(G√T) = 0.2 the guarantee is the line 10 + t/10, which reaches D·G·√T = 20 at the horizon.
func ExampleRun_Play() {
	ogd, _ := learner.Parse("ogd")
	run := sim.Run{Game: zigzag(100), Specs: []learner.Spec{ogd}, After: sim.Every(50)}
	err := run.Play(context.Background(), func(round int, at []sim.Standing) error {
		fmt.Printf("round %d: regret %.1f, guarantee %.0f\n", round, at[0].Regret(), at[0].Guarantee.Value)
		return nil
	})
	if err != nil {
		panic(err)
	}
	// Output:
	// round 50: regret 5.4, guarantee 15
	// round 100: regret 10.4, guarantee 20
}

// A timeline shows any round at once. A step of 3 against the slope ½ leaves the set.
func ExampleTrack_Frame() {
	ogd, _ := learner.Parse("ogd:eta=3")
	line, err := sim.Plan{Game: zigzag(100), Specs: []learner.Spec{ogd}}.Play(context.Background())
	if err != nil {
		panic(err)
	}
	f := line.Tracks[0].Frame(1)
	fmt.Println(f.Played, "steps to", f.Raw, "and is projected to", f.Next)
	// Output: [0] steps to [-1.5] and is projected to [-1]
}

package sim

import (
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
)

// Footprint is about the memory that playing a game takes, in bytes, beyond that of its data.
type Footprint struct {
	Run      float64 // the peak of a straight run
	Timeline float64 // the peak of building a timeline
	Kept     float64 // what that timeline holds on to
}

// FootprintOf estimates the memory of a game among some learners, from above.
func FootprintOf(g *game.Game, specs []learner.Spec) Footprint {
	method := g.Hindsight()
	rounds, learners := float64(g.Rounds), float64(len(specs))
	sequences := 1.0
	if g.Stream.Reacts() {
		sequences = learners
	}
	trackers, points := sequences, 0.0
	for _, spec := range specs {
		if spec.Kind.Leads {
			trackers++
		}
	}
	if loss.Searches(g.Loss) {
		points = 80 * rounds * learners
	}
	// A list of checkpoints is held to its budget, which a short game or a small state does not reach.
	list := min(8*checkpointBudget, min(rounds, 4096)*float64(512+32*g.Dim()*g.Dim()))
	lists := list * (1.5*learners + 2*sequences)
	return Footprint{
		Run:      trackers*method.Peak + points,
		Timeline: trackers*method.Peak + points + lists,
		Kept:     trackers*method.Kept + lists,
	}
}

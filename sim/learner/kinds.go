package learner

import (
	"fmt"
	"slices"

	"ogdlab/sim/game"
)

// Kind is one algorithm.
type Kind struct {
	Name, Label, Summary string
	Options              []string

	beta1, beta2 float64
	build        func(Spec, *game.Game) Learner
	suits        func(Spec, *game.Game) error // nil for a learner that suits every game
}

// Kinds lists every learner.
var Kinds = []Kind{
	{Name: "ogd", Label: "OGD", Summary: "Online Gradient Descent", build: newOGD, suits: suitsOGD,
		Options: []string{"step", "scale", "eta", "precondition"}},
	{Name: "ftl", Label: "FTL", Summary: "Follow-the-Leader", build: newFTL, suits: suitsFTL},
	{Name: "ftrl", Label: "FTRL", Summary: "Follow-the-Regularised-Leader", build: newFTRL,
		Options: []string{"scale", "eta"}},
	{Name: "eg", Label: "EG", Summary: "Exponentiated Gradient", build: newEG, suits: suitsEG,
		Options: []string{"scale", "eta"}},
	{Name: "adagrad", Label: "AdaGrad", Summary: "a shrinking step for each coordinate", build: newAdaGrad,
		Options: []string{"scale"}},
	{Name: "rmsprop", Label: "RMSprop", Summary: "steps scaled by recent gradients", build: newMoments(false, false),
		Options: []string{"scale", "eta", "beta2", "decay"}, beta2: 0.99},
	{Name: "adam", Label: "Adam", Summary: "RMSprop with momentum", build: newMoments(true, false),
		Options: []string{"scale", "eta", "beta1", "beta2", "decay"}, beta1: 0.9, beta2: 0.999},
	{Name: "amsgrad", Label: "AMSGrad", Summary: "Adam that never forgets a large gradient", build: newMoments(true, true),
		Options: []string{"scale", "eta", "beta1", "beta2", "decay"}, beta1: 0.9, beta2: 0.999},
	{Name: "gd", Label: "GD", Summary: "full-batch gradient descent", build: newGD, suits: suitsGD,
		Options: []string{"scale", "eta", "precondition"}},
	{Name: You, Label: "You", Summary: "replays the moves of a saved game", build: newYou, suits: suitsYou},
}

// Names returns the name of each kind.
func Names() []string {
	names := make([]string, len(Kinds))
	for i, kind := range Kinds {
		names[i] = kind.Name
	}
	return names
}

// Suits returns the reason that a learner cannot play a game, or nil.
func Suits(spec Spec, g *game.Game) error {
	if spec.kind.suits == nil {
		return nil
	}
	if err := spec.kind.suits(spec, g); err != nil {
		return fmt.Errorf("learner %q: %w", spec.Text, err)
	}
	return nil
}

// New returns the learner of a spec, ready for round 1, or the reason that it does not suit the game.
func New(spec Spec, g *game.Game) (Learner, error) {
	if err := Suits(spec, g); err != nil {
		return nil, err
	}
	return spec.kind.build(spec, g), nil
}

// FirstPoint returns a copy of the point that the learner plays in round 1.
func (s Spec) FirstPoint(g *game.Game) []float64 {
	if s.Name() == You {
		return slices.Clone(g.Moves[0])
	}
	return slices.Clone(g.Start)
}

// Evaluations counts the losses or gradients that the textbook method evaluates
// in t rounds. Follow-the-Leader goes over all past losses in every round, for
// each point that it tries; this counts one point.
func (s Spec) Evaluations(g *game.Game, t int) float64 {
	switch s.Name() {
	case "ftl":
		return float64(t) * float64(t+1) / 2
	case "gd":
		return float64(t) * float64(g.Data().Len())
	}
	return float64(t)
}

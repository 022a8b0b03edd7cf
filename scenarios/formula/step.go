package formula

import (
	"slices"

	"ogdlab/sim/game"
)

// stepNames places each name that a step may use among a game.Schedule's variables.
var stepNames = map[string]float64{
	"T": game.AtHorizon, "D": game.AtD, "G": game.AtG, "sigma": game.AtSigma, "σ": game.AtSigma, "S": game.AtS,
}

// ParseStep compiles a step size, such as 1/sqrt(t).
func ParseStep(text string) (*game.Schedule, error) {
	tree, err := scope{dim: game.StepVariables, variables: stepNames}.parse(text)
	if err != nil {
		return nil, err
	}
	uses := func(index int) bool {
		return slices.ContainsFunc(tree.mentions(xNode), func(n *node) bool { return n.index == index })
	}
	value := compileValue(tree, nil)
	return &game.Schedule{
		At:        func(t int, variables *[game.StepVariables]float64) float64 { return value(t, variables[:], nil) },
		UsesRound: len(tree.mentions(roundNode)) > 0, UsesS: uses(game.AtS), UsesG: uses(game.AtG),
	}, nil
}

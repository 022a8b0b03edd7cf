package learner

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/game"
	"ogdlab/sim/vec"
)

var perceptronKind = Kind{
	Name: "perceptron", Label: "Perceptron", Hue: 2,
	Definition: "On a free set, for classes: x ← x + y·a wherever y⟨a, x⟩ ≤ 0",
	Bound: "None. From x₁ = 0, mistakes ≤ L + r²‖u‖² + r‖u‖√L, for the longest a of length r " +
		"and any u of total hinge loss L",
	Sees:          WholeLoss,
	Unconstrained: true, CountsMistakes: true,
	Suits: func(_ Spec, g *game.Game) error {
		if !g.Classifies() {
			return errors.New("it predicts a class, so it needs hinge or logistic loss")
		}
		return nil
	},
	New: func(_ Spec, g *game.Game) Learner {
		return &perceptron{bounded: g.Loss.Kind().Margin && vec.Norm(g.Start) == 0, against: make([]float64, g.Dim())}
	},
}

// perceptron (Rosenblatt, 1958) is OGD on the hinge loss of its mistakes alone.
// Scaling x changes no prediction, so it has no step.
type perceptron struct {
	bounded   bool      // the best loss is one that bounds its mistakes
	longestSq float64   // r²
	against   []float64 // −y·a, or 0 where it was right
}

func (l *perceptron) Update(r *Round) (Move, error) {
	x := r.Played()
	a, y := r.Row()[:len(x)], r.Row()[len(x)]
	l.longestSq = max(l.longestSq, vec.Dot(a, a))
	clear(l.against)
	if y*vec.Dot(a, x) <= 0 {
		floats.ScaleTo(l.against, -y, a)
	}
	r.KeepRaw(floats.SubTo(r.Next(), x, l.against))
	return Move{Step: 1}, nil
}

func (*perceptron) Guarantee(int) Guarantee { return Guarantee{Lapse: OnMistakes} }

func (l *perceptron) MistakeBound() *MistakeBound {
	if !l.bounded {
		return nil
	}
	return &MistakeBound{Longest: math.Sqrt(l.longestSq)}
}

func (l *perceptron) Explain(r *Round, _ Move) Update {
	u := Update{Symbols: Symbols{"x", "1", "(−y·a)"}, From: r.Played(), Direction: l.against, Reason: "only on a mistake"}
	if vec.Norm(l.against) == 0 {
		u.Symbols.Direction, u.Reason = "0", "only on a mistake, and this was none"
	}
	return u
}

func (l *perceptron) Clone() Learner {
	return &perceptron{l.bounded, l.longestSq, slices.Clone(l.against)}
}
func (l *perceptron) Size() int { return 5 + len(l.against) }

package learner

import (
	"errors"
	"fmt"
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
)

// Kind describes one algorithm. Other packages go by these fields, and never by the name.
type Kind struct {
	Name  string // in a spec
	Alias string // another name for it, if any
	Label string // on screen
	// Hue picks its colour and marker, from 0 to Hues−1. Kinds that are often compared differ in it.
	Hue int
	// SampledLabel, if not empty, is its name where rows are drawn with replacement.
	SampledLabel string
	// Definition and Bound are its update and its guarantee, for the manual.
	Definition, Bound string
	Options           []*Option
	Sees              Feedback
	// New returns the learner, ready for round 1, for a game that it suits.
	New func(Spec, *game.Game) Learner
	// Suits returns the reason that it cannot play a game, or nil. A nil Suits suits every game.
	Suits func(Spec, *game.Game) error
	// Proves returns the reason that it has no proof to show with these options,
	// or nil. If it is set, New returns a Prover.
	Proves func(Spec) error
	// Evaluations counts the losses or gradients that the textbook method evaluates in t rounds; by default t.
	// WorkNote explains a count that may surprise.
	Evaluations func(spec Spec, g *game.Game, t float64) float64
	WorkNote    string

	// Tuned says that with no options its bound at the horizon is D·G·√T, or that over T for F.
	Tuned bool
	// TunedByG says that its step is made from G, unless eta states it.
	TunedByG bool
	// HasInside says that its Update has one.
	HasInside bool
	// Random says that it draws from the game's Chance, so that its play depends on the seed.
	Random bool
	// Unconstrained says that it plays only on a free set.
	Unconstrained bool
	// CountsMistakes says that New returns a Counting.
	CountsMistakes bool
	// FullBatch says that it descends F, and so that New returns a Batch.
	FullBatch bool
	// Leads says that it follows the best fixed point, so it keeps a tracker of its own and its points jump about.
	Leads bool
	// Person says that the moves are the user's.
	Person bool
	// Recorded says that the moves are a program's.
	Recorded bool
}

// Kinds lists every learner.
var Kinds = []*Kind{
	&ogdKind,
	&ftlKind,
	&ftrlKind,
	&egKind,
	&momentumKind,
	&adagradKind,
	&rmspropKind,
	&adamKind,
	&amsgradKind,
	&gdKind,
	&optimisticKind,
	&onsKind,
	&coinKind,
	&perceptronKind,
	&exp3Kind,
	&banditKind,
	&youKind,
	&programKind,
}

// Names returns the name of each kind.
func Names() []string {
	names := make([]string, len(Kinds))
	for i, kind := range Kinds {
		names[i] = kind.Name
	}
	return names
}

var errNoG = errors.New("its step needs G, and no bound on the gradients follows from this loss, set and stream; " +
	"state G as gradient_bound under [loss], or play a stated step, such as ogd:eta=0.01")

// Suits returns the reason that a learner cannot play a game, or nil.
func Suits(spec Spec, g *game.Game) (err error) {
	if spec.Kind.Unconstrained && set.IsBounded(g.Set) {
		err = errors.New(`it never projects, so it needs set.kind = "free"`)
	} else if spec.Kind.Suits != nil {
		err = spec.Kind.Suits(spec, g)
	}
	if err == nil && g.GOrigin == game.Unknown && spec.Kind.TunedByG && !spec.Given(Eta) {
		err = errNoG
	}
	if stateful, ok := g.Stream.(stream.Stateful); ok && err == nil {
		_, err = stateful.Begin(spec.Twin())
	}
	if err != nil {
		return fmt.Errorf("learner %q: %w", spec.Text, err)
	}
	return nil
}

// New returns the learner of a spec, ready for round 1, or the reason that it does not suit the game.
func New(spec Spec, g *game.Game) (Learner, error) {
	if err := Suits(spec, g); err != nil {
		return nil, err
	}
	return spec.Kind.New(spec, g), nil
}

// Twin is the spec of an opponent that copies this learner. Moves that are only replayed meet OGD.
func (s Spec) Twin() string {
	if s.Kind.Person || s.Kind.Recorded {
		return ogdKind.Name
	}
	return s.Text
}

// Evaluations counts the losses or gradients that the textbook method evaluates in t rounds.
func (s Spec) Evaluations(g *game.Game, t int) float64 {
	if s.Kind.Evaluations == nil {
		return float64(t)
	}
	return s.Kind.Evaluations(s, g, float64(t))
}

// Proves returns the reason that there is no proof to show for this learner, or nil.
func (s Spec) Proves() error {
	if s.Kind.Proves == nil {
		return errors.New("it has no proof here; OGD, FTRL, EG and the optimistic learner do")
	}
	return s.Kind.Proves(s)
}

// Chancy reports whether the seed has any bearing on a game among some learners.
func Chancy(g *game.Game, specs []Spec) bool {
	return g.Stream.Random() || slices.ContainsFunc(specs, func(s Spec) bool { return s.Kind.Random })
}

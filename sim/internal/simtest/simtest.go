// Package simtest makes random games for the engine's tests, and minimises by brute force.
package simtest

import (
	"iter"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"ogdlab/scenarios/formula"
	"ogdlab/sim/chance"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/param"
	"ogdlab/sim/search"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

// The parts that games are made of: every kind of set and of loss, and each loss with a ridge where it takes one.
var (
	SetKinds     = setKinds()
	BoundedKinds = slices.DeleteFunc(setKinds(), func(kind string) bool { return !set.IsBounded(New(0).Set(kind, 2)) })
	Families     = slices.Sorted(maps.Keys(losses(&set.Simplex{N: 1})))
	StreamKinds  = []string{"cycle", "uniform", "adversary", "data"}
)

func setKinds() (names []string) {
	for _, kind := range set.Kinds {
		names = append(names, kind.Name)
	}
	return names
}

// losses builds each of the Families. One that does not suit the set is nil.
func losses(s set.Set) map[string]loss.Loss {
	c := loss.Context{
		Set: s, Compile: func(string) (loss.Loss, error) { return &loss.Custom{Function: Kinked{}, Proof: loss.Proved}, nil },
	}
	all := map[string]loss.Loss{}
	for _, kind := range loss.Kinds {
		all[kind.Name], _ = kind.Build(nil, c)
		if kind.Sigma != nil {
			all[kind.Name+" curved"], _ = kind.Build(param.Values{kind.Sigma.Name: 0.3}, c)
		}
	}
	return all
}

// Rand draws the parts of a game.
type Rand struct{ *rand.Rand }

// New returns the draws of a seed.
func New(seed uint64) Rand { return Rand{rand.New(rand.NewPCG(seed, 1))} }

// Vector returns d values between low and high.
func (r Rand) Vector(d int, low, high float64) []float64 {
	v := make([]float64, d)
	for i := range v {
		v[i] = low + (high-low)*r.Float64()
	}
	return v
}

// Set returns a set of the given kind. Some have no width in a coordinate, or in any.
// It is nil if the kind has none in d dimensions.
func (r Rand) Set(kind string, d int) set.Set {
	size := func() float64 { return float64(min(1, r.IntN(10))) * (0.1 + 2*r.Float64()) }
	of, near := set.Kinds[slices.Index(SetKinds, kind)], r.Vector(d, -1.5, 0.5)
	s, err := of.Build(of.Sample(near, size), near)
	if err != nil {
		return nil
	}
	return s
}

// Point returns a point of s, often on its boundary.
func (r Rand) Point(s set.Bounded) []float64 {
	lower, upper := s.Bounds()
	x := r.Vector(s.Dim(), -0.3, 1.3)
	for i := range x {
		x[i] = lower[i] + x[i]*(upper[i]-lower[i])
	}
	s.Project(x)
	return x
}

// Kinked is the convex formula |x₁ − z₁| + max(0, 1 − ⟨z, x⟩) + ‖x‖²/4.
type Kinked struct{}

func (Kinked) Eval(x, z, grad []float64) float64 {
	hinge := max(0, 1-vec.Dot(x, z))
	for i, v := range x {
		grad[i] = v / 2
		if hinge > 0 {
			grad[i] -= z[i]
		}
	}
	grad[0] += math.Copysign(1, x[0]-z[0])
	return math.Abs(x[0]-z[0]) + hinge + vec.Dot(x, x)/4
}

func (Kinked) Kinked(x, z []float64) bool { return x[0] == z[0] || vec.Dot(x, z) == 1 }

// Enclose knows only that the formula is never negative.
func (Kinked) Enclose(_, _, _ []float64) search.Enclosure {
	unknown := [2]float64{math.NaN(), math.NaN()}
	return search.Enclosure{SlopeLow: unknown, SlopeHigh: unknown}
}

// Loss returns a loss of one of the Families.
func Loss(family string) loss.Loss { return losses(&set.Simplex{N: 1})[family] }

// Rows returns n rows for f in d dimensions, end to end.
func (r Rand) Rows(f loss.Loss, d, n int) (rows []float64) {
	for range n {
		switch f.Kind().Row {
		case loss.Returns:
			rows = append(rows, r.Vector(d, 0.3, 2)...)
		case loss.Example:
			rows = append(rows, r.Vector(d+1, -2, 2)...)
		case loss.Class:
			rows = append(append(rows, r.Vector(d, -2, 2)...), float64(2*r.IntN(2)-1))
		default:
			rows = append(rows, r.Vector(d, -2, 2)...)
		}
	}
	return rows
}

// Fits reports whether a family of losses can be played on a kind of set in d dimensions.
func Fits(family, kind string, d int) bool {
	s := New(0).Set(kind, d)
	return s != nil && losses(s)[family] != nil && (Loss(family).Kind().Row != loss.Anything || d <= 2)
}

// Game returns a random game of the given parts, or nil if they do not go together.
func (r Rand) Game(family, setKind, streamKind string, d, rounds int) *game.Game {
	f := Loss(family)
	row := f.Kind().Row
	if !Fits(family, setKind, d) || (row.Labelled() || row == loss.Returns) && streamKind == "adversary" {
		return nil
	}
	g := &game.Game{Set: r.Set(setKind, d), Loss: f, Rounds: rounds, Horizon: rounds}
	within := g.Set.Comparator()
	rows := r.Rows(f, d, 7)
	for i := 0; row == loss.Gradient && streamKind == "data" && i < len(rows); i++ {
		rows[i] = math.Abs(rows[i]) / 2 // from 0 to 1, as a bandit needs
	}
	source := chance.New(r.Uint64())
	g.Start = set.Middle(within)
	if set.IsBounded(g.Set) && !g.Set.Kind().SumsToOne {
		g.Start = r.Point(within)
	}
	g.Moves = [][]float64{r.Point(within), r.Point(within)}
	g.Recording, g.ParseStep = slices.Concat(g.Moves...), formula.ParseStep
	switch width := len(rows) / 7; streamKind {
	case "cycle":
		g.Stream = stream.NewCycle(rows, width, 2)
	case "data":
		order := []stream.Order{stream.InFileOrder, stream.Shuffled, stream.Sampled}[r.IntN(3)]
		g.Stream = &stream.Data{Table: rows, Columns: width, Order: order, Source: source}
	case "uniform":
		g.RowLower, g.RowUpper = rows[:width], slices.Clone(rows[:width])
		for i := range d {
			g.RowUpper[i] += 2 * r.Float64()
		}
		g.Stream = &stream.Uniform{Lower: g.RowLower, Upper: g.RowUpper, Source: source}
	case "adversary":
		adversary := &stream.Adversary{Set: within}
		g.Stream = adversary
		if row == loss.Gradient {
			adversary.Slope = 1.5
		}
	}
	g.G = g.Derive(loss.Norm{})
	if f.Kind().Estimated || math.IsInf(g.G, 1) {
		g.G = 8 // stated, and sometimes wrongly
	}
	return g
}

// Games yields a named random game for each loss, set and stream that go together.
func Games(seed uint64, rounds int) iter.Seq2[string, *game.Game] {
	return func(yield func(string, *game.Game) bool) {
		r := New(seed)
		for _, family := range Families {
			for _, setKind := range SetKinds {
				for _, streamKind := range StreamKinds {
					d := 1 + r.IntN(3)
					for tries := 0; tries < 20 && !Fits(family, setKind, d); tries++ {
						d = 1 + r.IntN(3)
					}
					g := r.Game(family, setKind, streamKind, d, rounds)
					if g != nil && !yield(family+", "+setKind+", "+streamKind, g) {
						return
					}
				}
			}
		}
	}
}

// Specs parses learners that are known to be well written.
func Specs(texts ...string) (specs []learner.Spec) {
	for _, text := range texts {
		spec, err := learner.Parse(text)
		if err != nil {
			panic(err)
		}
		specs = append(specs, spec)
	}
	return specs
}

// Suited returns those of the learners that accept a game.
func Suited(g *game.Game, texts ...string) []learner.Spec {
	return slices.DeleteFunc(Specs(texts...), func(spec learner.Spec) bool { return learner.Suits(spec, g) != nil })
}

// Package game states the rules of one game, and the constants D and G that follow from them.
package game

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/chance"
	"ogdlab/sim/hindsight"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
)

// Origin is where a game's G comes from.
type Origin string

// The origins of G.
const (
	Stated    Origin = "stated"
	Derived   Origin = "derived"
	Estimated Origin = "estimated"
	Unknown   Origin = "unknown" // none follows from the game, and G is +Inf
)

// Game is everything that a run depends on but the learner. It is never changed once played.
type Game struct {
	Set     set.Set
	Loss    loss.Loss
	Stream  stream.Stream
	Start   []float64     // x₁
	Rounds  int           // how many rounds are played
	Horizon int           // the T that steps are tuned for
	Chance  chance.Source // for a learner's own draws, which are independent of the stream's
	G       float64
	GOrigin Origin
	// RowLower and RowUpper enclose the rows of a stream that is not Listed, if that is known.
	RowLower, RowUpper []float64
	// Moves are the points that a person played, for the learner "you".
	Moves [][]float64
	// Recording is the points that a program played, end to end, for the learner "program".
	Recording []float64
	// ParseStep compiles a step that is written as a formula.
	ParseStep func(text string) (*Schedule, error)
}

// Dim is the dimension of x.
func (g *Game) Dim() int { return len(g.Start) }

// D is the diameter of the set, or the radius R of a free one.
func (g *Game) D() float64 { return g.Set.Diameter(nil) }

// DG is D·G, or 0 where there is no G.
func (g *Game) DG() float64 {
	if g.GOrigin == Unknown {
		return 0
	}
	return g.D() * g.G
}

// Level is D·G·√T, tuned OGD's guarantee at the horizon, or 0 where there is no G.
func (g *Game) Level() float64 { return g.DG() * math.Sqrt(float64(g.Horizon)) }

// Convex reports whether nothing is known against the loss being convex.
func (g *Game) Convex() bool { return loss.WitnessOf(g.Loss) == nil }

// ProvedConvex reports whether every loss is convex wherever a learner can be.
func (g *Game) ProvedConvex() bool {
	proof, _ := loss.Convexity(g.Loss)
	return proof == loss.Proved
}

// Row is what the numbers of a row stand for.
func (g *Game) Row() loss.Row { return g.Loss.Kind().Row }

// RowWidth is the length of a row, less the round's number where a formula has needed that.
func (g *Game) RowWidth() int {
	if numbered, ok := g.Stream.(stream.Numbered); ok {
		return numbered.Stream.Width()
	}
	return g.Stream.Width()
}

// Hindsight is the way to find the best fixed point.
func (g *Game) Hindsight() hindsight.Method { return g.Loss.Hindsight(g.Set.Comparator(), g.Source()) }

// wideRow is the width from which finding a data set's row again costs less memory than copying it.
const wideRow = 16

// Source describes the game's rows for a tracker.
func (g *Game) Source() hindsight.Source {
	source := hindsight.Source{Width: g.Stream.Width(), Rounds: g.Rounds, Distinct: g.Rounds}
	if listed, ok := g.Stream.(stream.Listed); ok && !listed.Reacts() {
		source.Distinct = min(g.Rounds, len(listed.Listing())/source.Width)
	}
	if data := g.Data(); data != nil && data.Columns >= wideRow {
		source.Find = data.Find
	}
	return source
}

// Data returns the data set that the game deals from, or nil.
func (g *Game) Data() *stream.Data {
	data, _ := g.Stream.(*stream.Data)
	return data
}

// Predictive returns the loss if it is a penalty on a linear prediction of a label, else nil.
func (g *Game) Predictive() *loss.Predictive {
	if f, ok := g.Loss.(interface{ Model() *loss.Predictive }); ok && g.Row().Labelled() {
		return f.Model()
	}
	return nil
}

// Classifies reports whether each round asks for a class, which can be mistaken.
func (g *Game) Classifies() bool { return g.Row() == loss.Class }

// Greatest returns the most that a bound comes to on the rows of the game, each given as a box
// around some of them. It is +Inf where nothing is known of the rows.
func (g *Game) Greatest(bound func(lower, upper []float64) float64) float64 {
	listed, ok := g.Stream.(stream.Listed)
	_, numbered := g.Stream.(stream.Numbered)
	switch {
	case ok:
	case g.RowLower == nil:
		return math.Inf(1)
	case numbered:
		return bound(append(slices.Clip(g.RowLower), 1), append(slices.Clip(g.RowUpper), float64(g.Rounds)))
	default:
		return bound(g.RowLower, g.RowUpper)
	}
	greatest := math.Inf(-1)
	for row := range slices.Chunk(listed.Listing(), listed.Width()) {
		greatest = max(greatest, bound(row, row))
	}
	return greatest
}

// Derive bounds every gradient of the game in the given norm, from the loss,
// the stream and the set alone. It is +Inf where no bound exists.
func (g *Game) Derive(norm loss.Norm) float64 {
	return g.Greatest(func(lower, upper []float64) float64 { return g.Loss.Steepest(g.Set, lower, upper, norm) })
}

// Steepest is the better of Derive and what G implies in the given norm.
func (g *Game) Steepest(norm loss.Norm) float64 {
	if norm.Euclidean() {
		return g.G
	}
	implied := g.G
	if norm.Weights != nil {
		implied *= floats.Max(norm.Weights)
	}
	if derived := g.Derive(norm); derived < implied {
		return derived
	}
	return implied
}

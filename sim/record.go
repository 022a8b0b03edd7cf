package sim

import (
	"math"

	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

// Standing is how one learner stands after a round. Where DivergedAt is set,
// the run overflowed in that round and only Round and Guarantee are filled.
type Standing struct {
	Round                 int
	Played, Next, Average []float64 // x_t, x_{t+1} and x̄
	Row, Grad             []float64 // in a Frame, and in a Run that traces
	Loss, Total           float64   // this round's, and all so far
	Step                  float64   // η_t; 0 where there is no single step size
	Projected             bool
	Guarantee             learner.Guarantee
	ErrorBound            *learner.Guarantee // on F(x̄) − F*, for a full-batch learner
	Convexity             learner.Guarantee  // Holds unless something stands against the losses so far being convex
	SteepAt               int                // the first round whose gradient was longer than the game's G, or 0
	D, G                  float64            // as this learner's step and bound use them
	Mistakes              int                // for a classifier
	DivergedAt            int
	Best                  Best
	Drift                 Drift
	DriftBound            *learner.DriftBound   // nil where none holds
	MistakeBound          *learner.MistakeBound // likewise
	Contest               *stream.Contest       // nil unless the stream is another learner
}

// Best is the best fixed point for the rounds so far.
type Best struct {
	Loss      float64
	Point     []float64 // nil until a solver has found it
	Certified bool      // Loss is right to 1e-7·(1 + |Loss|)
}

// Known reports whether the best point has been found.
func (b Best) Known() bool { return b.Point != nil && vec.Finite(b.Loss) }

// OnEdge reports whether the point lies on the boundary of a ball, which may then be what stops it.
func (b Best) OnEdge(s set.Set) bool {
	ball, round := s.Comparator().(set.Round)
	if !round || !b.Known() {
		return false
	}
	center, radius := ball.Sphere()
	return math.Sqrt(vec.SquaredDistance(b.Point, center)) >= radius*(1-1e-6)
}

// Drift describes the comparator that may move every round.
type Drift struct {
	Floor float64 // Σ min f_s
	Path  float64 // how far the minimisers of f_s have travelled
}

// Regret is R_t, the loss beyond that of the best fixed point.
func (s *Standing) Regret() float64 { return s.Total - s.Best.Loss }

// Negative reports whether the regret is below 0 by more than the best loss could be wrong.
func (s *Standing) Negative() bool {
	return s.Best.Known() && s.Regret() < -1e-7*(1+math.Abs(s.Best.Loss))
}

// Coincides reports whether two learners have paid the same and stand at the same point, up to rounding.
func (s *Standing) Coincides(other *Standing) bool {
	return math.Abs(s.Total-other.Total) <= 1e-9*math.Abs(s.Total) &&
		vec.SquaredDistance(s.Next, other.Next) <= 1e-18*vec.Dot(s.Next, s.Next)
}

// MostMistakes is a classifier's bound on its mistakes, for the best fixed point, if it has one.
func (s *Standing) MostMistakes() (bound float64, known bool) {
	if s.MistakeBound == nil || !s.Best.Known() {
		return 0, false
	}
	return s.MistakeBound.At(s.Best.Point, s.Best.Loss), true
}

// DynamicRegret is the loss beyond that of each round's own best point.
func (s *Standing) DynamicRegret() float64 { return s.Total - s.Drift.Floor }

// Wealth is what one unit grows to under a total portfolio loss.
func Wealth(total float64) float64 { return math.Exp(-total) }

// Frame is everything about one learner's round.
type Frame struct {
	Standing
	Kinked bool      // the loss has no single slope at the point played
	Raw    []float64 // x′, before projection
	Update learner.Update
	Trail  [][]float64 // the latest points played, ending with this round's; in few dimensions only

	loss   loss.Loss
	prover learner.Prover
	sums   *learner.Sums
}

// Proof fills in the learner's proof. It is nil unless the timeline keeps the sums, the
// learner has a proof and the best point is known.
func (f *Frame) Proof() *learner.Proof {
	if f.prover == nil || f.sums == nil || !f.Best.Known() {
		return nil
	}
	return f.ProofFor(f.Best.Point, f.Best.Loss)
}

// ProofFor is Proof for any point u of the set, given its total loss. It needs Proof to be other than nil.
func (f *Frame) ProofFor(u []float64, total float64) *learner.Proof {
	return f.prover.Prove(&learner.Evidence{
		Round: f.Round, Played: f.Played, Raw: f.Raw, Next: f.Next, Average: f.Average,
		Grad: f.Grad, U: u, Step: f.Step,
		Loss: f.Loss, LossAtU: f.loss.Eval(u, f.Row, make([]float64, len(f.Grad))),
		Total: f.Total, BestLoss: total, Sums: f.sums, Convexity: f.Convexity,
	})
}

package scene

import (
	"fmt"
	"slices"

	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/learner"
)

// Argument is the focused learner's proof at the revealed round.
type Argument struct {
	*learner.Proof
	Frame *sim.Frame
	U     []float64
	Moved bool // u is the user's, and not the best fixed point
}

// Argument returns the proof, or what stands in its way.
func (s *Scene) Argument() (*Argument, string) {
	if err := s.Spec().Proves(); err != nil {
		return nil, fmt.Sprintf("%s is in focus, and %v. Tab moves to another learner, and a adds one.",
			s.Labels[s.Focus], err)
	}
	if s.Scored == nil {
		return nil, "The proof starts once the first loss is revealed."
	}
	f := s.Scored[s.Focus]
	if f.DivergedAt > 0 {
		return nil, "The run has diverged, so there are no numbers to show."
	}
	a := &Argument{Proof: f.Proof(), Frame: f, U: f.Best.Point}
	if a.Proof == nil {
		return nil, "Working out the sums…"
	}
	if u, err := s.Comparator(s.U); err == nil && s.U != "" && s.Game.Dim() <= 2 {
		const mostRows = 5000
		total, exact := s.Track().Landscape(f.Round, mostRows)
		a.Proof = f.ProofFor(u, total(u))
		a.U, a.Moved = u, true
		if !exact { // the sum needs u's total loss
			a.Lines = slices.DeleteFunc(a.Lines, func(l learner.Line) bool { return l.Number == view.ProofLines })
			a.Slack = nil
			a.Remark, a.Working = "In so long a game, line 4 is worked out only for the best u.", ""
		}
	}
	return a, ""
}

package lessons

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"ogdlab/scenarios"
)

// Challenge asks the student to change one thing in the game until a condition holds.
type Challenge struct {
	// Lever is an option of the focused learner, such as scale, or "learner" for
	// the whole of it, or a key of the scenario. Name is what the screen calls it.
	Lever, Name  string
	Values       []string
	First        string // the value that the game opens with; by default the first
	Goal, Status string
}

// Attempt is the game with the lever at one value, and how that stands.
type Attempt struct {
	Value           string
	Setup           Setup
	Solved          bool
	Status, Explain Text
}

func (c *Challenge) check() error {
	switch {
	case c == nil:
	case c.Lever == "" || c.Goal == "" || c.Status == "":
		return errors.New("a challenge needs a lever, a goal and a status")
	case len(c.Values) < 2 || len(c.Values) > MaxValues:
		return fmt.Errorf("a challenge has from 2 to %d values", MaxValues)
	case c.First != "" && !slices.Contains(c.Values, c.First):
		return fmt.Errorf("first = %q is not among the values", c.First)
	}
	return nil
}

// Try plays the challenge's game with its lever at a value, and judges it at the step's round.
func (s *Slide) Try(ctx context.Context, value string) (a Attempt, err error) {
	c, setup := s.Step.Challenge, s.Before
	edit := scenarios.Edit{Key: c.Lever, Value: value}
	if c.Lever == "learner" {
		edit = setup.focusOn(value)
	} else if setup.spec().Takes(c.Lever) {
		edit = setup.focusOn(setup.spec().With(c.Lever, value))
	}
	setup.Scenario, err = setup.Scenario.With(edit)
	if err != nil {
		return a, err
	}
	e := newEngine(ctx, setup)
	a = Attempt{Value: value, Setup: setup}
	a.Status, err = e.fill(c.Status)
	if err != nil {
		return a, err
	}
	a.Solved, err = evaluate(e, c.Goal, truth)
	if a.Solved {
		a.Explain, err = e.fill(s.Step.Explain)
	}
	return a, err
}

// tryAll plays each of the challenge's values, and finds the solution nearest to the first.
func (s *Slide) tryAll(ctx context.Context) error {
	c := s.Step.Challenge
	s.First = slices.Index(c.Values, cmp.Or(c.First, c.Values[0]))
	s.Right = s.First
	nearest := len(c.Values)
	for i, value := range c.Values {
		a, err := s.Try(ctx, value)
		if err != nil {
			return fmt.Errorf("with the value %q: %w", value, err)
		}
		if presses := max(i-s.First, s.First-i); a.Solved && presses < nearest {
			s.Right, nearest = i, presses
		}
		s.Attempts = append(s.Attempts, a)
	}
	s.Before, s.After = s.Attempts[s.First].Setup, s.Attempts[s.Right].Setup
	return nil
}

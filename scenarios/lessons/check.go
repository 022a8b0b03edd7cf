package lessons

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// Check plays every step and returns all that is wrong, each fault with its
// step's name. drawable says why a setup cannot be put on screen, or nil.
func (l *Lesson) Check(ctx context.Context, drawable func(Setup) error) (faults []error) {
	if _, err := l.Summarise(ctx); err != nil {
		faults = append(faults, err)
	}
	for i := range l.Steps {
		s, err := l.Slide(ctx, i)
		if err == nil {
			err = cmp.Or(drawable(s.Before), drawable(s.After))
		}
		if err != nil {
			faults = append(faults, l.Blame(i, err))
			continue
		}
		for _, fault := range s.check() {
			faults = append(faults, l.Blame(i, fault))
		}
	}
	return faults
}

// Holds returns the first of step i's claims that is false, or any fault in finding its right choice.
// It is far quicker than working the whole step out.
func (l *Lesson) Holds(ctx context.Context, i int) error {
	_, after, err := l.setups(i)
	if err != nil {
		return err
	}
	s := &Slide{Step: &l.Steps[i], after: newEngine(ctx, after)}
	for _, claim := range s.Step.Claims {
		if err := s.verify(claim); err != nil {
			return err
		}
	}
	if s.Step.Choices == nil {
		return nil
	}
	return s.findRight()
}

func (s *Slide) verify(claim string) error {
	holds, err := evaluate(s.after, claim, truth)
	if err == nil && !holds {
		return fmt.Errorf("this claim is false: %s", claim)
	}
	return err
}

// check finds false claims, mistakes that cannot be told apart, and a challenge that is already solved or cannot be.
func (s *Slide) check() (faults []error) {
	for _, claim := range s.Step.Claims {
		if err := s.verify(claim); err != nil {
			faults = append(faults, err)
		}
	}
	for i, mistake := range s.Step.Mistakes {
		if len(s.Options[i+1].Value) != len(s.Options[0].Value) {
			faults = append(faults, fmt.Errorf("the mistake %q has more or fewer numbers than the answer", mistake.Answer))
		} else if s.Match(s.Options[i+1].Value) != i+1 {
			faults = append(faults,
				fmt.Errorf("the mistake %q is within the tolerance of the answer, or of an earlier mistake", mistake.Answer))
		}
	}
	switch {
	case s.Attempts == nil:
	case s.Attempts[s.First].Solved:
		faults = append(faults, errors.New("the challenge is solved before the student changes anything"))
	case !s.Attempts[s.Right].Solved:
		faults = append(faults, fmt.Errorf("none of the challenge's values reaches its goal: %s", s.Step.Challenge.Goal))
	}
	return faults
}

// Conditions counts what Check verifies: the claims, and the engine's answer to each question and challenge.
func (l *Lesson) Conditions() (n int) {
	for i := range l.Steps {
		n += len(l.Steps[i].Claims)
		if l.Steps[i].Asks() {
			n++
		}
	}
	return n
}

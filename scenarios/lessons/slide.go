package lessons

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Slide is a step with all its numbers worked out.
type Slide struct {
	Step          *Step
	Before, After Setup // for a challenge, the first attempt and a solution
	Text, Explain Text
	Hints         []Text
	// Options are the choices or, for a number, the answer and then the likely mistakes.
	Options []Option
	Right   int
	// Attempts has one for each of a challenge's values. It opens on First, and Right is then the nearest solution.
	Attempts []Attempt
	First    int

	tolerance float64
	after     *engine
}

// Option is an answer that a student may give, and what to say to it.
type Option struct {
	Label, Say Text
	Value      float64
}

// Slide works out step i. What the student reads first is of the first setup, and the rest is of the second.
func (l *Lesson) Slide(ctx context.Context, i int) (s *Slide, err error) {
	s = &Slide{Step: &l.Steps[i]}
	s.Before, s.After, err = l.setups(i)
	if err != nil {
		return nil, err
	}
	if s.Step.Challenge != nil {
		if err := s.tryAll(ctx); err != nil {
			return nil, err
		}
	}
	before := newEngine(ctx, s.Before)
	s.after = before.at(s.After)
	s.Before.Line, err = before.line(&s.Step.Setting)
	if err == nil {
		s.After.Line, err = s.after.line(cmp.Or(s.Step.Then, &s.Step.Setting))
	}
	fill := func(e *engine, source string) Text {
		text, fault := e.fill(source)
		err = cmp.Or(err, fault)
		return text
	}
	s.Text, s.Explain = fill(before, s.Step.Text), fill(s.after, s.Step.Explain)
	for _, hint := range s.Step.Hints {
		s.Hints = append(s.Hints, fill(before, hint))
	}
	for _, choice := range s.Step.Choices {
		s.Options = append(s.Options, Option{Label: fill(before, choice.Text), Say: fill(s.after, choice.Say)})
	}
	if s.Step.Answer != "" {
		for _, likely := range slices.Concat([]Mistake{{Answer: s.Step.Answer}}, s.Step.Mistakes) {
			v, fault := evaluate(s.after, likely.Answer, number)
			err = cmp.Or(err, fault)
			s.Options = append(s.Options, Option{Value: v, Say: fill(s.after, likely.Say)})
		}
		s.tolerance = cmp.Or(s.Step.Tolerance, max(1e-9, 0.01*math.Abs(s.Options[0].Value)))
	}
	if err == nil && s.Step.Choices != nil {
		err = s.findRight()
	}
	return s, err
}

// line works out the ends of a setting's line, if it has one.
func (e *engine) line(s *Setting) ([]float64, error) {
	if s.Line == "" {
		return nil, nil
	}
	ends, err := evaluate(e, s.Line, vector)
	if err == nil && (len(ends) != 4 || e.Scenario.Game.Dim() != 1) {
		return nil, errors.New(`line takes two points of a game in one dimension, as in "[0, f(0), 1, f(1)]"`)
	}
	return ends, err
}

// findRight lets the engine pick the right choice.
func (s *Slide) findRight() error {
	found := 0
	for i, choice := range s.Step.Choices {
		holds, err := evaluate(s.after, cmp.Or(choice.If, "false"), truth)
		if err != nil {
			return err
		}
		if holds {
			s.Right, found = i, found+1
		}
	}
	if found != 1 {
		return fmt.Errorf("exactly one choice must have an `if` that holds, and %d do", found)
	}
	return nil
}

// Match returns the option that a number stands for, or −1 if it is none of them.
func (s *Slide) Match(answer float64) int {
	return slices.IndexFunc(s.Options, func(o Option) bool { return math.Abs(o.Value-answer) <= s.tolerance*(1+1e-9) })
}

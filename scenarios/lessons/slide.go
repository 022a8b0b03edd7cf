package lessons

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

// Slide is a step with all its numbers worked out.
type Slide struct {
	Step          *Step
	Before, After Setup // for a challenge, the first attempt and a solution
	Text, Explain Text
	Hints         []Text
	Table         [][]Text
	// Options are the choices or, for a number, the answer and then the likely mistakes.
	Options []Option
	Right   int
	// Attempts has one for each of a challenge's values. It opens on First, and Right is then the nearest solution.
	Attempts []Attempt
	First    int

	after *engine
}

// Option is an answer that a student may give, and what to say to it.
type Option struct {
	Label, Say Text
	Value      []float64
	tolerance  float64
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
	err = s.drawFigures(before)
	fill := func(e *engine, source string) Text {
		text, fault := e.fill(source)
		err = cmp.Or(err, fault)
		return text
	}
	s.Text, s.Explain = fill(before, s.Step.Text), fill(s.after, s.Step.Explain)
	for _, hint := range s.Step.Hints {
		s.Hints = append(s.Hints, fill(before, hint))
	}
	for _, row := range s.Step.Table {
		cells := make([]Text, len(row))
		for k, cell := range row {
			cells[k] = fill(before, cell)
		}
		s.Table = append(s.Table, cells)
	}
	for _, choice := range s.Step.Choices {
		s.Options = append(s.Options, Option{Label: fill(before, choice.Text), Say: fill(s.after, choice.Say)})
	}
	if s.Step.Answer != "" {
		for _, likely := range slices.Concat([]Mistake{{Answer: s.Step.Answer}}, s.Step.Mistakes) {
			v, fault := evaluate(s.after, likely.Answer, vector)
			err = cmp.Or(err, fault)
			s.Options = append(s.Options, Option{Value: v, Say: fill(s.after, likely.Say), tolerance: share(0.02, v)})
		}
		s.Options[0].tolerance = cmp.Or(s.Step.Tolerance, share(0.01, s.Options[0].Value))
	}
	if err == nil && s.Step.Choices != nil {
		err = s.findRight()
	}
	return s, err
}

// drawFigures works out what the step draws. That stays for the second beat, unless the picture changes.
func (s *Slide) drawFigures(before *engine) (err error) {
	s.Before.Drawings, err = before.draw(s.Step.figures())
	s.After.Drawings = s.Before.Drawings
	then := s.Step.Then
	if err != nil || then == nil {
		return err
	}
	s.After.Drawings, err = s.after.draw(then.figures())
	if then.samePicture() {
		s.After.Drawings = slices.Concat(s.Before.Drawings[:len(s.Step.Draw)], s.After.Drawings)
	}
	return err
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

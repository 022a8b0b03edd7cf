package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"ogdlab/scenarios/formula"
	"ogdlab/scenarios/view"
	"ogdlab/tui/picture"
)

// Count adds a flag that takes a whole number from 1, which may be written like 1e6.
func Count(c *cobra.Command, place *int, name, usage string) {
	c.Flags().Var((*count)(place), name, usage)
}

type count int

func (c *count) String() string { return strconv.Itoa(int(*c)) }
func (*count) Type() string     { return "N" }

func (c *count) Set(text string) error {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || number != math.Trunc(number) || number < 1 || number > 2e9 {
		return errors.New("it must be a whole number from 1 to 2e9")
	}
	*c = count(number)
	return nil
}

// Choice adds a flag that takes one of some words, with their completions.
func Choice[T ~string](c *cobra.Command, place *T, name, usage string, allowed ...T) {
	c.Flags().Var(choice[T]{place, allowed}, name, usage+": "+view.List(allowed))
	complete(c, name, strings.Split(view.List(allowed), ", "))
}

type choice[T ~string] struct {
	place   *T
	allowed []T
}

func (c choice[T]) String() string { return string(*c.place) }
func (choice[T]) Type() string     { return "NAME" }

func (c choice[T]) Set(text string) error {
	*c.place = T(strings.ToLower(text))
	if !slices.Contains(c.allowed, *c.place) {
		return fmt.Errorf("it must be one of %s", view.List(c.allowed))
	}
	return nil
}

func complete(c *cobra.Command, flag string, words []string) {
	// fails only on an unknown flag
	_ = c.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// span is the value of a flag that is written LOW:HIGH.
type span struct {
	low, high float64
	given     bool
}

func (*span) String() string { return "" }
func (*span) Type() string   { return "LOW:HIGH" }

func (s *span) Set(text string) error {
	low, high, _ := strings.Cut(strings.Replace(text, ",", ":", 1), ":")
	var first, second error
	s.low, first = formula.Constant(low)
	s.high, second = formula.Constant(high)
	if first != nil || second != nil || s.low > s.high {
		return errors.New("write two numbers in rising order with a colon between, as in 1:20")
	}
	s.given = true
	return nil
}

// limit gives an axis this range, if the flag was given.
func (s span) limit(flag string, a *picture.Axis) error {
	switch {
	case !s.given:
		return nil
	case s.low == s.high:
		return errors.New(flag + " needs two different numbers")
	case a.Log && s.low <= 0:
		return errors.New(flag + " must be above 0, since this axis is logarithmic")
	}
	a.Min, a.Max = s.low, s.high
	return nil
}

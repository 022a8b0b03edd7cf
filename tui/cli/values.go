package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"ogdlab/scenarios/view"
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

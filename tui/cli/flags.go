// Package cli holds what the commands do, and the flags that they share.
package cli

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim/learner"
	"ogdlab/sim/sweep"
	"ogdlab/tui/scene"
	"ogdlab/tui/theme"
)

// Options are the values of every command's flags.
type Options struct {
	Format, Output string
	Over           sweep.Over
	Every, Seeds   int
	Epsilon        float64

	command        *cobra.Command
	learners, with []string
	state          view.State
	focus          int
	theme          theme.Theme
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
	if *c.place = T(strings.ToLower(text)); !slices.Contains(c.allowed, *c.place) {
		return fmt.Errorf("it must be one of %s", view.List(c.allowed))
	}
	return nil
}

func complete(c *cobra.Command, flag string, words []string) {
	_ = c.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)) // fails only on an unknown flag
}

// CompleteScenario completes a built-in's name, or else a file's.
func CompleteScenario(_ *cobra.Command, args []string, typed string) (names []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, name := range scenarios.BuiltinNames() {
		if strings.HasPrefix(name, typed) {
			names = append(names, cobra.CompletionWithDesc(name, scenarios.Teaches(name)))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

// TakeScenario gives a command the flags that change a scenario.
func (o *Options) TakeScenario(c *cobra.Command) {
	c.Flags().SortFlags, c.ValidArgsFunction = false, CompleteScenario
	c.Flags().StringArrayVar(&o.learners, "learner", nil, "play `SPEC`, name[:key=value,…], in place of the file's learners; repeatable")
	for _, flag := range scenarios.Flags {
		c.Flags().String(flag.Name, "", flag.Usage)
	}
	c.Flags().StringArrayVar(&o.with, "with", nil, "set any key of the scenario file, as `KEY=VALUE`; repeatable")
	specs := learner.Names()
	for _, rule := range learner.Rules {
		specs = append(specs, "ogd:step="+string(rule))
	}
	complete(c, "learner", specs)
	o.command = c
}

// TakeView gives a command the flags that choose what to look at.
func (o *Options) TakeView(c *cobra.Command) {
	c.Flags().IntVar(&o.state.Round, "at", 0, "show `ROUND`")
	Choice(c, &o.state.Phase, "phase", "the part of the round", view.Phases...)
	c.Flags().IntVar(&o.focus, "focus", 1, "focus on the `N`th learner")
	Choice(c, &o.state.Pane, "pane", "the pane", view.Panes...)
	Choice(c, &o.state.Chart, "chart", "the chart", view.Charts...)
	Choice(c, &o.state.Stage, "stage", "the stage", view.Stages...)
	c.Flags().IntVar(&o.state.Zoom, "zoom", 0, "chart only `N` rounds")
}

// TakeTheme gives a command the flags that suit the drawing to the room.
func (o *Options) TakeTheme(c *cobra.Command) {
	c.Flags().BoolVar(&o.theme.Projector, "projector", false, "thick lines, high contrast and fewer panes")
	c.Flags().BoolVar(&o.theme.ASCII, "ascii", false, "draw with ASCII only, for fonts with no braille")
}

// TakeFull gives a command the flag that fills the screen with one pane.
func (o *Options) TakeFull(c *cobra.Command) {
	c.Flags().BoolVar(&o.state.Full, "full", false, "fill the screen with the pane")
}

// Theme is the theme that the flags and NO_COLOR ask for.
func (o *Options) Theme() theme.Theme {
	t := o.theme
	t.NoColour = os.Getenv("NO_COLOR") != ""
	return t
}

// edits returns the changes that the flags ask of a scenario.
func (o *Options) edits() (edits []scenarios.Edit, err error) {
	for _, flag := range scenarios.Flags {
		if given := o.command.Flags().Lookup(flag.Name); given.Changed {
			edit := scenarios.Edit{Key: flag.Key, Value: given.Value.String()}
			if err := new(scenarios.File).Apply(edit); err != nil {
				return nil, fmt.Errorf("--%s: %w", flag.Name, err)
			}
			edits = append(edits, edit)
		}
	}
	for _, text := range o.with {
		edit, err := scenarios.ParseEdit(text)
		if err != nil {
			return nil, fmt.Errorf("--with: %w", err)
		}
		edits = append(edits, edit)
	}
	if o.learners != nil {
		edits = append(edits, scenarios.Learners(o.learners))
	}
	return edits, nil
}

// open loads a scenario as the flags change it, and checks the view that they ask for.
func (o *Options) open(source string) (*scenarios.Scenario, error) {
	edits, err := o.edits()
	if err != nil {
		return nil, err
	}
	s, err := scenarios.Open(source, o.command.InOrStdin(), edits...)
	if err != nil {
		return nil, err
	}
	if o.command.Flags().Changed("focus") {
		o.state.Focus = o.focus - 1
	}
	if o.command.Flags().Changed("at") && o.state.Round == 0 {
		o.state.Round = -1
	}
	return s, cmp.Or(o.state.Check(), scene.Unsuited(s, o.state))
}

// TakeSweep gives a command the flags of a sweep.
func (o *Options) TakeSweep(c *cobra.Command, usage string) {
	Choice(c, &o.Over, "over", usage, sweep.Kinds...)
	c.Flags().IntVar(&o.Seeds, "seeds", 0, "average over `N` seeds (default: as many as suit the game)")
}

// Package cli holds what the commands do, and the flags that they share.
package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"ogdlab/scenarios"
	"ogdlab/scenarios/program"
	"ogdlab/scenarios/view"
	"ogdlab/sim/learner"
	"ogdlab/sim/sweep"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/scene"
)

// Options are the values of every command's flags.
type Options struct {
	World
	Format       string
	Over         sweep.Over
	Every, Seeds int
	Epsilon      float64
	Trace        bool

	command        *cobra.Command
	learners, with []string
	program        string
	patience       float64
	figure         figureFlags
	state          view.State
	focus          int
	ascii, linear  bool
	theme          theme.Theme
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
	c.Flags().StringArrayVar(&o.learners, "learner", nil,
		"play `SPEC`, name[:key=value,…], in place of the file's learners; repeatable")
	c.Flags().StringVar(&o.program, "program", "", "add your own program as a learner, by the `COMMAND` that runs it")
	c.Flags().Float64Var(&o.patience, "patience", program.UsualPatience.Seconds(),
		"wait up to `SECONDS` for each of the program's answers")
	for _, flag := range scenarios.Flags {
		c.Flags().StringArray(flag.Name, nil, flag.Usage)
	}
	c.Flags().Bool("prices", false, "a portfolio's file holds prices")
	c.Flags().Bool("ratios", false, "a portfolio's file holds each price over the one before")
	c.MarkFlagsMutuallyExclusive("prices", "ratios")
	c.Flags().StringArrayVar(&o.with, "with", nil, "set any key of the scenario file, as `KEY=VALUE`; repeatable")
	specs := learner.Names()
	for _, rule := range learner.Rules {
		specs = append(specs, "ogd:step="+rule.Name)
	}
	complete(c, "learner", specs)
	o.command = c
}

// TakeView gives a command the flags that choose what to look at.
func (o *Options) TakeView(c *cobra.Command) {
	Count(c, &o.state.Round, "at", "show `ROUND`")
	Choice(c, &o.state.Phase, "phase", "the part of the round", view.Phases...)
	Count(c, &o.focus, "focus", "focus on the `N`th learner")
	Choice(c, &o.state.Pane, "pane", "the pane", view.Panes...)
	Choice(c, &o.state.Chart, "chart", "the chart", view.Charts...)
	Choice(c, &o.state.Stage, "stage", "the stage", view.Stages...)
	Count(c, &o.state.Zoom, "zoom", "chart only `N` rounds")
	Count(c, &o.state.Line, "line", "draw line `N` of the proof")
	c.Flags().StringVar(&o.state.U, "u", "", "compare with the `POINT` a,b in the proof")
	c.Flags().BoolVar(&o.state.NoBounds, "no-bounds", false, "leave the guarantee and D·G·√t off the charts")
}

// TakeTheme gives a command the flags that suit the drawing to the room.
func (o *Options) TakeTheme(c *cobra.Command) {
	c.Flags().BoolVar(&o.theme.Projector, "projector", false, "one large picture, thick lines and high contrast")
	Choice(c, &o.theme.Draw, "draw", "how pictures are drawn", theme.Ways...)
	c.Flags().BoolVar(&o.ascii, "ascii", false, "the same as --draw ascii")
	o.command = c
}

// TakeLayout gives a command the flags that choose how much is on screen.
func (o *Options) TakeLayout(c *cobra.Command) {
	c.Flags().BoolVar(&o.state.Full, "full", false, "fill the screen with the pane")
	c.Flags().BoolVar(&o.state.Details, "details", false, "show the arithmetic, the scoreboard, D, G and η")
}

// Theme is the theme that the flags and NO_COLOR ask for.
func (o *Options) Theme() theme.Theme {
	t := o.theme
	if o.ascii {
		t.Draw = theme.ASCII
	}
	t.NoColour = os.Getenv("NO_COLOR") != ""
	return t
}

// edits returns the changes that the flags ask of a scenario.
func (o *Options) edits() (edits []scenarios.Edit, err error) {
	for _, flag := range scenarios.Flags {
		if given := o.command.Flags().Lookup(flag.Name); given.Changed {
			values := given.Value.(pflag.SliceValue).GetSlice()
			edit := scenarios.Edit{Key: flag.Key, Value: values[len(values)-1]}
			if flag.Name == "columns" || flag.Name == "without" {
				edit.Value = strings.Join(values, ",")
			}
			if strings.TrimSpace(edit.Value) == "" { // most often an unset shell variable
				return nil, fmt.Errorf("--%s needs a value", flag.Name)
			}
			if err := new(scenarios.File).Apply(edit); err != nil {
				return nil, fmt.Errorf("--%s: %w", flag.Name, err)
			}
			edits = append(edits, edit)
		}
	}
	for _, holds := range []string{"prices", "ratios"} {
		if given, _ := o.command.Flags().GetBool(holds); given {
			edits = append(edits, scenarios.Edit{Key: "stream.holds", Value: holds})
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

// programCommand returns the user's program, or nil.
func (o *Options) programCommand() (*program.Command, error) {
	if !o.command.Flags().Changed("program") {
		return nil, nil
	}
	if !(o.patience > 0 && o.patience <= 1e6) {
		return nil, errors.New("--patience must be a positive number of seconds, up to a million")
	}
	command, err := program.Parse(o.program, time.Duration(o.patience*float64(time.Second)))
	if err != nil {
		return nil, fmt.Errorf("--program: %w", err)
	}
	return command, nil
}

// open loads a scenario as the flags change it, and checks the view that they ask for.
func (o *Options) open(source string) (*scenarios.Scenario, error) {
	edits, err := o.edits()
	if err != nil {
		return nil, err
	}
	command, err := o.programCommand()
	if err != nil {
		return nil, err
	}
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // reading data leaves no more garbage than the file's size
	s, err := scenarios.OpenFor(command, o.Host, source, edits...)
	if err != nil {
		return nil, err
	}
	o.state.Focus = max(0, o.focus-1)
	return s, scene.Unsuited(s, o.state)
}

// TakeSweep gives a command the flags of a sweep.
func (o *Options) TakeSweep(c *cobra.Command, usage string) {
	Choice(c, &o.Over, "over", usage, sweep.Kinds...)
	Count(c, &o.Seeds, "seeds", "average over `N` seeds (default: as many as suit the game)")
	c.Flags().BoolVar(&o.linear, "linear", false, "with --over rounds, draw on linear axes under D·G·√T")
}

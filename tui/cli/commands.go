package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/view"
	"ogdlab/sim/batch"
	"ogdlab/sim/sweep"
	"ogdlab/tui/cli/report"
	"ogdlab/tui/picture"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/scene/words"
)

// Showing is what a command asks the screen to open: a scenario, the course or a lesson, practice, or the menu.
type Showing struct {
	Theme    theme.Theme
	Scenario *scenarios.Scenario
	State    view.State
	Sweep    *sweep.Plan // of the scenario, to show above it; only its Over and Seeds are set
	Linear   bool        // likewise
	Course   bool
	Step     int // of the lesson, from 1; 0 for where it was left
	Lesson   *lessons.Lesson
	Practice bool
	Topic    string  // empty for a mix
	Seed     *uint64 // nil for fresh problems
}

// Display shows something until the user quits. The commands know no more of the screens than this.
type Display func(host.Host, Showing) error

// ErrNoTerminal is what a Display returns when there is no terminal to draw on.
var ErrNoTerminal = errors.New("the screen needs a terminal; without one, use `ogdlab run SCENARIO` (`ogdlab list` names them)")

// World is where a command runs.
type World struct {
	Host    host.Host
	Display Display
	// ScreenOnly says that there is nowhere to print, so a sweep is shown on screen.
	ScreenOnly bool
}

// Terminal is the world of the command line.
func Terminal(display Display) World { return World{Host: system, Display: display} }

// system is the host of the commands that only print.
var system = host.System{Input: os.Stdin}

// Screen opens the menu, or the scenario that args names.
func (o *Options) Screen(args []string) error {
	if len(args) == 0 {
		if edits, _ := o.edits(); edits != nil || o.state != (view.State{}) || o.focus > 0 || o.program != "" {
			return errors.New("these flags need a scenario, such as `ogdlab absolute`; `ogdlab list` names them")
		}
		return o.show(Showing{})
	}
	s, err := o.open(args[0])
	if err != nil {
		return err
	}
	return o.show(Showing{Scenario: s, State: o.state})
}

func (o *Options) show(asked Showing) error {
	asked.Theme = o.Theme()
	err := o.Display(o.Host, asked)
	if errors.Is(err, ErrNoTerminal) {
		return err
	}
	return Failed(err)
}

// List prints each built-in with what it teaches.
func List(w io.Writer) error {
	var text strings.Builder
	for _, name := range scenarios.BuiltinNames() {
		fmt.Fprintf(&text, "%-16s %s\n", name, scenarios.Teaches(name))
	}
	_, err := io.WriteString(w, text.String())
	return Failed(err)
}

// Show prints a built-in scenario's file, or else a built-in lesson's.
func Show(w io.Writer, name string, lesson bool) error {
	text, ok := scenarios.BuiltinText(name)
	if lesson && ok && !slices.Contains(lessons.All(), name) {
		return fmt.Errorf("%q is a scenario, and no lesson has that name; `ogdlab learn --list` names them", name)
	}
	if !ok || lesson {
		text, ok = lessons.BuiltinText(name)
	}
	if !ok {
		return fmt.Errorf("no built-in scenario or lesson is named %q%s; `ogdlab list` and `ogdlab learn --list` name them",
			name, scenarios.Suggest(name, slices.Concat(scenarios.BuiltinNames(), lessons.All())))
	}
	_, err := io.WriteString(w, text)
	return Failed(err)
}

// load opens a scenario for a command with no screen, and says what was chosen or assumed for it.
func (o *Options) load(source string) (*scenarios.Scenario, error) {
	if o.Seeds > sweep.MaxSeeds {
		return nil, fmt.Errorf("--seeds must be from 1 to %d, not %d", sweep.MaxSeeds, o.Seeds)
	}
	s, err := o.open(source)
	if err != nil {
		return nil, err
	}
	for _, note := range s.Notes {
		o.command.PrintErrln(note)
	}
	o.noteUnused("program", o.Over == sweep.Scale, "a program has no scale; sweep --over rounds or seed")
	if o.Over != "" { // a sweep runs the program for each of its games
		return s, nil
	}
	meter := newMeter()
	defer meter.clear()
	return s.Recorded(o.command.Context(), meter.show)
}

// noteUnused says why a flag that was given does nothing, if that is so.
func (o *Options) noteUnused(flag string, unused bool, why string) {
	if unused && o.command.Flags().Changed(flag) {
		o.command.PrintErrf("--%s does nothing here: %s.\n", flag, why)
	}
}

// coloured returns standard output for text with colours, and the theme that suits it.
func (o *Options) coloured() (io.Writer, theme.Theme) {
	w := &colorprofile.Writer{Forward: o.command.OutOrStdout(), Profile: colorprofile.Detect(os.Stdout, os.Environ())}
	t := o.Theme()
	t.NoColour = w.Profile <= colorprofile.ASCII
	t.Paper = picture.UnknownPaper // to ask the terminal, a command would have to take over its input
	if t.Draw == "" && theme.InCells(os.Getenv) == theme.ASCII {
		t.Draw = theme.ASCII
	} else if t.Draw == "" || t.Draw == theme.Pixels {
		o.noteUnused("draw", true, "pixels are for the screen, and `ogdlab plot` writes figures")
		t.Draw = theme.Lines
	}
	return w, t
}

// Run plays a scenario with no screen.
func (o *Options) Run(source string) error {
	if o.command.Flags().Changed("epsilon") && (!(o.Epsilon > 0) || math.IsInf(o.Epsilon, 0)) {
		return errors.New("--epsilon must be a positive number")
	}
	s, err := o.load(source)
	if err != nil {
		return err
	}
	o.noteUnused("every", o.Format != "csv", "it is for --format csv")
	o.noteUnused("trace", o.Format != "csv", "it is for --format csv")
	o.noteUnused("epsilon", o.Format == "csv" || !batch.CountsRounds(s.Game, s.Specs),
		"it is for a table or JSON, with --order sample or the learner gd")
	meter, ctx := newMeter(), o.command.Context()
	defer meter.clear()
	options := report.Options{Every: min(o.Every, s.Game.Rounds), Epsilon: o.Epsilon, Trace: o.Trace,
		Progress: meter.show, Diverged: func(i, round int) {
			meter.clear()
			o.command.PrintErrln(words.Diverged(s.Labels[i], round))
		}}
	switch o.Format {
	case "csv":
		return Failed(report.CSV(ctx, meter.before(o.command.OutOrStdout()), s, options))
	case "json":
		return Failed(report.JSON(ctx, meter.before(o.command.OutOrStdout()), s, options))
	}
	w, t := o.coloured()
	return Failed(report.Table(ctx, meter.before(w), s, t, options))
}

func (o *Options) sweep(s *scenarios.Scenario) (*sweep.Result, error) {
	o.noteUnused("seeds", !s.Random(), "this game has no chance in it, so it is played once")
	o.noteUnused("linear", o.Over != sweep.Rounds, "it is for --over rounds")
	meter, plan := newMeter(), s.Sweep(o.Over, o.Seeds)
	defer meter.clear()
	plan.Progress = meter.show
	return plan.Play(o.command.Context())
}

// Sweep plays a scenario many times over.
func (o *Options) Sweep(source string) error {
	s, err := o.load(source)
	if err != nil {
		return err
	}
	if o.ScreenOnly {
		return o.show(Showing{Scenario: s, Sweep: &sweep.Plan{Over: o.Over, Seeds: o.Seeds}, Linear: o.linear})
	}
	result, err := o.sweep(s)
	if err != nil {
		return err
	}
	switch o.Format {
	case "csv":
		return Failed(report.SweepCSV(o.command.OutOrStdout(), result))
	case "json":
		return Failed(report.SweepJSON(o.command.OutOrStdout(), s, result))
	}
	w, t := o.coloured()
	return Failed(report.SweepTable(w, s, result, o.linear, t))
}

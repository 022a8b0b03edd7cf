// Command ogdlab makes Online Gradient Descent visible in a terminal.
package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"ogdlab/scenarios"
	"ogdlab/scenarios/practice"
	"ogdlab/scenarios/view"
	"ogdlab/tui"
	"ogdlab/tui/cli"
	"ogdlab/tui/web"
)

// version is set when a release is built.
var version = "0.2.0"

func main() {
	if runtime.GOOS == "js" {
		web.Serve(root)
		return
	}
	os.Exit(cli.Execute(root(cli.Terminal(tui.Show))))
}

func root(w cli.World) *cobra.Command {
	o := cli.Options{World: w}
	c := &cobra.Command{
		Use:   "ogdlab [SCENARIO]",
		Short: "Watch Online Gradient Descent play, round by round",
		Long:  "Watch Online Gradient Descent play, round by round.\nSCENARIO is a built-in name, a .toml file, or a .csv file with --target.",
		Example: `  ogdlab                              the menu
  ogdlab learn                        the course
  ogdlab practice                     problems with fresh numbers
  ogdlab alternating --at 37          one scenario, paused at a round
  ogdlab houses.csv --target price    your own data
  ogdlab run absolute --format json   no screen`,
		Version: version, SilenceUsage: true, SilenceErrors: true,
		Args: func(c *cobra.Command, args []string) error {
			if len(args) <= 1 {
				return nil
			}
			var names []string
			for _, sub := range c.Commands() {
				names = append(names, sub.Name())
			}
			return fmt.Errorf("%q is not a command%s; the commands are %s", args[0],
				scenarios.Suggest(args[0], names), strings.Join(names, ", "))
		},
		RunE: func(_ *cobra.Command, args []string) error { return o.Screen(args) },
	}
	o.TakeScenario(c)
	o.TakeView(c)
	o.TakeLayout(c)
	o.TakeTheme(c)
	c.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		return fmt.Errorf("%w; `%s --help` lists the flags", err, c.CommandPath())
	})
	c.AddCommand(learn(w), practise(w), list(), show(), run(w), sweep(w), plot(w), check(w))
	return c
}

func oneScenario(c *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("name one scenario, as in `%s absolute`; `ogdlab list` names the built-ins", c.CommandPath())
	}
	return nil
}

func learn(w cli.World) *cobra.Command {
	o := cli.Options{World: w}
	var list, check, summary bool
	var step int
	c := &cobra.Command{
		Use: "learn [LESSON|FILE]", Short: "Take the course, or step through a lesson file",
		Long:    "Take the course, or step through a lesson file.\nLESSON is a built-in lesson's number or name, and FILE is a lesson of your own.",
		Example: "  ogdlab learn\n  ogdlab learn proof\n  ogdlab learn lecture-ogd --projector\n  ogdlab learn --check monday.toml",
		Args:    cobra.MaximumNArgs(1), ValidArgsFunction: cli.CompleteLesson,
		RunE: func(c *cobra.Command, args []string) error {
			switch {
			case list:
				return cli.ListLessons(c.OutOrStdout(), c.ErrOrStderr(), args)
			case summary:
				return o.SummariseLessons(c.Context(), c.OutOrStdout(), args)
			case check:
				return cli.CheckLessons(c.Context(), c.OutOrStdout(), args)
			}
			return o.Learn(args, step)
		},
	}
	c.Flags().BoolVar(&list, "list", false, "print the lessons and your progress, or one lesson's steps")
	c.Flags().BoolVar(&check, "check", false, "verify every claim of the lesson, or of the whole course")
	c.Flags().BoolVar(&summary, "summary", false, "print the course on one page")
	cli.Count(c, &step, "step", "open the lesson at its `N`th step")
	c.MarkFlagsMutuallyExclusive("list", "check", "summary", "step")
	o.TakeTheme(c)
	return c
}

func practise(w cli.World) *cobra.Command {
	o := cli.Options{World: w}
	d := cli.Drill{Count: len(practice.Mixed)}
	topics := append(practice.Names(), practice.Missed)
	c := &cobra.Command{
		Use: "practice [TOPIC]", Short: "Work problems with fresh numbers, on screen or as a sheet",
		Long:    "Work problems with fresh numbers, on screen or as a sheet.\nTOPIC is one of " + view.List(topics) + ".",
		Example: "  ogdlab practice\n  ogdlab practice proof\n  ogdlab practice --seed 7 --print --answers",
		Args:    cobra.MaximumNArgs(1), ValidArgsFunction: cobra.FixedCompletions(topics, cobra.ShellCompDirectiveNoFileComp),
		RunE: func(_ *cobra.Command, args []string) error { return o.Practise(d, args) },
	}
	c.Flags().Uint64Var(&d.Seed, "seed", 1, "give the problems of sheet `N`; the screen otherwise draws fresh ones")
	c.Flags().BoolVar(&d.Print, "print", false, "print a sheet for homework")
	c.Flags().BoolVar(&d.Answers, "answers", false, "add the worked answers to the sheet")
	cli.Count(c, &d.Count, "count", "put `N` problems on the sheet")
	o.TakeTheme(c)
	return c
}

func list() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "Print each built-in scenario with what it teaches", Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error { return cli.List(c.OutOrStdout()) },
	}
}

func show() *cobra.Command {
	var lesson bool
	c := &cobra.Command{
		Use: "show NAME", Short: "Print a built-in scenario or lesson as a file",
		Example: "  ogdlab show absolute > mine.toml\n  ogdlab show --lesson coin > my-lesson.toml",
		Args:    oneScenario, ValidArgsFunction: cli.CompleteScenario,
		RunE: func(c *cobra.Command, args []string) error { return cli.Show(c.OutOrStdout(), args[0], lesson) },
	}
	c.Flags().BoolVar(&lesson, "lesson", false, "print the lesson, where a scenario has the same name")
	return c
}
func run(w cli.World) *cobra.Command {
	o := cli.Options{World: w, Format: "table", Every: 1}
	c := &cobra.Command{
		Use: "run SCENARIO", Short: "Play a scenario with no screen", Args: oneScenario,
		Example: "  ogdlab run alternating\n  ogdlab run absolute --rounds 1e6 --format csv --every 1000",
		RunE:    func(_ *cobra.Command, args []string) error { return o.Run(args[0]) },
	}
	cli.Choice(c, &o.Format, "format", "the output", "table", "json", "csv")
	cli.Count(c, &o.Every, "every", "in CSV, write every `N`th round and the last")
	c.Flags().BoolVar(&o.Trace, "trace", false, "in CSV, add each round's row and gradient")
	c.Flags().Float64Var(&o.Epsilon, "epsilon", 0, "on sampled data, count the rounds needed for error `ε`")
	o.TakeScenario(c)
	o.TakeTheme(c)
	return c
}

func sweep(w cli.World) *cobra.Command {
	o := cli.Options{World: w, Format: "table", Over: "scale"}
	c := &cobra.Command{
		Use: "sweep SCENARIO", Short: "Chart regret against the step, the horizon or chance", Args: oneScenario,
		Example: "  ogdlab sweep step-size --over scale\n  ogdlab sweep lower-bound --over seed --seeds 2000",
		RunE:    func(_ *cobra.Command, args []string) error { return o.Sweep(args[0]) },
	}
	o.TakeSweep(c, "what to vary")
	cli.Choice(c, &o.Format, "format", "the output", "table", "json", "csv")
	o.TakeScenario(c)
	o.TakeTheme(c)
	return c
}

func plot(w cli.World) *cobra.Command {
	o := cli.Options{World: w}
	c := &cobra.Command{
		Use: "plot SCENARIO -o FILE", Short: "Write a figure as SVG, PNG or PDF, or an animation as GIF", Args: oneScenario,
		Example: `  ogdlab plot alternating -o regret.svg
  ogdlab plot alternating --size 3.3x2.2in --title '' --hide subtitle,notes -o column.pdf
  ogdlab plot projection --pane stage --frames 1:25 -o steps.gif
  ogdlab plot step-size --over scale -o u.png`,
		RunE: func(_ *cobra.Command, args []string) error { return o.Plot(args[0]) },
	}
	o.TakeFigure(c)
	o.TakeView(c)
	o.TakeSweep(c, "draw a sweep instead")
	o.TakeScenario(c)
	return c
}

func check(w cli.World) *cobra.Command {
	o := cli.Options{World: w, Format: "table"}
	var against string
	c := &cobra.Command{
		Use: "check [SCENARIO…] --program COMMAND", Short: "Check that your program plays as a learner does",
		Long:    "Check that your program plays as a learner does.\nWith no scenario, it plays varied games that --seed makes.",
		Example: "  ogdlab check --program 'python3 mine.py' --against ogd",
		RunE:    func(_ *cobra.Command, args []string) error { return o.Check(against, args) },
	}
	c.Flags().StringVar(&against, "against", "ogd", "the learner, as a `SPEC`")
	cli.Choice(c, &o.Format, "format", "the output", "table", "json")
	o.TakeScenario(c)
	_ = c.Flags().MarkHidden("learner")
	return c
}

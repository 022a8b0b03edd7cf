package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/term"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/view"
	"ogdlab/tui/cli"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/screens"
	"ogdlab/tui/screens/course"
	"ogdlab/tui/screens/lab"
	"ogdlab/tui/screens/menu"
	"ogdlab/tui/screens/practice"
	"ogdlab/tui/screens/sweeps"
	"ogdlab/tui/styled"
)

// Menu opens the menu. It starts on the tour for a newcomer, and later on the lesson to go on with.
func Menu(nav screens.Navigator) tea.Cmd {
	all, progress := lessons.Course(nav.Host()), nav.Progress()
	const topic = "Start here"
	entry := func(name, teaches, preview string, open func() tea.Cmd) menu.Entry {
		lines := []styled.Line{styled.Say(styled.Plain, preview)}
		return menu.Entry{Topic: topic, Name: name, Teaches: teaches, Preview: lines, Open: open}
	}
	opening := func(l *lessons.Lesson) func() tea.Cmd {
		return func() tea.Cmd { return nav.Open(course.NewLesson(nav, l, progress)) }
	}
	var each []menu.Entry
	for _, l := range all[:lessons.Main] {
		lesson := entry(fmt.Sprint("lesson ", l.Number()), l.Title, l.Teaches, opening(l))
		lesson.Topic = "Lessons"
		each = append(each, lesson)
	}
	for _, l := range lessons.Builtins(nav.Host(), lessons.Lectures) {
		lecture := entry(l.Source, l.Title, l.Teaches, opening(l))
		lecture.Topic = "Lectures, for a clicker"
		each = append(each, lecture)
	}
	first := []menu.Entry{
		entry("tour", "One minute, from a single point to the regret bound",
			"Press enter, and the screen is built up one piece at a time: the point, the loss, the step, the projection, regret and the bound.",
			func() tea.Cmd { return nav.Teach(lessons.Tour) }),
		entry("learn", fmt.Sprintf("A course of %d lessons: predict, watch, explain", len(all)),
			"You need only calculus. Each step asks what will happen, and then the simulator shows you. "+
				"After one evening you can state OGD's regret bound, prove it, and say when it fails.",
			func() tea.Cmd { return nav.Open(course.NewList(nav, all, progress)) }),
		entry("practice", "Problems with fresh numbers, until it sticks",
			"Work OGD by hand, project, tune the step and rebuild the proof. "+
				"A wrong answer is diagnosed, and the topics that you miss come back more often.",
			func() tea.Cmd { return nav.Open(practice.NewList(nav, all, progress, "", nil)) }),
	}
	first[0].Shows = "projection"
	if at, begun := progress.Resume(all); begun && at < len(all) {
		next := entry("continue", fmt.Sprintf("Lesson %d: %s", at+1, all[at].Title), all[at].Teaches, opening(all[at]))
		first = slices.Insert(first, 0, next)
	}
	return nav.Open(menu.New(nav, first, each))
}

// Course opens the list of lessons, with the given lesson on top of it unless that is nil.
// step counts from 1, and is 0 for where the lesson was left.
func Course(l *lessons.Lesson, step int) Opener {
	return func(nav screens.Navigator) tea.Cmd {
		progress := nav.Progress()
		cmd := nav.Open(course.NewList(nav, lessons.Course(nav.Host()), progress))
		if l == nil {
			return cmd
		}
		return tea.Batch(cmd, nav.Open(course.NewLesson(nav, l, progress).AtStep(step)))
	}
}

// Practice opens problems on a topic, or on all for none, over the list of topics. seed may be nil.
func Practice(topic string, seed *uint64) Opener {
	return func(nav screens.Navigator) tea.Cmd {
		list := practice.NewList(nav, lessons.Course(nav.Host()), nav.Progress(), topic, seed)
		return tea.Batch(nav.Open(list), list.Open())
	}
}

// Scenario opens a scenario, paused. For bare data it first says what was chosen.
func Scenario(s *scenarios.Scenario, state view.State) Opener {
	return func(nav screens.Navigator) tea.Cmd {
		m := lab.New(nav, s, state)
		cmd := nav.Open(m)
		if s.IsBareData() && state == (view.State{}) {
			return tea.Batch(cmd, m.ShowFacts())
		}
		return cmd
	}
}

// Run shows the program on the terminal until the user quits, and then prints
// the command that brings back what was on screen.
func Run(h host.Host, t theme.Theme, first Opener) error {
	if !term.IsTerminal(os.Stdout.Fd()) || os.Getenv("TERM") == "dumb" {
		return cli.ErrNoTerminal
	}
	input := os.Stdin
	if !term.IsTerminal(input.Fd()) { // data came down a pipe, so keys come from the terminal itself
		var err error
		input, _, err = tea.OpenTTY()
		if err != nil {
			return cli.ErrNoTerminal
		}
	}
	app := NewApp(h, t, first)
	app.display.cells = theme.InCells(os.Getenv)
	defer app.Close()
	// At the usual 60 frames a second, a result that just misses a frame waits 17 ms for the next.
	program := tea.NewProgram(app, tea.WithInput(input), tea.WithFPS(120))

	// Bubble Tea handles SIGINT and SIGTERM. These two would end the process with the terminal still raw.
	const hangUp = syscall.Signal(1) // SIGHUP, which has no name in the browser's build
	signalled, stop := signal.NotifyContext(context.Background(), hangUp, syscall.SIGQUIT)
	defer stop()
	defer context.AfterFunc(signalled, program.Quit)()

	if _, err := program.Run(); err != nil && !errors.Is(err, tea.ErrInterrupted) {
		return err
	}
	if command := app.Command(); command != "" {
		fmt.Println(command)
	}
	return nil
}

// Show is Run for what a command line asks to see.
func Show(h host.Host, asked cli.Showing) error { return Run(h, asked.Theme, Opening(asked)) }

// Opening returns the way to what a command line asks to see.
func Opening(asked cli.Showing) Opener {
	switch {
	case asked.Sweep != nil:
		return func(nav screens.Navigator) tea.Cmd {
			under := Scenario(asked.Scenario, asked.State)(nav)
			return tea.Batch(under,
				nav.Open(sweeps.New(nav, asked.Scenario, asked.Sweep.Over).With(asked.Sweep.Seeds, asked.Linear)))
		}
	case asked.Scenario != nil:
		return Scenario(asked.Scenario, asked.State)
	case asked.Practice:
		return Practice(asked.Topic, asked.Seed)
	case asked.Course:
		return Course(asked.Lesson, asked.Step)
	}
	return Menu
}

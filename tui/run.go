package tui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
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
	"ogdlab/tui/styled"
)

// Menu opens the menu: the course, the scenarios, and then each lesson.
func Menu(nav screens.Navigator) tea.Cmd {
	all, progress := lessons.Course(nav.Host()), lessons.LoadProgress(nav.Host())
	whole := menu.Entry{
		Topic: "New to online learning?", Name: "learn",
		Teaches: fmt.Sprintf("A course of %d lessons: predict, watch, explain", len(all)),
		Preview: []styled.Line{styled.Say(styled.Plain,
			"You need only calculus. Each step asks what will happen, and then the simulator shows you. "+
				"After one evening you can state OGD's regret bound, prove it, and say when it fails.")},
		Open: func() tea.Cmd { return nav.Open(course.NewList(nav, all, progress)) },
	}
	var each []menu.Entry
	for i, l := range all {
		each = append(each, menu.Entry{
			Topic: "Lessons", Name: fmt.Sprint("lesson ", i+1), Teaches: l.Title, Preview: []styled.Line{
				styled.Say(styled.Plain, l.Teaches),
			},
			Open: func() tea.Cmd { return nav.Open(course.NewLesson(nav, l, progress)) },
		})
	}
	return nav.Open(menu.New(nav, []menu.Entry{whole}, each))
}

// Course opens the list of lessons, with the given lesson on top of it unless that is nil.
func Course(l *lessons.Lesson) Opener {
	return func(nav screens.Navigator) tea.Cmd {
		progress := lessons.LoadProgress(nav.Host())
		cmd := nav.Open(course.NewList(nav, lessons.Course(nav.Host()), progress))
		if l == nil {
			return cmd
		}
		return tea.Batch(cmd, nav.Open(course.NewLesson(nav, l, progress)))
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
	defer app.Close()
	program := tea.NewProgram(app, tea.WithInput(input))

	// Bubble Tea handles SIGINT and SIGTERM. These two would end the process with the terminal still raw.
	signalled, stop := signal.NotifyContext(context.Background(), syscall.SIGHUP, syscall.SIGQUIT)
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
func Show(h host.Host, asked cli.Showing) error {
	first := Opener(Menu)
	switch {
	case asked.Scenario != nil:
		first = Scenario(asked.Scenario, asked.State)
	case asked.Course:
		first = Course(asked.Lesson)
	}
	return Run(h, asked.Theme, first)
}

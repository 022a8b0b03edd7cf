package tui

import (
	"errors"
	"fmt"
	"os"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/term"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/tui/lab"
	"ogdlab/tui/menu"
	"ogdlab/tui/screen"
	"ogdlab/tui/theme"
)

// ErrNoTerminal is returned when there is no terminal to draw on.
var ErrNoTerminal = errors.New("the screen needs a terminal; without one, use `ogdlab run SCENARIO` (`ogdlab list` names them)")

// Menu opens the menu.
func Menu(nav screen.Navigator) tea.Cmd { return nav.Open(menu.New(nav)) }

// Scenario opens a scenario, paused. For bare data it first says what was chosen.
func Scenario(s *scenarios.Scenario, state view.State) Opener {
	return func(nav screen.Navigator) tea.Cmd {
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
func Run(t theme.Theme, first Opener) error {
	if !term.IsTerminal(os.Stdout.Fd()) || os.Getenv("TERM") == "dumb" {
		return ErrNoTerminal
	}
	input := os.Stdin
	if !term.IsTerminal(input.Fd()) { // data came down a pipe, so keys come from the terminal itself
		var err error
		if input, _, err = tea.OpenTTY(); err != nil {
			return ErrNoTerminal
		}
	}
	app := NewApp(t, first)
	defer app.Close()
	if _, err := tea.NewProgram(app, tea.WithInput(input)).Run(); err != nil && !errors.Is(err, tea.ErrInterrupted) {
		return err
	}
	if command := app.Command(); command != "" {
		fmt.Println(command)
	}
	return nil
}

// Package tui is everything that a person looks at. App is the root model: it
// keeps a stack of screens and hands the top one its keys and its size.
package tui

import (
	"fmt"
	"image/color"
	"slices"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/lessons"
	"ogdlab/tui/job"
	"ogdlab/tui/picture"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/render/pixels"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/screens"
	"ogdlab/tui/screens/course"
	"ogdlab/tui/shell"
	"ogdlab/tui/styled"
)

// The smallest terminal that the screens are drawn in.
const minWidth, minHeight = 50, 16

// App is the root model.
type App struct {
	host          host.Host
	theme         theme.Theme // but for its way of drawing, which is the display's
	display       display
	pixels        pixels.Screen
	width, height int
	first         Opener
	progress      *lessons.Progress // nil until a screen asks for it
	stack         []screens.Screen
	help          *screens.Page // while it is open
	glossary      *screens.Page // likewise
	frame         Frame         // nil in a terminal
}

// Frame is a window around the terminal that draws the pictures itself, and has keys of its own.
type Frame interface {
	// Paint draws the windows of a grid.
	Paint(grid cells.Area)
	Keys() []screens.Action
}

// InFrame returns the program for a frame.
func (a *App) InFrame(f Frame) *App {
	a.frame, a.display.framed = f, true
	return a
}

// Restyle takes up the way of drawing that a command line asks for.
func (a *App) Restyle(t theme.Theme) { a.theme.Projector, a.display.asked = t.Projector, t.Draw }

// Opener puts the first screen on the stack.
type Opener func(nav screens.Navigator) tea.Cmd

// NewApp returns a program that starts with the given screen.
func NewApp(h host.Host, t theme.Theme, first Opener) *App {
	return &App{host: h, theme: t, display: display{asked: t.Draw, cells: theme.Dots}, first: first}
}

// Init implements tea.Model.
func (a *App) Init() tea.Cmd {
	return tea.Batch(tea.RequestBackgroundColor, a.display.ask(), a.first(a))
}

// Open implements screens.Navigator.
func (a *App) Open(s screens.Screen) tea.Cmd {
	a.stack = append(a.stack, s)
	return s.Start()
}

// Host implements screens.Navigator.
func (a *App) Host() host.Host { return a.host }

// Teach implements screens.Navigator.
func (a *App) Teach(name string) tea.Cmd {
	l, err := lessons.Open(a.host, name)
	if err != nil { // a test opens every one
		return nil
	}
	return a.Open(course.NewLesson(a, l, a.Progress()))
}

// Progress implements screens.Navigator.
func (a *App) Progress() *lessons.Progress {
	if a.progress == nil {
		a.progress = lessons.LoadProgress(a.host)
	} else {
		a.progress.Refresh()
	}
	return a.progress
}

// Moves implements screens.Navigator.
func (a *App) Moves() bool { return a.look().Draw == theme.Pixels }

// look is the theme in force.
func (a *App) look() theme.Theme {
	t := a.theme
	t.Draw = a.display.way(t.NoColour)
	return t
}

// Back implements screens.Navigator. Under the first screen lies the menu.
func (a *App) Back() tea.Cmd {
	if a.top() == screens.Screen(a.help) {
		a.help = nil
	}
	a.top().Close()
	a.stack = slices.Delete(a.stack, len(a.stack)-1, len(a.stack))
	if len(a.stack) == 0 {
		return tea.Batch(Menu(a), tidy)
	}
	return tidy
}

// Replace closes a screen, wherever it lies, and opens others on top.
func (a *App) Replace(old screens.Screen, open Opener) tea.Cmd {
	old.Close()
	a.stack = slices.DeleteFunc(a.stack, func(s screens.Screen) bool { return s == old })
	return open(a)
}

// tidy hands back the memory of a screen that has closed.
func tidy() tea.Msg {
	job.Tidy()
	return nil
}

func (a *App) top() screens.Screen { return a.stack[len(a.stack)-1] }

// Busy reports whether any screen has work under way.
func (a *App) Busy() bool { return slices.ContainsFunc(a.stack, screens.Screen.Busy) }

// Close ends all work.
func (a *App) Close() {
	for _, s := range a.stack {
		s.Close()
	}
}

// Command returns the command line that brings back what is on screen, or "" if none is needed.
func (a *App) Command() string {
	words, _ := a.Words()
	if words == nil {
		return ""
	}
	return shell.Line(append([]string{"ogdlab"}, words...)...)
}

// Words returns the words of that command after "ogdlab", and the screen that they are for.
func (a *App) Words() ([]string, screens.Screen) {
	for _, s := range slices.Backward(a.stack) {
		source, ok := s.(screens.Reproducible)
		if !ok {
			continue
		}
		if words := source.Command(); words != nil {
			if a.theme.Projector {
				words = append(words, "--projector")
			}
			if a.display.asked != "" {
				words = append(words, "--draw", string(a.display.asked))
			}
			return words, s
		}
	}
	return nil, nil
}

// Keys returns the keys that work on every screen.
func (a *App) Keys() screens.Group {
	projector := func() tea.Cmd {
		a.theme.Projector = !a.theme.Projector
		return nil
	}
	nextWay := func() tea.Cmd { return a.display.next(a.theme.NoColour) }
	keys := screens.Group{Title: "Everywhere", Actions: []screens.Action{
		screens.Key("?", "this help", a.toggleHelp),
		screens.Key(screens.GlossaryKey, "glossary of the symbols", a.toggleGlossary),
		screens.Key("P", "projector mode", projector),
		screens.Key("T", "plain ASCII text", a.display.toggleASCII),
		screens.Key("D", "draw in pixels, dots, lines, ASCII", nextWay),
		screens.Key("q", "quit; so does ctrl+c", func() tea.Cmd { return tea.Quit }),
	}}
	if a.frame != nil {
		keys.Actions = append(keys.Actions, a.frame.Keys()...)
	}
	return keys
}

func (a *App) toggleHelp() tea.Cmd {
	if a.top() == screens.Screen(a.help) {
		return a.Back()
	}
	groups := append(slices.Clip(a.top().Keys()), a.Keys())
	a.help = screens.NewPage(a, "Keys", func(area cells.Area) []styled.Line { return screens.HelpRows(area, groups) })
	return a.Open(a.help)
}

func (a *App) toggleGlossary() tea.Cmd {
	if a.top() == screens.Screen(a.glossary) {
		return a.Back()
	}
	// with symbols as the glossary spells them
	grid := cells.NewGrid(theme.Theme{}, max(a.width, minWidth), max(a.height, minHeight))
	a.top().Draw(grid)
	body, _ := grid.CutBottom(1) // the footer's letters are keys
	a.glossary = course.Glossary(a, ansi.Strip(body.String()))
	return a.Open(a.glossary)
}

// Update implements tea.Model.
func (a *App) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	a.display.hear(msg)
	switch msg := msg.(type) {
	case job.Msg:
		return a, msg()
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
	case tea.BackgroundColorMsg:
		if msg.Color != nil {
			a.theme.Background = color.RGBAModel.Convert(msg.Color).(color.RGBA)
		}
		a.theme.Paper = picture.LightPaper
		if msg.IsDark() {
			a.theme.Paper = picture.DarkPaper
		}
	case tea.ColorProfileMsg:
		a.theme.NoColour = a.theme.NoColour || msg.Profile <= colorprofile.ASCII
		a.theme.Indexed = msg.Profile == colorprofile.ANSI256
		a.theme.FewColours = msg.Profile <= colorprofile.ANSI
	case tea.KeyPressMsg:
		return a, a.press(plainKey(msg))
	case tea.PasteMsg, tea.MouseMsg:
		return a, a.top().Update(msg)
	}
	return a, nil
}

func (a *App) press(msg tea.KeyPressMsg) tea.Cmd {
	switch msg.String() {
	case "ctrl+c":
		return tea.Quit
	case "ctrl+z":
		if a.host.Suspends() {
			return tea.Suspend
		}
	}
	if !a.top().Types(msg) {
		if cmd, handled := screens.Press(msg, a.Keys()); handled {
			return cmd
		}
	}
	return a.top().Update(msg)
}

// View implements tea.Model.
func (a *App) View() tea.View {
	grid := cells.NewGrid(a.look(), a.width, a.height)
	if a.width < minWidth || a.height < minHeight {
		grid.Centre(styled.Say(styled.Plain, fmt.Sprintf("ogdlab needs %d×%d, and this terminal is %d×%d. q quits.",
			minWidth, minHeight, a.width, a.height)))
	} else {
		a.top().Draw(grid)
	}
	view := tea.View{Content: grid.String(), AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if a.frame != nil {
		a.frame.Paint(grid)
	} else {
		view.Images = a.pixels.Images(grid, a.display.terminal())
	}
	view.KeyboardEnhancements.ReportAlternateKeys = true // for plainKey
	return view
}

// Package screens holds what the screens share: their interface, key tables, a
// page of text and a prompt.
package screens

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/lessons"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/styled"
)

// Screen is one full view of the program. The root keeps a stack of them.
type Screen interface {
	// Start begins any work, once the screen is on the stack.
	Start() tea.Cmd
	// Update takes a key, a paste or a mouse event.
	Update(msg tea.Msg) tea.Cmd
	Draw(a cells.Area)
	// Keys lists the screen's keys, for its help.
	Keys() []Group
	// Types reports whether a key is text for now, so that the root leaves it alone.
	Types(key tea.KeyPressMsg) bool
	// Busy reports whether work is under way in the background.
	Busy() bool
	// Close ends all work, once the screen is off the stack.
	Close()
}

// Reproducible is a screen that a command line can bring back.
type Reproducible interface {
	// Command returns the words after "ogdlab", or nil if there are none yet.
	Command() []string
}

// Idle supplies the methods of a screen that neither works nor types.
type Idle struct{}

func (Idle) Start() tea.Cmd             { return nil }
func (Idle) Types(tea.KeyPressMsg) bool { return false }
func (Idle) Busy() bool                 { return false }
func (Idle) Close()                     {}

// Navigator moves between screens. The root implements it.
type Navigator interface {
	// Open puts a screen on top.
	Open(Screen) tea.Cmd
	// Back closes the top screen.
	Back() tea.Cmd
	// Teach opens a built-in lesson.
	Teach(name string) tea.Cmd
	// Progress is the student's record, which every screen shares.
	Progress() *lessons.Progress
	// Moves reports whether pictures are fine enough to be shown in motion.
	Moves() bool
	// Host is the world outside the program.
	Host() host.Host
}

// Action is a key and what it does. One Action drives the key, its help and the manual's table.
type Action struct {
	key.Binding
	Run  func() tea.Cmd
	Hint string // a word or two for the footer; empty to leave it out
}

// Key returns an action for keys as Bubble Tea names them, shown as label.
func Key(label, does string, run func() tea.Cmd, keys ...string) Action {
	if keys == nil {
		keys = []string{label}
	}
	return Action{Binding: key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, does)), Run: run}
}

// Pair returns two actions that share a line of help: run gets −1 for the keys in less, and 1 for those in more.
func Pair(label, does string, run func(direction int) tea.Cmd, less, more []string) []Action {
	return []Action{
		Key(label, does, func() tea.Cmd { return run(1) }, more...), Key("", "", func() tea.Cmd { return run(-1) }, less...),
	}
}

// Hinted returns the action with a place in the footer.
func (a Action) Hinted(hint string) Action {
	a.Hint = hint
	return a
}

// Group is related actions under a heading.
type Group struct {
	Title   string
	Actions []Action
}

// Press runs the action that a message is the key of, and reports whether there was one.
func Press(msg tea.Msg, groups ...Group) (tea.Cmd, bool) {
	if press, ok := msg.(tea.KeyPressMsg); ok {
		for _, group := range groups {
			for _, action := range group.Actions {
				if key.Matches(press, action.Binding) {
					return action.Run(), true
				}
			}
		}
	}
	return nil, false
}

// GlossaryKey opens the glossary on every screen.
const GlossaryKey = "/"

// Message covers the foot of the area with a message, unless that is nil.
func Message(a cells.Area, message styled.Line, details ...styled.Line) {
	if message != nil {
		rows := a.Inset(1, 0).Wrap(append([]styled.Line{message}, details...)...)
		_, foot := a.CutBottom(min(len(rows), 6+2*len(details)))
		foot.Fill(0, styled.Plain)
		foot.Inset(1, 0).WriteAll(rows)
	}
}

// Lines returns an error's first line in a style, and any others plainly, with their indents.
func Lines(first styled.Style, err error) (lines []styled.Line) {
	for text := range strings.SplitSeq(err.Error(), "\n") {
		words := strings.TrimLeft(text, " ")
		lines = append(lines, styled.Say(first, styled.Together(text[:len(text)-len(words)])+words))
		first = styled.Plain
	}
	return lines
}

// Footer writes as many of the hinted actions as fit, and always the way to help and out.
func Footer(a cells.Area, groups ...Group) {
	a = a.Inset(1, 0)
	hint := func(label, text string) styled.Line {
		return styled.Say(styled.Accent.Bold(), label).And(styled.Muted, " "+text+"  ")
	}
	room := a.WriteRight(0, append(hint("?", "help"), styled.Say(styled.Accent.Bold(), "q").And(styled.Muted, " quit")...))
	x := 0
	for _, group := range append(slices.Clip(groups),
		Group{Actions: []Action{Key(GlossaryKey, "", nil).Hinted("symbols")}}) {
		for _, action := range group.Actions {
			if line := hint(action.Help().Key, action.Hint); action.Hint != "" && x+a.Span(line) <= room {
				x = a.Write(x, 0, line)
			}
		}
	}
}

// HintedPair is Pair with a place in the footer, and the keys given as lists with spaces.
func HintedPair(label, does, hint string, run func(int) tea.Cmd, less, more string) []Action {
	actions := Pair(label, does, run, strings.Fields(less), strings.Fields(more))
	actions[0].Hint = hint
	return actions
}

// HintedKey is Key with a place in the footer, as a list.
func HintedKey(label, does, hint string, run func() tea.Cmd, keys ...string) []Action {
	return []Action{Key(label, does, run, keys...).Hinted(hint)}
}

// Cycle returns the item after, or before, the current one.
func Cycle[T comparable](items []T, current T, direction int) T {
	return items[(slices.Index(items, current)+direction+len(items))%len(items)]
}

// Package board shows an open game: its header, panes, scores and forms, and the
// keys that only change the view. The screens that play a game each hold one.
package board

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/tui/export"
	"ogdlab/tui/playback"
	"ogdlab/tui/scene"
	"ogdlab/tui/screens"
	"ogdlab/tui/shell"
	"ogdlab/tui/styled"
)

// Board is a game on screen.
type Board struct {
	Game *playback.Game
	// Epsilon is the error for which the batch pane counts rounds; 0 picks one.
	Epsilon float64

	nav       screens.Navigator
	form      *form
	message   styled.Line   // covers the footer until the next key
	details   []styled.Line // under a message, such as a program's error output
	places    places
	movingU   bool // the arrows move the proof's comparator
	exporting export.Job
}

// New returns the board of a scenario, paused at the given view.
func New(nav screens.Navigator, s *scenarios.Scenario, state view.State) *Board {
	b := &Board{nav: nav}
	b.Game = playback.New(s, state, b)
	return b
}

// Scene is what is on screen, or nil while the first game is being played.
func (b *Board) Scene() *scene.Scene { return b.Game.Scene() }

// Scenario is that of the scene, which must be there.
func (b *Board) Scenario() *scenarios.Scenario { return b.Scene().Scenario }

// Busy reports whether work is under way.
func (b *Board) Busy() bool { return b.Game.Busy() || b.exporting.Busy() }

// Types reports whether a form is open.
func (b *Board) Types(tea.KeyPressMsg) bool { return b.form != nil }

// Close ends all work.
func (b *Board) Close() {
	b.Game.Close()
	b.exporting.Stop()
}

// Say shows a message until the next key.
func (b *Board) Say(text string) tea.Cmd {
	b.message, b.details = styled.Say(styled.Strong, text), nil
	return nil
}

// Fail is Say for an error.
func (b *Board) Fail(err error) tea.Cmd {
	lines := screens.Lines(styled.Alert, err)
	b.message, b.details = lines[0], lines[1:]
	return nil
}

// Press takes a key or a paste for a screen with the given keys. An open form gets it first.
func (b *Board) Press(msg tea.Msg, keys []screens.Group) tea.Cmd {
	if b.form != nil {
		return b.form.update(b, msg)
	}
	press, pressed := msg.(tea.KeyPressMsg)
	if !pressed {
		return nil
	}
	b.message = nil
	b.Game.Settle()
	switch escape := press.Code == tea.KeyEscape; {
	case escape && b.exporting.Busy():
		b.exporting.Stop()
		return b.Say("The export is cancelled, and nothing was written.")
	case escape && b.Scene() == nil:
		return b.nav.Back()
	case b.Scene() == nil:
		return nil
	}
	if b.movingU {
		if cmd, handled := screens.Press(msg, b.comparatorKeys()); handled {
			return cmd
		}
		b.movingU = false
	}
	cmd, _ := screens.Press(msg, keys...)
	return cmd
}

// FileKeys save and export the game. saveHint is the first one's word in the footer, or empty.
func (b *Board) FileKeys(saveHint string) []screens.Action {
	return []screens.Action{
		screens.Key("s", "save as a scenario file", b.save).Hinted(saveHint),
		screens.Key("E", "export figures and CSV", b.export),
	}
}

func (b *Board) export() tea.Cmd {
	return b.exporting.Scene(b.nav.Host(), *b.Scene(), func(outcome styled.Line) { b.message, b.details = outcome, nil })
}

func (b *Board) save() tea.Cmd {
	path, err := b.Scene().Save(b.nav.Host(), b.Scene().State)
	if err != nil {
		return b.Fail(fmt.Errorf("nothing was saved: %w", err))
	}
	return b.Say("Saved. Open it with: " + shell.Line("ogdlab", path))
}

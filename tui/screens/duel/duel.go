// Package duel is the screen of a game in which a person makes one side's moves.
// Its scenario holds those moves, so saving it gives a file that replays the game.
package duel

import (
	"errors"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/screens"
	"ogdlab/tui/screens/board"
	"ogdlab/tui/styled"
)

// rounds is the length of a game by hand. From the edge of the set, 16 rounds can attain D·G·√T exactly.
const rounds = 16

var errFlatOnly = errors.New("you can play in 1 or 2 dimensions; try alternating or projection")

// Screen is one game by hand.
type Screen struct {
	*board.Board
	nav    screens.Navigator
	moves  [][]float64
	keys   []screens.Group // its own come first
	banner func() styled.Line
}

type edits = []scenarios.Edit

func newScreen(nav screens.Navigator, from *scenarios.Scenario, changes edits) (*Screen, error) {
	if from.Game.Dim() > 2 {
		return nil, errFlatOnly
	}
	fresh := scenarios.Without("horizon", "view.pane", "view.chart", "view.stage",
		"view.round", "view.phase", "view.focus", "view.zoom", "view.full", "view.no_bounds", "view.u", "lesson")
	s, err := from.With(slices.Concat(from.Settled(), fresh, edits{scenarios.Set("rounds", rounds)}, changes)...)
	if err != nil {
		return nil, err
	}
	return &Screen{Board: board.New(nav, s, view.State{Round: 1, Phase: view.Play}), nav: nav}, nil
}

// bind gives the game its own keys, and of the others only those that cannot show a round to come.
func (d *Screen) bind(title string, undo func() tea.Cmd, own ...[]screens.Action) {
	own = append(own,
		screens.HintedKey("u", "undo the last move", "undo", undo, "u", "backspace"),
		d.FileKeys("save"),
		screens.HintedKey("esc", "leave the game", "leave", d.nav.Back))
	d.keys = []screens.Group{{Title: title, Actions: slices.Concat(own...)}, d.LookKeys()}
}

// Start implements screens.Screen.
func (d *Screen) Start() tea.Cmd { return d.Game.Start() }

// Keys implements screens.Screen.
func (d *Screen) Keys() []screens.Group { return d.keys }

// Update implements screens.Screen.
func (d *Screen) Update(msg tea.Msg) tea.Cmd { return d.Press(msg, d.keys) }

// Draw implements screens.Screen.
func (d *Screen) Draw(a cells.Area) {
	var banner styled.Line
	if d.Scene() != nil {
		banner = d.banner()
	}
	d.Show(a, banner, d.keys[0])
}

func (d *Screen) over() bool { return len(d.moves) >= rounds }

// askVector opens a form for one vector of the game's dimension.
func (d *Screen) askVector(title, name, help string, take func([]float64) tea.Cmd) tea.Cmd {
	return d.Ask(title, board.Field{Name: name, Help: help,
		Submit: func(text string, refused func(error) tea.Cmd) tea.Cmd {
			v, err := scenarios.ParseVector(name, text, d.Game.Base().Game.Dim())
			if err != nil {
				return refused(err)
			}
			return take(v)
		}})
}

// arrows returns the keys for each direction of the game's space.
func (d *Screen) arrows(does, hint string, move func(direction []float64) tea.Cmd) []screens.Action {
	if d.Game.Base().Game.Dim() == 1 {
		return screens.HintedPair("← →", does, hint,
			func(sign int) tea.Cmd { return move([]float64{float64(sign)}) }, "left h -", "right l + =")
	}
	along := func(x, y float64) func(int) tea.Cmd {
		return func(sign int) tea.Cmd { return move([]float64{float64(sign)*x + 0, float64(sign)*y + 0}) }
	}
	return slices.Concat(
		screens.HintedPair("←↓↑→", does, hint, along(1, 0), "left h", "right l"),
		screens.HintedPair("", "", "", along(0, 1), "down j", "up k"),
		screens.HintedPair("PgUp End", "the same, ↗ or ↙", "", along(math.Sqrt2/2, math.Sqrt2/2), "end", "pgup"),
		screens.HintedPair("Home PgDn", "the same, ↖ or ↘", "", along(math.Sqrt2/2, -math.Sqrt2/2), "home", "pgdown"),
	)
}

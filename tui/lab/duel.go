package lab

import (
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/tui/chart"
	"ogdlab/tui/screen"
)

// duelRounds is the length of a game by hand. From the edge of the set, 16 rounds can attain D·G·√T exactly.
const duelRounds = 16

// duel is a game in which a person makes one side's moves. It is a lab whose
// scenario holds those moves, so saving it gives a file that replays the game.
type duel struct {
	*Model
	moves  [][]float64
	own    screen.Group
	banner func() chart.Line
}

func (m *Model) newDuel(changes edits, state view.State) (*duel, error) {
	if m.scene.Game.Dim() > 2 {
		return nil, errFlatOnly
	}
	fresh := scenarios.Without("horizon", "view.pane", "view.chart", "view.stage", "view.round", "view.phase", "view.focus", "view.zoom", "view.full")
	s, err := m.scene.With(slices.Concat(m.scene.Settled(), fresh, edits{whole("rounds", duelRounds)}, changes)...)
	if err != nil {
		return nil, err
	}
	m.ticking.Cancel()
	d := &duel{Model: New(m.nav, s, state)}
	d.Dir, d.unwatched = m.Dir, true
	return d, nil
}

// bind gives the duel its own keys, and of the lab's only those that cannot show a round to come.
func (d *duel) bind(title string, undo func() tea.Cmd, own ...[]screen.Action) {
	own = append(own, one("u", "undo the last move", "undo", undo, "u", "backspace"), d.fileKeys(), one("esc", "leave the game", "leave", d.nav.Back))
	d.own = screen.Group{Title: title, Actions: slices.Concat(own...)}
	d.own.Actions[len(d.own.Actions)-3].Hint = "save"
	d.keys = []screen.Group{d.own, d.lookKeys()}
}

func (d *duel) Update(msg tea.Msg) tea.Cmd {
	if _, mouse := msg.(tea.MouseMsg); mouse {
		return nil
	}
	return d.Model.Update(msg)
}

func (d *duel) Draw(a chart.Area) {
	var banner chart.Line
	if d.scene != nil {
		banner = d.banner()
	}
	d.DrawWith(a, banner, d.own)
}

func (d *duel) over() bool { return len(d.moves) >= duelRounds }

// askVector opens a form for one vector of the game's dimension.
func (d *duel) askVector(title, name, help string, take func([]float64) tea.Cmd) tea.Cmd {
	return d.ask(title, field{name, "", help, func(text string, refused func(error) tea.Cmd) tea.Cmd {
		v, err := scenarios.ParseVector(name, text, d.base.Game.Dim())
		if err != nil {
			return refused(err)
		}
		return take(v)
	}})
}

// arrows returns the keys for each direction of the game's space.
func (d *duel) arrows(does, hint string, move func(direction []float64) tea.Cmd) []screen.Action {
	if d.base.Game.Dim() == 1 {
		return pair("← →", does, hint, func(sign int) tea.Cmd { return move([]float64{float64(sign)}) }, "left h -", "right l + =")
	}
	along := func(x, y float64) func(int) tea.Cmd {
		return func(sign int) tea.Cmd { return move([]float64{float64(sign)*x + 0, float64(sign)*y + 0}) }
	}
	return slices.Concat(
		pair("←↓↑→", does, hint, along(1, 0), "left h", "right l"), pair("", "", "", along(0, 1), "down j", "up k"),
		pair("PgUp End", "the same, ↗ or ↙", "", along(math.Sqrt2/2, math.Sqrt2/2), "end", "pgup"),
		pair("Home PgDn", "the same, ↖ or ↘", "", along(math.Sqrt2/2, -math.Sqrt2/2), "home", "pgdown"),
	)
}

package board

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios/view"
	"ogdlab/tui/screens"
)

const movingHelp = "The arrows move u, and every line still holds. backspace puts it back; esc stops."

// holdComparator gives the arrows to the proof's u.
func (b *Board) holdComparator() tea.Cmd {
	if b.Scene().Game.Dim() > 2 {
		return b.Say("u can be moved in 1 or 2 dimensions.")
	}
	b.Game.Pause()
	b.movingU = true
	b.Say(movingHelp)
	return b.ShowPane(view.ProofPane)
}

// comparatorKeys are those that work while u is held.
func (b *Board) comparatorKeys() screens.Group {
	along := func(j int) func(int) tea.Cmd {
		return func(direction int) tea.Cmd { return b.nudgeComparator(j, direction) }
	}
	return screens.Group{Actions: slices.Concat(
		screens.HintedPair("", "", "", along(0), "left h", "right l"),
		screens.HintedPair("", "", "", along(1), "down j", "up k"),
		screens.HintedKey("", "", "", func() tea.Cmd { return b.placeComparator("") }, "backspace"),
		screens.HintedKey("", "", "", func() tea.Cmd {
			b.movingU = false
			return nil
		}, "esc", "enter", "u"),
	)}
}

func (b *Board) nudgeComparator(j, direction int) tea.Cmd {
	const stepsAcross = 20
	argument, _ := b.Scene().Argument()
	if argument == nil || j >= len(argument.U) {
		return b.Say(movingHelp)
	}
	within, u := b.Scene().Game.Set.Comparator(), slices.Clone(argument.U)
	u[j] += float64(direction) * within.Width(j) / stepsAcross
	within.Project(u)
	var numbers []string
	for _, v := range u {
		numbers = append(numbers, strconv.FormatFloat(v, 'g', 10, 64))
	}
	return b.placeComparator(strings.Join(numbers, ","))
}

func (b *Board) placeComparator(u string) tea.Cmd {
	b.Game.View.U = u
	b.Say(movingHelp)
	return b.Game.Look()
}

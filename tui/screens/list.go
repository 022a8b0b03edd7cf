package screens

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/tui/render/cells"
	"ogdlab/tui/styled"
)

// Item is a line of a list, under a heading that it may share with its neighbours.
type Item struct{ Heading, Name, Text string }

// List is items to choose from, scrolled to keep the chosen one in view.
type List struct {
	Items []Item
	At    int

	area cells.Area
	rows []int // the item on each row drawn; −1 for a heading or a gap
	top  int
}

// move stops at either end. An empty list stays at 0, ready for its items.
func (l *List) move(by int) { l.At = max(min(l.At+by, len(l.Items)-1), 0) }

// Keys returns the keys that move the choice. moved is called after each.
func (l *List) Keys(moved func() tea.Cmd) []Action {
	by := func(step int) func(int) tea.Cmd {
		return func(direction int) tea.Cmd {
			l.move(step * direction)
			return moved()
		}
	}
	lines := Pair("↑ ↓", "choose", by(1), []string{"up", "k", "shift+tab"}, []string{"down", "j", "tab"})
	lines[0].Hint = "choose"
	return slices.Concat(lines,
		Pair("PgUp PgDn", "five at a time", by(5), []string{"pgup"}, []string{"pgdown"}),
		Pair("g G", "first or last", by(len(l.Items)), []string{"g", "home"}, []string{"G", "end"}))
}

// Update takes a message for a screen that is this list and has the given keys.
func (l *List) Update(msg tea.Msg, moved, open func() tea.Cmd, keys []Group) tea.Cmd {
	if mouse, ok := msg.(tea.MouseMsg); ok {
		return l.mouse(mouse, moved, open)
	}
	cmd, _ := Press(msg, keys...)
	return cmd
}

// mouse chooses with the wheel or a click, and opens with a click on what is chosen.
func (l *List) mouse(msg tea.MouseMsg, moved, open func() tea.Cmd) tea.Cmd {
	at := msg.Mouse()
	switch row := at.Y - l.area.Top + l.top; msg.(type) {
	case tea.MouseWheelMsg:
		l.move(map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[at.Button])
		return moved()
	case tea.MouseClickMsg:
		if l.area.Holds(at.X, at.Y) && row < len(l.rows) && l.rows[row] >= 0 {
			if l.rows[row] == l.At {
				return open()
			}
			l.At = l.rows[row]
			return moved()
		}
	}
	return nil
}

// Draw draws the list, with a gap between headings where there is room.
func (l *List) Draw(a cells.Area) {
	var lines []styled.Line
	nameWidth, airy := 0, a.Height >= 2*len(l.Items)-4
	for _, item := range l.Items {
		nameWidth = max(nameWidth, a.Measure(item.Name))
	}
	l.area, l.rows = a, nil
	for i, item := range l.Items {
		if i == 0 || item.Heading != l.Items[i-1].Heading {
			if airy && i > 0 {
				lines, l.rows = append(lines, nil), append(l.rows, -1)
			}
			lines = append(lines, styled.Say(styled.Best.Bold(), item.Heading))
			l.rows = append(l.rows, -1)
		}
		name, text := styled.Strong, styled.Muted
		if i == l.At {
			name, text = styled.Accent.Bold().Reversed(), styled.Accent
		}
		padded := fmt.Sprintf(" %s%*s ", item.Name, nameWidth-a.Measure(item.Name), "")
		lines = append(lines, styled.Say(name, padded).And(text, " "+item.Text))
		l.rows = append(l.rows, i)
	}
	chosen, room := slices.Index(l.rows, l.At), a.Height
	if len(lines) > room {
		room-- // for the count of what is below
	}
	l.top = max(0, min(l.top, chosen-1, len(lines)-room), chosen-room+1)
	end := min(len(lines), l.top+room)
	a.WriteAll(lines[l.top:end])
	if end < len(lines) {
		below := len(l.Items) - 1 - slices.Max(l.rows[:end])
		a.Text(1, room, fmt.Sprintf("↓ %d more", below), styled.Muted)
	}
}

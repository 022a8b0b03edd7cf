package screens

import (
	"testing"

	tea "charm.land/bubbletea/v2"
)

func TestTheWheelOnAnEmptyListLeavesItsFirstItemChosen(t *testing.T) {
	var list List
	stay := func() tea.Cmd { return nil }
	list.Update(tea.MouseWheelMsg{Button: tea.MouseWheelDown}, stay, stay, nil)
	if list.At != 0 {
		t.Errorf("the choice is %d, want 0", list.At)
	}
}

package tui

import (
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// keypad gives the main keyboard's twin of each keypad key that types nothing.
var keypad = map[rune]rune{
	tea.KeyKpEnter: tea.KeyEnter, tea.KeyKpDelete: tea.KeyDelete,
	tea.KeyKpLeft: tea.KeyLeft, tea.KeyKpRight: tea.KeyRight, tea.KeyKpUp: tea.KeyUp, tea.KeyKpDown: tea.KeyDown,
	tea.KeyKpPgUp: tea.KeyPgUp, tea.KeyKpPgDown: tea.KeyPgDown, tea.KeyKpHome: tea.KeyHome, tea.KeyKpEnd: tea.KeyEnd,
}

// plainKey undoes the distinctions that the Kitty keyboard protocol adds: the keypad
// acts as the main keys do, and on a non-Latin layout ctrl goes by the key's place.
func plainKey(key tea.KeyPressMsg) tea.KeyPressMsg {
	if twin, ok := keypad[key.Code]; ok {
		key.Code = twin
	}
	if key.Code > unicode.MaxASCII && key.Mod.Contains(tea.ModCtrl) && key.BaseCode != 0 {
		key.Code = key.BaseCode
	}
	key.BaseCode = 0 // or it would name a Latin key by its place too
	return key
}

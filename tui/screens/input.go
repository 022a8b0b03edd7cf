package screens

import (
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"ogdlab/tui/render/cells"
	"ogdlab/tui/styled"
)

// Input is a line of text being typed. It starts selected: typing replaces it,
// and an arrow key begins to edit it.
type Input struct {
	model            textinput.Model
	selected, edited bool
}

// NewInput returns an input that holds the given text.
func NewInput(text string) *Input {
	in := &Input{model: textinput.New(), selected: text != ""}
	in.model.CharLimit = 4000
	in.model.KeyMap.Paste.SetEnabled(false) // the terminal's own paste needs no clipboard program
	in.model.SetVirtualCursor(false)
	in.model.SetValue(text)
	in.model.Focus()
	return in
}

// Edited reports whether the text has been typed over or changed.
func (in *Input) Edited() bool { return in.edited }

// Text is what has been typed.
func (in *Input) Text() string { return in.model.Value() }

// Update takes a key or a paste.
func (in *Input) Update(msg tea.Msg) {
	press, pressed := msg.(tea.KeyPressMsg)
	_, pasted := msg.(tea.PasteMsg)
	if !pressed && !pasted {
		return
	}
	if in.selected && (pasted || press.Text != "" || press.Code == tea.KeyBackspace) {
		in.model.SetValue("")
		in.edited = true
	}
	before := in.Text()
	in.model, _ = in.model.Update(msg)
	in.selected, in.edited = false, in.edited || in.Text() != before
}

// Draw writes the text on the area's first row.
func (in *Input) Draw(a cells.Area) { a.Write(0, 0, in.Line(a)) }

// Line returns the text for an area's width, scrolled to keep the cursor in view.
func (in *Input) Line(a cells.Area) styled.Line {
	if in.selected {
		return styled.Say(styled.Accent.Reversed(), in.Text())
	}
	text, cursor := append([]rune(in.Text()), ' '), in.model.Position()
	first := max(0, cursor-a.Width)
	for first < cursor && a.Measure(string(text[first:cursor+1])) > a.Width-1 {
		first++
	}
	return styled.Say(styled.Strong, string(text[first:cursor])).
		And(styled.Strong.Reversed(), string(text[cursor])).And(styled.Strong, string(text[cursor+1:]))
}

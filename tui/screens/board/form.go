package board

import (
	tea "charm.land/bubbletea/v2"

	"ogdlab/tui/render/cells"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

// form asks for one value out of a list, or for a lone one.
type form struct {
	title  string
	fields []Field
	at     int
	input  *screens.Input
	fault  error
}

// Field is one thing to type. Submit may refuse the text, at once or after some work.
type Field struct {
	Name, Value, Help string
	Submit            func(text string, refused func(error) tea.Cmd) tea.Cmd
}

// Ask opens a form.
func (b *Board) Ask(title string, fields ...Field) tea.Cmd {
	b.Game.Pause()
	b.form = &form{title: title, fields: fields, input: screens.NewInput(fields[0].Value)}
	return nil
}

func (f *form) update(b *Board, msg tea.Msg) tea.Cmd {
	press, _ := msg.(tea.KeyPressMsg)
	move := map[string]int{"up": -1, "shift+tab": -1, "down": 1, "tab": 1}[press.String()]
	switch {
	case press.Code == tea.KeyEscape:
		b.form = nil
	case press.Code == tea.KeyEnter:
		b.form = nil
		if !f.input.Edited() { // its text may be a rounded or a derived value
			return nil
		}
		// A refusal brings the form back with the text as it was typed.
		return f.fields[f.at].Submit(f.input.Text(), func(err error) tea.Cmd {
			if b.form == nil {
				b.form = f
				f.fault = err
				b.message = nil
			}
			return nil
		})
	case move != 0 && len(f.fields) > 1:
		f.at = (f.at + move + len(f.fields)) % len(f.fields)
		f.input, f.fault = screens.NewInput(f.fields[f.at].Value), nil
	default:
		f.input.Update(msg)
	}
	return nil
}

// draw puts the form at the foot of the area.
func (f *form) draw(a cells.Area) {
	width, nameWidth := min(a.Width, 80), 0
	for _, field := range f.fields {
		nameWidth = max(nameWidth, a.Measure(field.Name))
	}
	remark := styled.Say(styled.Muted, f.fields[f.at].Help)
	if f.fault != nil {
		remark = styled.Say(styled.Alert, f.fault.Error())
	}
	remarks := a.Sub(0, 0, width-4, 1).Wrap(remark)
	rows := max(1, min(len(f.fields), a.Height-2-max(2, len(remarks))))
	height := rows + 2 + max(2, len(remarks))
	frame := a.Sub(0, max(0, a.Height-height), width, height)
	list, below := frame.Box(styled.Say(styled.Strong, f.title), styled.Accent).Inset(1, 0).CutTop(rows)
	below.WriteAll(remarks)
	hint := " enter applies · esc cancels "
	if len(f.fields) > 1 {
		hint = " ↑ ↓ choose · type a value ·" + hint
	}
	frame.Inset(2, 0).WriteRight(frame.Height-1, styled.Say(styled.Accent, hint))
	first := max(0, f.at-rows+1)
	for y, field := range f.fields[first:] {
		names, value := list.Sub(0, y, list.Width, 1).CutLeft(nameWidth + 2)
		if first+y == f.at {
			names.Text(0, 0, field.Name, styled.Accent.Bold())
			f.input.Draw(value)
		} else {
			names.Text(0, 0, field.Name, styled.Muted)
			value.Text(0, 0, field.Value, styled.Plain)
		}
	}
}

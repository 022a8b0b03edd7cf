package lab

import (
	tea "charm.land/bubbletea/v2"

	"ogdlab/tui/chart"
	"ogdlab/tui/screen"
	"ogdlab/tui/theme"
)

// form asks for one value out of a list, or for a lone one.
type form struct {
	title  string
	fields []field
	at     int
	input  *screen.Input
	fault  error
}

// field is one thing to type. submit may refuse the text, at once or after some work.
type field struct {
	name, value, help string
	submit            func(text string, refused func(error) tea.Cmd) tea.Cmd
}

func (m *Model) ask(title string, fields ...field) tea.Cmd {
	m.ticking.Cancel()
	m.form = &form{title: title, fields: fields, input: screen.NewInput(fields[0].value)}
	return nil
}

func (f *form) update(m *Model, msg tea.Msg) tea.Cmd {
	press, _ := msg.(tea.KeyPressMsg)
	move := map[string]int{"up": -1, "shift+tab": -1, "down": 1, "tab": 1}[press.String()]
	switch {
	case press.Code == tea.KeyEscape:
		m.form = nil
	case press.Code == tea.KeyEnter:
		m.form = nil
		if !f.input.Edited() { // its text may be a rounded or a derived value
			return nil
		}
		// A refusal brings the form back with the text as it was typed.
		return f.fields[f.at].submit(f.input.Text(), func(err error) tea.Cmd {
			if m.form == nil {
				m.form, f.fault, m.message = f, err, nil
			}
			return nil
		})
	case move != 0 && len(f.fields) > 1:
		f.at = (f.at + move + len(f.fields)) % len(f.fields)
		f.input, f.fault = screen.NewInput(f.fields[f.at].value), nil
	default:
		f.input.Update(msg)
	}
	return nil
}

// draw puts the form at the foot of the area.
func (f *form) draw(a chart.Area) {
	width, nameWidth := min(a.Width, 80), 0
	for _, field := range f.fields {
		nameWidth = max(nameWidth, a.Measure(field.name))
	}
	remark := chart.Say(theme.Muted, f.fields[f.at].help)
	if f.fault != nil {
		remark = chart.Say(theme.Alert, f.fault.Error())
	}
	remarks := a.Sub(0, 0, width-4, 1).Wrap(remark)
	rows := max(1, min(len(f.fields), a.Height-2-max(2, len(remarks))))
	height := rows + 2 + max(2, len(remarks))
	frame := a.Sub(0, max(0, a.Height-height), width, height)
	list, below := frame.Box(chart.Say(theme.Strong, f.title), theme.Accent).Inset(1, 0).CutTop(rows)
	below.WriteAll(remarks)
	hint := " enter applies · esc cancels "
	if len(f.fields) > 1 {
		hint = " ↑ ↓ choose · type a value ·" + hint
	}
	frame.Inset(2, 0).WriteRight(frame.Height-1, chart.Say(theme.Accent, hint))
	first := max(0, f.at-rows+1)
	for y, field := range f.fields[first:] {
		names, value := list.Sub(0, y, list.Width, 1).CutLeft(nameWidth + 2)
		if first+y == f.at {
			names.Text(0, 0, field.name, theme.Accent.Bold())
			f.input.Draw(value)
		} else {
			names.Text(0, 0, field.name, theme.Muted)
			value.Text(0, 0, field.value, theme.Plain)
		}
	}
}

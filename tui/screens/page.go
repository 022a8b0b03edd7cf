package screens

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"ogdlab/tui/render/cells"
	"ogdlab/tui/styled"
)

// Page is a screen of text that scrolls.
type Page struct {
	Idle
	Title string
	// Rows lays the text out for an area's width.
	Rows func(a cells.Area) []styled.Line

	nav         Navigator
	top, height int
}

// NewPage returns a page with the given layout.
func NewPage(nav Navigator, title string, rows func(a cells.Area) []styled.Line) *Page {
	return &Page{Title: title, Rows: rows, nav: nav}
}

// Keys implements Screen.
func (p *Page) Keys() []Group {
	lines := Pair("↑ ↓", "scroll", p.scroll, []string{"up", "k"}, []string{"down", "j"})
	lines[0].Hint = "scroll"
	return []Group{{"Reading", slices.Concat(
		[]Action{Key("esc", "go back", p.nav.Back, "esc", "enter").Hinted("back")}, lines,
		Pair("PgUp PgDn", "scroll a page", func(d int) tea.Cmd { return p.scroll(d * max(1, p.height-1)) },
			[]string{"pgup"}, []string{"pgdown", "space"}),
	)}}
}

func (p *Page) scroll(rows int) tea.Cmd {
	p.top = max(0, p.top+rows)
	return nil
}

// Update implements Screen.
func (p *Page) Update(msg tea.Msg) tea.Cmd {
	if wheel, ok := msg.(tea.MouseWheelMsg); ok {
		return p.scroll(map[tea.MouseButton]int{tea.MouseWheelUp: -3, tea.MouseWheelDown: 3}[wheel.Button])
	}
	cmd, _ := Press(msg, p.Keys()...)
	return cmd
}

// Draw implements Screen.
func (p *Page) Draw(a cells.Area) {
	body, footer := a.CutBottom(1)
	Footer(footer, p.Keys()...)
	inside := body.Box(styled.Say(styled.Strong, p.Title), styled.Faint).Inset(1, 0)
	rows := p.Rows(inside)
	p.height, p.top = inside.Height, max(0, min(p.top, len(rows)-inside.Height))
	inside.WriteAll(rows[p.top:min(len(rows), p.top+inside.Height)])
	if more := len(rows) - p.top - inside.Height; more > 0 {
		body.Inset(2, 0).WriteRight(body.Height-1, styled.Say(styled.Accent, fmt.Sprintf(" ↓ %d more lines ", more)))
	}
}

// HelpRows lays key groups out in as many columns as the area holds.
func HelpRows(a cells.Area, groups []Group) []styled.Line {
	const columnWidth, keyWidth = 38, 10
	pad := func(line styled.Line, width int) styled.Line {
		return line.And(styled.Plain, fmt.Sprintf("%*s", max(1, width-a.Span(line)), ""))
	}
	columns := make([][]styled.Line, max(1, min(a.Width/columnWidth, 3)))
	for _, group := range groups {
		shortest := 0
		for i := range columns {
			if len(columns[i]) < len(columns[shortest]) {
				shortest = i
			}
		}
		column := append(columns[shortest], styled.Say(styled.Strong, group.Title))
		for _, action := range group.Actions {
			if help := action.Help(); help.Key != "" {
				column = append(column, pad(styled.Say(styled.Accent.Bold(), help.Key), keyWidth).And(styled.Plain, help.Desc))
			}
		}
		columns[shortest] = append(column, nil)
	}
	var rows []styled.Line
	for i, column := range columns {
		for y, line := range column[:max(0, len(column)-1)] {
			if y == len(rows) {
				rows = append(rows, nil)
			}
			if i > 0 {
				rows[y] = pad(rows[y], i*(a.Width/len(columns)))
			}
			rows[y] = append(rows[y], line...)
		}
	}
	return rows
}

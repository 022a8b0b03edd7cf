package cells

import (
	"ogdlab/tui/picture"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/styled"
)

// Draw draws a picture with its notes beneath. The title is the caller's to draw.
func (a Area) Draw(p picture.Picture) { a.draw(p, p.Heading().Remarks()) }

// Head writes a title on the area's first row, and returns the rest.
func (a Area) Head(title styled.Line) Area {
	head, rest := a.CutTop(1)
	head.Inset(1, 0).Write(0, 0, title)
	return rest
}

// DrawPane draws a picture under its title, which follows a prefix. The footnote goes on the
// same row if that is long, and otherwise has the last row, so that the picture holds still.
func (a Area) DrawPane(p picture.Picture, prefix styled.Line) {
	const longRow, fewestRows = 100, 12
	caption := p.Heading()
	title, footnote := prefix.And(styled.Strong, caption.Title), styled.Say(styled.Muted, caption.Footnote)
	if a.Width >= longRow || a.Theme.Projector || a.Height < fewestRows {
		a.Head(a.Inset(1, 0).Fit(append(title.And(styled.Plain, "   "), footnote...), title)).draw(p, caption.Notes)
		return
	}
	body, foot := a.Head(title).CutBottom(1)
	body.draw(p, caption.Notes)
	foot.Inset(1, 0).Write(0, 0, footnote)
}

func (a Area) draw(p picture.Picture, remarks []string) {
	var notes []styled.Line
	text := a.Inset(1, 0)
	for _, note := range remarks {
		if rows := text.Wrap(styled.Say(styled.Muted, note)); len(notes)+len(rows) <= max(2, a.Height/4) {
			notes = append(notes, rows...)
		}
	}
	if a.Height >= 7 {
		_, below := text.CutBottom(len(notes))
		below.WriteAll(notes)
		a, _ = a.CutBottom(len(notes))
	}
	if a.Width < 12 || a.Height < 3 {
		return
	}
	if a.Theme.Draw == theme.Pixels {
		a.Fill(pictured, styled.Plain)
		*a.windows = append(*a.windows, Window{a, p})
		return
	}
	switch p := p.(type) {
	case *picture.Plot:
		a.drawPlot(p)
	case *picture.Bars:
		a.drawBars(p)
	case *picture.Images:
		a.drawImages(p)
	}
}

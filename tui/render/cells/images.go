package cells

import (
	"math"

	"ogdlab/tui/picture"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/styled"
)

// drawImages draws as many of the tiles as fit, as large as they fit.
func (a Area) drawImages(images *picture.Images) {
	columns, tiles := images.Columns, images.Tiles
	rows := (len(tiles[0].Pixels) + columns - 1) / columns
	size := func(n int) int { return min((a.Height-1)/rows, (a.Width/n-1)/(2*columns)) }
	for len(tiles) > 2 && size(len(tiles)) < 1 {
		tiles = tiles[:len(tiles)-1]
	}
	tall := max(1, size(len(tiles)))
	wide := max(1, min(2*tall, (a.Width/len(tiles)-1)/columns))
	gap := (a.Width - len(tiles)*columns*wide) / (len(tiles) + 1)
	top := max(0, a.Height-1-rows*tall) / 2
	gap = max(gap, 1)
	if top > 0 && !a.Theme.NoColour {
		key := styled.Say(styled.Of(picture.LearnerInk(0)),
			"▆ positive  ").And(styled.Of(picture.LearnerInk(1)), "▆ negative")
		a.Write(1, 0, key)
	}
	left := max(0, a.Width-len(tiles)*(columns*wide+gap)+gap) / 2
	for k, tile := range tiles {
		frame := a.Sub(left+k*(columns*wide+gap), top, columns*wide, 1+rows*tall)
		frame.Text(0, 0, tile.Label, styled.Strong)
		for i, v := range tile.Pixels {
			glyph, style := pixel(a.Theme, v, tile.Signed)
			frame.Sub(i%columns*wide, 1+i/columns*tall, wide, tall).Fill(glyph, style)
		}
	}
}

func pixel(t theme.Theme, v float64, signed bool) (rune, styled.Style) {
	tone, ramp := styled.Grey, " ░▒▓█"
	switch {
	case signed && v < 0:
		tone, ramp = styled.Negative, "  -─═"
	case signed:
		tone = styled.Positive
	}
	strength := min(1, math.Abs(v))
	if signed {
		strength = math.Sqrt(strength) // so that small weights show
	}
	if math.IsNaN(strength) {
		strength = 0
	}
	if t.NoColour {
		return []rune(ramp)[int(math.Round(4*strength))], styled.Plain
	}
	blank := '\u00a0' // a space may be sent as an erasure
	if t.Draw == theme.ASCII {
		blank = ' '
	}
	return blank, styled.Shade(tone, int(math.Round(styled.ShadeLevels*strength)))
}

package cells

import (
	"slices"
	"strings"
	"testing"

	"ogdlab/tui/picture"
	"ogdlab/tui/render/theme"
)

func TestADiagonalIsDrawnWhereItLies(t *testing.T) {
	grid := NewGrid(theme.Theme{NoColour: true}, 13, 6)
	unit := picture.Span("", 0, 5)
	grid.Draw(&picture.Plot{X: unit, Y: unit, Bare: true, Layer: picture.Layer{Paths: []picture.Path{{Stroke: picture.Fine, Points: []picture.Point{{}, {X: 5, Y: 5}}}}}})
	for y, row := range strings.Split(grid.String(), "\n") {
		want := 11 * float64(5-y) / 5 // the column where the line crosses the middle of this row
		cells := []rune(row)
		first := slices.IndexFunc(cells, func(r rune) bool { return r > 0x2800 && r <= 0x28FF })
		if first < 0 || want-float64(first) > 2 || float64(len(cells)-1)-want > 2 {
			t.Errorf("row %d is %q, want braille about column %.0f", y, row, want)
		}
	}
}

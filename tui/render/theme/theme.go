// Package theme holds the colours and the glyphs of a terminal.
package theme

import (
	"image/color"
	"strings"
	"sync"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"ogdlab/tui/picture"
	"ogdlab/tui/styled"
)

// Theme is the way that the screen is drawn. The zero value suits a dark colour terminal.
type Theme struct {
	Paper     picture.Paper
	NoColour  bool
	ASCII     bool // for fonts with no braille or box drawing
	Projector bool // thick lines, high contrast and fewer panes
}

// Escapes holds the sequence that starts each style; it is empty for the terminal's own.
type Escapes [128]string

var escapes sync.Map // from Theme to *Escapes

// Escapes returns the theme's escape sequences.
func (t Theme) Escapes() *Escapes {
	if known, ok := escapes.Load(t); ok {
		return known.(*Escapes)
	}
	var all Escapes
	for s := range styled.Style(len(all)) {
		all[s], _, _ = strings.Cut(t.lipgloss(s).Render("x"), "x")
	}
	escapes.Store(t, &all)
	return &all
}

func (t Theme) lipgloss(s styled.Style) lipgloss.Style {
	style, look := lipgloss.NewStyle(), s.Look()
	ink := look.Ink
	if look.Shaded {
		return style.Background(t.shade(look.Tone, look.Level))
	}
	if t.Projector && (ink == picture.Muted || ink == picture.Faint) {
		ink-- // each grey moves one step towards full contrast
	}
	style = style.Bold(look.Bold || t.Projector && ink != picture.Muted).Reverse(look.Reversed)
	if t.NoColour || ink == picture.Plain || ink >= picture.InkCount {
		return style
	}
	return style.Foreground(lipgloss.Color(ink.Hex(t.Paper)))
}

// ramps holds each tone's shades, on dark and then on light, as colours of the
// 256-colour palette: blended ones turn muddy where a terminal must round them.
var ramps = [2][3][]ansi.IndexedColor{
	{styled.Grey: {234, 236, 238, 240, 243, 246, 249, 252, 255}, styled.Positive: {234, 17, 18, 25, 26, 32, 39, 81, 123},
		styled.Negative: {234, 52, 52, 88, 124, 130, 166, 202, 208}},
	{styled.Grey: {255, 253, 251, 249, 246, 243, 240, 237, 233}, styled.Positive: {255, 195, 153, 117, 75, 33, 26, 25, 18},
		styled.Negative: {255, 224, 223, 216, 209, 208, 202, 166, 124}},
}

func (t Theme) shade(tone styled.Tone, level int) color.Color {
	tones := ramps[0]
	if t.Paper == picture.LightPaper {
		tones = ramps[1]
	}
	return tones[min(tone, styled.Negative)][min(level, styled.ShadeLevels)]
}

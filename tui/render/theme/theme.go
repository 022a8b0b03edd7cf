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
	picture.Palette
	Draw       Way
	NoColour   bool
	FewColours bool // too few to wash a region with
	Indexed    bool // 256 colours, whose only pale ones are greys
	Projector  bool // one large picture, thick lines and high contrast
}

// Washes reports whether regions can be shown in background colour.
func (t Theme) Washes() bool {
	return !t.NoColour && !t.FewColours && t.Paper != picture.UnknownPaper && t.Draw != ASCII
}

func (t Theme) wash(ink picture.Ink) color.Color {
	switch {
	case !t.Indexed:
		return t.Wash(ink)
	case ink == picture.Plain || ink == picture.Good:
		return t.Wash(picture.Plain)
	}
	return t.Tint(picture.Plain, 0.16)
}

// Escapes holds the sequence that starts each style, which is empty for the terminal's own, and each ink's wash.
type Escapes struct {
	Styles [styled.StyleCount]string
	Washes [picture.InkCount]string
}

var escapes sync.Map // from Theme to *Escapes

// Escapes returns the theme's escape sequences.
func (t Theme) Escapes() *Escapes {
	if known, ok := escapes.Load(t); ok {
		return known.(*Escapes)
	}
	opening := func(style lipgloss.Style) string {
		before, _, _ := strings.Cut(style.Render("x"), "x")
		return before
	}
	var all Escapes
	for s := range all.Styles {
		all.Styles[s] = opening(t.lipgloss(styled.Style(s)))
	}
	for ink := range picture.InkCount {
		all.Washes[ink] = opening(lipgloss.NewStyle().Background(t.wash(ink)))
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
	switch {
	case t.NoColour || ink >= picture.InkCount:
		return style
	case look.Washed:
		return style.Foreground(t.wash(ink))
	case look.Faded && t.Washes():
		return style.Foreground(t.Faded(ink))
	case ink == picture.Plain:
		return style
	}
	return style.Foreground(t.Colour(ink))
}

// ramps holds each tone's shades, on dark and then on light, as colours of the
// 256-colour palette: blended ones turn muddy where a terminal must round them.
var ramps = [2][3][]ansi.IndexedColor{
	{styled.Grey: {234, 236, 238, 240, 243, 246, 249, 252, 255}, styled.Positive: {234, 235, 24, 24, 25, 32, 39, 81, 123},
		styled.Negative: {234, 235, 94, 94, 130, 130, 166, 208, 214}},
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

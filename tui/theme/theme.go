// Package theme holds the colours, the glyphs and the number formats.
package theme

import (
	"image/color"
	"strings"
	"sync"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"ogdlab/tui/picture"
)

// Theme is the way that the screen is drawn. The zero value suits a dark colour terminal.
type Theme struct {
	Paper     picture.Paper
	NoColour  bool
	ASCII     bool // for fonts with no braille or box drawing
	Projector bool // thick lines, high contrast and fewer panes
}

// Style is the look of one cell: an ink with or without emphasis, or a shade.
type Style uint8

const (
	bold Style = 1 << (4 + iota)
	reversed
	shaded
	// ShadeLevels is the number of shades from none to full.
	ShadeLevels = 8
)

// The styles of ordinary text.
const (
	Plain  = Style(picture.Plain)
	Strong = Plain | bold
	Muted  = Style(picture.Muted)
	Faint  = Style(picture.Faint)
	Best   = Style(picture.Best)
	Loss   = Style(picture.Loss)
	Alert  = Style(picture.Alert)
	Good   = Style(picture.Good)
)

// Accent marks keys and whatever is selected.
var Accent = Learner(0)

// Of returns the style of an ink.
func Of(ink picture.Ink) Style { return Style(ink) }

// Learner returns the style of the i-th learner.
func Learner(i int) Style { return Of(picture.LearnerInk(i)) }

// Bold returns the style with emphasis.
func (s Style) Bold() Style { return s | bold }

// Reversed returns the style with ink and paper exchanged.
func (s Style) Reversed() Style { return s | reversed }

// Tone is the hue of a shade.
type Tone uint8

// The tones.
const (
	Grey Tone = iota
	Positive
	Negative
)

// Shade returns the style that paints a cell's background, at a level up to ShadeLevels.
func Shade(tone Tone, level int) Style { return shaded | Style(tone)<<4 | Style(level) }

// Escapes holds the sequence that starts each style; it is empty for the terminal's own.
type Escapes [128]string

var escapes sync.Map // from Theme to *Escapes

// Escapes returns the theme's escape sequences.
func (t Theme) Escapes() *Escapes {
	if known, ok := escapes.Load(t); ok {
		return known.(*Escapes)
	}
	var all Escapes
	for s := range Style(len(all)) {
		all[s], _, _ = strings.Cut(t.lipgloss(s).Render("x"), "x")
	}
	escapes.Store(t, &all)
	return &all
}

func (t Theme) lipgloss(s Style) lipgloss.Style {
	style, ink := lipgloss.NewStyle(), picture.Ink(s&15)
	if s&shaded != 0 {
		return style.Background(t.shade(Tone(s>>4&3), int(s&15)))
	}
	if t.Projector && (ink == picture.Muted || ink == picture.Faint) {
		ink-- // each grey moves one step towards full contrast
	}
	style = style.Bold(s&bold != 0 || t.Projector && ink != picture.Muted).Reverse(s&reversed != 0)
	if t.NoColour || ink == picture.Plain || ink >= picture.InkCount {
		return style
	}
	return style.Foreground(lipgloss.Color(ink.Hex(t.Paper)))
}

// ramps holds each tone's shades, on dark and then on light, as colours of the
// 256-colour palette: blended ones turn muddy where a terminal must round them.
var ramps = [2][3][]ansi.IndexedColor{
	{Grey: {234, 236, 238, 240, 243, 246, 249, 252, 255}, Positive: {234, 17, 18, 25, 26, 32, 39, 81, 123}, Negative: {234, 52, 52, 88, 124, 130, 166, 202, 208}},
	{Grey: {255, 253, 251, 249, 246, 243, 240, 237, 233}, Positive: {255, 195, 153, 117, 75, 33, 26, 25, 18}, Negative: {255, 224, 223, 216, 209, 208, 202, 166, 124}},
}

func (t Theme) shade(tone Tone, level int) color.Color {
	tones := ramps[0]
	if t.Paper == picture.LightPaper {
		tones = ramps[1]
	}
	return tones[min(tone, Negative)][min(level, ShadeLevels)]
}

// PaintsPaper reports whether the style shows on a blank cell.
func (s Style) PaintsPaper() bool { return s&(reversed|shaded) != 0 }

// Package theme holds the colours, the glyphs and the number formats.
package theme

import (
	"image/color"
	"strings"
	"sync"

	"charm.land/lipgloss/v2"

	"ogdlab/tui/picture"
)

// Theme is the way that the screen is drawn. The zero value suits a dark colour terminal.
type Theme struct {
	Light     bool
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
	ShadeLevels = 15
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
		return style.Background(t.shade(Tone(s>>4&3), float64(s&15)/ShadeLevels))
	}
	if t.Projector && (ink == picture.Muted || ink == picture.Faint) {
		ink-- // each grey moves one step towards full contrast
	}
	style = style.Bold(s&bold != 0 || t.Projector && ink != picture.Muted).Reverse(s&reversed != 0)
	if t.NoColour || ink == picture.Plain || ink >= picture.InkCount {
		return style
	}
	return style.Foreground(t.colour(ink))
}

func (t Theme) colour(ink picture.Ink) color.Color { return lipgloss.Color(ink.Hex(!t.Light)) }

func (t Theme) shade(tone Tone, share float64) color.Color {
	ink := [...]picture.Ink{Grey: picture.Plain, Positive: picture.LearnerInk(0), Negative: picture.LearnerInk(1), 3: picture.Plain}[tone]
	paper := 28.0
	if t.Light {
		paper = 238
	}
	r, g, b, _ := t.colour(ink).RGBA()
	mix := func(channel uint32) uint8 { return uint8(paper + share*(float64(channel>>8)-paper)) }
	return color.RGBA{R: mix(r), G: mix(g), B: mix(b), A: 255}
}

// PaintsPaper reports whether the style shows on a blank cell.
func (s Style) PaintsPaper() bool { return s&(reversed|shaded) != 0 }

// Package styled is text with inks and emphasis. It knows no terminal.
package styled

import "ogdlab/tui/picture"

// Style is the look of one cell: an ink with or without emphasis, or a shade.
type Style uint16

const (
	bold Style = 1 << (4 + iota)
	reversed
	shaded
	faded
	washed

	// StyleCount is the number of styles.
	StyleCount = int(washed) * 2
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
var Accent = Of(picture.LearnerInk(0))

// Of returns the style of an ink.
func Of(ink picture.Ink) Style { return Style(ink) }

// Faded returns the style with its ink weakened, for what is in the background.
func (s Style) Faded() Style { return s | faded }

// Washed returns the style with its ink as pale as a region's.
func (s Style) Washed() Style { return s | washed }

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

// PaintsPaper reports whether the style shows on a blank cell.
func (s Style) PaintsPaper() bool { return s&(reversed|shaded) != 0 }

// Look takes a style apart. For a shade it gives the tone and the level, and otherwise the rest.
type Look struct {
	Ink                    picture.Ink
	Bold, Reversed, Shaded bool
	Faded, Washed          bool
	Tone                   Tone
	Level                  int
}

// Look returns the parts of the style.
func (s Style) Look() Look {
	if s&shaded != 0 {
		return Look{Shaded: true, Tone: Tone(s >> 4 & 3), Level: int(s & 15)}
	}
	return Look{
		Ink: picture.Ink(s & 15), Bold: s&bold != 0, Reversed: s&reversed != 0, Faded: s&faded != 0, Washed: s&washed != 0,
	}
}

package picture

import (
	"image/color"
	"math"
	"strconv"
)

// Ink is a role that the theme, or a figure, turns into a colour.
type Ink uint8

// The inks. Learners take theirs from LearnerInk.
const (
	Plain  Ink = iota // text
	Muted             // axes and remarks
	Faint             // contours, ghosts and frames
	Best              // the best fixed point
	Loss              // this round's loss and its gradient
	Alert             // a broken assumption or a mistake
	Good              // something that holds
	Ground            // the set
	firstLearner
	// InkCount is the number of inks.
	InkCount = firstLearner + Ink(len(learnerMarkers))
)

// Glyphs with one meaning in every picture.
const (
	BestGlyph    = '★' // the best fixed point
	NextGlyph    = '○' // the next iterate
	RawGlyph     = '×' // x′, the step before projection
	AverageGlyph = '◇' // the averaged iterate
)

var learnerMarkers = [...]rune{'●', '◆', '▲', '■', '▼', '◉'}

// LearnerInk is the i-th of the learners' inks.
func LearnerInk(i int) Ink { return firstLearner + Ink(i%len(learnerMarkers)) }

// Marker is the shape that tells a learner's ink apart where there is no colour.
func (i Ink) Marker() rune { return learnerMarkers[max(i, firstLearner)-firstLearner] }

// Paper is the background that inks are seen on.
type Paper uint8

// The papers.
const (
	DarkPaper Paper = iota
	LightPaper
	UnknownPaper // takes middle tones, which can be read on either
)

// Palette turns inks into colours for one background.
type Palette struct {
	Paper Paper
	// Background is the paper's exact colour, if that is known. Otherwise it is black or white.
	Background color.RGBA
}

// Colour returns an ink's colour. The hues are Okabe and Ito's, moved in lightness to keep text legible on each paper.
func (p Palette) Colour(ink Ink) color.RGBA {
	rgb, _ := strconv.ParseUint(colours[ink][p.Paper][1:], 16, 24)
	return color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
}

// Blank returns the paper's colour.
func (p Palette) Blank() color.RGBA {
	switch {
	case p.Background.A > 0:
		return p.Background
	case p.Paper == LightPaper:
		return color.RGBA{R: 255, G: 255, B: 255, A: 255}
	}
	return color.RGBA{A: 255}
}

// Tint mixes an ink with the paper, from none of it at 0 to all of it at 1.
func (p Palette) Tint(ink Ink, strength float64) color.RGBA {
	full, blank := p.Colour(ink), p.Blank()
	mix := func(from, to uint8) uint8 {
		return uint8(math.Round(float64(from) + strength*(float64(to)-float64(from))))
	}
	return color.RGBA{R: mix(blank.R, full.R), G: mix(blank.G, full.G), B: mix(blank.B, full.B), A: 255}
}

// Wash is the colour of a region, which text and lines can be read on.
func (p Palette) Wash(ink Ink) color.RGBA {
	if ink == Plain {
		return p.Tint(ink, 0.1)
	}
	return p.Tint(ink, 0.22)
}

// Faded is the colour of a path in the background.
func (p Palette) Faded(ink Ink) color.RGBA { return p.Tint(ink, 0.6) }

var colours = [InkCount][3]string{
	Plain:            {"#E6E6E6", "#1A1A1A", "#777777"},
	Muted:            {"#A8A8A8", "#585858", "#777777"},
	Faint:            {"#6C6C6C", "#9E9E9E", "#777777"},
	Best:             {"#F0E442", "#8F6F00", "#8A7600"},
	Loss:             {"#E39AC4", "#A8338C", "#C2459F"},
	Alert:            {"#FF6B6B", "#C01818", "#E03A3A"},
	Good:             {"#3DD6A3", "#007A58", "#0A8764"},
	Ground:           {"#8FAFD6", "#4F739E", "#777777"},
	firstLearner:     {"#56B4E9", "#0066A6", "#1B7CC0"},
	firstLearner + 1: {"#FF8A3D", "#D04A00", "#CC5200"},
	firstLearner + 2: {"#2FCB9B", "#007F5C", "#0A8764"},
	firstLearner + 3: {"#B69CFF", "#6B46C1", "#8763DB"},
	firstLearner + 4: {"#D9B38C", "#7A5230", "#9C6C40"},
	firstLearner + 5: {"#9FE7F0", "#00707D", "#0B8391"},
}

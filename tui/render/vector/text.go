package vector

import (
	"fmt"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"

	"ogdlab/tui/picture"
)

// Alignments, as the share of a line that lies before its anchor.
const left, middle, right vg.Length = 0, 0.5, 1

const (
	leading    = 1.25 // a line's height, in ems
	unitsPerEm = 2048
	maxRunes   = 2000 // more than any paragraph has room for
)

// typeface measures and outlines DejaVu Sans, in ems.
type typeface struct {
	font   *sfnt.Font
	glyphs map[rune]glyph
}

type glyph struct {
	missing  bool
	advance  vg.Length
	bounds   vg.Rectangle
	segments sfnt.Segments
}

func loadTypeface() (*typeface, error) {
	parsed, err := sfnt.Parse(dejavusans.TTF)
	return &typeface{parsed, map[rune]glyph{}}, err
}

func (t *typeface) glyph(r rune) glyph {
	g, known := t.glyphs[r]
	if !known {
		// A failed look-up gives zero values, which count as missing.
		index, _ := t.font.GlyphIndex(nil, r)
		g.segments, _ = t.font.LoadGlyph(nil, index, unitsPerEm, nil)
		bounds, advance, _ := t.font.GlyphBounds(nil, index, unitsPerEm, font.HintingNone)
		g.missing = index == 0 || r > 0xFFFF // fpdf stops at 16 bits
		g.advance = vg.Length(advance) / unitsPerEm
		g.bounds = vg.Rectangle{Min: ems(bounds.Min), Max: ems(bounds.Max)}
		t.glyphs[r] = g
	}
	return g
}

func ems(p fixed.Point26_6) vg.Point {
	return vg.Point{X: vg.Length(p.X), Y: vg.Length(-p.Y)}.Scale(1.0 / unitsPerEm)
}

// outline traces a line of text, with place taking ems to the page.
func (t *typeface) outline(text string, place func(vg.Point) vg.Point) (path vg.Path) {
	var origin vg.Point
	for _, r := range text {
		g := t.glyph(r)
		for _, s := range g.segments {
			first := place(origin.Add(ems(s.Args[0])))
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(first)
			case sfnt.SegmentOpLineTo:
				path.Line(first)
			default: // TrueType curves are quadratic
				path.QuadTo(first, place(origin.Add(ems(s.Args[1]))))
			}
		}
		origin.X += g.advance
	}
	return path
}

func (t *typeface) width(text string, size vg.Length) (width vg.Length) {
	for _, r := range text {
		width += t.glyph(r).advance * size
	}
	return width
}

// printable is a strings.Map function that drops control characters.
func printable(r rune) rune {
	switch {
	case r == '\t':
		return ' '
	case r != '\n' && unicode.In(r, unicode.Cc, unicode.Cf):
		return -1
	}
	return r
}

// block is text broken into lines that the font can show.
type block struct {
	lines       []string
	size, width vg.Length
}

func (b block) height() vg.Length { return vg.Length(len(b.lines)) * b.size * leading }

// fit wraps text into a box. It shrinks the type by up to 30%, then cuts the text.
func (t *typeface) fit(text string, size, width, height vg.Length) block {
	text = strings.Map(func(r rune) rune {
		r = printable(r)
		if r > ' ' && t.glyph(r).missing {
			return unicode.ReplacementChar
		}
		return r
	}, fmt.Sprintf("%.*s", maxRunes, text))
	var b block
	for tenths := vg.Length(10); tenths >= 7; tenths-- {
		b.size = size * tenths / 10
		b.lines = t.wrap(text, b.size, width)
		if b.height() <= height {
			break
		}
	}
	if room := max(1, int(height/(b.size*leading))); len(b.lines) > room {
		rest := strings.Join(b.lines[room-1:], " ")
		b.lines = append(b.lines[:room-1], rest[:t.reach(rest, b.size, width-b.size)]+"…")
	}
	for _, line := range b.lines {
		b.width = max(b.width, t.width(line, b.size))
	}
	return b
}

// wrap breaks text at spaces, or inside a word that is longer than a line.
func (t *typeface) wrap(text string, size, width vg.Length) (lines []string) {
	for rest := range strings.Lines(text) {
		for rest = strings.TrimSpace(rest); rest != ""; {
			end := t.reach(rest, size, width)
			if end < len(rest) {
				if space := strings.LastIndexByte(rest[:end+1], ' '); space > 0 {
					end = space
				}
			}
			lines, rest = append(lines, rest[:end]), strings.TrimSpace(rest[end:])
		}
	}
	return lines
}

// reach counts the bytes of text that fit in width, and takes one rune at least.
func (t *typeface) reach(text string, size, width vg.Length) int {
	for i, r := range text {
		width -= t.glyph(r).advance * size
		if width < 0 && i > 0 {
			return i
		}
	}
	return len(text)
}

// paragraph writes a block downwards from top, and returns its height.
func (pg page) paragraph(b block, top vg.Point, align vg.Length, ink picture.Ink) vg.Length {
	for i, line := range b.lines {
		start := vg.Point{X: align * pg.face.width(line, b.size), Y: (vg.Length(i)*leading + 0.97) * b.size}
		pg.letter(pg.Colour(ink), lettering{text: line, at: top.Sub(start), size: b.size})
	}
	return b.height()
}

// label writes a block that is centred vertically on at.
func (pg page) label(b block, at vg.Point, align vg.Length, ink picture.Ink) {
	pg.paragraph(b, at.Add(vg.Point{Y: b.height() / 2}), align, ink)
}

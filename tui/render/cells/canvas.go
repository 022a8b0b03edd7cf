package cells

import (
	"math"
	"math/bits"

	"ogdlab/tui/picture"
	"ogdlab/tui/styled"
)

// canvas draws with braille dots, two across and four down in each cell. On a
// cell twice as tall as it is wide, the dots form a square lattice.
type canvas struct {
	Area
	dots   []uint8
	styles []styled.Style
}

var dotBits = [4][2]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

func newCanvas(a Area) *canvas {
	return &canvas{a, make([]uint8, a.Width*a.Height), make([]styled.Style, a.Width*a.Height)}
}

// dot sets one dot. A cell has one colour, so it takes the last; dots
// of the background are cleared rather than recoloured.
func (c *canvas) dot(x, y int, style styled.Style) {
	if x < 0 || y < 0 || x >= 2*c.Width || y >= 4*c.Height {
		return
	}
	i := y/4*c.Width + x/2
	if c.styles[i] != style && c.styles[i].Look().Faded {
		c.dots[i] = 0
	}
	c.dots[i] |= dotBits[y%4][x%2]
	c.styles[i] = style
}

// pen is the state of a line being drawn: on dots of every period are inked.
type pen struct {
	style             styled.Style
	thick             bool
	on, period, count int
	lastX, lastY      int
}

// segment draws from a to b, in dots, clipped to the canvas.
func (c *canvas) segment(a, b picture.Point, p *pen) {
	a, b, visible := picture.Clip(a, b, float64(2*c.Width), float64(4*c.Height))
	if !visible {
		return
	}
	steep := math.Abs(b.Y-a.Y) > max(2*math.Abs(b.X-a.X), 1.5)
	if p.thick && steep { // the two dots lie on either side of the line
		a.X, b.X = a.X-0.5, b.X-0.5
	} else if p.thick {
		a.Y, b.Y = a.Y-0.5, b.Y-0.5
	}
	steps := math.Ceil(max(math.Abs(b.X-a.X), math.Abs(b.Y-a.Y), 1))
	for i := 0.0; i <= steps; i++ {
		x, y := int(a.X+(b.X-a.X)*i/steps), int(a.Y+(b.Y-a.Y)*i/steps)
		if p.count > 0 && x == p.lastX && y == p.lastY {
			continue
		}
		if p.period == 0 || p.count%p.period < p.on {
			c.dot(x, y, p.style)
			if p.thick && steep {
				c.dot(x+1, y, p.style)
			} else if p.thick {
				c.dot(x, y+1, p.style)
			}
		}
		p.count++
		p.lastX = x
		p.lastY = y
	}
}

// flush copies the dots to the area.
func (c *canvas) flush() {
	for i, dots := range c.dots {
		if dots == 0 {
			continue
		}
		glyph := 0x2800 + rune(dots)
		if !c.Theme.Draw.Braille() {
			glyph = asciiDots(dots)
		}
		c.Put(i%c.Width, i/c.Width, glyph, c.styles[i])
	}
}

// asciiDots picks the character whose ink lies where the dots do.
func asciiDots(dots uint8) rune {
	top := dots&0x09 != 0
	middle := dots&0x36 != 0
	bottom := dots&0xC0 != 0
	switch {
	case top && bottom:
		return ':'
	case top:
		return '\''
	case middle && !bottom && bits.OnesCount8(dots) > 1:
		return '-'
	}
	return '.'
}

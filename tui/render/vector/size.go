package vector

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"

	"gonum.org/v1/plot/vg"
)

const slideWidth, slideHeight vg.Length = 960, 540

// Size is the size of a figure. The zero value is a slide. It is a flag's value too.
type Size struct {
	text          string
	width, height float64
	unit          *unit
}

// unit is a measure of a figure's sides.
type unit struct {
	points, pixels float64 // in one
	// leastScale is the fewest points to one of a slide's, so that labels keep 8.5 pt or 13.6 px.
	leastScale  float64
	least, most float64 // on a side
}

var units = map[string]*unit{
	"in": {72, 300, 0.5, 1.4, 20},
	"cm": {72 / 2.54, 300 / 2.54, 0.5, 3.5, 50},
	"px": {0.75, 1, 0.6, 160, 6000},
}

var sizePattern = regexp.MustCompile(`^([\d.]+)(in|cm|px)?[x×]([\d.]+)(in|cm|px)$`)

// Set reads a size such as 3.3x2.2in.
func (s *Size) Set(text string) error {
	parts := sizePattern.FindStringSubmatch(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if parts == nil || cmp.Or(parts[2], parts[4]) != parts[4] {
		return errors.New("write a width, a height and one unit, as in 3.3x2.2in, 12x8cm or 800x450px")
	}
	*s = Size{text: text, unit: units[parts[4]]}
	s.width, _ = strconv.ParseFloat(parts[1], 64) // what is not a number is 0, and too small
	s.height, _ = strconv.ParseFloat(parts[3], 64)
	if min(s.width, s.height) < s.unit.least || max(s.width, s.height) > s.unit.most {
		return fmt.Errorf("each side must be from %g to %g %s", s.unit.least, s.unit.most, parts[4])
	}
	return nil
}

func (s *Size) String() string { return s.text }
func (*Size) Type() string     { return "SIZE" }

// sheet is a page in a slide's points, in which all is laid out, and what one of those comes to in the file.
type sheet struct {
	vg.Point
	points, pixels vg.Length
}

func (s Size) sheetFor(format string) sheet {
	if s.unit == nil && format == "gif" {
		return sheet{vg.Point{X: slideWidth, Y: slideHeight}, 1, 1}
	}
	if s.unit == nil {
		return sheet{vg.Point{X: slideWidth, Y: slideHeight}, 1, 2}
	}
	page := vg.Point{X: vg.Length(s.width * s.unit.points), Y: vg.Length(s.height * s.unit.points)}
	scale := max(min(page.X/slideWidth, page.Y/slideHeight), vg.Length(s.unit.leastScale))
	return sheet{page.Scale(1 / scale), scale, scale * vg.Length(s.unit.pixels/s.unit.points)}
}

func (s sheet) inPixels() image.Point {
	return image.Pt(int(s.X*s.pixels+0.5), int(s.Y*s.pixels+0.5))
}

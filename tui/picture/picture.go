// Package picture describes what a chart or a stage shows, in the units of the
// mathematics. The terminal and the exported figures draw the same description.
package picture

import "slices"

// Picture is a *Plot, *Bars or *Images.
type Picture interface{ Heading() *Caption }

// Caption is the text that goes with a picture.
type Caption struct {
	Title string
	Notes []string // short remarks on what the marks cannot say
	// Footnote is a few words that a pane can carry on its frame. Elsewhere it is the last note.
	Footnote string
}

// Heading returns the caption of the picture that embeds it.
func (c *Caption) Heading() *Caption { return c }

// Remarks returns the notes and the footnote.
func (c Caption) Remarks() []string {
	if c.Footnote == "" {
		return c.Notes
	}
	return append(c.Notes[:len(c.Notes):len(c.Notes)], c.Footnote)
}

// Point is a position in a plot's own units.
type Point struct{ X, Y float64 }

// Axis is a finite range with Min < Max, and 0 < Min where Log is set.
type Axis struct {
	Label    string
	Min, Max float64
	Log      bool
	Whole    bool // ticks fall on whole numbers
}

// Stroke is the way that a path's points are joined.
type Stroke uint8

// The strokes.
const (
	Bold     Stroke = iota // a measured curve; X increases along it
	Heavy                  // any polyline, as bold
	Fine                   // any polyline
	Arrow                  // a bold polyline with a head at its last point
	Pointer                // a fine one
	Dashed                 // a reference level or curve
	Dotted                 // a guarantee
	Segments               // points in pairs, as contours come
	Beads                  // a faint line with a dot at each point
	Scatter                // no line: the marker, or a dot, at each point
)

// Path is a curve. It is clipped to the axes, and broken at any point that is
// not finite or that a log axis cannot show.
type Path struct {
	Role   Role
	Points []Point
	Stroke Stroke
	Ink    Ink
	Faded  bool // it is background to other marks
	Marker rune // marks the last point; 0 for none
	// Label goes by the marker if there is one, and otherwise anywhere along the path.
	Label string
}

// Region is a polygon washed with a little of its ink.
type Region struct {
	Role   Role
	Points []Point
	Ink    Ink
	Edged  bool   // its edge matters, so it is outlined wherever a wash alone would not show it
	Solid  bool   // it takes the full ink, as a bar does
	Label  string // written inside, if there is room
}

// Between returns the outline of the area between two curves that run the same way.
func Between(low, high []Point) []Point {
	outline := slices.Concat(low, high)
	slices.Reverse(outline[len(low):])
	return outline
}

// Rectangle returns the outline of a rectangle with two given corners.
func Rectangle(x0, y0, x1, y1 float64) []Point {
	return []Point{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}
}

// Mark is one labelled point. Later marks cover earlier ones.
type Mark struct {
	Role  Role
	At    Point
	Glyph rune // 0 for a label alone, which is written in place
	Ink   Ink
	Label string
}

// Layer is what stands on a pair of axes: regions, then paths, then marks.
type Layer struct {
	Regions []Region
	Paths   []Path
	Marks   []Mark
}

// Rail is a strip under a plot that shares its X axis. Its Y counts lanes
// down from 0, and each lane is as high as a line of text.
type Rail struct {
	Layer
	Lanes int
}

// Axis is the rail's Y.
func (r *Rail) Axis() Axis { return Axis{Min: 0.5 - float64(r.Lanes), Max: 0.5} }

// Inset is a close-up in a corner of a plot.
type Inset struct {
	*Plot
	Right, Top bool
}

// Plot is anything drawn on two axes.
type Plot struct {
	Caption
	Layer
	X, Y   Axis
	Square bool // a unit is as long on Y as on X; one axis is widened to fit
	Bare   bool // no axes, as for the simplex's triangle
	// Measured asks for the axes of a Square plot, which a pane otherwise leaves out.
	Measured bool
	// Ends names the curves that will be labelled at their ends, whether or not they are drawn yet.
	Ends  []string
	Rail  *Rail
	Inset *Inset
}

// Bars compares vectors coordinate by coordinate, one named row each.
type Bars struct {
	Caption
	Names  []string
	Series []BarSeries // the first is drawn as bars, and the rest as markers
	Paired bool        // the second is drawn as bars too, where there is room
	// Guide, if not nil, is a value for each row that does not change in play. The
	// axis holds it, and it alone picks the largest rows, so that both stay steady.
	Guide []float64
	Log   bool // every value is positive, and lengths are logarithmic
}

// BarSeries is one vector of a Bars.
type BarSeries struct {
	Label  string
	Values []float64
	Ink    Ink
	Marker rune
}

// Images shows vectors whose coordinates are pixels, side by side.
type Images struct {
	Caption
	Columns int // pixels in a row
	Tiles   []Tile
}

// Tile is one image, row by row from the top.
type Tile struct {
	Label  string
	Pixels []float64 // from −1 to 1 where Signed, else from 0 to 1
	Signed bool      // positive pixels are blue and negative ones vermilion
}

// Empty returns a picture that only says why there is none.
func Empty(title, why string) *Plot {
	return &Plot{Caption: Caption{Title: title, Notes: []string{why}}, X: Span(""), Y: Span(""), Bare: true}
}

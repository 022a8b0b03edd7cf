// Package picture describes what a chart or a stage shows, in the units of the
// mathematics. The terminal and the exported figures draw the same description.
package picture

// Picture is a *Plot, *Bars or *Images.
type Picture interface{ Heading() Caption }

// Caption is the text that goes with a picture.
type Caption struct {
	Title string
	Notes []string // short remarks on what the marks cannot say
	// Footnote is a few words that a pane can carry on its frame. Elsewhere it is the last note.
	Footnote string
}

// Heading returns the caption of the picture that embeds it.
func (c Caption) Heading() Caption { return c }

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

// The strokes, from the most prominent to the least.
const (
	Bold     Stroke = iota // a measured curve; X increases along it
	Fine                   // any polyline
	Arrow                  // a polyline with a head at its last point
	Dashed                 // a reference level or curve
	Dotted                 // a guarantee
	Segments               // points in pairs, as contours come
	Scatter                // no line: the marker, or a dot, at each point
)

// Path is a curve. It is clipped to the axes, and broken at any point that is
// not finite or that a log axis cannot show.
type Path struct {
	Role   Role
	Points []Point
	Stroke Stroke
	Ink    Ink
	Marker rune   // marks the last point and the label; 0 for none
	Label  string // empty keeps the path out of the legend
}

// Band shades the region between two curves that share their X values.
type Band struct {
	Low, High []Point
	Ink       Ink
	Label     string
}

// Mark is one labelled point. Later marks cover earlier ones.
type Mark struct {
	Role  Role
	At    Point
	Glyph rune // 0 for a label alone, which is written in place
	Ink   Ink
	Label string
}

// Rail is a one-dimensional set, drawn as a number line under a plot.
type Rail struct {
	Low, High float64
	Open      bool   // the ends bound the comparator only, not the learner
	Moves     []Move // drawn under the marks
	Marks     []Mark // only At.X is used
}

// Move is an arrow along a rail.
type Move struct {
	From, To float64
	Ink      Ink
}

// Plot is anything drawn on two axes: bands, then paths, then marks.
type Plot struct {
	Caption
	X, Y   Axis
	Square bool // a unit is as long on Y as on X; one axis is widened to fit
	Bare   bool // no axes, as for the simplex's triangle
	Bands  []Band
	Paths  []Path
	Marks  []Mark
	Rail   *Rail
}

// Bars compares vectors coordinate by coordinate, one named row each.
type Bars struct {
	Caption
	Names  []string
	Series []BarSeries // the first is drawn as bars, the rest as markers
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

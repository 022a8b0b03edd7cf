package styled

import "strings"

// Span is text in one style.
type Span struct {
	Text  string
	Style Style
}

// Line is text in several styles.
type Line []Span

// Say starts a line.
func Say(style Style, text string) Line { return Line{{text, style}} }

// And continues a line.
func (l Line) And(style Style, text string) Line {
	return append(l[:len(l):len(l)], Span{text, style})
}

// String returns the line's text.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return text.String()
}

// Together joins the words of a formula, so that Wrap keeps them on one row.
func Together(text string) string { return strings.ReplaceAll(text, " ", "\u00a0") }

// Ruler knows how much room some text has, and how much it takes.
type Ruler interface {
	Columns() int
	// Fit returns the first of the lines that fits, or else the last.
	Fit(lines ...Line) Line
	// Wrap breaks lines at spaces so that they fit.
	Wrap(lines ...Line) []Line
}

// Spaced returns the line's text with ordinary spaces, for where it will not be wrapped.
func (l Line) Spaced() string { return strings.ReplaceAll(l.String(), "\u00a0", " ") }

// Package formula turns typed mathematics into losses and streams.
//
// Text is split into tokens (scan.go), parsed into a tree
// (parse.go, tree.go) and compiled to closures
// (loss.go, stream.go). The tree also gives bounds (interval.go, jet.go) and
// proofs of convexity (convexity.go). The language is described in docs/formulas.md.
package formula

import "fmt"

// MaxLength is the most characters in a formula, and MaxDepth the most brackets open at once.
const MaxLength, MaxDepth = 2000, 64

// maxIndex is the last coordinate of the widest row: 1000 features and a target.
const maxIndex = 1001

// Error is a mistake in a formula.
type Error struct {
	Column     int    // from 1, in characters of the text as typed
	Message    string // one line, with no control characters
	Coordinate int    // from 1, which of a stream's formulas; 0 if there is only one
}

func (e *Error) Error() string {
	if e.Coordinate > 0 {
		return fmt.Sprintf("formula for z%d, column %d: %s", e.Coordinate, e.Column, e.Message)
	}
	return fmt.Sprintf("column %d: %s", e.Column, e.Message)
}

func errorAt(column int, format string, args ...any) *Error {
	return &Error{Column: column, Message: fmt.Sprintf(format, args...)}
}

// quote shows the user's text briefly, with anything unprintable escaped.
func quote(text string) string {
	const longest = 24
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	return fmt.Sprintf("%q", text)
}

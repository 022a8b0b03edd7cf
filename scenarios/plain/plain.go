// Package plain keeps users' text from acting on a terminal.
package plain

import (
	"strings"
	"unicode"
)

// Printable replaces line breaks and tabs with spaces, and drops every other
// control character and every mark that reorders text.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
}

// Line is Printable with runs of spaces reduced to one, and none at the ends.
func Line(text string) string { return strings.Join(strings.Fields(Printable(text)), " ") }

// Lines is Printable for text whose line breaks are the program's own.
func Lines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}

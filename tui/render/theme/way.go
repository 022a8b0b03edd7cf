package theme

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
)

// Way is how pictures are drawn. The zero value is Dots.
type Way string

// The ways.
const (
	Pixels Way = "pixels" // images, in a terminal that has them
	Dots   Way = "dots"   // braille, and background colour
	Lines  Way = "lines"  // box drawing, for fonts with no braille
	ASCII  Way = "ascii"
)

// Ways lists the ways, the best first.
var Ways = []Way{Pixels, Dots, Lines, ASCII}

// Braille reports whether curves in cells are drawn with dots.
func (w Way) Braille() bool { return w != Lines && w != ASCII }

// InCells returns the best way with no images that the terminal and the locale of an environment can show.
func InCells(getenv func(string) string) Way {
	locale := strings.ToLower(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG")))
	terminal := getenv("TERM")
	oldConsole := runtime.GOOS == "windows" && cmp.Or(getenv("WT_SESSION"), getenv("TERM_PROGRAM"), terminal) == ""
	switch {
	case locale == "c", locale == "posix", strings.Contains(locale, ".") && !strings.Contains(locale, "utf"),
		slices.Contains([]string{"vt100", "vt102", "vt220", "ansi"}, terminal):
		return ASCII
	case terminal == "linux", oldConsole:
		return Lines
	}
	return Dots
}

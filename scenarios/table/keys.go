package table

import (
	"math"
	"regexp"
	"time"
)

// A key is a column of numbers that tells rows apart, and measures nothing. As a
// feature, an identifier can give the target away, and a date would count or
// not according to how it is spelled.
var (
	wordBreak   = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	idName      = regexp.MustCompile(`(?i)^id[ _.-]|(^|[ _.-])id$`)
	counterName = regexp.MustCompile(`(?i)(^|[ _.-])(index|idx|row|no|nr|number|#)\.?$`)
	dateName    = regexp.MustCompile(`(?i)(^|[ _.-])(date|datetime|datum|fecha|day|week|month|time|timestamp|created|updated|when)($|[ _.-])`)
)

// keyKind returns identifiers or dates if column j holds those, and otherwise numbers.
func (t *Table) keyKind(j int) kind {
	name := wordBreak.ReplaceAllString(t.columns[j].name, "$1 $2")
	switch {
	case t.everyNumber(j, isCompactDate) || dateName.MatchString(name) && t.everyNumber(j, isSerialDate):
		return dates
	case idName.MatchString(name) && t.everyNumber(j, func(v float64) bool { return v == math.Trunc(v) }):
		return identifiers
	case counterName.MatchString(name) && t.everyNumber(j, countsUp()):
		return identifiers
	}
	return numbers
}

func (t *Table) everyNumber(j int, holds func(float64) bool) bool {
	for _, b := range t.blocks {
		for i := range b.lines {
			if v := b.row(i)[j]; !math.IsNaN(v) && !holds(v) {
				return false
			}
		}
	}
	return true
}

// isCompactDate reports whether v is like 20240131.
func isCompactDate(v float64) bool {
	if v < 1900_01_01 || v > 2100_00_00 {
		return false
	}
	_, err := time.Parse("20060102", formatNumber(v))
	return err == nil
}

// isSerialDate reports whether v is a spreadsheet's count of days (1954 to 2064),
// or Unix time (1985 to 2065) in seconds or milliseconds.
func isSerialDate(v float64) bool {
	return 2e4 <= v && v < 6e4 || 5e8 <= v && v < 3e9 || 5e11 <= v && v < 3e12
}

// countsUp returns a test that each value is one more than the last.
func countsUp() func(float64) bool {
	last := math.NaN()
	return func(v float64) bool {
		follows := math.IsNaN(last) || v == last+1
		last = v
		return follows
	}
}

package table

import (
	"math"
	"regexp"
	"strconv"
	"time"
)

// A key tells rows apart, and measures nothing. As a feature, an identifier can
// give the target away, and a date would count or not according to its spelling.

var (
	wordBreak   = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	idName      = regexp.MustCompile(`(?i)^id[ _.-]|(^|[ _.-])id$`)
	counterName = regexp.MustCompile(`(?i)(^|[ _.-])(index|idx|row|no|nr|number|#)\.?$`)
	dateName    = regexp.MustCompile(`(?i)(^|[ _.-])(date|timestamp|at$)`)
	// textDate matches 2024-01-31, 31.01.2024, 31 Jan 2024 and Jan 31, 2024, and any time after them.
	textDate = regexp.MustCompile(
		`^(\d{4}-\d\d(-\d\d)?|\d{1,4}[-/. ]\w{1,9}[-/. ]\d{2,4}|\d{4}/\d\d?/\d|\pL{3,9} \d\d?,? \d{4})([ T].*)?$`)
	dateForms = []string{
		"2006-1-2", "2006/1/2", "2006-01", "1/2/2006", "2/1/2006", "1/2/06",
		"2/1/06", "2.1.2006", "2.1.06", "2-1-2006", "1-2-2006",
		"2 Jan 2006", "2-Jan-2006", "2-Jan-06", "2 January 2006", "Jan 2, 2006", "Jan 2 2006", "January 2, 2006",
	}
)

func (t *Table) nameIs(j int, pattern *regexp.Regexp) bool {
	return pattern.MatchString(wordBreak.ReplaceAllString(t.columns[j].name, "$1 $2"))
}

// isIdentifier reports whether a column of numbers holds identifiers or, if that is asked
// for, the row numbers of a file with no header.
func (t *Table) isIdentifier(j int, rowNumbers bool) bool {
	next, _ := strconv.ParseFloat(t.example(j), 64)
	numbersRows := t.nameIs(j, counterName) || rowNumbers && t.headless && j == 0 && (next == 0 || next == 1)
	countsUp := func(v float64) bool { next++; return v == next-1 }
	return t.nameIs(j, idName) && t.everyNumber(j, func(v float64) bool { return v == math.Trunc(v) }) ||
		numbersRows && t.everyNumber(j, countsUp)
}

// isDate reports whether column j holds dates: as text, as 20240131, or as a count of
// days or seconds. A count must be called a date, or go by days, weeks or months.
func (t *Table) isDate(j int) bool {
	if t.columns[j].kind != numbers {
		return textDate.MatchString(t.example(j))
	}
	steps := -1
	regular := 0
	last := 0.0
	serial := t.everyNumber(j, func(v float64) bool {
		days := math.Abs(v - last)
		if v > 1e11 {
			days /= 86400e3
		} else if v > 1e8 {
			days /= 86400
		}
		if days == 1 || days == 7 || days == 30 || days == 31 {
			regular++
		}
		steps, last = steps+1, v
		return isSerialDate(v)
	})
	return serial && (t.nameIs(j, dateName) || steps > 1 && 2*regular > steps) || t.everyNumber(j, isCompactDate)
}

func isCompactDate(v float64) bool {
	_, err := time.Parse("20060102", formatNumber(v))
	return err == nil && 1900_01_01 <= v && v < 2100_00_00
}

// isSerialDate reports whether v is a spreadsheet's count of days (1954 to 2064),
// or Unix time (1985 to 2065) in seconds or milliseconds.
func isSerialDate(v float64) bool {
	return 2e4 <= v && v < 6e4 || 5e8 <= v && v < 3e9 || 5e11 <= v && v < 3e12
}

// DateOrder is 1 if a column of dates runs forwards through the rows, −1 if backwards, and otherwise 0.
func (t *Table) DateOrder() int {
	for j := range t.columns {
		for k := 0; k < len(dateForms) && t.isDate(j); k++ {
			if order := t.orderOf(j, dateForms[k]); order != 0 {
				return order
			}
		}
	}
	return 0
}

// orderOf is 1 if column j only rises, −1 if it only falls, and otherwise 0.
// Its text is read as dates of the given form.
func (t *Table) orderOf(j int, form string) int {
	rises := 0
	falls := 0
	last := math.NaN()
	for b, i := range t.rows {
		v := b.row(i)[j]
		if parts := textDate.FindStringSubmatch(b.words[j].at(i)); parts != nil {
			day, err := time.Parse(form, parts[1])
			if err != nil {
				return 0
			}
			v = float64(day.Unix())
		}
		switch {
		case math.IsNaN(v):
			continue
		case v > last:
			rises = 1
		case v < last:
			falls = 1
		}
		last = v
		if rises+falls == 2 {
			break
		}
	}
	return rises - falls
}

// sorted reports whether the target as written is in order or, for classes, has each in one run.
func (p *plan) sorted() bool {
	runs, last := 0, -1
	for b, i := range p.rows {
		if p.classes == nil {
			return p.orderOf(p.target, "") != 0
		}
		if class := p.classes.of(b, i, p.target); class >= 0 && class != last {
			runs, last = runs+1, class
		}
	}
	return runs == len(p.classes.list)
}

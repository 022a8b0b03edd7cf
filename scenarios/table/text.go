package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// clean makes a file's text safe to show: single spaces, and no control or invisible characters.
func clean(s string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsGraphic(r) {
			return r
		}
		return -1
	}, s)
	return strings.Join(strings.Fields(visible), " ")
}

// fold is the form in which names and labels are compared.
func fold(s string) string { return strings.ToLower(clean(s)) }

func shorten(s string) string {
	const longest = 40
	if runes := []rune(s); len(runes) > longest {
		return string(runes[:longest-1]) + "…"
	}
	return s
}

func quote(s string) string { return `"` + shorten(clean(s)) + `"` }

// list quotes the first few items and counts the rest.
func list(items []string) string {
	const longest = 12
	var shown []string
	for _, item := range items[:min(len(items), longest)] {
		shown = append(shown, quote(item))
	}
	if len(items) > longest {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(items)-longest)
	}
	return strings.Join(shown, ", ")
}

const notUTF8 = "the file is not in UTF-8, so some letters show as \ufffd; save it as CSV in UTF-8"

// garbled reports whether any of the texts had bytes that are not UTF-8.
func garbled(texts ...string) bool {
	return strings.ContainsRune(strings.Join(texts, ""), unicode.ReplacementChar)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func formatNumber(value float64) string {
	if value == math.Trunc(value) && math.Abs(value) < 1e15 {
		return strconv.FormatInt(int64(value), 10)
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}

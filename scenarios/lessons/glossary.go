package lessons

import (
	_ "embed"
	"regexp"
	"slices"

	"github.com/pelletier/go-toml/v2"
)

//go:embed glossary.toml
var glossaryText []byte

// Section is a group of the glossary's terms.
type Section struct {
	Title string
	Terms []Term `toml:"term"`
}

// Term is a symbol or a word, what it means, and what other courses call it.
type Term struct {
	Name, Means, Also string
	Signs             []string // the ways it is written on screen; by default its name
}

// Glossary explains the symbols and words on screen.
func Glossary() []Section {
	var glossary struct{ Section []Section }
	_ = toml.Unmarshal(glossaryText, &glossary) // a test reads it
	return glossary.Section
}

// In reports whether text uses the term, other than as part of a longer word.
func (t Term) In(text string) bool {
	signs := t.Signs
	if signs == nil {
		signs = []string{t.Name}
	}
	return slices.ContainsFunc(signs, func(sign string) bool {
		pattern := regexp.QuoteMeta(sign)
		if isLatin(sign[0]) {
			pattern = `\b` + pattern
		}
		if isLatin(sign[len(sign)-1]) {
			pattern += `\b`
		}
		return regexp.MustCompile(pattern).MatchString(text)
	})
}

func isLatin(c byte) bool { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' }

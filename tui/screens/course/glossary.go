package course

import (
	"slices"

	"ogdlab/scenarios/lessons"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

// Glossary returns the page of all terms, opening with those that occur in the given text of a screen.
func Glossary(nav screens.Navigator, onScreen string) *screens.Page {
	sections := lessons.Glossary()
	here := lessons.Section{Title: "On this screen"}
	for i, section := range sections {
		var used []lessons.Term
		sections[i].Terms = nil
		for _, term := range section.Terms {
			if term.In(onScreen) {
				used = append(used, term)
			} else {
				sections[i].Terms = append(sections[i].Terms, term)
			}
		}
		here.Terms = append(used, here.Terms...) // later sections are less familiar, so they come first
	}
	sections = slices.DeleteFunc(slices.Insert(sections, 0, here), func(s lessons.Section) bool { return s.Terms == nil })
	return screens.NewPage(nav, "Glossary", func(a cells.Area) (rows []styled.Line) {
		for _, section := range sections {
			rows = append(rows, styled.Say(styled.Best.Bold(), section.Title))
			for _, term := range section.Terms {
				rows = append(rows, termRows(a, term)...)
			}
			rows = append(rows, nil)
		}
		return rows[:len(rows)-1]
	})
}

// termRows sets a term's meaning in a column beside its name.
func termRows(a cells.Area, term lessons.Term) []styled.Line {
	const nameWidth, widest = 15, 110
	text := styled.Say(styled.Plain, term.Means)
	if term.Also != "" {
		text = text.And(styled.Muted, " Elsewhere: "+term.Also)
	}
	return hanging(a.Sub(0, 0, widest, 1), styled.Say(styled.Accent.Bold(), term.Name), nameWidth, text)
}

package scenarios

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns " (did you mean …?)" with the choice nearest a mistyped word, or "" if none is near.
func Suggest(word string, choices []string) string {
	best, least := "", 1+min(3, len(word)/3)
	for _, choice := range choices {
		if len(word) > 2*len(choice) {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(word), choice); distance < least {
			best, least = choice, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean %s?)", best)
}

package learner

import (
	"slices"
	"strings"
)

// Labels returns a short name for each spec. The step rule, the scale and the
// preconditioner always show; other options only where they tell two specs apart.
func Labels(specs []Spec) []string {
	labels := make([]string, len(specs))
	for i, s := range specs {
		words := []string{s.kind.Label}
		if s.Step != Horizon {
			words = append(words, string(s.Step))
		}
		if s.Precondition != "" {
			words = append(words, map[string]string{"jacobi": "Jacobi", "inverse-diagonal": "1/diag"}[s.Precondition])
		}
		if s.Scale != 1 {
			words = append(words, "×"+s.Option("scale"))
		}
		labels[i] = strings.Join(words, " ")
	}
	for _, o := range []option{{"beta2", "β₂="}, {"beta1", "β₁="}, {"eta", "η="}, {"decay", "decay="}} {
		before := slices.Clone(labels)
		for i, s := range specs {
			for j, other := range specs {
				if value := s.Option(o.key); before[i] == before[j] && value != "" && value != other.Option(o.key) {
					labels[i] = before[i] + " " + o.value + value
				}
			}
		}
	}
	return labels
}

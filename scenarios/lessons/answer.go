package lessons

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/floats"

	"ogdlab/scenarios/formula"
	"ogdlab/sim/notation"
)

// Parse reads what a student has typed in answer to the step: a number, a point, or letters in order.
func (s *Slide) Parse(text string) ([]float64, error) {
	size := len(s.Options[s.Right].Value)
	switch {
	case s.Step.Lettered:
		return parseLetters(text, size)
	case size > 1:
		return parsePoint(text, size)
	}
	number, err := ParseNumber(text)
	return []float64{number}, err
}

// Match returns the option that an answer stands for, or −1 if it is none of them.
func (s *Slide) Match(answer []float64) int {
	return slices.IndexFunc(s.Options, func(o Option) bool {
		return slices.EqualFunc(o.Value, answer, func(a, b float64) bool { return math.Abs(a-b) <= o.tolerance*(1+1e-9) })
	})
}

// share returns a part of a value's largest coordinate, and never quite 0.
func share(part float64, value []float64) float64 {
	return max(1e-9, part*floats.Norm(value, math.Inf(1)))
}

var thousands = regexp.MustCompile(`^[-−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)

// ParseNumber reads a number in the language of formulas, or one written as 5,690.
func ParseNumber(text string) (float64, error) {
	text = strings.TrimSpace(text)
	if thousands.MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	return formula.Constant(text)
}

// parsePoint reads coordinates between commas, semicolons or spaces, in brackets or not.
func parsePoint(text string, size int) ([]float64, error) {
	text = strings.TrimSpace(text)
	forms := []string{text}
	if n := len(text); n > 2 && strings.Contains("([", text[:1]) && strings.Contains(")]", text[n-1:]) {
		forms = append(forms, text[1:n-1])
	}
	for _, separator := range ";, " {
		for _, form := range forms {
			if parts := notation.SplitOutsideBrackets(form, separator); len(parts) == size {
				return parseEach(parts)
			}
		}
	}
	return nil, fmt.Errorf("the answer is a point, so type %d numbers with commas between, as in (1/2, -3)", size)
}

func parseEach(parts []string) (point []float64, err error) {
	point = make([]float64, len(parts))
	for i, part := range parts {
		point[i], err = formula.Constant(part)
		if err != nil {
			return nil, err
		}
	}
	return point, nil
}

// parseLetters reads an order such as "B, D, A, C" or "bdac" as 2, 4, 1, 3.
func parseLetters(text string, size int) (order []float64, err error) {
	for _, r := range strings.ToUpper(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			order = append(order, float64(r-'A'+1))
		}
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(order)))
	if len(order) != size || len(sorted) != size || sorted[0] != 1 || sorted[size-1] != float64(size) {
		return nil, errors.New("type each of the letters A to " + Letter(size) + " once")
	}
	return order, nil
}

// Letter is the n-th capital letter, from 1.
func Letter(n int) string { return string(rune('A' + n - 1)) }

package learner

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ogdlab/sim/notation"
)

// Spec is a learner with its options, as written: name[:key=value,…].
type Spec struct {
	Text  string
	Kind  *Kind
	given map[string]string
}

// Parse reads a spec. Letter case and spaces do not matter, except in a formula.
func Parse(text string) (Spec, error) {
	spec, err := parse(text)
	if err != nil {
		return Spec{}, fmt.Errorf("learner %q: %w", text, err)
	}
	return spec, nil
}

func parse(text string) (Spec, error) {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return Spec{}, errors.New("it holds a control character")
	}
	name, rest, _ := strings.Cut(text, ":")
	name = folded(name)
	at := slices.IndexFunc(Kinds, func(k *Kind) bool { return name != "" && (k.Name == name || k.Alias == name) })
	if at < 0 {
		return Spec{}, fmt.Errorf("unknown; write name[:key=value,…] with one of %s", strings.Join(Names(), ", "))
	}
	s := Spec{Text: text, Kind: Kinds[at], given: map[string]string{}}
	for _, pair := range notation.SplitOutsideBrackets(strings.TrimSpace(rest), ',') {
		key, value, _ := strings.Cut(pair, "=")
		if err := s.give(folded(key), value); err != nil {
			return s, err
		}
	}
	if s.Given(Eta) && s.Given(Step) {
		return s, errors.New("eta states the step, so it cannot go with step")
	}
	if step := s.constantStep(1); s.StepFormula() == "" && (step == 0 || step > 1e308) {
		return s, errors.New("eta times scale is too large or too small to hold")
	}
	return s, nil
}

func folded(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }

func (s Spec) give(key, value string) error {
	var keys []string
	for _, option := range s.Kind.Options {
		keys = append(keys, option.Key)
	}
	at := slices.IndexFunc(s.Kind.Options, func(o *Option) bool { return key != "" && (o.Key == key || o.Alias == key) })
	switch {
	case keys == nil:
		return fmt.Errorf("%s takes no options", s.Kind.Name)
	case at < 0:
		return fmt.Errorf("unknown option %q; %s takes %s", key, s.Kind.Name, strings.Join(keys, ", "))
	case s.given[keys[at]] != "":
		return fmt.Errorf("%s is given twice", keys[at])
	}
	option := s.Kind.Options[at]
	s.given[option.Key] = folded(value)
	if option.Cased {
		s.given[option.Key] = strings.TrimSpace(value)
	}
	return option.check(s.given[option.Key])
}

// Takes reports whether the learner has an option with the given key.
func (s Spec) Takes(key string) bool {
	return slices.ContainsFunc(s.Kind.Options, func(o *Option) bool { return o.Key == key })
}

// Given reports whether the spec states an option.
func (s Spec) Given(o *Option) bool { return s.given[o.Key] != "" }

// Plain reports whether the spec states no option.
func (s Spec) Plain() bool { return len(s.given) == 0 }

// Word returns an option as it was written, or else its default.
func (s Spec) Word(o *Option) string { return cmp.Or(s.given[o.Key], o.Default) }

// Number returns an option that is a number, or else its default, or else 0.
func (s Spec) Number(o *Option) float64 {
	number, _ := strconv.ParseFloat(s.Word(o), 64)
	return number
}

// With returns the spec's text with options replaced, given as key, value, …
// An empty value removes the option.
func (s Spec) With(pairs ...string) string {
	given := maps.Clone(s.given)
	for pair := range slices.Chunk(pairs, 2) {
		given[pair[0]] = pair[1]
	}
	var parts []string
	for _, option := range s.Kind.Options {
		if value := given[option.Key]; value != "" {
			parts = append(parts, option.Key+"="+value)
		}
	}
	return strings.TrimSuffix(s.Kind.Name+":"+strings.Join(parts, ","), ":")
}

// Scaled returns the spec's text with its scale set to c.
func (s Spec) Scaled(c float64) string {
	if c == 1 {
		return s.With(Scale.Key, "")
	}
	return s.With(Scale.Key, strconv.FormatFloat(c, 'g', 6, 64))
}

// constantStep is the scale times the stated η, or else times the tuned one.
func (s Spec) constantStep(tuned float64) float64 {
	if s.Given(Eta) {
		return s.Number(Scale) * s.Number(Eta)
	}
	return min(s.Number(Scale)*tuned, math.MaxFloat64)
}

// tunedStep is D/(G√T), which makes B(η) least at the horizon.
func tunedStep(d, g float64, horizon int) float64 { return ratio(d, g*math.Sqrt(float64(horizon))) }

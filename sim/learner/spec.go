package learner

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ogdlab/sim/game"
)

// Spec is a learner with its options, as written: name[:key=value,…].
type Spec struct {
	Text         string
	Step         Rule
	Scale        float64
	Eta          float64 // 0 unless stated
	Beta1, Beta2 float64
	Decay        bool
	Precondition string

	kind    *Kind
	options []option
}

type option struct{ key, value string }

// Parse reads a spec. Letter case and spaces do not matter.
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
	name, rest, _ := strings.Cut(strings.ToLower(strings.Join(strings.Fields(text), "")), ":")
	at := slices.Index(Names(), name)
	if at < 0 {
		return Spec{}, fmt.Errorf("unknown; write name[:key=value,…] with one of %s", strings.Join(Names(), ", "))
	}
	kind := &Kinds[at]
	s := Spec{Text: text, Step: Horizon, Scale: 1, Beta1: kind.beta1, Beta2: kind.beta2, kind: kind}
	for _, pair := range strings.FieldsFunc(rest, func(r rune) bool { return r == ',' }) {
		key, value, _ := strings.Cut(pair, "=")
		switch {
		case len(kind.Options) == 0:
			return s, fmt.Errorf("%s takes no options", name)
		case !s.Takes(key):
			return s, fmt.Errorf("unknown option %q; %s takes %s", key, name, strings.Join(kind.Options, ", "))
		case s.Option(key) != "":
			return s, fmt.Errorf("%s is given twice", key)
		}
		if err := s.set(key, value); err != nil {
			return s, err
		}
		s.options = append(s.options, option{key, value})
	}
	if s.Eta > 0 && s.Option("step") != "" {
		return s, errors.New("eta states a constant step, so it cannot go with step")
	}
	if step := s.constantStep(1); step == 0 || step > 1e308 {
		return s, errors.New("eta times scale is too large or too small to hold")
	}
	return s, nil
}

func (s *Spec) set(key, value string) error {
	number, err := strconv.ParseFloat(value, 64)
	switch key {
	case "scale", "eta":
		if err != nil || !(number > 0 && number <= 1e308) {
			return fmt.Errorf("%s must be a positive number, not %q", key, value)
		}
		*map[string]*float64{"scale": &s.Scale, "eta": &s.Eta}[key] = number
	case "beta1", "beta2":
		if err != nil || !(number >= 0 && number < 1) {
			return fmt.Errorf("%s must be at least 0 and below 1, not %q", key, value)
		}
		*map[string]*float64{"beta1": &s.Beta1, "beta2": &s.Beta2}[key] = number
	case "step":
		s.Step = Rule(value)
		return oneOf(key, s.Step, Rules...)
	case "decay":
		s.Decay = value == "sqrt"
		return oneOf(key, value, "sqrt", "none")
	case "precondition":
		s.Precondition = value
		return oneOf(key, value, "jacobi", "inverse-diagonal")
	}
	return nil
}

func oneOf[T ~string](key string, value T, allowed ...T) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s must be one of %s, not %q", key, strings.ReplaceAll(strings.Trim(fmt.Sprint(allowed), "[]"), " ", ", "), value)
}

// Name is the learner's kind, such as "ogd".
func (s Spec) Name() string { return s.kind.Name }

// Takes reports whether the learner has the given option.
func (s Spec) Takes(key string) bool { return slices.Contains(s.kind.Options, key) }

// Option returns an option as it was written, or "".
func (s Spec) Option(key string) string {
	for _, o := range s.options {
		if o.key == key {
			return o.value
		}
	}
	return ""
}

// With returns the spec's text with options replaced, given as key, value, …
// An empty value removes the option.
func (s Spec) With(pairs ...string) string {
	var parts []string
	for _, key := range s.kind.Options {
		value := s.Option(key)
		for i := 0; i < len(pairs); i += 2 {
			if pairs[i] == key {
				value = pairs[i+1]
			}
		}
		if value != "" {
			parts = append(parts, key+"="+value)
		}
	}
	return strings.TrimSuffix(s.Name()+":"+strings.Join(parts, ","), ":")
}

// Scaled returns the spec's text with its scale set to c.
func (s Spec) Scaled(c float64) string {
	if c == 1 {
		return s.With("scale", "")
	}
	return s.With("scale", strconv.FormatFloat(c, 'g', 6, 64))
}

// constantStep is the scale times the stated η, or else times the tuned one.
func (s Spec) constantStep(tuned float64) float64 {
	if s.Eta > 0 {
		return s.Scale * s.Eta
	}
	return s.Scale * tuned
}

// Preconditioner returns the diagonal of P, or nil for none.
func (s Spec) Preconditioner(g *game.Game) []float64 {
	switch s.Precondition {
	case "jacobi":
		return g.ColumnScale(-0.5)
	case "inverse-diagonal":
		return g.ColumnScale(-1)
	}
	return nil
}

package learner

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Option is one key=value of a spec. A kind declares its own, and may share those below.
type Option struct {
	Key     string
	Alias   string // another key for it, if any
	Help    string // for the manual
	Default string // as it would be written
	// Check returns what a value must be, as in "a positive number", unless it is that.
	Check func(value string) (must string)
	// Choices lists the values, where they are words. It stands in for Check.
	Choices []string
	// Cased says that letter case matters in the value.
	Cased bool
	// Tag writes a value in a label. It shows where two labels would otherwise be alike
	// or, if Always is set, unless it is the default.
	Tag    func(value string) string
	Always bool
}

// The options that most learners with a step share.
var (
	Scale = &Option{
		Key: "scale", Help: "c, which multiplies the step", Default: "1", Check: positive, Tag: prefixed("×"), Always: true,
	}
	Eta = &Option{
		Key: "eta", Alias: "lr", Help: "States a constant step, in place of the tuned one", Check: positive,
		Tag: prefixed("η="),
	}
	Epsilon = &Option{
		Key: "eps", Alias: "epsilon", Help: "ε, which keeps it from dividing by 0", Default: "1e-8", Check: positive,
		Tag: prefixed("ε="),
	}
)

func positive(value string) (must string) {
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || !(number > 0 && number <= 1e308) {
		return "a positive number"
	}
	return ""
}

func fraction(value string) (must string) {
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || !(number >= 0 && number < 1) {
		return "at least 0 and below 1"
	}
	return ""
}

func prefixed(prefix string) func(string) string {
	return func(value string) string { return prefix + value }
}

func (o *Option) check(value string) error {
	must := ""
	if o.Check != nil {
		must = o.Check(value)
	} else if !slices.Contains(o.Choices, value) {
		must = "one of " + strings.Join(o.Choices, ", ")
	}
	if must != "" {
		return fmt.Errorf("%s must be %s, not %q", o.Key, must, value)
	}
	return nil
}

package scenarios

import (
	"embed"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

//go:embed builtin/*.toml data/*.csv
var shipped embed.FS

// Topic is a group of built-in scenarios.
type Topic struct {
	Title string
	Names []string
}

// Topics lists the built-ins in teaching order.
var Topics = []Topic{
	{"The game", []string{"absolute", "alternating", "adversary", "projection"}},
	{"The step and the bound", []string{"step-size", "lower-bound", "strongly-convex", "drift", "descent"}},
	{"Learning from data", []string{"regression", "classify", "digits", "sgd", "sgd-random"}},
	{"Better steps", []string{"precondition", "adaptive", "adam-fails"}},
	{"Other geometries, and beyond", []string{"lazy", "experts", "portfolio", "nonconvex"}},
	{"OGD's family: change one thing", []string{
		"corners", "doubling", "coin", "optimistic", "game", "newton", "perceptron", "exp3", "bandit",
	}},
}

// BuiltinNames lists the built-ins in teaching order.
func BuiltinNames() (names []string) {
	for _, topic := range Topics {
		names = append(names, topic.Names...)
	}
	return names
}

// BuiltinText returns the scenario file of a built-in.
func BuiltinText(name string) (string, bool) {
	text, err := shipped.ReadFile("builtin/" + strings.ToLower(name) + ".toml")
	return string(text), err == nil
}

// Teaches returns the line on what a built-in teaches.
func Teaches(name string) string {
	text, _ := BuiltinText(name)
	f, _ := Parse(strings.NewReader(text)) // tests open every built-in
	return f.Teaches
}

// readableNames holds names for the screen, by shipped data set and column.
var readableNames = map[string]map[string]string{
	builtinPrefix + "diabetes": {
		"s1": "cholesterol", "s2": "LDL", "s3": "HDL", "s4": "chol/HDL", "s5": "triglycerides", "s6": "blood sugar",
	},
}

func openBuiltinData(name string) (io.ReadCloser, error) {
	file, err := shipped.Open("data/" + strings.ToLower(name) + ".csv")
	if err != nil {
		paths, _ := fs.Glob(shipped, "data/*.csv")
		return nil, fmt.Errorf("no such data set; the shipped ones are %s",
			strings.NewReplacer("data/", builtinPrefix, ".csv", "").Replace(strings.Join(paths, ", ")))
	}
	return file, nil
}

package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
)

// manualPage is Markdown in the making.
type manualPage struct{ strings.Builder }

func (p *manualPage) table(heading, intro string, columns ...string) {
	fmt.Fprintf(p, "\n%s\n\n", heading)
	if intro != "" {
		p.WriteString(intro + "\n\n")
	}
	p.row(columns...)
	p.WriteString(strings.Repeat("|---", len(columns)) + "|\n")
}

func (p *manualPage) row(entries ...string) {
	for _, entry := range entries {
		p.WriteString("| " + strings.ReplaceAll(entry, "|", `\|`) + " ")
	}
	p.WriteString("|\n")
}

func code(words ...string) string {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "" })
	if len(words) == 0 {
		return ""
	}
	return "`" + strings.Join(words, "`, `") + "`"
}

func keyList(keys []param.Key) string {
	var entries []string
	for _, key := range keys {
		entry := code(key.Name)
		if key.Type == param.Number && key.Default >= 0 {
			entry += fmt.Sprintf(" (default %g)", key.Default)
		}
		entries = append(entries, entry)
	}
	return strings.Join(entries, ", ")
}

var rowShapes = map[loss.Row]string{
	loss.Gradient: "z", loss.Target: "z", loss.Anything: "z",
	loss.Example: "a, then y", loss.Class: "a, then y = ±1", loss.Returns: "z > 0",
}

func kindsPage() string {
	var p manualPage
	p.WriteString("# Sets, losses, streams and learners\n\nThese are the parts of a [scenario file](scenario-files.md).\n")
	p.table("## Sets", "", "`set.kind`", "Keys", "The set", "D")
	for _, kind := range set.Kinds {
		p.row(code(kind.Name), keyList(kind.Keys), kind.Definition, kind.Diameter)
	}
	p.table("## Losses", "", "`loss.family`", "Keys", "Row", "f_t(x)")
	for _, kind := range loss.Kinds {
		p.row(code(kind.Name), keyList(kind.Keys), rowShapes[kind.Row], kind.Definition)
	}
	p.table("## Streams", "", "`stream.kind`", "Keys", "The row of round t")
	for _, kind := range stream.Kinds {
		p.row(code(kind.Name), keyList(kind.Keys), kind.Definition)
	}
	learnerTables(&p)
	return p.String()
}

func learnerTables(p *manualPage) {
	p.table("## Learners", "A spec is `name[:key=value,…]`, such as `ogd:step=anytime,scale=2`. Π is projection, c is `scale`, d is the dimension, "+
		"and B(η) is D²/(2η) + ηG²t/2. † marks a guarantee that does not hold on a free set, and ‡ one on the mean over seeds. None holds on a loss that is not convex.",
		"Name", "Update", "Bound on the regret after t rounds")
	var options []*learner.Option
	takers := map[*learner.Option][]string{}
	for _, kind := range learner.Kinds {
		p.row(code(kind.Name, kind.Alias), kind.Definition, kind.Bound)
		for _, option := range kind.Options {
			if !slices.Contains(options, option) {
				options = append(options, option)
			}
			takers[option] = append(takers[option], kind.Name)
		}
	}
	p.table("### OGD's step rules", "", "`step`", "η, before it is multiplied by c", "Bound")
	for _, rule := range learner.Rules {
		p.row(code(rule.Name), rule.Formula, rule.Bound)
	}
	p.table("### Options", "", "Option", "For", "Default", "Meaning")
	for _, option := range options {
		p.row(code(option.Key, option.Alias), code(takers[option]...), cmp.Or(option.Default, "None"), option.Help)
	}
}

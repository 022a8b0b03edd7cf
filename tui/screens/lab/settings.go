package lab

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/notation"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
	"ogdlab/tui/screens/board"
)

type edits = []scenarios.Edit

// setting is a field whose text becomes edits of the scenario.
func (l *Screen) setting(name, value, help string, toEdits func(text string) (edits, error)) board.Field {
	return board.Field{Name: name, Value: value, Help: help,
		Submit: func(text string, refused func(error) tea.Cmd) tea.Cmd {
			changes, err := toEdits(strings.TrimSpace(text))
			if err != nil {
				return refused(err)
			}
			return l.Game.Try(refused, changes...)
		}}
}

// keyed is a setting for one key of the file; also holds edits that go with it.
func (l *Screen) keyed(name, key, value, help string, also ...scenarios.Edit) board.Field {
	return l.setting(name, value, help, func(text string) (edits, error) {
		return append(slices.Clip(also), scenarios.Edit{Key: key, Value: text}), nil
	})
}

// brief writes a number for a field, and nothing for one that is not finite.
func brief(v float64) string {
	if !vec.Finite(v) {
		return ""
	}
	return strconv.FormatFloat(v, 'g', 6, 64)
}

// edit opens the form of everything that can be typed.
func (l *Screen) edit() tea.Cmd {
	g, spec := l.Scene().Game, l.spec()
	var fields []board.Field
	if spec.Takes("eta") {
		help := "A constant step for " + l.Scene().Labels[l.Scene().Focus]
		if slices.Contains(spec.Kind.Options, learner.EtaFormula) {
			help += ", or a formula of t, T, D, G, sigma and S = Σ‖g‖², such as 1/sqrt(t)"
		}
		fields = append(fields, l.setting("step η", cmp.Or(spec.StepFormula(), brief(l.Scene().Frame().Step)),
			help+". Leave it empty for the tuned one.",
			func(text string) (edits, error) {
				return edits{l.replaced(spec.With("eta", text, "step", "", "scale", ""))}, nil
			}))
	}
	fields = append(fields,
		l.setting("learner", spec.Text, learnerHelp, func(text string) (edits, error) {
			return edits{l.replaced(text)}, nil
		}),
		l.keyed("horizon T", "rounds", strconv.Itoa(g.Horizon),
			"The length of the game, with every step retuned for it.", scenarios.Without("horizon")...),
		l.keyed("rounds played", "rounds", strconv.Itoa(g.Rounds),
			"The length of the game, with the steps left as they are tuned.", scenarios.Set("horizon", g.Horizon)),
		l.keyed("seed", "seed", strconv.Itoa(l.Scene().Seed()), "Every learner meets the same random rows."),
		l.keyed("start x₁", "start", strings.Trim(scenarios.Literal(g.Start), "[]"),
			"A point of the set, with commas between coordinates."),
	)
	if g.Set.Resized(1) != nil {
		fields = append(fields, l.setting("set size "+l.Scene().Radius(), brief(g.D()),
			"The set grows or shrinks about its middle.", l.resize))
	}
	if key := g.Loss.Kind().Sigma; key != nil {
		fields = append(fields, l.keyed("σ", "loss."+key.Name, brief(g.Loss.Sigma()),
			"Strong convexity: how sharply each loss curves."))
	}
	fields = append(fields, l.keyed("G", "loss.gradient_bound", brief(g.G),
		"The promised bound on ‖g‖. Leave it empty to have it derived."))
	if g.Dim() <= 2 {
		example := map[int]string{1: "|x - z| + x²/2", 2: "max(0, 1 - z1 x1 - z2 x2)"}[g.Dim()]
		fields = append(fields, l.keyed("loss formula", "loss.formula", l.Game.Draft().Loss.Keys.Text(loss.Text),
			"Your own loss of x and this round's row z, such as "+example,
			append(withoutKeys("loss", g.Loss.Kind().Keys, "stream.positive", "stream.holds"),
				l.derivedG(), scenarios.Edit{Key: "loss.family", Value: "formula"})...))
	}
	if g.Data() == nil {
		fields = append(fields, l.keyed("stream formula", "stream.values",
			strings.Join(l.Game.Draft().Stream.Keys.Series(stream.Values).Formulas, "; "),
			"Each round's z from t, x and draws, such as sin(t/10) + uniform(-1, 1). Put ; between coordinates.",
			append(withoutKeys("stream", l.Scene().File.StreamKind().Keys), l.derivedG(),
				scenarios.Edit{Key: "stream.kind", Value: "formula"})...))
	} else {
		fields = append(fields, board.Field{Name: "error ε",
			Help: "The error in F for which pane 5 counts the rounds needed.", Submit: l.setEpsilon})
	}
	if dial := l.Game.Draft().Dial; dial.Value != nil {
		fields = append(fields, l.keyed(dial.Name, "dial.value", brief(*dial.Value),
			"This scenario's dial, which [ and ] also turn."))
	}
	return l.Ask("Change the game",
		append(fields, l.setting("any key", "",
			"key=value for any key of a scenario file, such as set.upper=2 or stream.order=sample.",
			func(text string) (edits, error) {
				edit, err := scenarios.ParseEdit(text)
				return edits{edit}, err
			}))...)
}

// derivedG drops a stated G that a new loss would outdate, unless the set is free and none can be derived.
func (l *Screen) derivedG() scenarios.Edit {
	if g := l.Scene().Game; set.IsBounded(g.Set) || g.GOrigin == game.Unknown {
		return scenarios.Edit{Key: "loss.gradient_bound"}
	}
	return scenarios.Set("loss.gradient_bound", l.Scene().Game.G)
}

var learnerHelp = "name[:key=value,…], such as ogd:step=anytime. Names: " +
	strings.Join(slices.DeleteFunc(learner.Names(), func(name string) bool { return name == learner.You || name == learner.Program }), " ")

func positive(name, text string) (float64, error) {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(v > 0) || math.IsInf(v, 0) {
		return 0, fmt.Errorf("%s must be a positive number such as 0.5, not %q", name, text)
	}
	return v, nil
}

func (l *Screen) setEpsilon(text string, refused func(error) tea.Cmd) tea.Cmd {
	ε, err := positive("ε", text)
	if err != nil {
		return refused(err)
	}
	l.Epsilon = ε
	return l.ShowPane(view.BatchPane)
}

// resize gives the set a new diameter, and keeps a stated start inside it.
func (l *Screen) resize(text string) (changes edits, err error) {
	size, err := positive("the size", text)
	if err != nil {
		return nil, err
	}
	g, keys := l.Scene().Game, l.Scene().File.Set.Keys
	resized := g.Set.Resized(size)
	for _, key := range g.Set.Kind().Keys {
		if resized.Has(key) {
			keys = keys.With(key, resized[key.Name])
			changes = append(changes, scenarios.Set("set."+key.Name, resized[key.Name]))
		}
	}
	start := slices.Clone(g.Start)
	within, err := g.Set.Kind().Build(keys, g.Start)
	if err != nil {
		return nil, err
	}
	if within.Project(start) && l.Game.Draft().Start != nil {
		changes = append(changes, scenarios.Set("start", start))
	}
	return changes, nil
}

func (l *Screen) askLearner() tea.Cmd {
	return l.Ask("Add a learner", board.Field{Name: "learner", Help: learnerHelp,
		Submit: func(text string, refused func(error) tea.Cmd) tea.Cmd {
			texts, focus := l.learners()
			l.Game.View.Focus = len(texts)
			return l.Game.Try(func(err error) tea.Cmd {
				l.Game.View.Focus = focus
				return refused(err)
			}, scenarios.Learners(append(texts, strings.TrimSpace(text))))
		}})
}

func (l *Screen) askRound() tea.Cmd {
	help := "From 1 to " + notation.Count(l.Game.LastRound()) + "."
	return l.Ask("Go to a round",
		board.Field{Name: "round", Help: help, Submit: func(text string, refused func(error) tea.Cmd) tea.Cmd {
			round, err := positive("", strings.ReplaceAll(text, ",", ""))
			if err != nil || round != math.Trunc(round) || round > float64(l.Game.LastRound()) {
				return refused(errors.New("Type a whole number. " + help))
			}
			return l.Game.Seek(int(round))
		}})
}

// withoutKeys returns the edits that remove a kind's keys from its table, and some others.
func withoutKeys(table string, keys []param.Key, others ...string) edits {
	for _, key := range keys {
		others = append(others, table+"."+key.Name)
	}
	return scenarios.Without(others...)
}

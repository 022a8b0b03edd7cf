package lab

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim/learner"
	"ogdlab/sim/set"
	"ogdlab/tui/theme"
)

type edits = []scenarios.Edit

// setting is a field whose text becomes edits of the scenario.
func (m *Model) setting(name, value, help string, toEdits func(text string) (edits, error)) field {
	return field{name, value, help, func(text string, refused func(error) tea.Cmd) tea.Cmd {
		changes, err := toEdits(strings.TrimSpace(text))
		if err != nil {
			return refused(err)
		}
		return m.change(refused, changes...)
	}}
}

// keyed is a setting for one key of the file; also holds edits that go with it.
func (m *Model) keyed(name, key, value, help string, also ...scenarios.Edit) field {
	return m.setting(name, value, help, func(text string) (edits, error) {
		return append(slices.Clip(also), scenarios.Edit{Key: key, Value: text}), nil
	})
}

func brief(v float64) string { return strconv.FormatFloat(v, 'g', 6, 64) }

// edit opens the form of everything that can be typed.
func (m *Model) edit() tea.Cmd {
	g, spec := m.scene.Game, m.spec()
	var fields []field
	if spec.Takes("eta") {
		fields = append(fields, m.setting("step η", brief(m.scene.Frame().Step), "A constant step for "+m.scene.Labels[m.scene.Focus]+". Leave it empty for the tuned one.",
			func(text string) (edits, error) {
				return edits{m.replaced(spec.With("eta", text, "step", "", "scale", ""))}, nil
			}))
	}
	fields = append(fields,
		m.setting("learner", spec.Text, learnerHelp, func(text string) (edits, error) { return edits{m.replaced(text)}, nil }),
		m.keyed("horizon T", "rounds", strconv.Itoa(g.Horizon), "The length of the game, with every step retuned for it.", scenarios.Without("horizon")...),
		m.keyed("rounds played", "rounds", strconv.Itoa(g.Rounds), "The length of the game, with the steps left as they are tuned.", whole("horizon", g.Horizon)),
		m.keyed("seed", "seed", strconv.Itoa(m.scene.Seed()), "Every learner meets the same random rows."),
		m.keyed("start x₁", "start", strings.Trim(scenarios.Literal(g.Start), "[]"), "A point of the set, with commas between coordinates."),
	)
	if g.Set.Kind() != "simplex" {
		fields = append(fields, m.setting("set size "+m.scene.Radius(), brief(g.D()), "The set grows or shrinks about its middle.", m.resize))
	}
	if key := map[string]string{"quadratic": "loss.sigma", "squared": "loss.ridge", "logistic": "loss.ridge"}[g.Loss.Family()]; key != "" {
		fields = append(fields, m.keyed("σ", key, brief(g.Loss.Sigma()), "Strong convexity: how sharply each loss curves."))
	}
	fields = append(fields, m.keyed("G", "loss.gradient_bound", brief(g.G), "The promised bound on ‖g‖. Leave it empty to have it derived."))
	if g.Dim() <= 2 {
		example := map[int]string{1: "|x - z| + x²/2", 2: "max(0, 1 - z1 x1 - z2 x2)"}[g.Dim()]
		fields = append(fields, m.keyed("loss formula", "loss.formula", m.draft.Loss.Formula, "Your own loss of x and this round's row z, such as "+example,
			append(scenarios.Without("loss.sigma", "loss.ridge", "stream.positive"), m.derivedG(), scenarios.Edit{Key: "loss.family", Value: "formula"})...))
	}
	if g.Data() == nil {
		fields = append(fields, m.keyed("stream formula", "stream.values", strings.Join(m.draft.Stream.Values.Formulas, "; "),
			"Each round's z from t, x and draws, such as sin(t/10) + uniform(-1, 1). Put ; between coordinates.",
			append(scenarios.Without("stream.first", "stream.lower", "stream.upper"), m.derivedG(), scenarios.Edit{Key: "stream.kind", Value: "formula"})...))
	} else {
		fields = append(fields, field{"error ε", "", "The error in F for which pane 5 counts the rounds needed.", m.setEpsilon})
	}
	if dial := m.draft.Dial; dial.Value != nil {
		fields = append(fields, m.keyed(dial.Name, "dial.value", brief(*dial.Value), "This scenario's dial, which [ and ] also turn."))
	}
	return m.ask("Change the game", append(fields, m.setting("any key", "", "key=value for any key of a scenario file, such as set.upper=2 or stream.order=sample.",
		func(text string) (edits, error) {
			edit, err := scenarios.ParseEdit(text)
			return edits{edit}, err
		}))...)
}

// derivedG drops a stated G that a new loss would outdate, unless the set is free and none can be derived.
func (m *Model) derivedG() scenarios.Edit {
	if set.IsBounded(m.scene.Game.Set) {
		return scenarios.Edit{Key: "loss.gradient_bound"}
	}
	return literal("loss.gradient_bound", m.scene.Game.G)
}

var learnerHelp = "name[:key=value,…], such as ogd:step=anytime. Names: " + strings.Join(slices.DeleteFunc(learner.Names(), func(name string) bool { return name == learner.You }), " ")

func positive(name, text string) (float64, error) {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(v > 0) || math.IsInf(v, 0) {
		return 0, fmt.Errorf("%s must be a positive number such as 0.5, not %q", name, text)
	}
	return v, nil
}

func (m *Model) setEpsilon(text string, refused func(error) tea.Cmd) tea.Cmd {
	ε, err := positive("ε", text)
	if err != nil {
		return refused(err)
	}
	m.epsilon = ε
	return m.showPane(view.BatchPane)
}

// resize gives the set a new diameter, and keeps a stated start inside it.
func (m *Model) resize(text string) (changes edits, err error) {
	size, err := positive("the size", text)
	if err != nil {
		return nil, err
	}
	start := slices.Clone(m.scene.Game.Start)
	switch old := m.scene.Game.Set.(type) {
	case *set.Ball:
		(&set.Ball{Center: old.Center, Radius: size / 2}).Project(start)
		changes = edits{literal("set.radius", size/2)}
	case *set.Box:
		box := &set.Box{Lower: set.Middle(old), Upper: set.Middle(old)}
		for i := range start {
			share := 1 / math.Sqrt(float64(len(start))) // a box that is one point grows into a cube
			if d := old.Diameter(nil); d > 0 {
				share = old.Width(i) / d
			}
			box.Lower[i], box.Upper[i] = box.Lower[i]-share*size/2, box.Upper[i]+share*size/2
		}
		box.Project(start)
		changes = edits{literal("set.lower", box.Lower), literal("set.upper", box.Upper)}
	default:
		changes = edits{literal("set.radius", size)}
	}
	if m.draft.Start != nil && !slices.Equal(start, m.scene.Game.Start) {
		changes = append(changes, literal("start", start))
	}
	return changes, nil
}

func (m *Model) askLearner() tea.Cmd {
	return m.ask("Add a learner", field{"learner", "", learnerHelp, func(text string, refused func(error) tea.Cmd) tea.Cmd {
		texts, focus := m.learners()
		m.state.Focus = len(texts)
		return m.change(func(err error) tea.Cmd {
			m.state.Focus = focus
			return refused(err)
		}, scenarios.Learners(append(texts, strings.TrimSpace(text))))
	}})
}

func (m *Model) askRound() tea.Cmd {
	help := "From 1 to " + theme.Count(m.lastRound()) + "."
	return m.ask("Go to a round", field{"round", "", help, func(text string, refused func(error) tea.Cmd) tea.Cmd {
		round, err := positive("", strings.ReplaceAll(text, ",", ""))
		if err != nil || round != math.Trunc(round) || round > float64(m.lastRound()) {
			return refused(errors.New("Type a whole number. " + help))
		}
		return m.seek(int(round))
	}})
}

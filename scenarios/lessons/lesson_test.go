package lessons

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/view"
)

// Expected numbers are worked by hand. On `alternating` with T = 16, D = 2 and
// G = 1, so η = 0.5. OGD plays 0, −η/2, η/2, … and has regret 15·η/2 + 0.5. FTL's is 15.5.

const frozen = "testdata/format1.toml"

func anySetup(Setup) error { return nil }

// edited parses the frozen lesson with one passage replaced.
func edited(t *testing.T, old, replacement string) (*Lesson, error) {
	t.Helper()
	text, err := os.ReadFile(frozen)
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("no %q in %s: %v", old, frozen, err)
	}
	return Parse(host.System{}, strings.NewReader(strings.Replace(string(text), old, replacement, 1)))
}

func mustOpen(t *testing.T, source string) *Lesson {
	t.Helper()
	l, err := Open(host.System{}, source)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func slide(t *testing.T, l *Lesson, i int) *Slide {
	t.Helper()
	s, err := l.Slide(t.Context(), i)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func written(text Text) (all string) {
	for _, piece := range text {
		if all += piece.Words; piece.Value != nil {
			all += fmt.Sprintf("%.4g", piece.Value)
		}
	}
	return all
}

func TestEveryBuiltinLessonHolds(t *testing.T) {
	for _, name := range All() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := mustOpen(t, name)
			if l.Teaches == "" || l.Number() > 0 && mustOpen(t, fmt.Sprint(l.Number())).Source != name {
				t.Errorf("it is lesson %d, and teaches %q", l.Number(), l.Teaches)
			}
			if faults := l.Check(t.Context(), anySetup); faults != nil {
				t.Error(errors.Join(faults...))
			}
			for k := range l.Steps {
				s := slide(t, l, k)
				for j, option := range s.Options {
					if j != s.Right && option.Say == nil {
						t.Error(l.Blame(k, fmt.Errorf("wrong answer %d gets no reply", j+1)))
					}
				}
			}
		})
	}
}

func TestAFormat1LessonOpensWhole(t *testing.T) {
	l := mustOpen(t, frozen)
	if faults := l.Check(t.Context(), anySetup); faults != nil || l.Conditions() != 4 {
		t.Fatal(faults, l.Conditions())
	}
	read, choose, count, solve := slide(t, l, 0), slide(t, l, 1), slide(t, l, 2), slide(t, l, 3)
	for _, c := range []struct{ got, want any }{
		{[]any{l.Title, l.Teaches, l.Hide}, []any{"Format 1", "Every key of the format.", []Part{Constants}}},
		{read.Before.State, view.State{Round: 3, Phase: view.Gradient, Focus: 1, Pane: view.IteratesPane, Chart: view.PerRound, Stage: view.TotalLoss, Full: true, Zoom: 8}},
		{read.Before.Hide, []Part{Caption, BestPoint, Bounds, Constants}},
		{read.Before.Drawings[0].Points, [][2]float64{{-1, -1}, {1, 1}}},
		{written(read.Text), "The step is η = [0.5], in {braces}.\nOGD plays [0.25]."},
		{len(read.Text.Paragraphs()), 2},
		{[]any{string(choose.Before.Sweep), choose.After.State.Round, choose.Right}, []any{"scale", 16, 1}},
		{written(choose.Hints[1]) + written(choose.Options[0].Say) + written(choose.Explain), "FTL pays [1] a round.OGD's is [4.25].It is [15.5]."},
		{[]int{count.Match([]float64{8.5}), count.Match([]float64{8.6}), count.Match([]float64{32}), count.After.ProofRows}, []int{0, -1, 1, 6}},
		{[]any{solve.First, solve.Right, written(solve.Explain)}, []any{3, 1, "It takes a step of [0.5]."}},
		{written(solve.Attempts[2].Status), "Regret is [8]."},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
	if a, err := solve.Try(t.Context(), "0.2"); err != nil || !a.Solved || written(a.Status) != "Regret is [2]." {
		t.Errorf("a value of the student's own gave %q, %v", written(a.Status), err)
	}
}

func TestCheckNamesTheStepAndTheFault(t *testing.T) {
	for _, c := range []struct{ old, replacement, want string }{
		{"D / (G * sqrt(T))", "D / (G * T)", `step 1, "Read": this claim is false: near(eta(), D / (G * T))`},
		{`"near(eta(), D / (G * sqrt(T)))"`, `"eta()"`, "it must be true or false"},
		{"{x()}", "{nonsense()}", "unknown name nonsense"},
		{"{x()}", "{x(17)}", "no round 17 in a game of 16"},
		{"{x()}", "{1/0}", "not a finite number"},
		{"{x()}", "{x()", "a brace has no partner"},
		{"{x()}", `{guarantee('ftl')}`, "ftl has none"},
		{"{x()}", "{map(1..1000000000, #)}", "memory budget"},
		{"**step**", "**step", "never closed"},
		{"round = 3", "round = 17", "round 17 is past the last"},
		{"1, f(1)]", "1]", "other shapes from 2 to"},
		{`regret("ogd") >`, `regret("ogd") <`, `step 2, "Choose": exactly one choice must have an ` + "`if` that holds, and 2 do"},
		{`"D * G * T"`, `"8.25"`, `step 3, "Count": the mistake "8.25" is within the tolerance`},
		{"regret() < 7", "regret() < 70", `step 4, "Solve": the challenge is solved before`},
		{"regret() < 7", "regret() < 1", `step 4, "Solve": none of the challenge's values reaches its goal`},
		{`"0.1", `, `"big", `, `with the value "big"`},
		{`"alternating"`, `"nowhere.toml"`, "no such file"},
	} {
		l, err := edited(t, c.old, c.replacement)
		if err != nil {
			t.Fatal(err)
		}
		if got := errors.Join(l.Check(t.Context(), anySetup)...); got == nil || !strings.Contains(got.Error(), c.want) {
			t.Errorf("with %s: got %v, want %s", c.replacement, got, c.want)
		}
	}
}

func TestAMalformedLessonIsRefused(t *testing.T) {
	for _, c := range []struct{ old, replacement, want string }{
		{"format = 1\n", "format = 3\nnovelty = 1\n", "from a later ogdlab"},
		{"format = 1\n", "", "opens with format = 2"},
		{"zoom = 8", "zom = 8", `line 18: unknown key "step.zom"`},
		{"zoom = 8", "zoom = ", "line 18"},
		{`scenario = "alternating"`, "", "the first step must name a scenario"},
		{`scenario = "alternating"`, `scenario = "-"`, "a built-in or a file"},
		{`title = "Count"`, `title = "Read"`, "an earlier step has the same title"},
		{`"gradient"`, `"gradent"`, "phase must be one of"},
		{`"constants"`, `"all"`, "hide must be one of"},
		{"tolerance = 0.5", "tolerance = nan", "tolerance must be"},
		{`explain = "It is {regret()}."`, "", "add explain"},
		{`sweep = "scale"`, `answer = "1"`, "only one of"},
		{`pane = "proof", `, "", "proof_rows"},
		{`first = "2"`, `first = "3"`, "not among the values"},
		{`lever = "eta"`, "", "a challenge needs a lever"},
	} {
		if _, err := edited(t, c.old, c.replacement); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %s", c.replacement, err, c.want)
		}
	}
	if _, err := Open(host.System{}, "prof"); err == nil || !strings.Contains(err.Error(), "proof") {
		t.Errorf("a near miss gave %v", err)
	}
}

func TestAScenarioFileIsFoundBesideItsLesson(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"game.toml":   "rounds = 9\n[set]\nkind = 'box'\nlower = [0]\nupper = [3]\n[loss]\nfamily = 'linear'\n[stream]\nkind = 'cycle'\nvalues = [[2]]",
		"lesson.toml": "format = 1\ntitle = 'Mine'\n[[step]]\ntitle = 'One'\nscenario = 'game.toml'\ntext = '{guarantee(T)}'",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got := written(slide(t, mustOpen(t, filepath.Join(dir, "lesson.toml")), 0).Text); got != "[18]" { // D·G·√T = 3·2·3
		t.Errorf("got %s", got)
	}
}

func TestTheLessonsExampleInTheManualHolds(t *testing.T) {
	manual, err := os.ReadFile("../../docs/lessons.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(manual), "```toml\n")
	example, _, _ = strings.Cut(example, "```")
	l, err := Parse(host.System{}, strings.NewReader(example))
	if err != nil {
		t.Fatal(err)
	}
	if faults := l.Check(t.Context(), anySetup); faults != nil {
		t.Error(faults)
	}
	for name := range newEngine(t.Context(), slide(t, l, 0).Before).facts() {
		if !strings.Contains(string(manual), "`"+name+"(") {
			t.Errorf("the manual leaves out %s()", name)
		}
	}
}

func TestAnswersAreReadAsStudentsTypeThem(t *testing.T) {
	for text, want := range map[string]float64{
		"0.25": 0.25, ".5": 0.5, "1.": 1, "1/4": 0.25, "−3": -3, "+2": 2, " 7 ": 7, "010": 10, "1/sqrt(16)": 0.25, "2^3": 8, "5,690": 5690, "1e-2": 0.01,
		"SQRT(9)": 3, "√9": 3, "½": 0.5, "2sqrt(2)": math.Sqrt(8), "1/√400": 0.05,
	} {
		if got, err := ParseNumber(text); err != nil || math.Abs(got-want) > 1e-12 {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "-", "0,5", "0,500", "1/0", "sqrt(-1)", "1 2", "1 < 2", "regret()", "1..3"} {
		if got, err := ParseNumber(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestGlossaryTermsAreFoundOnlyAsWholeWords(t *testing.T) {
	var found []string
	for _, section := range Glossary() {
		for _, term := range section.Terms {
			if term.Name == "" || term.Means == "" || slices.Contains(term.Signs, "") {
				t.Errorf("incomplete term %+v", term)
			}
			if term.In("OGD: ηD²") {
				found = append(found, term.Name)
			}
		}
	}
	if want := []string{"η", "D", "OGD"}; !slices.Equal(found, want) { // and neither G nor GD
		t.Errorf("got %q, want %q", found, want)
	}
}

func TestALessonOfFormat1MeetsTheScenariosThatItKnew(t *testing.T) {
	for _, name := range scenarios.BuiltinNames() {
		text, err := shipped.ReadFile("format1/" + name + ".toml")
		if err != nil {
			continue // it came later
		}
		want, _ := scenarios.Parse(bytes.NewReader(text))
		got, err := scenarios.Open(host.System{}, name, (&Lesson{Format: 1}).restoring(name)...)
		if err != nil {
			t.Fatal(err)
		}
		got.File.Title, got.File.About, got.File.Teaches = want.Title, want.About, want.Teaches
		if got.File.TOML() != want.TOML() {
			t.Errorf("got\n%s\nwant\n%s", got.File.TOML(), want.TOML())
		}
	}
}

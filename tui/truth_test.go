package tui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/view"

	tea "charm.land/bubbletea/v2"
)

const faults = "../scenarios/testdata/faults/"

func TestNoRegretStandsBesideAGuaranteeThatItBreaks(t *testing.T) {
	s := open(t, faults+"wanders.toml", "view.details=true").press(":").enter("50").sees("≤ 11.2", "R·G·√")
	s.press("G").sees("639 none", "convexity failed in round 51").lacks("≤ 20", "R·G·√").press("4").sees("Line 1 breaks")
}

func TestTheLevelGoesOnceGIsBroken(t *testing.T) {
	s := open(t, "alternating", "loss.gradient_bound=0.7").sees("D·G·√").press("right").lacks("D·G·√")
	s.press("w w w").lacks("D·G·√")
}

func TestAFreeSetsComparatorsEndAtR(t *testing.T) {
	s := open(t, "alternating", "set.kind=free", "set.lower=", "set.upper=", "set.radius=1", "stream.values=[[1]]", "learners=ogd")
	s.press("G").sees("every point within R", "on the rim").lacks("every fixed point")
}

func TestAPreconditionedLearnerShowsItsOwnConstants(t *testing.T) {
	// By NumPy: the two condition numbers, and the box's diagonal in the coordinates P⁻¹x.
	s := open(t, "precondition", "learners=gd:precondition=jacobi", "loss.ridge=100")
	s.sees("condition number 20.7", "condition number 1.62", "D 48.4")
}

func TestSentencesOnTheGradientHoldOnAHilltopAndAtAKink(t *testing.T) {
	sentence := func(formula string) *session {
		return open(t, "alternating", "loss.family=formula", "loss.formula="+formula).resize(160, 24).press("f . . .")
	}
	sentence("-x^2").sees("a hilltop").lacks("no point does better")
	sentence("x^2").sees("no point does better")
	sentence("max(0, x)").sees("kink", "g = 0.5").lacks("lower to the left")
}

func TestAChangedGameSaysSoUntilItIsReset(t *testing.T) {
	open(t, "adam-fails").press("x").sees("adam-fails (changed)").lacks("worst point", "Slopes 3").press("R").sees("walks to the worst point")
}

func TestEnterOnAnUntouchedFieldChangesNothing(t *testing.T) {
	for _, name := range []string{"adaptive", "strongly-convex", "drift"} {
		s := open(t, name, "rounds=30").press("right")
		before := s.app.Command()
		for field := range 14 {
			if after := s.press("e " + strings.Repeat("down ", field) + "enter").app.Command(); after != before {
				t.Fatalf("field %d made %s of %s", field+1, after, before)
			}
		}
	}
}

func TestAnExportShowsItsProgressAndIsWholeOrAbsent(t *testing.T) {
	for _, leave := range []func(*session){func(s *session) { s.app.Close() }, func(s *session) { s.press("esc").sees("cancelled") }} {
		s := open(t, "portfolio", "rounds=20000")
		dir := t.TempDir()
		s.app.host = host.System{Dir: dir}
		s.send(keyPress("E"))
		s.send(keyPress("right"))
		s.sees("Exporting…").until(func() bool {
			begun, _ := os.ReadDir(dir)
			return len(begun) > 0
		})
		if early, _ := filepath.Glob(filepath.Join(dir, "portfolio*")); early != nil {
			t.Errorf("%v has its name before it is whole", early)
		}
		leave(s)
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
	}
}

func TestReloadingSurvivesWhateverHappensToThePaths(t *testing.T) {
	t.Chdir(t.TempDir())
	must := func(errs ...error) {
		t.Helper()
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
	}
	rows := func(path string, n int) error {
		return os.WriteFile(path, []byte("z\n"+strings.Repeat("1\n", n)), 0o600)
	}
	scenario := func(path, data string) error {
		text := `set = {kind = "ball", radius = 1}` + "\nloss.family = 'linear'\nstream = {kind = 'data', file = '" + data + "'}"
		return os.WriteFile(path, []byte(text), 0o600)
	}
	must(os.Mkdir("a", 0o700), scenario("a/s.toml", "one.csv"), rows("a/one.csv", 3))
	s := open(t, "a/s.toml").sees("round 1/3")
	await := func(text string) { s.until(func() bool { return strings.Contains(squeeze(s.text()), text) }) }

	must(scenario("a/s.toml", "two.csv"))
	await("last good game")
	must(rows("a/two.csv", 4))
	await("round 1/4")
	must(os.RemoveAll("a"))
	await("last good game")
	must(os.Mkdir("a", 0o700), scenario("a/s.toml", "two.csv"), rows("a/two.csv", 5))
	await("round 1/5")
	for _, n := range []int{6, 7} {
		target := fmt.Sprint(n, ".csv")
		must(rows("a/"+target, n), os.Remove("a/two.csv"))
		if os.Symlink(target, "a/two.csv") != nil {
			t.Skip("no symbolic links")
		}
		await(fmt.Sprint("round 1/", n))
	}
}

func TestTheKeypadAndOtherLayoutsWork(t *testing.T) {
	s := open(t, "alternating").press(": 7")
	s.send(tea.KeyPressMsg{Code: tea.KeyKpEnter})
	s.settle().sees("round 7/100")
	s.send(tea.KeyPressMsg{Code: 'с', BaseCode: 'c', Mod: tea.ModCtrl})
	if s.until(func() bool { return s.quit }); !s.app.View().KeyboardEnhancements.ReportAlternateKeys {
		t.Error("the terminal is not asked for a key's place")
	}
}

func TestAClassifierStandsBesideTheMajorityAndSaysWhereItsBallBinds(t *testing.T) {
	s := start(t, Scenario(load(t, faults+"rare-class-wide.csv", "stream.target=y"), view.State{Round: 1}), 160, 48)
	s.press("G d").sees("always guess the majority: 3", "on the chosen ball's edge").press("i space").sees("Columns p0, p1", "p29")
}

func TestARegressionShowsItsPredictions(t *testing.T) {
	// The first patient's progression is 151, and the weights start at 0.
	open(t, "regression").resize(160, 48).sees("against true", "this row", "predicts 0, true 151").press("v v").sees("triglycerides")
}

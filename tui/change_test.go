package tui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
)

func TestPlusAndMinusRedrawTheGameAtTheSameRound(t *testing.T) {
	s := whipsaw(t).press("G + +").sees("round 100/100", "η 0.4", "OGD ×2", "20.3 ≤ 25")
	s.press("- -").sees("η 0.2", "10.4 ≤ 20").press("tab +").sees("FTL has no step size")
}

func TestQuickRetunesEndAtTheLastOneAsked(t *testing.T) {
	s := whipsaw(t, "rounds=4000000").press("G")
	for range 6 {
		s.send(keyPress("+"))
	}
	s.settle().sees("OGD ×10", "η 0.01", "20,000 ≤ 20,200") // η/2 a round
}

func TestTypingExactValues(t *testing.T) {
	s := whipsaw(t).press("G")
	s.set("step η", "0.5").sees("η 0.5", "≤ 29")
	s.set("step η", "-1").sees("eta must be a positive number", "-1").press("esc").sees("η 0.5")
	s.press("R").sees("round 1/100", "η 0.2")
	s.set("horizon T", "400").sees("round 1/400", "η 0.1")
	s.set("start x₁", "0.25").sees("x = 0.25")
	s.set("start x₁", "7").sees("outside the set").press("esc")
	s.set("set size D", "0.2").sees("D 0.2", "x = 0.1")
	open(t, "strongly-convex").set("σ", "4").sees("η 0.25", "G 8")
}

func TestSeedsChangeARandomGameAndComeBack(t *testing.T) {
	s := open(t, "absolute").press("G")
	first := s.lab().Scene().Frame().Total
	if s.press("n").sees("Seed 2").lab().Scene().Frame().Total == first {
		t.Error("a new seed gave the same game")
	}
	if s.set("seed", "1").lab().Scene().Frame().Total != first {
		t.Error("the old seed gave another game")
	}
	whipsaw(t).press("n").sees("Nothing in this game is random")
}

func TestPastTheHorizonAFixedStepsRegretTurnsLinear(t *testing.T) {
	whipsaw(t).press("> >").sees("round 400/400", "η 0.2", "40.4 ≤ 50")
}

func TestAddingAndRemovingLearnersAndKeepingAGhost(t *testing.T) {
	s := whipsaw(t).press("G o a").enter("adam").sees("■ Adam", "ghost: OGD")
	s.press("a").enter("eg").sees("needs the simplex").press("esc x").lacks("Adam")
	s.press("x x").sees("The last learner stays").press("o").lacks("ghost: OGD")
}

func TestTheDialTurns(t *testing.T) {
	open(t, "drift", "view.chart=dynamic").press("[ [ [ [ G").sees("drift 0", "P = 0").press("]").sees("drift 0.1")
}

func TestTypingALossFormula(t *testing.T) {
	s := whipsaw(t).press("right")
	s.set("loss formula", "2x² + |x − y|").sees("column 12").press("backspace backspace").enter("z|").sees("G ≈5")
	s.press("i").lacks("not proved convex").sees("every loss is convex", "only an estimate").press("esc")
	s.set("loss formula", "log(x)").sees("undefined at x = -1").press("esc")
	s.set("loss formula", "sin(3x)").sees("the loss is not convex")
}

func TestADivergedRunSaysSo(t *testing.T) {
	s := open(t, "strongly-convex", "set.kind=free", "set.lower=", "set.upper=", "set.radius=1", "loss.gradient_bound=5")
	s.set("step η", "1e300").press("G").sees("diverged at round 1").press("4").sees("has diverged")
}

// The losses of the case that attains the bound: four pushes to the far edge, then each undone in turn.
const tightLosses = "+ + + + - + - + - + - + - + - +"

func TestTheAdversaryCanAttainTheBoundAndSaveTheGame(t *testing.T) {
	t.Chdir(t.TempDir())
	s := whipsaw(t).press("A").sees("push OGD's regret up to 8")
	s.press("- - u u").sees("push OGD's regret").press(tightLosses).sees("Regret 8 of 8", "attained the bound", "round 16/16")
	s.press("+").sees("The game is over").press("s").sees("alternating.toml")
	open(t, "alternating.toml").sees("round 16/16", "8 ≤ 8")
	s.press("u enter").enter("3").sees("‖g‖ exceeded G in round 16")
}

func TestTheAdversaryInTwoDimensions(t *testing.T) {
	open(t, "projection").press("A " + strings.NewReplacer("+", "right", "-", "left").Replace(tightLosses)).sees("Regret 8 of 8")
	open(t, "regression", "rounds=20").press("A").sees("1 or 2 dimensions")
}

func TestPlayingTheLearnerBesideOGD(t *testing.T) {
	t.Chdir(t.TempDir())
	// The first loss is x/2. Playing −0.4 pays −0.2 where the best pays −0.5.
	s := whipsaw(t).press("L left left").sees("still hidden", "You commit to", "x = −0.4").lacks("f(x)")
	s.press("enter").sees("you 0.3, OGD 0.5", "You paid −0.2").press("u").sees("hidden", "you 0, OGD 0")
	s.press("e").enter("0").press(strings.Repeat("enter ", 31)).sees("round 16/16", "you 0.5", "You win").press("s")
	open(t, "alternating.toml").sees("You 0.5 none")
}

func TestSweepsOnScreen(t *testing.T) {
	s := whipsaw(t).press("w").sees("Regret against the step", "least 20 at c = 1")
	s.press("w").sees("Regret against the horizon", "OGD: slope 0.4", "FTL: slope 1.0").press("v").sees("D·G·√T").lacks("slope")
	if got, want := s.app.Command(), "ogdlab sweep alternating --learner ogd --learner ftl --with view.details=true --over rounds --linear"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	open(t, "lower-bound").press("w W +").sees("mean of 200 seeds", "·D·G·√T")
}

func TestALongSweepShowsProgressAndCancels(t *testing.T) {
	s := whipsaw(t, "rounds=3000000")
	s.send(keyPress("w"))
	s.sees("Esc cancels").press("esc").sees("round 1/3000000")
}

func TestAnExportNeverOverwrites(t *testing.T) {
	t.Chdir(t.TempDir())
	s := whipsaw(t).press("G E").sees("alternating-export").press("w E").sees("alternating-export-2")
	for pattern, want := range map[string]int{"alternating-export/*.svg": 3, "alternating-export/*": 10, "alternating-export-2/sweep-scale.*": 4} {
		if got, _ := filepath.Glob(pattern); len(got) != want {
			t.Errorf("%s matches %v, want %d files", pattern, got, want)
		}
	}
	s.press("esc").app.host = host.System{Dir: "missing"}
	s.press("E").sees("nothing was exported").press("s").sees("nothing was saved")
}

func TestASavedStateOpensTheSame(t *testing.T) {
	t.Chdir(t.TempDir())
	s := open(t, "drift").press("] + r n G left c b d 3 s").sees("drift.toml").press("f f")
	if got := open(t, "drift.toml").text(); got != s.text() {
		t.Errorf("saved:\n%s\nopened:\n%s", s.text(), got)
	}
}

func TestAFileReloadsWhenSavedAndAMistakeKeepsTheLastGoodGame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.toml")
	original, _ := scenarios.BuiltinText("alternating")
	save := func(text string) { // as editors do, by replacing the file
		if err := os.WriteFile(path+"~", []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Rename(path+"~", path); err != nil {
			t.Fatal(err)
		}
	}
	save(original)
	s := open(t, path).press("right right")
	await := func(text string) { s.until(func() bool { return strings.Contains(squeeze(s.text()), text) }).settle() }
	save(strings.Replace(original, "rounds = 100", "rounds = 400", 1))
	await("round 3/400")
	save(strings.Replace(original, "rounds = 100", "rouds = 50", 1))
	await(`unknown key "rouds"`)
	s.sees("round 3/400", "last good game")
}

func TestBareDataSaysWhatWasChosen(t *testing.T) {
	path := filepath.Join(t.TempDir(), "houses.csv")
	if err := os.WriteFile(path, []byte("name,area,price\nA,50,100\nB,80,170\nC,65,130\nD,120,260\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	open(t, path, "stream.target=price").sees("squared loss", "ball of radius", `"name"`).press("esc").sees("round 1/4")
}

package tui

import (
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/lessons"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/scene/words"
	"ogdlab/tui/styled"
)

// Expected numbers in these stories are worked by hand. On `alternating`, D = 2,
// G = 1 and T = 100, so η = 0.2. OGD plays 0, −0.1, 0.1, −0.1, … and pays 0.1 a
// round after the first; the best fixed point's loss is always −0.5.

func TestANewcomerIsOnTheTourAfterOneKey(t *testing.T) {
	h := host.System{Progress: newStore(t)}
	s := startOn(t, h, Menu, 80, 24).lacks("continue").press("enter").sees("The point",
		"the set").lacks("Regret", "target", "η")
	s.press("enter").sees("target").press("enter").sees("x′, outside").press("enter").sees("projected").lacks("best fixed")
	s.press("enter").until(func() bool {
		return strings.Contains(s.text(), "round 9/40") || strings.Contains(s.text(), "round 40/40")
	})
	s.sees("Total loss").lacks("D·G·√t").press("enter").sees("D·G·√t").press("enter").sees("Lesson 1")
	s.press("esc esc down enter").press("G pgup pgup down enter").sees("Lesson 13").press("esc") // a look at lesson 13
	startOn(t, h, Menu, 80, 24).sees("continue Lesson 13").press("enter").sees("Two valleys again")
}

func TestTheMenuPlaysAScenario(t *testing.T) {
	s := start(t, Menu, 80, 24).press("down down down").sees("absolute", "This round's loss", "Regret")
	s.press("enter").until(func() bool { return !strings.Contains(s.text(), "round 1/200") })
	s.press("space").sees("paused").press("esc").sees("Online Gradient Descent, round by round")
}

func TestTheScreenStartsWithOneThing(t *testing.T) {
	s := open(t, "adversary").sees("OGD plays 0.5, pays 0.5", "D·G·√t", "OGD's guarantee").lacks("η", "dynamic")
	s.press("b").lacks("D·G·√t", "guarantee", "≤").press("b d").sees("D 1 G 1 η 0.0707", "dynamic regret")
	s.press("d + +").sees("is tuned for t = 50") // twice the step suits a quarter of the rounds
}

func TestEachScenarioClosesWithASentenceAndALesson(t *testing.T) {
	for _, name := range scenarios.BuiltinNames() {
		s := open(t, name).lacks("enter lesson").press("G").sees("enter lesson").lacks("closing:", "regret is too")
		closing := words.Closing(s.lab().Scene()).String()
		if s.lab().Scene().Analysis.Closing == nil ||
			len(cells.NewGrid(theme.Theme{}, 78, 1).Wrap(styled.Say(0, closing))) > 2 {
			t.Errorf("%s closes with %q, want two rows of its own at most", name, closing)
		}
	}
	s := open(t, "alternating").press("G").sees("for a regret of 99.5", "lesson 4")
	s.press("enter").sees("Lesson 4").press("esc").set("horizon T", "10").press("G").sees("After 10 rounds", "9.5 for FTL")
	open(t, "alternating", "closing={nothing()}").press("G").sees("closing:", "nothing")
}

func TestTheComparatorMovesAndTheProofStillHolds(t *testing.T) {
	s := open(t, "projection").press("G u v").sees("Projection never moves away").press("u")
	for key := range strings.FieldsSeq("left left down down down left left left up right") {
		s.press(key).sees("with u = (", "round 25/25").lacks("✗")
	}
	s.press("backspace").sees("with u the best").press("esc left").sees("round 24/25")
}
func TestSteppingShowsEachRoundsArithmeticAtEverySize(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {100, 30}, {160, 48}, {240, 70}} {
		s := whipsaw(t).resize(size[0], size[1]).sees("round 1/100", "D 2 G 1 η 0.2")
		s.press("right right").sees("round 3/100", "x = 0.1", "x′ = 0.1 − 0.2·1 = −0.1", "0.7 ≤ 10.3", "best fixed point −1")
		s.press("G").sees("round 100/100", "10.4 ≤ 20", "99.5 none", "D·G·√t", "a step tuned for t promises")
		s.press("left").sees("round 99/100").press("g").sees("round 1/100")
	}
}

func TestPlayStopsAtTheLastRound(t *testing.T) {
	s := open(t, "projection").press("up up up up space")
	s.until(func() bool { return strings.Contains(s.text(), "round 25/25  paused") }).sees("round 25/25")
}

func TestAnAdversaryGivesEachLearnerItsOwnBestPoint(t *testing.T) {
	open(t, "adversary").press("d right right").sees("best for these losses: 0").resize(160,
		48).press("tab").sees("losses that FTL met")
}

func TestAClickerStepsThroughPhasesAndTheLossStaysHidden(t *testing.T) {
	s := whipsaw(t).press("right right pgdown")
	s.sees("round 3/100", "OGD commits to x = 0.1", "still hidden", "0.6 ≤ 10.2").lacks("0.7 ≤")
	s.press("pgdown").sees("The loss is revealed", "0.7 ≤ 10.3").lacks("hidden")
	s.press("pgdown").sees("The slope at x is g = 1")
	s.press(".").sees("OGD steps against the gradient", "0.2·1 = −0.1")
	s.press(".").sees("x′ is inside the set")
	s.press(".").sees("round 4/100", "commits to x = −0.1")
	s.press("pgup").sees("round 3/100", "x′ is inside the set").press("esc").sees("play x = 0.1")
}

func TestJumpingToARoundAndToTheNextProjection(t *testing.T) {
	// From 0 with η = 0.2 against a slope of 1, the sixth step is the first to pass −1.
	s := whipsaw(t, "stream.first=", "stream.values=[[1]]")
	s.press("p").sees("round 6/100", "outside, so x⁺ = −1")
	s.press(":").enter("101").sees("From 1 to 100").press("backspace").enter("").sees("round 10/100")
	whipsaw(t).press("p").sees("does not step outside")
}

func TestTheMouseScrubsTheTimeline(t *testing.T) {
	s := whipsaw(t)
	s.send(tea.MouseClickMsg{X: 1, Y: 22, Button: tea.MouseLeft})
	s.send(tea.MouseMotionMsg{X: 79, Y: 10, Button: tea.MouseLeft})
	s.sees("round 100/100")
	s.send(tea.MouseReleaseMsg{X: 79, Y: 10})
	s.send(tea.MouseMotionMsg{X: 1, Y: 22})
	s.send(tea.MouseWheelMsg{Button: tea.MouseWheelUp})
	s.sees("round 99/100")
}

func TestEachReadingOfTheChart(t *testing.T) {
	s := whipsaw(t).press("G")
	for _, want := range [][]string{
		{"Regret / t", "FTL: 0.995"}, {"Regret / √t", "FTL: 9.95"}, {"Regret / ln t", "FTL: 21.6"}, {"log-log", "FTL: 99.5"},
		{"Total loss", "FTL: 99", "best fixed: −0.5"}, {"Dynamic regret", "FTL: 198"},
		{"Work done", "FTL: 5,050", "OGD: 100"},
	} {
		s.press("c").sees(want...)
	}
}

func TestFullScreenAndZoom(t *testing.T) {
	s := whipsaw(t, "rounds=100000").press("3 f").sees("The point played").lacks("This round")
	s.press("esc 2 G z z z z z z z").sees("This round", "Charts span rounds 99,993 to 100,000",
		"99996").press("Z Z Z Z Z Z Z Z").sees("rounds 1 to 100,000")
}

func TestNegativeRegretIsExplained(t *testing.T) {
	open(t, "drift").press("G d").sees("it beat every fixed point").press("c").sees("path bound")
}

func TestTheStageShowsTheTotalLossAndMagnifiesASmallStep(t *testing.T) {
	open(t, "absolute", "rounds=1000", "learners=ogd:eta=0.001").press("G").lacks("as long").press(
		", ,").sees("× as long").press("esc v").sees("Total loss of each x")
}

func TestTheProofFollowsTheRuleAndNamesTheLineThatBreaks(t *testing.T) {
	whipsaw(t).press("d G 4").sees("‖x₁ − u‖²/(2η) + (η/2)Σ‖g‖²", "≤ 20 ✓").press("v v v").
		sees("telescope", "bound − R = 9.6").lacks("✗").press("r").sees("1.5·D·G·√t",
		"≤ 30 ✓").press("tab").sees("has no proof here")
	open(t, "strongly-convex").resize(120, 30).press("G 4").sees("− (σ/2)‖x − u‖²",
		"G²(1 + ln t)/(2σ)").press("-").sees("Line 4 breaks: the step is below 1/(σt)")
	open(t, "nonconvex").press("G 4").sees("Line 1 breaks: the loss is not convex", "✗")
	whipsaw(t, "loss.gradient_bound=0.7").press("G 4").sees("Line 4 breaks: ‖g‖ exceeded G in round 2")
}

func TestTheStagesOfTheLaterScenarios(t *testing.T) {
	open(t, "regression", "view.stage=", "view.chart=total").press("G").sees("bmi", "intercept", "guess the mean")
	open(t, "classify").press("G").sees("at first", "Predicts", "of 200")
	open(t, "digits", "rounds=60").press("G").sees("input", "weights", "Predicts", "of 60")
	open(t, "precondition").sees("After rescaling", "condition number 34.1", "condition number 1.27")
	open(t, "adaptive").press("G v").sees("Step sizes", "rare", "AdaGrad", "OGD")
	open(t, "experts").press("G").sees("expert 1", "other 97")
	open(t, "experts", "dimension=3").sees("all expert 1", "loses")
	open(t, "portfolio").press("G").sees("Wealth", "best single stock")
	open(t, "nonconvex").press("v").sees("Not convex", "chord")
	open(t, "sgd", "rounds=50").press("G 5").sees("n = 569", "Jensen", "D·G′/√T", "one row's G′", "the mean's G").
		set("error ε", "0.5").sees("error ε = 0.5")
}

func TestEveryScenarioDrawsEveryViewCleanly(t *testing.T) {
	for _, name := range scenarios.BuiltinNames() {
		t.Run(name, func(t *testing.T) {
			s := open(t, name, "rounds=40").lacks("…  D", "…  R") // the line about it is whole
			for _, size := range [][2]int{{80, 24}, {160, 48}, {50, 16}} {
				s.resize(size[0], size[1])
				for key := range strings.FieldsSeq("g . . . . . G d tab 1 v v v v v 2 c c c c c c c c c c c 3 4 v v v d 5 6 f 2 f") {
					if why := flaw(s.press(key).app.View().Content, size[0], size[1]); why != "" {
						t.Fatalf("at %v after %s, %s:\n%s", size, key, why, s.text())
					}
				}
			}
		})
	}
}

func TestATinyTerminalNamesTheSizeThatItNeeds(t *testing.T) {
	open(t, "absolute").resize(0, 0).resize(40, 10).sees("needs 50×16").resize(80, 24).sees("round 1/200")
}

func TestProjectorModeHasOnePictureAndOneLineOfText(t *testing.T) {
	s := whipsaw(t).resize(160, 48).press("G left").sees("The point played").press("P").sees("Regret", "OGD 10.3 ≤ 19.9")
	s.lacks("The point played", "This round's loss", "? help").press(". .").sees("This round's loss").lacks("Regret")
}
func TestASCIIModeDrawsNothingElse(t *testing.T) {
	for _, name := range scenarios.BuiltinNames() {
		s := open(t, name, "rounds=20").press("T").resize(160, 48)
		for key := range strings.FieldsSeq("G v c . . . . . 4 e esc i esc ? esc") {
			text := s.press(key).text()
			if at := strings.IndexFunc(text, func(r rune) bool { return r > unicode.MaxASCII }); at >= 0 {
				t.Fatalf("%s shows %q after %s:\n%s", name, []rune(text[at:])[0], key, text)
			}
		}
	}
}

func TestWithoutColourCurvesDifferInShape(t *testing.T) {
	s := whipsaw(t).press("G")
	s.app.theme.NoColour = true
	if frame := s.sees("◆", "●").app.View().Content; strings.Contains(frame, "38;") || strings.Contains(frame, "48;") {
		t.Errorf("the frame has colours: %q", frame)
	}
}

func TestHelpListsTheKeysAndQuitPrintsTheWayBack(t *testing.T) {
	s := open(t, "adversary").press("?").sees("play or pause", "smaller or larger step").press("?").sees("round 1/200")
	s.press("+ right right . c tab b P q").until(func() bool { return s.quit })
	want := "ogdlab adversary --learner ogd:scale=1.5 --learner ftl --at 3 --phase play --focus 2 --chart average --no-bounds --projector"
	if got := s.app.Command(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestUsersTextNeverReachesTheTerminalAsAnEscape(t *testing.T) {
	hostile := "\x1b]0;owned\a\x1b[2J\u009b31m\u202e漢字🇬🇧"
	s := open(t, "portfolio", "closing="+hostile, "view.labels="+scenarios.Literal([]string{hostile}), "title="+hostile,
		"about="+hostile, "view.names="+scenarios.Literal([]string{hostile, "b", "c"}))
	for _, key := range []string{"right", "G", "i"} {
		frame := s.press(key).app.View().Content
		if strings.ContainsAny(frame, "\a\u009b\u202e") || strings.Contains(frame, "\x1b]") ||
			strings.Contains(frame, "\x1b[2J") || flaw(frame, 80, 24) != "" {
			t.Errorf("unsafe frame: %q", frame)
		}
	}
}

func TestALessonOpenedFromAScenarioCountsInTheMenuBeneath(t *testing.T) {
	s := start(t, Menu, 80, 24)
	shared := s.app.Progress()
	s.run(s.app.Teach("convexity"))
	s.settle().press("pgdown pgdown pgdown")
	if at, begun := shared.Resume(lessons.Course(s.app.Host())); !begun || at != 0 {
		t.Errorf("the menu's progress resumes at %d, begun %v; want the first lesson, begun", at, begun)
	}
}

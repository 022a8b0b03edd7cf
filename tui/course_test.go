package tui

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/adrg/xdg"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/lessons"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/scene/words"
)

// TestMain keeps every test of this package away from the user's own progress.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "ogdlab-state")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	scratch = dir
	os.Setenv("XDG_STATE_HOME", dir)
	xdg.Reload()
	m.Run()
}

func newStore(t *testing.T) string { return filepath.Join(t.TempDir(), "progress.json") }

// learn opens a lesson at 80×24, or the list if source is empty.
func learn(t *testing.T, store, source string) *session {
	t.Helper()
	var l *lessons.Lesson
	if source != "" {
		var err error
		if l, err = lessons.Open(host.System{}, source); err != nil {
			t.Fatal(err)
		}
	}
	return startOn(t, host.System{Progress: store}, Course(l, 0), 80, 24)
}

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheMenuLeadsToTheCourseAndToEachLesson(t *testing.T) {
	s := start(t, Menu, 80, 24).sees("A course of 22 lessons").press("down enter").sees("Convexity and projection",
		"Beyond convexity")
	s.press("G enter").sees("Lesson 22", "One probe").press("esc esc G enter").sees("SGD")
}

// In lesson 5, OGD stands at 0.5 with η = 0.4 and meets |x − 0.8|, so g = −1 and x′ = 0.9.
func TestAStudentPredictsErrsAndIsAnswered(t *testing.T) {
	s := learn(t, newStore(t), "step").sees("What is g?", "Your answer").lacks("g = −1", "Hint")
	s.press("enter").sees("Type an answer first", "What is g?")
	s.press("h").sees("Hint: Each arm of the V")
	s.enter("1/").sees("Your answer: 1/").lacks("✗").press("backspace").enter("")
	s.sees("✗ Not 1", "so the slope is negative", "What is g?", "Hint", "Try again").lacks("g = −1")
	s.enter("-SQRT(1)").sees("✓ Right −1", "The slope at x is g = −1")
	s.press("enter").sees("what is x′?").lacks("0.9").enter("7").sees("Subtracting a negative number").lacks("0.9")
	s.enter("√64").sees("✗ Not 8", "Answer 0.9", "what is x′?")
	s.press("pgup").enter("9/10").sees("✓ Right 0.9", "x′ = 0.5 − 0.4·(−1) = 0.9")
	s.resize(160, 48).sees("what is x′?", "✓ Right").lacks("The proof", "Regret")
}

func TestAChoiceIsSelectedByDigitOrByArrowsAndThenConfirmed(t *testing.T) {
	s := learn(t, newStore(t), "beyond").press("9 enter").sees("Press a number from 1 to 3").lacks("Regret")
	s.press("1").lacks("✗").press("enter").sees("✗ Not 1)", "it would have to climb", "Hint", "Where is it after")
	s.press("3 enter").sees("✗ Not “On the hill between”", "Answer In the nearer valley")
	s.until(func() bool { return strings.Contains(s.text(), "round 200/200") })
	s.press("pgup").sees("round 1/200").press("down down enter").sees("✓ Right In the nearer valley")
}

func TestTypingAChoicesNumberSelectsThatChoice(t *testing.T) {
	path := writeFile(t, filepath.Join(t.TempDir(), "mine.toml"), `format = 2
title = "Mine"
[[step]]
title = "Guess"
scenario = "absolute"
text = "How many?"
explain = "So."
choice = [{ text = "About 4" }, { text = "About 8" }, { text = "About 16", if = "true" }]`)
	learn(t, newStore(t), path).enter("16").sees("✓ Right About 16")
}

func TestMissedQuestionsWaitUntilTheyAreRedone(t *testing.T) {
	store := newStore(t)
	learn(t, store, "step").enter("1").enter("-1").press("enter").enter("0.9").app.Close()
	s := learn(t, store, "").press("m").sees("Missed in lesson 5",
		"What is g?").enter("-1").press("enter").sees("This is the end")
	s.press("esc m").sees("There are none")
}

// On `alternating`, a step η ≤ 2 has regret 99·η/2 + 0.5, once η/2 is each round's loss.
func TestAChallengeIsJudgedOnTheLiveGame(t *testing.T) {
	s := learn(t, newStore(t), "step").press("end pgup pgup pgup pgup").sees("Break it", "Not yet", "regret is 10.4")
	s.press("enter").sees("Change the value").press("+ +").sees("Not yet", "regret is 50", "OGD: 50")
	s.enter("0").sees("eta must be a positive number").enter("1.9").sees("✓ Solved", "4 1.9", "We need a balance")
	s.press("-").sees("regret is 25.", "We need a balance").lacks("Solved").press("enter").sees("The promise")
}

func TestExploringLeavesTheLessonAsItWas(t *testing.T) {
	s := learn(t, newStore(t), "step").press("pgdown pgdown pgdown")
	before := s.text()
	s.press("e").sees("esc returns to the lesson", "round 1/4").press("+ G .").sees("round 4/4", "η 0.6")
	if s.press("e esc").sees("round 4/4").press("esc"); s.text() != before {
		t.Errorf("got\n%s\nwant\n%s", s.text(), before)
	}
}

func TestProgressIsKeptAndALessonResumes(t *testing.T) {
	store := newStore(t)
	learn(t, store, "step").enter("-1").press("enter").enter("0").enter(
		"0").press("enter esc").sees("The OGD step 2 of 8 steps")
	s := learn(t, store, "step").sees("3/8 A whole round",
		"You left off here").press(strings.Repeat("pgdown ", 12)).sees("Lesson 6", "The plan")
	if got := s.app.Command(); got != "ogdlab learn proof --step 1" {
		t.Errorf("the way back is %q", got)
	}
	learn(t, store, "").sees("The OGD step ✓ done, 1 of 8 right")
	learn(t, store, "step").sees("1/8")
}

func TestADamagedStoreNeverStopsALesson(t *testing.T) {
	store := writeFile(t, newStore(t), "{broken")
	s := learn(t, store, "step").sees("Progress is not being saved").enter("-1").sees("✓ Right").lacks("not being saved")
	s.press("esc").sees("1 of 8 steps", "Progress is not being saved").app.Close()
	if text, _ := os.ReadFile(store); string(text) != "{broken" {
		t.Errorf("the store now holds %q", text)
	}
}

func TestAClickerStepsThroughALecturersFile(t *testing.T) {
	s := learn(t, newStore(t), "../scenarios/lessons/testdata/format1.toml")
	card := func() string { return s.text()[strings.Index(s.text(), "\n━"):] }
	var beats []string
	for range 7 {
		beats = append(beats, card())
		s.press("pgdown")
	}
	s.sees("This is the end", "✓ Solved")
	for _, want := range slices.Backward(beats[:6]) {
		if s.press("pgup"); card() != want {
			t.Fatalf("going back shows%s\nand going on showed%s", card(), want)
		}
	}
}

func TestALecturersFaultsAndEscapesAreContained(t *testing.T) {
	const hostile = `\u001b]0;owned\u0007\u001b[2J\u009b\u202e`
	path := writeFile(t, filepath.Join(t.TempDir(), "mine.toml"), strings.ReplaceAll(`format = 1
title = "@"
step = [
  { title = "Long @", scenario = "absolute", text = "@ `+strings.Repeat("word ", 300)+`ending" },
  { title = "Broken", text = "{@}" },
  { title = "Ask", text = "@?", hints = ["@"], explain = "@", choice = [{ text = "@", say = "@" }, { text = "b", if = "true" }] },
  { title = "Solve", text = "@", explain = "@", challenge = { lever = "about", name = "@", values = ["@", "b"], goal = "false", status = "@" } },
]`, "@", hostile))
	s := learn(t, newStore(t), path)
	for _, beat := range [][2]string{
		{"", "PgDn reads on"}, {"pgdown", "ending"}, {"pgdown", `step 2, "Broken"`}, {"pgdown h", "Hint"}, {"1 enter",
			"✗ Not 1)"}, {"pgdown", "Answer"}, {"pgdown", "Not yet"}, {"e", "Explore freely"},
	} {
		frame := s.press(beat[0]).sees(beat[1]).app.View().Content
		if strings.ContainsAny(frame, "\a\u009b\u202e") ||
			strings.Contains(frame, "\x1b]") || strings.Contains(frame, "\x1b[2J") {
			t.Errorf("unsafe frame: %q", frame)
		}
	}
}

// takeLesson gives every answer that each step foresees, and one that it does not, and shows look each screen.
func takeLesson(s *session, l *lessons.Lesson, look func(*session)) {
	for i, step := range l.Steps {
		slide, err := l.Slide(s.Context(), i)
		if err != nil {
			s.Fatal(err)
		}
		look(s.sees(step.Title))
		for range step.Hints {
			look(s.press("h").sees("Hint"))
		}
		for k, option := range slide.Options {
			give := func() *session { return s.press(fmt.Sprint(k+1, " enter")) }
			if step.Choices == nil {
				give = func() *session { return s.enter(words.Answer(&step, option.Value)) }
			}
			switch {
			case k != slide.Right && (step.Choices != nil || slide.Match(option.Value) != slide.Right):
				look(give().sees("✗ Not").lacks("Answer "))
				look(give().sees("✗ Not", "Answer "))
			case step.Brisk:
				continue
			default:
				look(give().sees("✓ Right"))
			}
			s.press("pgup")
		}
		if step.Challenge != nil {
			key := map[bool]string{true: "+ ", false: "- "}[slide.Right > slide.First]
			look(s.press(strings.Repeat(key, max(slide.Right-slide.First, slide.First-slide.Right))).sees("✓ Solved"))
		} else if step.Explain != "" {
			look(s.press("pgdown"))
		}
		s.press("pgdown")
	}
}

// unexplained returns a symbol in the text that no term of the glossary covers, or 0.
func unexplained(text string, terms []lessons.Term) rune {
	const everyday = "−–•·√²½¼…“”←↑→↓↖↗↘↙▶◀▸≥±₀₂₃₄₅₆₇₈₉ᵢ"
	for _, r := range text {
		drawing := r >= 0x2500 && r <= 0x259F || r >= 0x2800 && r <= 0x28FF
		if r > unicode.MaxASCII && !drawing && !strings.ContainsRune(everyday, r) &&
			!slices.ContainsFunc(terms, func(term lessons.Term) bool {
				return strings.ContainsRune(term.Name+strings.Join(term.Signs, ""), r)
			}) {
			return r
		}
	}
	return 0
}

func allTerms() (terms []lessons.Term) {
	for _, section := range lessons.Glossary() {
		terms = append(terms, section.Terms...)
	}
	return terms
}

// readable checks that a lesson's screen is whole at 80×24, and that its symbols are explained and have ASCII forms.
func readable(terms []lessons.Term) func(*session) {
	return func(s *session) {
		s.Helper()
		text := s.lacks("PgDn reads on").text()
		if why := flaw(text, 80, 24); why != "" {
			s.Errorf("%s:\n%s", why, text)
		}
		if r := unexplained(text, terms); r != 0 {
			s.Errorf("the glossary lacks %c:\n%s", r, text)
		}
		s.app.display.asked = theme.ASCII
		plain := s.text()
		if strings.Count(plain, "?") > strings.Count(text, "?") ||
			strings.ContainsFunc(plain, func(r rune) bool { return r > unicode.MaxASCII }) {
			s.Errorf("a symbol has no ASCII spelling:\n%s", plain)
		}
		s.app.display.asked = ""
	}
}

func TestTheWholeCourseIsReadableAt80By24(t *testing.T) {
	for _, l := range lessons.Builtins(host.System{}, lessons.All()) {
		t.Run(l.Source, func(t *testing.T) {
			t.Parallel()
			takeLesson(learn(t, newStore(t), l.Source), l, readable(allTerms()))
		})
	}
}

func TestAClickerRunsEachLectureFromStartToEnd(t *testing.T) {
	for _, l := range lessons.Builtins(host.System{}, lessons.Lectures) {
		s := learn(t, newStore(t), l.Source)
		for _, step := range l.Steps {
			s.sees(step.Title).press("pgdown")
			if step.Explain != "" {
				s.sees(step.Title).press("pgdown")
			}
		}
		s.sees("This is the end")
	}
}

func TestTheGlossaryOpensOnWhatIsOnScreen(t *testing.T) {
	s := open(t, "alternating").press("G 4 /").sees("On this screen", "The inner product", "Elsewhere:").lacks("Jensen")
	s.press("/").sees("round 100/100")
	s = learn(t, newStore(t), "step").press("/").sees("Glossary").press("esc 1 /").sees(
		"Your answer: 1/").press("esc").sees("Your answer: a number")
	s.send(tea.PasteMsg{Content: "−1"})
	s.press("enter").sees("✓ Right")
}

func TestTheGlossaryCoversTheLabsSymbols(t *testing.T) {
	terms := allTerms()
	for _, name := range scenarios.BuiltinNames() {
		s := open(t, name, "rounds=20").resize(160, 48)
		for key := range strings.FieldsSeq("G v c . . . . . tab 4 i") {
			if r := unexplained(s.press(key).text(), terms); r != 0 {
				t.Fatalf("the glossary lacks %c:\n%s", r, s.text())
			}
		}
	}
}

package tui

import (
	"strings"
	"testing"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/practice"
	"ogdlab/tui/scene/words"
)

func TestEveryKindOfProblemIsReadableAt80By24(t *testing.T) {
	for _, topic := range practice.Topics {
		t.Run(topic.Name, func(t *testing.T) {
			t.Parallel()
			sheet := practice.Sheet{Topic: &topic, Seed: 3}
			s := start(t, Practice(topic.Name, &sheet.Seed), 80, 24)
			for n := range map[bool]int{false: 4, true: 8}[topic.Name == "family"] {
				p, err := sheet.Problem(t.Context(), host.System{}, n)
				if err != nil {
					t.Fatal(err)
				}
				takeLesson(s, p.Lesson, readable(allTerms()))
			}
		})
	}
}

func TestATableIsFilledInAndAMissIsRemembered(t *testing.T) {
	h := host.System{Progress: newStore(t)}
	topic, _ := practice.Find("ogd")
	sheet := practice.Sheet{Topic: topic, Seed: 5}
	p, err := sheet.Problem(t.Context(), h, 0)
	if err != nil {
		t.Fatal(err)
	}
	s := startOn(t, h, Practice("ogd", &sheet.Seed), 80, 24)
	for i := range p.Steps {
		slide, err := p.Slide(t.Context(), i)
		if err != nil {
			t.Fatal(err)
		}
		s.enter(words.Answer(slide.Step, slide.Options[slide.Right].Value)).sees("✓ Right")
	}
	s.sees("1 of 1 right", "so the regret is").press("enter").sees("Problem 2")
	s.enter("12345").sees("1 of 2 right", "Try again")
	if got := s.app.Command(); got != "ogdlab practice ogd --seed 5" {
		t.Errorf("the way back is %q", got)
	}
	s.press("esc").sees("OGD by hand 1 of 2 right; needs more practice").app.Close()
	if got := lessons.LoadProgress(h).Tallies()["ogd"]; got != (lessons.Tally{Right: 1, Missed: 1, Owed: 1}) {
		t.Errorf("the file holds %+v", got)
	}
	if !strings.Contains(startOn(t, h, Menu, 80, 24).text(), "practice") {
		t.Error("the menu does not offer practice")
	}
}

package tui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/lessons"
	"ogdlab/scenarios/practice"
	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/tui/screens/lab"
)

var (
	commonKeys = strings.Fields(`space left right right right up down down . . . , pgup pgdown pgdown g G home end + - tab shift+tab enter enter enter esc esc
		c c C v v f z Z o i p r n [ ] a x R e : w A L u 1 2 3 4 5 6 ? / P T D D b d u h backspace é 漢`)
	// These write files, or double the game.
	rareKeys = strings.Fields("s > > E")
	// What a hand might type into a form.
	typings = []string{
		"0", "1", "7", "-1", "0.001", "1e300", "1e-300", "1e-99", "1e99", "nan", "inf",
		"0.5, 0.5", "", " ", "ftl", "adam", "eg", "gd", "ftrl", "adagrad",
		"ogd:step=adaptive", "ogd:eta=1e300", "ogd:precondition=jacobi", "x^2", "|x - z|",
		"1/x", "sin(9x)", "x1 x2", "exp(x1^2)", "coin()", "x; -x", "0*x1",
		"ons", "coin", "exp3", "bandit", "optimistic", "perceptron", "ogd:step=doubling",
		"ftrl:step=anytime", "ogd:eta=1/sqrt(t)", "ons:eps=1e-300", "coin:wealth=1e300",
		"set.kind=l1", "loss.family=hinge", "stream.learner=ftl", "view.stage=inside",
		"view.stage=landings", "view.stage=players", "view.stage=moves",
		"set.radius=0", "set.upper=0", "rounds=1", "stream.order=sample",
		"view.image_width=2", "view.stage=examples", "\x1b[2J",
	}
)

func pick[T any](r *rand.Rand, items []T) T { return items[r.IntN(len(items))] }

// randomEvents returns one thing that a user might do, as the messages that it sends.
func randomEvents(r *rand.Rand, width, height int, typing bool) []tea.Msg {
	at := tea.Mouse{X: r.IntN(width + 2), Y: pick(r, []int{height - 2, r.IntN(height + 2)}), Button: tea.MouseLeft}
	switch roll := r.IntN(1000); {
	case typing && roll < 400:
		return []tea.Msg{tea.PasteMsg{Content: pick(r, typings)}, keyPress("enter")}
	case typing && roll < 800:
		return []tea.Msg{keyPress(pick(r, []string{"down", "down", "up", "esc"}))}
	case roll < 3:
		return []tea.Msg{tea.WindowSizeMsg{Width: r.IntN(401), Height: r.IntN(121)}}
	case roll < 8:
		return []tea.Msg{
			tea.WindowSizeMsg{Width: pick(r, []int{0, 1, 50, 160, 400}), Height: pick(r, []int{0, 1, 16, 48, 120})},
		}
	case roll < 50:
		return []tea.Msg{tea.WindowSizeMsg{Width: 45 + r.IntN(80), Height: 14 + r.IntN(24)}}
	case roll < 110:
		return []tea.Msg{
			pick(r, []tea.Msg{tea.MouseClickMsg(at), tea.MouseMotionMsg(at),
				tea.MouseReleaseMsg(at), tea.MouseWheelMsg{Button: tea.MouseWheelDown}}),
		}
	case roll < 112:
		return []tea.Msg{keyPress(pick(r, rareKeys))}
	}
	return []tea.Msg{keyPress(pick(r, commonKeys))}
}

// stale returns how a lab's scene mixes the results of different games, or "".
func stale(m *lab.Screen) string {
	s := m.Scene()
	switch {
	case s == nil:
	case s.Line.Game != s.Game:
		return "the timeline is of another game"
	case !slices.EqualFunc(s.Texts(), s.Line.Tracks,
		func(text string, track *sim.Track) bool { return text == track.Spec.Text }):
		return "the tracks are of other learners"
	case s.Analysis != nil && s.Analysis.Study != nil && len(s.Analysis.Study.Courses) != len(s.Specs):
		return "the study is of other learners"
	}
	return ""
}

// TestRandomInputNeverBreaksAScreen sends 100,000 events, or 10,000 with -short, and never waits for background work.
func TestRandomInputNeverBreaksAScreen(t *testing.T) {
	t.Chdir(t.TempDir())
	const walks = 100
	events := 100_000
	if testing.Short() {
		events /= 10
	}
	names := append(scenarios.BuiltinNames(), "", "", "")
	course := lessons.Course(host.System{})
	for seed := range uint64(walks) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			r, first := rand.New(rand.NewPCG(seed, 1)), Opener(Menu)
			if lesson := walks - 1 - int(seed); lesson < len(course) {
				first = Course(course[lesson], 0)
			} else if topic := lesson - len(course); topic < len(practice.Topics) {
				first = Practice(practice.Topics[topic].Name, &seed)
			} else if name := names[int(seed)%len(names)]; name != "" {
				first = Scenario(load(t, name, "rounds=60"), view.State{})
			}
			s := start(t, first, 80, 24)
			if seed%4 == 0 { // in small cells, to be quick
				protocols := []tea.ImageProtocol{tea.ImageProtocolKitty, tea.ImageProtocolITerm2, tea.ImageProtocolSixel}
				s.send(tea.ImageSupportMsg{Protocol: protocols[seed%3], CellWidth: 3, CellHeight: 6})
			}
			var history []tea.Msg
			for len(history) < events/walks {
				for _, msg := range randomEvents(r, s.app.width, s.app.height, s.app.top().Types(keyPress("q"))) {
					history = append(history, msg)
					s.send(msg)
					s.drain()
					why := flaw(s.app.View().Content, s.app.width, s.app.height)
					if m, ok := s.app.top().(*lab.Screen); ok && why == "" {
						why = stale(m)
					}
					if why != "" {
						t.Fatalf("%s after %v:\n%s", why, history[max(0, len(history)-12):], s.text())
					}
				}
			}
		})
	}
}

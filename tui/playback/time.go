package playback

import (
	"fmt"
	"math"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios/view"
	"ogdlab/sim/notation"
	"ogdlab/tui/job"
	"ogdlab/tui/picture"
)

// framesPerSecond is the most rounds that play shows; faster speeds skip some.
const framesPerSecond = 30

// clock is the state of play.
type clock struct {
	ticking, gliding job.Slot
	speed            float64 // rounds a second; 0 until it is changed
}

// Playing reports whether the rounds are going by.
func (g *Game) Playing() bool { return g.ticking.Busy() }

// Pause stops them.
func (g *Game) Pause() { g.ticking.Cancel() }

// Play starts or pauses play. From the last round it starts again.
func (g *Game) Play() tea.Cmd {
	if g.ticking.Busy() {
		g.ticking.Cancel()
		return nil
	}
	g.View.Phase = view.Whole
	if g.View.Round >= g.base.Game.Rounds {
		g.View.Round = 1
	}
	return tea.Batch(g.Look(), g.tick(0))
}

// Pace is the speed in rounds a second. Unless it has been changed, a game takes about half a minute.
func (g *Game) Pace() float64 {
	if g.speed == 0 {
		return picture.RoundUp(max(2, float64(g.base.Game.Rounds)/50))
	}
	return g.speed
}

// tick plays on after a delay, by as many rounds as the time gone by is worth, so that
// a slow terminal drops frames and never falls behind. owed is a part of a round left over.
func (g *Game) tick(owed float64) tea.Cmd {
	began, rate := time.Now(), min(g.Pace(), framesPerSecond)
	return g.ticking.After(time.Duration(float64(time.Second)/rate), func() tea.Cmd {
		if g.scene == nil {
			return g.tick(0)
		}
		const longestLapse = 0.25 // seconds; a suspended program does not catch up
		lapse := min(time.Since(began).Seconds(), max(longestLapse, 1/rate))
		whole, rest := math.Modf(owed + g.Pace()*lapse)
		g.View.Round += int(whole)
		if g.View.Round >= g.scene.Game.Rounds {
			g.View.Round = g.scene.Game.Rounds
			return g.Look()
		}
		next := g.tick(rest) // the next delay runs while this frame is drawn
		return tea.Batch(g.Look(), next)
	})
}

// glideTime is how long a move takes to show.
const glideTime = 450 * time.Millisecond

// Glide shows the scene's move in motion, if it has one. Any change of view, or Settle, cuts that short.
func (g *Game) Glide() tea.Cmd {
	if g.scene == nil || !g.View.Phase.Shows(view.Step) || g.scene.Game.Dim() > 3 {
		return nil
	}
	began := time.Now()
	var frame func() tea.Cmd
	frame = func() tea.Cmd {
		g.scene.Unplayed = max(0, 1-float64(time.Since(began))/float64(glideTime))
		if g.scene.Unplayed == 0 {
			return nil
		}
		return g.gliding.After(time.Second/framesPerSecond, frame)
	}
	return frame()
}

// Settle ends any motion.
func (g *Game) Settle() {
	g.gliding.Cancel()
	if g.scene != nil {
		g.scene.Unplayed = 0
	}
}

// ChangeSpeed goes one notch faster, or slower.
func (g *Game) ChangeSpeed(direction int) tea.Cmd {
	g.speed = picture.RoundUp(g.Pace() * map[int]float64{1: 1.5, -1: 0.3}[direction])
	g.speed = min(max(g.speed, 0.5), picture.RoundUp(float64(g.scene.Game.Rounds)))
	if g.ticking.Busy() {
		return g.tick(0)
	}
	return g.listener.Say(fmt.Sprintf("Speed: %s rounds a second. Space plays.", notation.Number(g.speed)))
}

// Seek pauses at a round, shown whole.
func (g *Game) Seek(round int) tea.Cmd {
	g.ticking.Cancel()
	g.View.Round, g.View.Phase = min(max(round, 1), g.LastRound()), view.Whole
	return g.Look()
}

// LastRound is that of the game that is wanted, which may still be on its way.
func (g *Game) LastRound() int {
	if g.draft.Rounds != nil {
		return *g.draft.Rounds
	}
	return g.base.Game.Rounds
}

// StepPhase moves through the phases of the game as one list. From a whole
// round, on is its first phase and back its last.
func (g *Game) StepPhase(direction int) tea.Cmd {
	g.ticking.Cancel()
	n := len(view.Phases)
	at := (g.View.Round-1)*n + slices.Index(view.Phases, g.View.Phase) + direction
	if g.View.Phase == view.Whole && direction < 0 {
		at = g.View.Round*n - 1
	}
	at = min(max(at, 0), g.LastRound()*n-1)
	g.View.Round, g.View.Phase = at/n+1, view.Phases[at%n]
	return g.Look()
}

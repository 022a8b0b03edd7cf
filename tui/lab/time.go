package lab

import (
	"fmt"
	"math"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios/view"
	"ogdlab/tui/picture"
	"ogdlab/tui/theme"
)

// framesPerSecond is the most rounds that play shows; faster speeds skip some.
const framesPerSecond = 30

// Play starts or pauses play. From the last round it starts again.
func (m *Model) Play() tea.Cmd {
	if m.ticking.Busy() {
		m.ticking.Cancel()
		return nil
	}
	if m.state.Phase = view.Whole; m.state.Round >= m.base.Game.Rounds {
		m.state.Round = 1
	}
	return tea.Batch(m.look(), m.tick(0))
}

// pace is the speed in rounds a second. Unless it has been changed, a game takes about half a minute.
func (m *Model) pace() float64 {
	if m.speed == 0 {
		return picture.RoundUp(max(2, float64(m.base.Game.Rounds)/50))
	}
	return m.speed
}

// tick plays on after a delay. owed is the part of a round left over from the last tick.
func (m *Model) tick(owed float64) tea.Cmd {
	rate := min(m.pace(), framesPerSecond)
	return m.ticking.After(time.Duration(float64(time.Second)/rate), func() tea.Cmd {
		if m.scene == nil {
			return m.tick(0)
		}
		whole, rest := math.Modf(owed + m.pace()/rate)
		if m.state.Round += int(whole); m.state.Round >= m.scene.Game.Rounds {
			m.state.Round = m.scene.Game.Rounds
			return m.look()
		}
		return tea.Batch(m.look(), m.tick(rest))
	})
}

func (m *Model) changeSpeed(direction int) tea.Cmd {
	m.speed = picture.RoundUp(m.pace() * map[int]float64{1: 1.5, -1: 0.3}[direction])
	m.speed = min(max(m.speed, 0.5), picture.RoundUp(float64(m.scene.Game.Rounds)))
	if m.ticking.Busy() {
		return m.tick(0)
	}
	return m.say(fmt.Sprintf("Speed: %s rounds a second. Space plays.", theme.Number(m.speed)))
}

// seek pauses at a round, shown whole.
func (m *Model) seek(round int) tea.Cmd {
	m.ticking.Cancel()
	m.state.Round, m.state.Phase = min(max(round, 1), m.lastRound()), view.Whole
	return m.look()
}

// lastRound is that of the game that is wanted, which may still be on its way.
func (m *Model) lastRound() int {
	if m.draft.Rounds != nil {
		return *m.draft.Rounds
	}
	return m.base.Game.Rounds
}

func (m *Model) stepRound(direction int) tea.Cmd {
	if m.state.Round+direction > m.lastRound() {
		m.say("This is the last round. > plays on past the horizon, and g goes back to the first.")
	}
	return m.seek(m.state.Round + direction)
}

func (m *Model) toEnd(direction int) tea.Cmd { return m.seek(direction * math.MaxInt32) }

// stepPhase moves through the phases of the game as one list. From a whole round, on is its first phase and back its last.
func (m *Model) stepPhase(direction int) tea.Cmd {
	m.ticking.Cancel()
	n := len(view.Phases)
	at := (m.state.Round-1)*n + slices.Index(view.Phases, m.state.Phase) + direction
	if m.state.Phase == view.Whole && direction < 0 {
		at = m.state.Round*n - 1
	}
	at = min(max(at, 0), m.lastRound()*n-1)
	m.state.Round, m.state.Phase = at/n+1, view.Phases[at%n]
	return m.look()
}

func (m *Model) nextProjection() tea.Cmd {
	round := m.scene.Track().NextProjection(m.state.Round)
	if round == 0 {
		return m.say(m.scene.Labels[m.scene.Focus] + " does not step outside the set after this round.")
	}
	return m.seek(round)
}

// mouse scrubs the timeline, steps with the wheel, and picks a pane with a click.
func (m *Model) mouse(msg tea.MouseMsg) tea.Cmd {
	at, bar := msg.Mouse(), m.places.timeline
	if m.scene == nil {
		return nil
	}
	switch msg.(type) {
	case tea.MouseWheelMsg:
		return m.seek(m.state.Round + map[tea.MouseButton]int{tea.MouseWheelUp: -1, tea.MouseWheelDown: 1}[at.Button])
	case tea.MouseReleaseMsg:
		m.places.scrubbing = false
	case tea.MouseClickMsg:
		m.places.scrubbing = bar.Holds(at.X, at.Y)
		for pane, area := range m.places.panes {
			if area.Holds(at.X, at.Y) {
				return m.showPane(pane)
			}
		}
	}
	if !m.places.scrubbing {
		return nil
	}
	share := float64(at.X-bar.Left) / float64(max(1, bar.Width-1))
	return m.seek(1 + int(math.Round(share*float64(m.scene.Game.Rounds-1))))
}

// Package playback keeps one open game: it takes edits, replays the game in the
// background, has the solver fill in what the view needs, and runs the clock. It draws nothing.
package playback

import (
	"context"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/sweep"
	"ogdlab/tui/job"
	"ogdlab/tui/scene"
)

// alwaysAudited is the longest game that keeps the proof's sums unasked.
const alwaysAudited = 200_000

// Listener is told what happens outside any call of its own.
type Listener interface {
	Say(text string) tea.Cmd
	Fail(err error) tea.Cmd
}

// Game is an open game. Its methods, and those of its Listener, run on the event loop.
type Game struct {
	// View is where the user looks, and Ghost a curve to compare with. Look takes up a change to either.
	View  view.State
	Ghost *scene.Ghost

	listener Listener
	opening  *scenarios.Scenario // what a reset returns to
	home     view.State
	scene    *scene.Scene // nil until the first game has been played
	fault    error        // why the latest game could not be played
	analysis *scene.Analysis
	seeds    *sweep.Result

	// The game that is wanted is base with the pending edits; draft is its file.
	base    *scenarios.Scenario
	pending []scenarios.Edit
	draft   scenarios.File

	building, studying, solving, sampling job.Slot
	clock
	watcher
}

// New returns a game that is paused at a view, and is played once it starts.
func New(s *scenarios.Scenario, state view.State, listener Listener) *Game {
	state = state.Or(s.View())
	return &Game{View: state, listener: listener, opening: s, home: state, base: s, draft: s.File}
}

// Start plays the game for the first time.
func (g *Game) Start() tea.Cmd { return g.rebuild(nil) }

// Close ends all work.
func (g *Game) Close() {
	for _, slot := range []*job.Slot{&g.building, &g.studying, &g.solving,
		&g.sampling, &g.ticking, &g.gliding, &g.watching, &g.loading} {
		slot.Cancel()
	}
}

// Busy reports whether work is under way.
func (g *Game) Busy() bool { return g.building.Busy() || g.Solving() }

// Solving reports whether the scene is still being filled in.
func (g *Game) Solving() bool { return g.studying.Busy() || g.solving.Busy() || g.sampling.Busy() }

// Replaying reports whether a game is on its way, and how far it has come.
func (g *Game) Replaying() (share float64, underWay bool) {
	return g.building.Share(), g.building.Busy()
}

// Scene is what is on screen, or nil while the first game is being played.
func (g *Game) Scene() *scene.Scene { return g.scene }

// Fault is the reason that there is no scene, or nil if one is on its way.
func (g *Game) Fault() error {
	if g.scene != nil || g.building.Busy() {
		return nil
	}
	return g.fault
}

// Home is the view that the game opened on.
func (g *Game) Home() view.State { return g.home }

// Base is the latest scenario that has been accepted.
func (g *Game) Base() *scenarios.Scenario { return g.base }

// Draft is the file of the game that is wanted, which may still be on its way.
func (g *Game) Draft() *scenarios.File { return &g.draft }

// Load replaces the scenario, and the view that a reset returns to.
func (g *Game) Load(s *scenarios.Scenario, state view.State) tea.Cmd {
	g.opening, g.home = s, state.Or(s.View())
	return g.Reset()
}

// Reset undoes every change to the game and to the view.
func (g *Game) Reset() tea.Cmd {
	g.Pause()
	g.want(g.opening)
	g.View = g.home
	g.Ghost = nil
	g.speed = 0
	return g.rebuild(nil)
}

// want makes a scenario the wanted game, with no edits pending.
func (g *Game) want(s *scenarios.Scenario) {
	g.base = s
	g.pending = nil
	g.draft = s.File
}

// Change edits the scenario and replays the whole game, at the same round.
func (g *Game) Change(edits ...scenarios.Edit) tea.Cmd { return g.Try(g.listener.Fail, edits...) }

// Try is Change with its own way to report a refusal, which may come after some work.
func (g *Game) Try(refused func(error) tea.Cmd, edits ...scenarios.Edit) tea.Cmd {
	draft := g.draft
	for _, e := range edits {
		if err := draft.Apply(e); err != nil {
			return refused(err)
		}
	}
	g.draft, g.pending = draft, append(slices.Clip(g.pending), edits...)
	return g.rebuild(refused)
}

// Abandon drops a change that is on its way, and reports whether there was one.
func (g *Game) Abandon() bool {
	if !g.building.Busy() || g.pending == nil {
		return false
	}
	g.building.Cancel()
	g.want(g.scene.Scenario)
	return true
}

// rebuild plays the wanted game in the background. If it is refused, the last good one stays.
func (g *Game) rebuild(refused func(error) tea.Cmd) tea.Cmd {
	type built struct {
		scenario   *scenarios.Scenario
		unrecorded *game.Game
		line       *sim.Timeline
	}
	base := g.base
	edits := g.pending
	wantsProof := g.View.Pane == view.ProofPane
	var reuse *sim.Timeline
	if g.scene != nil {
		reuse = g.scene.Line
	}
	g.solving.Cancel()
	return job.Start(&g.building, job.Patience, func(ctx context.Context, progress func(float64)) (b built, err error) {
		b.scenario, err = base.With(edits...)
		if err == nil {
			b.unrecorded = b.scenario.Game
			b.scenario, err = b.scenario.Recorded(ctx, progress)
		}
		if err != nil {
			return b, err
		}
		rules := b.scenario.Game
		b.line, err = sim.Plan{Game: rules, Specs: b.scenario.Specs, Audit: wantsProof ||
			rules.Rounds <= alwaysAudited, Reuse: reuse, Progress: progress}.Play(ctx)
		return b, err
	}, func(b built, err error) tea.Cmd {
		if err == nil && g.opening.Game == b.unrecorded { // so that a reset runs no program again
			opening := *g.opening
			opening.Game, g.opening = b.scenario.Game, &opening
		}
		if err == nil {
			return g.adopt(b.scenario, b.line)
		}
		g.pending, g.fault = nil, err
		if g.scene != nil {
			g.base = g.scene.Scenario
		}
		g.draft = g.base.File
		if refused == nil {
			refused = g.listener.Fail
		}
		return tea.Batch(refused(err), g.Look())
	})
}

func (g *Game) adopt(s *scenarios.Scenario, line *sim.Timeline) tea.Cmd {
	g.want(s)
	g.analysis, g.seeds = nil, nil
	g.studying.Cancel()
	g.sampling.Cancel()
	g.scene = &scene.Scene{Scenario: s, Line: line}
	cmd := g.Look()
	if s.DataPath() != g.watchedData {
		cmd = tea.Batch(cmd, g.watch(s))
	}
	if !scene.NeedsAnalysis(s) {
		return cmd
	}
	return tea.Batch(cmd, job.Start(&g.studying, job.Patience/4,
		func(ctx context.Context, _ func(float64)) (*scene.Analysis, error) {
			return scene.Analyse(ctx, s, line)
		}, func(analysis *scene.Analysis, err error) tea.Cmd {
			if err != nil {
				return g.listener.Fail(err)
			}
			g.analysis, g.scene.Analysis = analysis, analysis
			return nil
		}))
}

// Look brings the scene up to date with the state, and sets the solver on whatever it lacks.
func (g *Game) Look() tea.Cmd {
	if g.scene == nil {
		return nil
	}
	// A solver that has proved quick answers in the same frame as the key.
	for _, track := range g.scene.Line.Tracks {
		if took := track.SolveTime(); took > 0 && took < time.Millisecond {
			track.Solve(context.Background(), g.View.Revealed())
		}
	}
	g.scene = scene.New(g.scene.Scenario, g.scene.Line, g.View, g.analysis)
	g.scene.Ghost, g.scene.Seeds = g.Ghost, g.seeds
	g.gliding.Cancel()
	if !g.building.Busy() { // a game on its way may have room for what this one lacks
		g.View = g.scene.State
	}
	if g.solving.Busy() || g.building.Busy() {
		return nil
	}
	if g.scene.Pane == view.ProofPane && !g.scene.Track().Audited() {
		return g.rebuild(nil)
	}
	if g.scene.WantsSeeds() && !g.sampling.Busy() {
		return tea.Batch(g.playSeeds(), g.solve())
	}
	return g.solve()
}

func (g *Game) playSeeds() tea.Cmd {
	shown := g.scene
	return job.Start(&g.sampling, 0, func(ctx context.Context, _ func(float64)) (*sweep.Result, error) {
		return shown.PlaySeeds(ctx)
	}, func(seeds *sweep.Result, err error) tea.Cmd {
		if err != nil {
			return g.listener.Fail(err)
		}
		g.seeds, g.scene.Seeds = seeds, seeds
		return nil
	})
}

// solve sets the solver on the most pressing of what the scene lacks.
func (g *Game) solve() tea.Cmd {
	work := g.scene.Unsolved()
	if work == nil {
		return nil
	}
	return job.Start(&g.solving, 0, func(ctx context.Context, _ func(float64)) (struct{}, error) {
		ctx, stop := context.WithTimeout(ctx, 25*time.Millisecond) // then draw, and see what is most pressing
		defer stop()
		work.Track.Solve(ctx, work.Rounds...)
		return struct{}{}, nil
	}, func(_ struct{}, err error) tea.Cmd {
		if err != nil {
			return g.listener.Fail(err)
		}
		return g.Look()
	})
}

// Show moves to another view of the same game.
func (g *Game) Show(state view.State) tea.Cmd {
	g.View = state
	return g.Look()
}

package sim

import (
	"context"
	"slices"
	"sync/atomic"

	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/parallel"
)

// Timeline is a game played to its end by several learners, ready to show any
// round at once. It keeps checkpoints and stretches, not every round.
type Timeline struct {
	Game   *game.Game
	Tracks []*Track
	shared *sequence // nil where the stream reacts
}

// Plan is the request for a timeline.
type Plan struct {
	Game  *game.Game
	Specs []learner.Spec
	// Audit asks for the sums that the proof needs.
	Audit bool
	// Reuse, if it is of the same *Game, lends its sequence and its unchanged tracks.
	Reuse *Timeline
	// Progress, if not nil, is told the share of the work done, from any goroutine.
	Progress func(share float64)
}

// Play builds the timeline, with the learners side by side.
func (plan Plan) Play(ctx context.Context) (*Timeline, error) {
	g := plan.Game
	line := &Timeline{Game: g, Tracks: make([]*Track, len(plan.Specs))}
	players, passes := make([]*player, len(plan.Specs)), 0
	if plan.Reuse != nil && (plan.Reuse.Game != g || loss.Searches(g.Loss)) { // a search's result depends on who played
		plan.Reuse = nil
	}
	if plan.Reuse != nil {
		line.shared = plan.Reuse.shared
	}
	for i, spec := range plan.Specs {
		line.Tracks[i] = plan.reusable(spec)
		if line.Tracks[i] != nil {
			continue
		}
		p, err := newPlayer(g, spec)
		if err != nil {
			return nil, err
		}
		if plan.Audit {
			p.sums = &learner.Sums{Origin: g.Start, Grad: make([]float64, g.Dim())}
		}
		players[i] = p
		passes++
	}
	var done atomic.Int64
	progress := func(rounds int) {
		if plan.Progress != nil {
			plan.Progress(float64(done.Add(int64(rounds))) / float64(passes) / float64(g.Rounds))
		}
	}
	if line.shared == nil && !g.Stream.Reacts() {
		passes++
		line.shared = judgeShared(ctx, g, progress)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	parallel.Each(len(players), parallel.Cores(), func(i int) {
		if players[i] != nil {
			line.Tracks[i] = newTrack(ctx, players[i], line.shared, progress)
		}
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	for _, p := range players {
		if p != nil && p.fault != nil {
			return nil, p.fault
		}
	}
	if line.shared != nil && loss.Searches(g.Loss) {
		line.shared.players = line.Tracks
	}
	return line, nil
}

func (plan Plan) reusable(spec learner.Spec) *Track {
	if plan.Reuse == nil {
		return nil
	}
	at := slices.IndexFunc(plan.Reuse.Tracks, func(t *Track) bool {
		return t.Spec.Text == spec.Text && (t.Audited() || !plan.Audit)
	})
	if at < 0 {
		return nil
	}
	return plan.Reuse.Tracks[at]
}

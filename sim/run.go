package sim

import (
	"context"
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/hindsight"
	"ogdlab/sim/learner"
	"ogdlab/sim/parallel"
)

// Run plays a game straight through, keeping nothing that it does not report.
type Run struct {
	Game  *game.Game
	Specs []learner.Spec
	// After returns the next round to report on, given the last; nil reports the end only.
	After func(round int) int
	// Drift asks for dynamic regret as well.
	Drift bool
	// Unjudged leaves out the best fixed point, and so the regret.
	Unjudged bool
	// Serial keeps the work on the calling goroutine, for callers that run many games at once.
	Serial bool
	// Progress, if not nil, is told the share of the rounds played.
	Progress func(share float64)
}

// Every returns the Run.After that reports on rounds n, 2n, …
func Every(n int) func(int) int { return func(round int) int { return round + n } }

// Play calls report with every learner's standing at each chosen round and at
// the last. The learners and the best fixed point advance side by side.
func (r Run) Play(ctx context.Context, report func(round int, standings []Standing) error) error {
	lanes, judges, err := r.lanes()
	if err != nil {
		return err
	}
	standings := make([]Standing, len(r.Specs))
	stretch, wanted := 16, r.after(0)
	for done := 0; done < r.Game.Rounds; stretch = min(4*stretch, r.longestStretch()) {
		end := min(done+stretch, r.Game.Rounds)
		var marks []int
		for ; wanted <= end && wanted > done; wanted = r.after(wanted) {
			if marks = append(marks, wanted); len(marks) == max(16, 4096/r.Game.Dim()) || wanted == r.Game.Rounds {
				end = wanted
			}
		}
		if err := r.advance(ctx, lanes, marks, end); err != nil {
			return err
		}
		for k, round := range marks {
			for i := range standings {
				standings[i] = lanes[i].found[k]
				if standings[i].DivergedAt == 0 {
					standings[i].Drift = judges[i].found[k].Drift
					standings[i].judge(r.Game, judges[i].found[k].Best)
				}
			}
			if err := report(round, standings); err != nil {
				return err
			}
		}
		if done = end; r.Progress != nil {
			r.Progress(float64(done) / float64(r.Game.Rounds))
		}
	}
	return nil
}

// Final returns every learner's standing at the end of the game.
func (r Run) Final(ctx context.Context) (final []Standing, err error) {
	r.After = nil
	err = r.Play(ctx, func(_ int, standings []Standing) error {
		final = standings
		return nil
	})
	return final, err
}

func (r Run) after(round int) int {
	switch {
	case round == r.Game.Rounds:
		return round + 1
	case r.After == nil:
		return r.Game.Rounds
	}
	return min(r.After(round), r.Game.Rounds)
}

// longestStretch is how far the lanes run between meetings: long enough that
// meeting costs little, short enough for progress to move.
func (r Run) longestStretch() int {
	return max(16, min(r.Game.Rounds/20, 1<<20/r.Game.Dim()))
}

func (r Run) advance(ctx context.Context, lanes []*lane, marks []int, end int) error {
	if r.Serial || hindsight.Searches(r.Game.Loss) { // a search needs the learners' points, and its lane comes last
		for _, l := range lanes {
			l.advance(ctx, marks, end)
		}
	} else {
		parallel.Each(len(lanes), len(lanes), func(i int) { lanes[i].advance(ctx, marks, end) })
	}
	return ctx.Err()
}

// lanes returns a lane for each learner, in order, then any shared one; judges
// gives, for each learner, the lane that tracks its best fixed point.
func (r Run) lanes() (lanes, judges []*lane, err error) {
	g := r.Game
	judge := func(l *lane, players ...*lane) *lane {
		l.players = players
		if l.tracker, l.near = g.Hindsight(), g.Start; r.Drift {
			l.drifter = newDrifter(g)
		}
		return l
	}
	for _, spec := range r.Specs {
		p, err := newPlayer(g, spec)
		if err != nil {
			return nil, nil, err
		}
		lanes = append(lanes, &lane{game: g, player: p, block: newBlock(g, g.Rounds)})
	}
	if r.Unjudged {
		return lanes, lanes, nil
	}
	if g.Stream.Reacts() {
		for _, l := range lanes {
			judge(l, l)
		}
		return lanes, lanes, nil
	}
	shared := judge(&lane{game: g, block: newBlock(g, g.Rounds)}, lanes...)
	return append(lanes, shared), slices.Repeat([]*lane{shared}, len(lanes)), nil
}

// lane is the work of one goroutine: a learner, a best fixed point, or both.
type lane struct {
	game    *game.Game
	block   *learner.Block
	player  *player
	tracker hindsight.Tracker
	drifter *drifter
	round   int
	near    []float64
	found   []Standing
	players []*lane   // those that this lane judges
	points  []float64 // all that this lane has played, end to end, where the best point takes a search
	_       [64]byte  // keeps two lanes' counters out of one cache line
}

func (l *lane) advance(ctx context.Context, marks []int, end int) {
	l.found = l.found[:0]
	for _, mark := range marks {
		if l.reach(ctx, mark); ctx.Err() != nil {
			return
		}
		var s Standing
		if l.player != nil {
			s = l.player.standing(l.block)
		}
		if l.tracker != nil && s.DivergedAt == 0 {
			s.Best = findBest(l.tracker, l.near, func() [][]float64 { return l.played(mark) })
			if hindsight.Solves(l.game.Loss) {
				l.near = s.Best.Point
			}
		}
		if l.drifter != nil {
			s.Drift = l.drifter.Drift
		}
		l.found = append(l.found, s)
	}
	l.reach(ctx, end)
}

func (l *lane) reach(ctx context.Context, last int) {
	for l.round < last && ctx.Err() == nil {
		next := min(last, l.round+len(l.block.Losses))
		if l.player == nil {
			dealRows(l.game, l.block, l.round, next, l.judge)
		} else {
			l.player.advance(l.block, next, l.record)
		}
		l.round = next
	}
}

func (l *lane) record(b *learner.Block) {
	if hindsight.Searches(l.game.Loss) {
		l.points = append(l.points, b.Points[:b.Len*b.Dim]...)
	}
	l.judge(b.Rows[:b.Len*b.Width])
}

// played returns every point that the judged learners played, up to a round.
func (l *lane) played(round int) (points [][]float64) {
	dim := l.game.Dim()
	for _, p := range l.players {
		points = slices.AppendSeq(points, slices.Chunk(p.points[:min(len(p.points), round*dim)], dim))
	}
	return points
}

func (l *lane) judge(rows []float64) {
	if l.tracker != nil {
		l.tracker.Add(rows)
	}
	if l.drifter != nil {
		l.drifter.add(rows)
	}
}

// dealRows shows visit the rows after round done up to round last, of a stream that does not react.
func dealRows(g *game.Game, b *learner.Block, done, last int, visit func(rows []float64)) {
	for done < last {
		n := min(last-done, len(b.Losses))
		g.Stream.Rows(done+1, nil, b.Rows[:n*b.Width])
		visit(b.Rows[:n*b.Width])
		done += n
	}
}

// findBest asks a tracker for its best point. Where a search proves nothing, the points played compete with its result.
func findBest(tracker hindsight.Tracker, near []float64, played func() [][]float64) Best {
	best := Best{Point: make([]float64, len(near))}
	best.Loss, best.Certified = tracker.Best(near, best.Point)
	if search, ok := tracker.(hindsight.Fallible); ok && !best.Certified {
		best.Loss = search.Challenge(played(), best.Loss, best.Point)
	}
	return best
}

package sim

import (
	"context"
	"slices"
	"sort"
	"sync/atomic"

	"ogdlab/sim/hindsight"
	"ogdlab/sim/learner"
)

// Track is one learner's whole game. It is safe for concurrent use.
type Track struct {
	Spec       learner.Spec
	DivergedAt int // 0 if the run never overflows

	stretches []Stretch
	players   checkpoints[*player]
	sequence  *sequence
	zoomed    atomic.Pointer[window]
}

type window struct {
	first, last int
	stretches   []Stretch
}

// newTrack plays p to the end, on the shared sequence or, if that is nil, on its own.
func newTrack(ctx context.Context, p *player, shared *sequence, progress func(rounds int)) *Track {
	t := &Track{Spec: p.spec, sequence: shared}
	var bestLosses func(*learner.Block) []float64
	var backdrop func(k int) *Backdrop
	if shared != nil {
		bestLosses, backdrop = shared.bestLosses(), func(k int) *Backdrop { return shared.backdrops[k] }
	} else {
		own, s := newSequence(p.game)
		t.sequence, own.replay, own.players = own, t.replayRows, []*Track{t}
		bestLosses = func(b *learner.Block) []float64 { return s.add(b.Rows[:b.Len*b.Width]) }
		backdrop = func(k int) *Backdrop { return own.closeStretch(s, k) }
	}
	t.players = newCheckpoints(p.clone(), len(t.sequence.ends))
	reported := 0
	t.stretches = trace(ctx, p, t.sequence.ends, bestLosses, func(k int) *Backdrop {
		t.players.offer(p.round, p.size(), p.clone)
		progress(p.round - reported)
		reported = p.round
		return backdrop(k)
	})
	if t.DivergedAt = p.divergedAt; reported < t.Last() && ctx.Err() == nil { // the stretch that divergence cut short
		t.stretches = append(t.stretches, t.retrace(reported, t.Last(), 1)...)
	}
	return t
}

// Audited reports whether the track's frames carry an Audit.
func (t *Track) Audited() bool { return t.players.states[0].audit != nil }

// Last is the last round that was played whole.
func (t *Track) Last() int {
	if t.DivergedAt > 0 {
		return t.DivergedAt - 1
	}
	return t.sequence.game.Rounds
}

// seek returns a player that has played exactly the given number of rounds.
func (t *Track) seek(round int) *player {
	done, saved := t.players.before(round)
	p := saved.clone()
	if done < round {
		p.advance(newBlock(p.game, round-done), round, nil)
	}
	return p
}

func (t *Track) replayRows(done, last int, visit func([]float64)) {
	if done < last {
		t.seek(done).advance(newBlock(t.sequence.game, last-done), last, func(b *learner.Block) { visit(b.Rows[:b.Len*b.Width]) })
	}
}

// trailLength is how many past points a frame shows, in up to three dimensions.
const trailLength = 64

// Frame replays one round, counted from 1, from the nearest checkpoint.
func (t *Track) Frame(round int) *Frame {
	if round > t.Last() {
		return &Frame{Standing: (&player{divergedAt: t.DivergedAt}).standing(nil)}
	}
	g, frame, from := t.sequence.game, &Frame{}, round-1
	if g.Dim() <= 3 && t.Spec.Evaluations(g, 1) < 2000 {
		from = max(0, round-trailLength)
	}
	p, block := t.seek(from), newBlock(g, round-from)
	block.Raw = make([]float64, g.Dim())
	p.advance(block, round, func(b *learner.Block) {
		frame.Trail = appendPoints(frame.Trail, b)
	})
	i := block.Len - 1
	frame.Standing, frame.Audit = p.standing(block), p.audit
	frame.Row, frame.Grad, frame.Raw, frame.Update = block.Row(i), block.Grad(i), block.Raw, p.learner.Explain(block, i)
	frame.Kinked, frame.Drift = g.Loss.Kinked(frame.Played, frame.Row), t.sequence.drifterAt(round).Drift
	frame.judge(g, t.sequence.best(round))
	return frame
}

// Window returns stretches that cover the rounds first…last. Where the kept
// ones are too coarse for so few rounds, it replays them for finer ones.
func (t *Track) Window(first, last int) []Stretch {
	last = min(last, t.Last())
	if first > last {
		return nil
	}
	kept := t.stretches[t.stretchOf(first):t.stretchOf(last+1)]
	if len(kept) >= 64 || len(kept) == last-first+1 {
		return kept
	}
	if w := t.zoomed.Load(); w != nil && w.first == first && w.last == last {
		return w.stretches
	}
	fine := t.retrace(first-1, last, 512)
	t.zoomed.Store(&window{first, last, fine})
	return fine
}

// retrace replays the rounds after done, up to last, in about n stretches.
func (t *Track) retrace(done, last, n int) []Stretch {
	ends := stretchEnds(done, last, n)
	var tracker hindsight.Tracker
	if !t.Solves() {
		tracker = t.sequence.trackerAt(done)
	}
	s := newSurveyor(t.sequence.game, tracker, t.sequence.drifterAt(done), len(ends))
	return trace(context.Background(), t.seek(done), ends,
		func(b *learner.Block) []float64 { return s.add(b.Rows[:b.Len*b.Width]) },
		func(int) *Backdrop { return s.close() })
}

// stretchOf returns the index of the stretch that holds a round.
func (t *Track) stretchOf(round int) int {
	return sort.Search(len(t.stretches), func(k int) bool { return t.stretches[k].Round >= round })
}

// NextProjection returns the first round after the given one whose step leaves the set, or 0.
func (t *Track) NextProjection(after int) (found int) {
	for k := t.stretchOf(after + 1); k < len(t.stretches) && found == 0; k++ {
		end := t.stretches[k].Round
		if t.stretches[k].Projected {
			t.seek(after).advance(newBlock(t.sequence.game, end-after), end, func(b *learner.Block) {
				if i := slices.Index(b.Projected[:b.Len], true); i >= 0 && found == 0 {
					found = b.First + i
				}
			})
		}
		after = end
	}
	return found
}

// appendPlayed appends the points of the rounds up to last.
func (t *Track) appendPlayed(points [][]float64, last int) [][]float64 {
	t.seek(0).advance(newBlock(t.sequence.game, last), last, func(b *learner.Block) { points = appendPoints(points, b) })
	return points
}

func appendPoints(points [][]float64, b *learner.Block) [][]float64 {
	return slices.AppendSeq(points, slices.Chunk(slices.Clone(b.Points[:b.Len*b.Dim]), b.Dim))
}

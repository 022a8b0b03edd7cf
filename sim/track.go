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
	overshoot atomic.Pointer[[][]float64]
}

type window struct {
	first, last int
	stretches   []Stretch
}

// newTrack plays p to the end, on the shared sequence or, if that is nil, on its own.
func newTrack(ctx context.Context, p *player, shared *sequence, progress func(rounds int)) *Track {
	t := &Track{Spec: p.spec, sequence: shared}
	var bestLosses func(*block) []float64
	var comparators func(k int) *Comparators
	if shared != nil {
		bestLosses = shared.bestLosses()
		comparators = func(k int) *Comparators { return shared.comparators[k] }
	} else {
		own, s := newSequence(p.game)
		t.sequence = own
		own.replay = t.replayRows
		own.players = []*Track{t}
		bestLosses = func(b *block) []float64 { return s.add(b.rows()) }
		comparators = func(k int) *Comparators { return own.closeStretch(s, k) }
	}
	t.players = newCheckpoints(p.clone(), len(t.sequence.ends))
	reported := 0
	t.stretches = trace(ctx, p, t.sequence.ends, bestLosses, func(k int) *Comparators {
		t.players.offer(p.round, p.size(), p.clone)
		progress(p.round - reported)
		reported = p.round
		return comparators(k)
	})
	t.DivergedAt = p.divergedAt
	if reported < t.Last() && ctx.Err() == nil && p.fault == nil { // the stretch that divergence cut short
		t.stretches = append(t.stretches, t.retrace(reported, t.Last(), 1)...)
	}
	return t
}

// Audited reports whether the track's frames can give a Proof.
func (t *Track) Audited() bool { return t.players.states[0].sums != nil }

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
		t.seek(done).advance(newBlock(t.sequence.game, last-done), last, func(b *block) { visit(b.rows()) })
	}
}

// trailLength is how many past points a frame shows, in up to three dimensions.
const trailLength = 64

// Frame replays one round, counted from 1, from the nearest checkpoint.
func (t *Track) Frame(round int) *Frame {
	if round > t.Last() {
		return &Frame{Standing: (&player{divergedAt: t.DivergedAt}).standing(nil)}
	}
	g := t.sequence.game
	var trail [][]float64
	from := round - 1
	if g.Dim() <= 3 && t.Spec.Evaluations(g, 1) < 2000 {
		from = max(0, round-trailLength)
	}
	p, b := t.seek(from), newBlock(g, round-from)
	b.Raw = make([]float64, g.Dim())
	p.advance(b, round, func(b *block) { trail = appendPoints(trail, b) })
	frame := p.frame(b)
	frame.Trail = trail
	frame.sums = p.sums
	frame.loss = g.Loss
	if t.Spec.Proves() == nil {
		frame.prover = p.learner.(learner.Prover)
	}
	frame.Kinked = g.Loss.Kinked(frame.Played, frame.Row)
	frame.Drift = t.sequence.dynamicAt(round).Drift
	frame.judge(g, t.sequence.best(round))
	return frame
}

// Latest returns up to n rounds that end with the given one, each with its Standing, row, gradient, x′ and Update.
// They have no best point and no trail.
func (t *Track) Latest(round, n int) (frames []*Frame) {
	round = min(round, t.Last())
	for p := t.seek(max(0, round-n)); p.round < round; p = p.clone() { // an Update points into its learner
		b := newBlock(p.game, 1)
		b.Raw = make([]float64, b.Dim)
		p.play(b, p.round+1)
		frames = append(frames, p.frame(b))
	}
	return frames
}

// frame describes the last round of b, which must be the last played.
func (p *player) frame(b *block) *Frame {
	i := b.len - 1
	f := &Frame{Standing: p.standing(b), Raw: b.Raw, Update: p.learner.Explain(&b.window, b.moves[i])}
	f.Row, f.Grad = b.row(i), b.grad(i)
	return f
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
	s := newJudge(t.sequence.game, tracker, t.sequence.dynamicAt(done), len(ends))
	return trace(context.Background(), t.seek(done), ends,
		func(b *block) []float64 { return s.add(b.rows()) },
		func(int) *Comparators { return s.close() })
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
			t.seek(after).advance(newBlock(t.sequence.game, end-after), end, func(b *block) {
				if i := slices.IndexFunc(b.moves[:b.len], func(m learner.Move) bool { return m.Projected }); i >= 0 && found == 0 {
					found = b.first + i
				}
			})
		}
		after = end
	}
	return found
}

// appendPlayed appends the points of the rounds up to last.
func (t *Track) appendPlayed(points [][]float64, last int) [][]float64 {
	t.seek(0).advance(newBlock(t.sequence.game, last), last, func(b *block) { points = appendPoints(points, b) })
	return points
}

func appendPoints(points [][]float64, b *block) [][]float64 {
	return slices.AppendSeq(points, slices.Chunk(slices.Clone(b.points()), b.Dim))
}

// Overshoots returns each x′ that left the set, over as many of the first rounds as are quick to replay.
func (t *Track) Overshoots() [][]float64 {
	if known := t.overshoot.Load(); known != nil {
		return *known
	}
	const mostRounds, mostEvaluations = 2000, 100_000
	g := t.sequence.game
	var points [][]float64
	p, b := t.seek(0), newBlock(g, 1)
	b.Raw = make([]float64, g.Dim())
	for p.round < min(t.Last(), mostRounds) && t.Spec.Evaluations(g, p.round) < mostEvaluations {
		p.play(b, p.round+1)
		if b.moves[0].Projected {
			points = append(points, slices.Clone(b.Raw))
		}
	}
	t.overshoot.Store(&points)
	return points
}

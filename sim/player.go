// Package sim plays games: the round loop, straight runs, and a timeline that
// seeks to any round. It knows nothing of terminals or files.
package sim

import (
	"fmt"
	"slices"

	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/parallel"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

// player is one learner's progress through a game.
type player struct {
	game     *game.Game
	spec     learner.Spec
	learner  learner.Learner
	diameter float64

	round      int       // how many have been played
	next, sum  []float64 // x_{t+1}, and Σx_s
	total      float64
	mistakes   int
	divergedAt int
	steepAt    int             // the first round with ‖g‖ > G, or 0
	tangents   *tangentCheck   // nil unless convexity is only assumed
	sums       *learner.Sums   // nil unless the proof is wanted
	opponent   stream.Opponent // nil unless the stream has a state
	fault      error           // why the learner could not go on
}

func newPlayer(g *game.Game, spec learner.Spec) (*player, error) {
	l, err := learner.New(spec, g)
	if err != nil {
		return nil, err
	}
	p := &player{
		game: g, spec: spec, learner: l, diameter: g.D(), next: slices.Clone(g.Start), sum: make([]float64, g.Dim()),
	}
	if opener, ok := l.(learner.Opener); ok {
		opener.Open(p.next)
	}
	if stateful, ok := g.Stream.(stream.Stateful); ok {
		p.opponent, err = stateful.Begin(spec.Twin())
	}
	if doubtful, ok := g.Loss.(loss.Doubtful); ok && g.Convex() && !g.ProvedConvex() {
		p.tangents = &tangentCheck{loss: doubtful}
	}
	return p, err
}

// play plays the next rounds up to round last, as many as the block holds. It
// stops for good before a round that overflows, or in which the learner fails.
func (p *player) play(b *block, last int) {
	parallel.Yield()
	b.first, b.len = p.round+1, min(last-p.round, b.room())
	copy(b.Points, p.next)
	p.loop(b)
	total, totals := p.total, b.totals[:b.len]
	for i, paid := range b.Losses[:b.len] {
		total += paid
		totals[i] = total
	}
	if b.len == 0 {
		return
	}
	if i := b.firstOverflow(); i >= 0 { // whatever the learner made of it
		b.len = i
		p.divergedAt = b.first + i
		p.fault = nil
	}
	if b.len > 0 {
		p.tally(b)
	}
}

// loop is the round loop: the learner has played, the loss is revealed, and the learner picks its next point.
func (p *player) loop(b *block) {
	g := p.game
	l := p.learner
	sees := p.spec.Kind.Sees
	window := &b.window
	reacts := g.Stream.Reacts()
	if !reacts {
		g.Stream.Rows(b.first, nil, b.rows())
	}
	// Where the rows are the gradients, the losses can wait and be worked out together.
	deferred := g.Row() == loss.Gradient && !reacts && sees&learner.Value == 0
	if deferred {
		vec.Dots(b.GradSq[:b.len], b.Grads, b.Grads, b.Dim)
	}
	window.Show(b.Columns, sees)
	for i := range b.moves[:b.len] {
		if reacts && !p.react(b, i) {
			break
		}
		if !deferred {
			p.reveal(b, i)
		}
		window.Seek(i, b.first+i)
		move, err := l.Update(window)
		if err != nil {
			p.fail(b, i, fmt.Sprintf("learner %q", p.spec.Text), err)
			break
		}
		b.moves[i] = move
	}
	if deferred {
		vec.Dots(b.Losses[:b.len], b.Rows, b.Points, b.Dim)
	}
}

// fail ends the game before place i of a block.
func (p *player) fail(b *block, i int, who string, err error) {
	b.len = i
	p.fault = fmt.Errorf("%s failed in round %d: %w", who, b.first+i, err)
}

// react has the stream answer the point played at place i, and reports whether it could.
func (p *player) react(b *block, i int) bool {
	if p.opponent == nil {
		p.game.Stream.Rows(b.first+i, b.point(i), b.row(i))
		return true
	}
	err := p.opponent.Respond(b.first+i, b.point(i), b.row(i))
	if err != nil {
		p.fail(b, i, "the opponent", err)
	}
	return err == nil
}

// reveal works out the loss and the gradient at place i, once its point has been played.
func (p *player) reveal(b *block, i int) {
	from, to := i*b.Dim, (i+1)*b.Dim // slices with one pair of bounds share their checks
	x := b.Points[from:to:to]
	grad := b.Grads[from:to:to]
	row := b.row(i)
	b.Losses[i] = p.game.Loss.Eval(x, row, grad)
	gradSq := 0.0
	for _, g := range grad {
		gradSq += g * g
	}
	b.GradSq[i] = gradSq
}

// stopped reports whether the player can play no more.
func (p *player) stopped() bool { return p.divergedAt > 0 || p.fault != nil }

// tally adds a played block to the running sums.
func (p *player) tally(b *block) {
	vec.AddAll(p.sum, b.points())
	if p.game.Classifies() {
		for i := range b.len {
			if row := b.row(i); Class(vec.Dot(b.point(i), row)) != row[b.Dim] {
				p.mistakes++
			}
		}
	}
	for i := 0; p.sums != nil && i < b.len; i++ {
		p.sums.Add(b.point(i), b.point(i+1), b.grad(i), b.GradSq[i], b.moves[i].Step)
	}
	if p.tangents != nil {
		p.tangents.add(p.game, b)
	}
	p.watchG(b)
	p.round, p.total = p.round+b.len, b.totals[b.len-1]
	copy(p.next, b.point(b.len))
}

// Class is the label, ±1, that a score ⟨a, x⟩ predicts.
func Class(score float64) float64 {
	if score > 0 {
		return 1
	}
	return -1
}

// advance plays up to round last, and shows each block to visit unless that is nil.
func (p *player) advance(b *block, last int, visit func(*block)) {
	for p.round < last && !p.stopped() {
		p.play(b, last)
		if visit != nil && b.len > 0 {
			visit(b)
		}
	}
}

func (p *player) guarantee() learner.Guarantee {
	if p.divergedAt > 0 {
		return learner.Guarantee{Lapse: learner.Diverged}
	}
	if convexity := p.convexity(); !convexity.Holds() {
		return convexity
	}
	g := p.learner.Guarantee(p.round)
	blind := p.spec.Kind.Sees&learner.Gradient == 0 // so it cannot hold the gradients to G itself
	if blind && p.steepAt > 0 && g.Holds() && g.Assumes&learner.ShortGradients != 0 {
		return learner.Guarantee{Lapse: learner.TooSteep, Round: p.steepAt}
	}
	return g
}

// standing reports on the last round of b, which must be the last played.
func (p *player) standing(b *block) Standing {
	if p.divergedAt > 0 {
		return Standing{Round: p.divergedAt, DivergedAt: p.divergedAt, Guarantee: p.guarantee()}
	}
	i, d := b.len-1, b.Dim
	vectors := slices.Concat(b.point(i), p.next, p.sum)
	s := Standing{
		Round: p.round, Played: vectors[:d:d], Next: vectors[d : 2*d : 2*d], Average: vectors[2*d:],
		Loss: b.Losses[i], Total: p.total, Step: b.moves[i].Step, Projected: b.moves[i].Projected,
		Guarantee: p.guarantee(), Mistakes: p.mistakes,
		Convexity: p.convexity(), SteepAt: p.steepAt, D: p.diameter, G: p.game.G,
	}
	// A hyperplane of points ties on a labelled row with no ridge, so their path is not followed.
	followed := !p.game.Row().Labelled() || p.game.Loss.Sigma() > 0
	if tracking, ok := p.learner.(learner.Tracking); ok && followed && s.Guarantee.Holds() {
		s.DriftBound = tracking.DriftBound()
	}
	if own, ok := p.learner.(learner.Rescaler); ok {
		s.D, s.G = own.Constants()
	}
	// Play checks the rows that it meets, and F is made of all of them.
	if batch, ok := p.learner.(learner.Batch); ok && p.game.ProvedConvex() {
		s.ErrorBound = new(batch.ErrorBound(p.round))
	}
	for j := range s.Average {
		s.Average[j] /= float64(p.round)
	}
	if counting, ok := p.learner.(learner.Counting); ok {
		s.MistakeBound = counting.MistakeBound()
	}
	if contender, ok := p.opponent.(stream.Contender); ok {
		s.Contest = contender.Contest(p.round, s.Average)
	}
	return s
}

func (p *player) clone() *player {
	clone := *p
	clone.learner = p.learner.Clone()
	clone.next = slices.Clone(p.next)
	clone.sum = slices.Clone(p.sum)
	if p.sums != nil {
		clone.sums = p.sums.Clone()
	}
	if p.opponent != nil {
		clone.opponent = p.opponent.Clone()
	}
	return &clone
}

func (p *player) size() int {
	size := 40 + 3*len(p.next) + p.learner.Size()
	if p.opponent != nil {
		size += p.opponent.Size()
	}
	return size
}

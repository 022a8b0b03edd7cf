package hindsight

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// Penalty is f(x) = φ(⟨a, x⟩, y) + (Ridge/2)‖x‖², where a opens the row and y is its last number.
type Penalty struct {
	// Link returns the convex φ and its first two derivatives in the prediction p.
	Link func(p, y float64) (value, slope, curve float64)
	// Bend bounds |φ‴|/φ″ wherever φ″ is at most curve.
	Bend  func(curve float64) float64
	Ridge float64
	Least float64 // no value of φ is lower; −Inf if there is no such bound
}

// Smooth is the method for any penalty: Newton's on the distinct rows so far,
// and between such solves a quadratic model to which each new row is added.
func Smooth(s set.Bounded, f Penalty, source Source) Method {
	method := fromHistory(source, s.Dim(), func() Tracker {
		return &smooth{history: &history{source: source}, loss: f, set: s}
	})
	method.Settles = 400 * s.Dim()
	return method
}

type smooth struct {
	*history
	loss   Penalty
	set    set.Bounded
	rounds int
	solved bool    // whether Best has been asked before, and so may well be again
	anchor *anchor // nil where there is none, or it would cost more to keep than to make again
}

func (s *smooth) total() predictions { return predictions{s.rows, s.counts, s.loss} }

func (s *smooth) Add(rows []float64) {
	s.history.Add(rows)
	s.rounds += len(rows) / s.source.Width
	if s.anchor == nil || s.rounds-s.anchor.used > len(s.rows) {
		s.anchor = nil
		return
	}
	each, counts := s.source.each(rows)
	s.anchor.add(predictions{each, counts, s.loss})
}

func (s *smooth) Best(near, point []float64) (float64, bool) {
	copy(point, near)
	// Early on, each row moves the best point too far for a model to last. In many
	// dimensions it must last long, since making one costs as much as d/10 gradients.
	if d := len(point); s.solved && s.rounds >= 256 && (d <= 100 || s.rounds >= d*d/2) {
		if value, certified := s.fromAnchor(point); certified {
			return value, true
		}
	}
	s.solved, s.anchor = true, nil
	value, gap := newton{s.total(), s.set, s.loss.Least, 1}.minimise(point)
	return value, gap <= tolerance(value)
}

// fromAnchor minimises the model. Where its remainder is too large, it anchors a new model at that minimiser.
func (s *smooth) fromAnchor(point []float64) (value float64, certified bool) {
	for range 4 {
		if s.anchor == nil {
			s.set.Project(point)
			s.anchor = newAnchor(s.total(), point)
		}
		found := s.anchor.minimise(s.set, point)
		if !(found.strain <= 4) { // too far for a step with no line search
			break
		}
		copy(point, found.x)
		if found.gap <= tolerance(found.value)/2 {
			s.anchor.used = s.rounds
			return found.value, true
		}
		s.anchor = nil
	}
	return 0, false
}

func (s *smooth) Clone() Tracker {
	return &smooth{history: s.clone(), loss: s.loss, set: s.set, rounds: s.rounds}
}

// predictions is the total of a predictive loss over some rows.
type predictions struct {
	rows   [][]float64
	counts []float64
	loss   Penalty
}

func (p predictions) evaluate(x, grad, hessian []float64) float64 {
	clear(grad)
	clear(hessian)
	total, _ := p.accumulate(x, grad, hessian)
	return total
}

// accumulate is evaluate, but adds to grad and hessian. It also returns the greatest φ″.
func (p predictions) accumulate(x, grad, hessian []float64) (total, sharpest float64) {
	ridge := p.loss.Ridge * floats.Sum(p.counts)
	total = ridge / 2 * vec.Dot(x, x)
	floats.AddScaled(grad, ridge, x)
	curvature := vec.NewOuterSum(hessian, len(x))
	for i, count := range p.counts {
		a, y := p.rows[i][:len(x)], p.rows[i][len(p.rows[i])-1]
		value, slope, curve := p.loss.Link(vec.Dot(a, x), y)
		total += count * value
		floats.AddScaled(grad, count*slope, a)
		if hessian != nil {
			curvature.Add(a, count*curve)
			sharpest = max(sharpest, curve)
		}
	}
	curvature.Flush()
	for i := 0; i < len(hessian); i += len(x) + 1 {
		hessian[i] += ridge
	}
	return total, sharpest
}

// steady asks that no prediction move by more than ½. Each φ′ + φ″·⟨a, w⟩ is then
// the slope of some tangent to φ, which passes within φ″·⟨a, w⟩² of this point of it.
func (p predictions) steady(w []float64) bool {
	for i := range p.counts {
		if !(math.Abs(vec.Dot(w, p.rows[i])) <= 0.5) {
			return false
		}
	}
	return true
}

package learner

// Feedback is a set of things that a learner may see of a round's loss.
type Feedback uint8

// The kinds of feedback.
const (
	Value     Feedback = 1 << iota // what it paid
	Gradient                       // a subgradient at the point played
	WholeLoss                      // the row, and so the loss at every point
)

// Columns holds consecutive rounds, one array a quantity, with vectors end to end.
type Columns struct {
	Dim, Width int       // the lengths of a point and of a row
	Points     []float64 // x_t, and one more: the point after the last round
	Losses     []float64
	Grads      []float64
	GradSq     []float64 // ‖g_t‖²
	Rows       []float64
	Raw        []float64 // if not nil, receives x′, the latest point before projection
}

// Round is a learner's window on one round. Asking it for feedback that the learner's Kind does not list panics.
type Round struct {
	T int // the round's number

	columns      Columns
	at, from, to int // the round's place in the columns, and its vectors' ends
}

// Show points the window at some columns, of which it shows only the given feedback.
func (r *Round) Show(c Columns, sees Feedback) {
	if sees&Value == 0 {
		c.Losses = nil
	}
	if sees&Gradient == 0 {
		c.Grads, c.GradSq = nil, nil
	}
	if sees&WholeLoss == 0 {
		c.Rows = nil
	}
	r.columns = c
}

// Seek moves the window to place i of its columns, which holds round t.
func (r *Round) Seek(i, t int) {
	r.T, r.at = t, i
	r.from, r.to = i*r.columns.Dim, (i+1)*r.columns.Dim
}

// Played is x_t. The learner leaves it, and all feedback, unchanged.
func (r *Round) Played() []float64 { return r.columns.Points[r.from:r.to:r.to] }

// Next is where the learner writes x_{t+1}.
func (r *Round) Next() []float64 { return r.columns.Points[r.to:][:r.columns.Dim] }

// Loss is f_t(x_t).
func (r *Round) Loss() float64 { return r.columns.Losses[r.at] }

// Grad is g_t.
func (r *Round) Grad() []float64 { return r.columns.Grads[r.from:r.to:r.to] }

// GradSq is ‖g_t‖².
func (r *Round) GradSq() float64 { return r.columns.GradSq[r.at] }

// Row is the round's row.
func (r *Round) Row() []float64 { return r.columns.Rows[r.at*r.columns.Width:][:r.columns.Width] }

// Raw is where the learner writes x′, the point before projection. It is nil when nobody is looking.
func (r *Round) Raw() []float64 { return r.columns.Raw }

// KeepRaw notes x′, if anybody is looking.
func (r *Round) KeepRaw(raw []float64) {
	if r.columns.Raw != nil {
		copy(r.columns.Raw, raw)
	}
}

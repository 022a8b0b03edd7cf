package sweep

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
)

// Result is a finished sweep.
type Result struct {
	Over   Over
	Seeds  int
	Game   *game.Game
	Curves []Curve
	// Unpromised says that some run broke G or convexity, so that D·G·√T promises nothing.
	Unpromised bool
}

// Curve is one learner's regret along the sweep.
type Curve struct {
	Spec   learner.Spec
	Points []Point
	// Runs holds the regret of the first few seeds at each point, in a sweep over seeds.
	Runs [][]float64
	// Slope is the fitted exponent of mean regret against T, and Factor its
	// coefficient. They are NaN in other sweeps, or unless the regret is positive throughout.
	Slope, Factor float64
}

// Point is the regret at one scale, horizon or round, over all seeds.
type Point struct {
	At              float64
	Mean, Deviation float64 // NaN if any run diverged
	Guarantee       float64 // the mean; NaN unless it held in every run
	Certified       bool    // every best loss behind the mean is
}

// Least returns the point where the given measure is smallest, and false if it is nowhere a number.
func (c *Curve) Least(measure func(Point) float64) (least Point, found bool) {
	for _, p := range c.Points {
		if v := measure(p); !math.IsNaN(v) && (!found || v < measure(least)) {
			least, found = p, true
		}
	}
	return least, found
}

type outcome struct {
	curve, point          int
	regret, guarantee     float64
	certified, unpromised bool
}

func newOutcome(curve, point int, s *sim.Standing) outcome {
	o := outcome{
		curve, point, math.NaN(), math.NaN(), s.Best.Certified || s.DivergedAt > 0, s.SteepAt > 0 || !s.Convexity.Holds(),
	}
	if s.DivergedAt == 0 {
		o.regret = s.Regret()
	}
	if s.Guarantee.Holds() {
		o.guarantee = s.Guarantee.Value
	}
	return o
}

// tally is Welford's running mean and scatter.
type tally struct {
	count, mean, scatter, guarantee float64
	doubted                         bool
}

func newTallies(points, curves int) [][]tally {
	tallies := make([][]tally, curves)
	for i := range tallies {
		tallies[i] = make([]tally, points)
	}
	return tallies
}

func (t *tally) add(o outcome) {
	t.count++
	miss := o.regret - t.mean
	t.mean += miss / t.count
	t.scatter += miss * (o.regret - t.mean)
	t.guarantee += (o.guarantee - t.guarantee) / t.count
	t.doubted = t.doubted || !o.certified
}

func (r *Result) fill(grid []float64, tallies [][]tally) {
	for i := range r.Curves {
		c := &r.Curves[i]
		var logT, logRegret []float64
		for k, t := range tallies[i] {
			c.Points = append(c.Points,
				Point{grid[k], t.mean, math.Sqrt(t.scatter / max(1, t.count-1)), t.guarantee, !t.doubted})
			if t.mean > 0 {
				logT = append(logT, math.Log(grid[k]))
				logRegret = append(logRegret, math.Log(t.mean))
			}
		}
		c.Slope, c.Factor = math.NaN(), math.NaN()
		if r.Over == Rounds && len(logT) == len(grid) {
			intercept, slope := stat.LinearRegression(logT, logRegret, nil, false)
			c.Slope, c.Factor = slope, math.Exp(intercept)
		}
	}
}

// keptRuns is how many seeds a sweep keeps whole.
const keptRuns = 20

// keep appends to one seed's run. Seeds and points come in order.
func (c *Curve) keep(seed int, regret float64) {
	if seed == len(c.Runs) {
		c.Runs = append(c.Runs, nil)
	}
	c.Runs[seed] = append(c.Runs[seed], regret)
}

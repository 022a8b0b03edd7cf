package hindsight

import (
	"slices"

	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// mean uses Σ‖u − z_s‖² = t‖u − z̄‖² + Σ‖z_s − z̄‖². Welford's update keeps the
// last sum accurate when the targets lie far from the origin.
type mean struct {
	set                   set.Bounded
	sigma, count, scatter float64
	mean                  []float64
}

// Mean is the method for f(x) = (σ/2)‖x − z‖².
func Mean(s set.Bounded, σ float64) Method {
	return Method{New: func() Tracker { return &mean{set: s, sigma: σ, mean: make([]float64, s.Dim())} }}
}

func (m *mean) Add(rows []float64) {
	for ; len(rows) > 0; rows = rows[len(m.mean):] {
		m.count++
		share := 1 / m.count
		for i, before := range m.mean {
			miss := rows[i] - before
			m.mean[i] += miss * share
			m.scatter += miss * (rows[i] - m.mean[i])
		}
	}
}

func (m *mean) Best(_, point []float64) (float64, bool) {
	copy(point, m.mean)
	m.set.Project(point)
	return m.Total(point), true
}

func (m *mean) Total(u []float64) float64 {
	return m.sigma / 2 * (m.count*vec.SquaredDistance(u, m.mean) + m.scatter)
}

func (m *mean) Clone() Tracker {
	clone := *m
	clone.mean = slices.Clone(m.mean)
	return &clone
}

func (m *mean) Size() int { return len(m.mean) }

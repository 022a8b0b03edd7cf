package vec

import "gonum.org/v1/gonum/floats"

// A symmetric matrix is square and row-major, and only its upper triangle is used.

// OuterSum adds terms weight·vvᵀ to a symmetric matrix. It takes four in one pass
// over the matrix, in order, so the result does not depend on how they are grouped.
type OuterSum struct {
	matrix, held []float64
	weights      [4]float64
	count        int
}

// NewOuterSum returns a sum into an n×n matrix, which is up to date after Flush.
func NewOuterSum(matrix []float64, n int) *OuterSum {
	return &OuterSum{matrix: matrix, held: make([]float64, 4*n)}
}

// Add adds weight·vvᵀ.
func (s *OuterSum) Add(v []float64, weight float64) {
	copy(s.held[s.count*len(v):], v)
	s.weights[s.count] = weight
	s.count++
	if s.count == len(s.weights) {
		s.Flush()
	}
}

// Flush adds the terms that are still held.
func (s *OuterSum) Flush() {
	n := len(s.held) / 4
	clear(s.held[s.count*n:])
	for i := 0; i < n && s.count > 0; i++ {
		row := s.matrix[i*n+i : (i+1)*n]
		a := s.held[i:][:len(row)]
		b := s.held[n+i:][:len(row)]
		c := s.held[2*n+i:][:len(row)]
		d := s.held[3*n+i:][:len(row)]
		wa := s.weights[0] * a[0]
		wb := s.weights[1] * b[0]
		wc := s.weights[2] * c[0]
		wd := s.weights[3] * d[0]
		for j, sum := range row {
			row[j] = sum + wa*a[j] + wb*b[j] + wc*c[j] + wd*d[j]
		}
	}
	s.count, s.weights = 0, [4]float64{}
}

// AddProduct adds Mv to out, for a symmetric M. It is
// over twice as fast as gonum's Dsymv, which has no assembly.
func AddProduct(out, m, v []float64) {
	n := len(v)
	for i, vi := range v {
		row := m[i*n+i : (i+1)*n]
		out[i] += Dot(row, v[i:])
		floats.AddScaled(out[i+1:], vi, row[1:])
	}
}

// Package chance gives random numbers by position, not in sequence. The n-th
// draw of a seed needs none of the others, so any round can be replayed alone.
package chance

// Source is an endless list of independent draws.
type Source uint64

// New returns the source of a seed. Nearby seeds give unrelated sources.
func New(seed uint64) Source { return Source(Source(0).Bits(seed)) }

// Bits returns draw n as 64 random bits: the n-th output of SplitMix64.
func (s Source) Bits(n uint64) uint64 {
	z := uint64(s) + (n+1)*0x9E3779B97F4A7C15
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// Uniform returns draw n as a number in [0, 1).
func (s Source) Uniform(n uint64) float64 { return float64(int64(s.Bits(n)>>11)) * 0x1p-53 }

// Fork returns the n-th source that is independent of s.
func (s Source) Fork(n uint64) Source { return Source(s.Bits(n)) }

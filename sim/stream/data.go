package stream

import (
	"math/bits"
	"slices"
	"sync"

	"ogdlab/sim/chance"
	"ogdlab/sim/param"
	"ogdlab/sim/vec"
)

var dataKind = Kind{
	Name: "data", Definition: "A row of a CSV file, with [keys of its own](scenario-files.md#stream)",
	ReadsData: true,
	Width:     noWidth,
	Build: func(_ param.Values, c Context) (Stream, error) {
		c.Data.Source = c.Chance
		return c.Data, nil
	},
}

// Order is the way that a data set's rows are dealt.
type Order string

// The orders, by their names in a scenario file.
const (
	InFileOrder Order = "file"    // first to last, repeating
	Shuffled    Order = "shuffle" // each pass in a fresh random order
	Sampled     Order = "sample"  // drawn with replacement
)

// Data deals the rows of a data set.
type Data struct {
	Table   []float64 // the rows, end to end
	Columns int
	Order   Order
	Source  chance.Source

	indexed sync.Once
	index   map[uint64]int32 // from a row's hash to its number
}

// Find returns the table's own copy of a row that it has dealt.
func (d *Data) Find(row []float64) []float64 {
	d.indexed.Do(func() {
		d.index = make(map[uint64]int32, d.Len())
		for i := range d.Len() {
			d.index[vec.Hash(d.Table[i*d.Columns:][:d.Columns])] = int32(i)
		}
	})
	own := d.Table[int(d.index[vec.Hash(row)])*d.Columns:][:d.Columns]
	if !slices.Equal(own, row) { // two rows share a hash
		return slices.Clone(row)
	}
	return own
}

func (d *Data) Width() int         { return d.Columns }
func (*Data) Reacts() bool         { return false }
func (d *Data) Random() bool       { return d.Order != InFileOrder }
func (d *Data) Listing() []float64 { return d.Table }

// Len is n, the number of rows.
func (d *Data) Len() int { return len(d.Table) / d.Columns }

func (d *Data) Rows(first int, _, out []float64) {
	n := uint64(d.Len())
	for t := uint64(first - 1); len(out) > 0; t, out = t+1, out[d.Columns:] {
		row := t % n
		switch d.Order {
		case Sampled:
			row, _ = bits.Mul64(d.Source.Bits(t), n)
		case Shuffled:
			row = permute(d.Source.Fork(t/n), row, n)
		}
		copy(out[:d.Columns], d.Table[int(row)*d.Columns:])
	}
}

// permute returns the image of i under a random permutation of 0…n−1 without
// storing it: a Feistel network, applied until the result falls below n.
func permute(source chance.Source, i, n uint64) uint64 {
	half := max(2, (bits.Len64(n-1)+1)/2)
	mask := uint64(1)<<half - 1
	for {
		left, right := i>>half, i&mask
		for round := range uint64(6) {
			left, right = right, left^source.Bits(round<<32|right)&mask
		}
		i = left<<half | right
		if i < n {
			return i
		}
	}
}

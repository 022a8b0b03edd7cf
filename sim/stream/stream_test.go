package stream_test

import (
	"slices"
	"testing"

	"ogdlab/sim/chance"
	"ogdlab/sim/internal/simtest"
	"ogdlab/sim/stream"
)

func deal(s stream.Stream, first, n int) []float64 {
	rows := make([]float64, n*s.Width())
	s.Rows(first, nil, rows)
	return rows
}

func counting(n int) (values []float64) {
	for i := range n {
		values = append(values, float64(i))
	}
	return values
}

func TestRowsDoNotDependOnHowTheyAreAskedFor(t *testing.T) {
	r := simtest.New(1)
	for name, g := range simtest.Games(1, 1) {
		for _, s := range []stream.Stream{g.Stream, stream.Numbered{Stream: g.Stream}} {
			if s.Reacts() {
				continue
			}
			var pieces []float64
			for done := 0; done < 200; done = len(pieces) / s.Width() {
				pieces = append(pieces, deal(s, done+1, min(200-done, 1+r.IntN(20)))...)
			}
			if !slices.Equal(pieces, deal(s, 1, 200)) {
				t.Errorf("%s: the pieces differ from the whole", name)
			}
		}
	}
}

func TestCyclePlaysItsOpeningOnce(t *testing.T) {
	if got := deal(stream.NewCycle(counting(5), 1, 2), 1, 10); !slices.Equal(got, []float64{0, 1, 2, 3, 4, 2, 3, 4, 2, 3}) {
		t.Error(got)
	}
}

func TestEachShuffledPassIsAFreshPermutation(t *testing.T) {
	for _, n := range []int{1, 2, 3, 15, 16, 17, 442, 5000} {
		data := &stream.Data{Table: counting(n), Columns: 1, Order: stream.Shuffled, Source: chance.New(1)}
		first, second := deal(data, 1, n), deal(data, n+1, n)
		if n > 10 && (slices.Equal(first, second) || slices.IsSorted(first)) {
			t.Errorf("%d rows are not shuffled afresh", n)
		}
		for _, pass := range [][]float64{first, second} {
			if slices.Sort(pass); !slices.Equal(pass, data.Table) {
				t.Errorf("a pass over %d rows is not a permutation", n)
			}
		}
	}
}

func TestRandomOrdersFavourNoRow(t *testing.T) {
	const n, passes = 5, 4000
	for _, order := range []stream.Order{stream.Shuffled, stream.Sampled} {
		var counts [n][n]float64
		for i, row := range deal(&stream.Data{Table: counting(n), Columns: 1, Order: order, Source: chance.New(1)}, 1, n*passes) {
			counts[i%n][int(row)]++
		}
		for place := range n { // 12% is nearly four standard deviations
			if slices.Min(counts[place][:]) < 0.88*passes/n || slices.Max(counts[place][:]) > 1.12*passes/n {
				t.Errorf("%s: place %d holds the rows %v times", order, place, counts[place])
			}
		}
	}
}

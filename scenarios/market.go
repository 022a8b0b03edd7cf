package scenarios

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"ogdlab/scenarios/table"
	"ogdlab/sim/vec"
)

// readMarket turns a portfolio's data into ratios, each price over the one before, if it holds prices.
func (b *builder) readMarket() error {
	data, holds := b.Data, b.file.Stream.Holds
	if at := slices.IndexFunc(data.Rows, func(v float64) bool { return v <= 0 }); at >= 0 {
		return fmt.Errorf("portfolio loss needs prices or price relatives above 0, and row %d holds %g; write a gain of 2%% as 1.02",
			at/data.Width+1, data.Rows[at])
	}
	if holds == "" {
		holds = marketHolds(data)
	}
	if holds == "" && b.IsBareData() {
		return errors.New("the numbers do not show whether they are prices, or ratios of each price to the last; say which with --prices or --ratios")
	}
	if holds != "prices" {
		return nil
	}
	prices := slices.Collect(slices.Chunk(data.Rows, data.Width))
	if len(prices) < 2 {
		return errors.New("one row of prices makes no round; give at least two")
	}
	ratios := *data
	ratios.Rows = make([]float64, 0, len(data.Rows)-data.Width)
	ratios.Notes = append(slices.Clip(data.Notes),
		fmt.Sprintf("Turned %d rows of prices into %d of ratios (--ratios overrides).", len(prices), len(prices)-1))
	if b.data.dateOrder(b.file) < 0 {
		slices.Reverse(prices)
		ratios.Notes = append(ratios.Notes, "The dates run backwards, so the last row is played first.")
	}
	for t, today := range prices[1:] {
		for j, price := range today {
			ratios.Rows = append(ratios.Rows, price/prices[t][j])
		}
	}
	b.Data = &ratios
	return nil
}

// marketHolds says "prices" or "ratios" where the numbers show which they are. Prices follow their
// last value and ratios do not, which von Neumann's ratio Σ(vₜ − vₜ₋₁)²/Σ(vₜ − v̄)² of the
// logarithms measures: it is near 2 for independent values, and near 0 for a random walk.
func marketHolds(data *table.Dataset) Word {
	rows := len(data.Rows) / data.Width
	var jumpiness []float64
	for j := range data.Width {
		logs := make([]float64, rows)
		for t := range logs {
			logs[t] = math.Log(data.Rows[t*data.Width+j])
		}
		level, variance := stat.PopMeanVariance(logs, nil)
		moves := vec.SquaredDistance(logs[1:], logs) / float64(rows)
		if math.Abs(level) > math.Log(3) && moves < level*level/16 { // no stock triples every day
			return "prices"
		}
		if moves > 0 {
			jumpiness = append(jumpiness, moves/variance)
		}
	}
	startsAtOne := !slices.ContainsFunc(data.Rows[:data.Width], func(v float64) bool { return v != 1 })
	switch mean := stat.Mean(jumpiness, nil); {
	case rows >= 12 && mean < 0.7:
		return "prices"
	case rows >= 20 && mean > 1.3 && (!startsAtOne || rows >= 100):
		return "ratios"
	}
	return ""
}

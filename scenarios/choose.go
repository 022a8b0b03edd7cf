package scenarios

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/learner"
)

// openData makes a scenario of a bare CSV file. Whatever the edits leave open
// of the loss, the set and the step is chosen from the data, and noted.
func (s *Scenario) openData(edits []Edit) (*Scenario, error) {
	f := &s.File
	f.Stream.Kind, f.Stream.File = "data", s.Source
	if s.Source == "-" {
		s.Name = "stdin"
	}
	s.original = *f
	if err := s.apply(edits); err != nil {
		return nil, err
	}
	if f.Stream.Kind != "data" {
		return nil, errors.New(`stream.kind must stay "data" for a CSV file`)
	}
	if err := view.OneOf("loss.family", f.Loss.Family, families...); err != nil {
		return nil, err
	}
	if err := s.chooseLoss(); err != nil {
		return nil, err
	}
	if err := (&builder{Scenario: s, file: f}).loadData(); err != nil {
		return nil, err
	}
	if s.Data.Target != "" && f.Title == "" {
		f.Title = fmt.Sprintf("Predicting %s from %s", s.Data.Target, plain.Line(filepath.Base(subject(s.Source))))
	}
	s.noteColumns()
	s.chooseOrder()
	s.chooseSet()
	built, err := s.With()
	if err != nil || f.Learners != nil {
		return built, err
	}
	return built.chooseStep()
}

func (s *Scenario) chooseLoss() error {
	f := &s.File
	read, err := s.data.read(f)
	if err != nil || f.Loss.Family != "" {
		return err
	}
	if f.Stream.Target == "" {
		return fmt.Errorf("name the column to predict with --target. The columns are:\n%s", read.Describe())
	}
	classes, err := read.IsClass(f.Stream.Target)
	if f.Loss.Family = "squared"; classes || f.Stream.Positive != "" {
		f.Loss.Family = "logistic"
		s.choices = append(s.choices, "Chose logistic loss, as the target holds classes (--loss overrides).")
	} else {
		s.choices = append(s.choices, "Chose squared loss, as the target is a number (--loss overrides).")
	}
	return err
}

// noteColumns says which columns and which class are in play.
func (s *Scenario) noteColumns() {
	const most = 8
	data := s.Data
	features := strings.Join(data.Names, ", ")
	if n := len(data.Names); n > most {
		features = fmt.Sprintf("%s and %d more", strings.Join(data.Names[:most-1], ", "), n-most+1)
	}
	s.choices = append(s.choices, fmt.Sprintf("The features are %s (--columns overrides).", features))
	if s.File.Loss.Family == "logistic" { // the count gives away a class that is only a typing slip
		targets := s.targets()
		s.choices = append(s.choices, fmt.Sprintf("The class +1 is %s = %s, in %d of %d rows, and −1 is %s (--positive overrides).",
			data.Target, data.Positive, floats.Count(func(y float64) bool { return y > 0 }, targets), len(targets), data.Negative))
	}
}

// chooseOrder shuffles a file that is sorted by its target. In file order, a
// learner would score well by repeating the last answer, and learn nothing.
func (s *Scenario) chooseOrder() {
	const fewest = 20 // shorter files may be in order by chance
	if s.Data.Target == "" || s.File.Stream.Order != "" {
		return
	}
	targets := s.targets()
	runs := slices.Compact(slices.Clone(targets))
	sorted := slices.IsSorted(runs)
	slices.Reverse(runs)
	grouped := s.File.Loss.Family == "logistic" && len(runs) == 3 // the class +1 lies between others
	if len(targets) >= fewest && len(runs) > 1 && (sorted || slices.IsSorted(runs) || grouped) {
		s.File.Stream.Order = "shuffle"
		s.choices = append(s.choices, fmt.Sprintf("Chose to shuffle the rows, as the file is sorted by %s (--order file overrides).", s.Data.Target))
	}
}

// chooseSet picks a ball with room for the weights of standardised features.
// For a number it is centred on always guessing the mean, and sized by the target's spread.
func (s *Scenario) chooseSet() {
	f, data := &s.File, s.Data
	if f.Set.Kind == "" && f.Loss.Family == "portfolio" {
		f.Set.Kind = "simplex"
	}
	if f.Set.Kind != "" {
		return
	}
	f.Set.Kind = "ball"
	radius, around := 10.0, "the origin"
	if f.Loss.Family == "squared" {
		mean, deviation := s.TargetSpread()
		radius = 3 * deviation
		if or(f.Stream.Intercept, true) && f.Set.Center == nil && f.Start == nil {
			f.Set.Center = append(make([]float64, data.Width-2), mean)
			f.Start, around = f.Set.Center, "guessing the mean"
		} else {
			radius += math.Abs(mean)
		}
	}
	if f.Set.Radius == nil {
		radius, _ = strconv.ParseFloat(strconv.FormatFloat(min(max(cmp.Or(radius, 1), 1e-100), 1e100), 'g', 2, 64), 64)
		f.Set.Radius = &radius
		s.choices = append(s.choices, fmt.Sprintf("Chose a ball of radius %s around %s (--radius overrides).", formatNumber(radius), around))
	}
}

// chooseStep tries the adaptive step at several scales on the opening rows, and
// keeps the best beside the worst-case step.
func (s *Scenario) chooseStep() (*Scenario, error) {
	trial := *s.Game
	trial.Rounds = min(trial.Rounds, 5000)
	adaptive, _ := learner.Parse("ogd:step=adaptive")
	var specs []learner.Spec
	for _, scale := range []float64{1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.003} {
		spec, _ := learner.Parse(adaptive.Scaled(scale))
		specs = append(specs, spec)
	}
	ends, err := sim.Run{Game: &trial, Specs: specs, Unjudged: true}.Final(context.Background())
	if err != nil {
		return nil, err
	}
	best := 0
	for i, end := range ends {
		if end.DivergedAt == 0 && end.Total < ends[best].Total {
			best = i
		}
	}
	s.File.Learners, s.tried = []string{specs[best].Text, "ogd"}, s.Game
	note := fmt.Sprintf("Chose %s, the best of %d scales on the first %d rows, beside the worst-case step (--learner overrides).", specs[best].Text, len(specs), trial.Rounds)
	s.choices, s.Notes = append(slices.Clip(s.choices), note), append(s.Notes, note)
	return s.With()
}

// TargetSpread returns the mean and the population deviation of the data's target.
func (s *Scenario) TargetSpread() (mean, deviation float64) {
	return stat.PopMeanStdDev(s.targets(), nil)
}

func (s *Scenario) targets() []float64 {
	targets := make([]float64, len(s.Data.Rows)/s.Data.Width)
	for i := range targets {
		targets[i] = s.Data.Rows[(i+1)*s.Data.Width-1]
	}
	return targets
}

// IsBareData reports whether the scenario was made from a CSV file alone.
func (s *Scenario) IsBareData() bool { return s.original.Stream.File == s.Source }

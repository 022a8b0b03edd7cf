package scenarios

import (
	"cmp"
	"context"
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
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
)

// chooseGame completes the file of bare data. Whatever the edits leave open of
// the loss, the order and the set is chosen from the data, and noted.
func (s *Scenario) chooseGame() error {
	f := &s.File
	if err := view.OneOf("loss.family", f.Loss.Family, families...); err != nil {
		return err
	}
	if err := s.chooseLoss(); err != nil {
		return err
	}
	s.Notes = nil
	if err := (&builder{Scenario: s, file: f}).loadData(); err != nil {
		return err
	}
	if s.Data.Target != "" && f.Title == "" {
		f.Title = fmt.Sprintf("Predicting %s from %s", s.Data.Target, plain.Line(filepath.Base(subject(f.Stream.File))))
	}
	s.noteColumns()
	s.chooseOrder()
	s.chooseSet()
	return nil
}

// Settled returns the edits that state all that was chosen, so that it stays through other edits.
func (s *Scenario) Settled() (edits []Edit) {
	for _, field := range s.File.fields() {
		if value := field.text(); s.IsBareData() && value != s.stated.Get(field.key) {
			edits = append(edits, Edit{field.key, value})
		}
	}
	return edits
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
	if f.Set.Kind != "" && f.Set.Kind != "ball" {
		return
	}
	f.Set.Kind = "ball"
	radius, around := 10.0, "the origin"
	if f.Loss.Family == "squared" {
		mean, deviation := s.TargetSpread()
		radius = 3 * deviation
		if or(f.Stream.Intercept, true) && f.Set.Center == nil {
			f.Set.Center = append(make([]float64, data.Width-2), mean)
			if around = "guessing the mean"; f.Start == nil {
				f.Start = f.Set.Center
			}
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

// The adaptive step is tried at these scales, on the opening rows.
var trialScales = []float64{1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.003}

const trialRounds = 5000

// chooseStep plays the best adaptive step beside the worst-case one.
func (s *Scenario) chooseStep() (err error) {
	trial := *s.Game
	trial.Rounds = min(trial.Rounds, trialRounds)
	if s.step == "" {
		if s.step, err = bestScale(&trial); err != nil {
			return err
		}
	}
	s.File.Learners = []string{s.step, "ogd"}
	s.choices = append(s.choices, fmt.Sprintf(
		"Chose %s, the best of %d scales on the first %d rows, beside the worst-case step (--learner overrides).",
		s.step, len(trialScales), trial.Rounds))
	return s.parseLearners()
}

func bestScale(trial *game.Game) (string, error) {
	adaptive, _ := learner.Parse("ogd:step=adaptive")
	var specs []learner.Spec
	for _, scale := range trialScales {
		spec, _ := learner.Parse(adaptive.Scaled(scale))
		specs = append(specs, spec)
	}
	ends, err := sim.Run{Game: trial, Specs: specs, Unjudged: true}.Final(context.Background())
	if err != nil {
		return "", err
	}
	best := 0
	for i, end := range ends {
		if end.DivergedAt == 0 && end.Total < ends[best].Total {
			best = i
		}
	}
	return specs[best].Text, nil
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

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
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/table"
	"ogdlab/scenarios/view"
	"ogdlab/sim"
	"ogdlab/sim/game"
	"ogdlab/sim/learner"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/vec"
)

// chooseGame completes the file of bare data. Whatever the edits leave open of
// the loss, the order and the set is chosen from the data, and noted.
func (s *Scenario) chooseGame() error {
	f := &s.File
	_, families := lossNamed(f.Loss.Family)
	if err := view.OneOf("loss.family", f.Loss.Family, families...); err != nil {
		return err
	}
	if err := s.chooseLoss(); err != nil {
		return err
	}
	if err := s.chooseReading(); err != nil {
		return err
	}
	s.Notes = nil
	if err := (&builder{Scenario: s, file: f}).loadData(); err != nil {
		return err
	}
	if s.Data.Target != "" && f.Title == "" {
		f.Title = fmt.Sprintf("Predicting %s from %s", s.Data.Target, plain.Line(filepath.Base(subject(f.Stream.File))))
	}
	if f.row() == loss.Class && f.View.Chart == "" {
		f.View.Chart = Word(view.Mistakes)
	}
	s.noteColumns()
	s.chooseOrder()
	s.chooseSet()
	s.chooseBound()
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

// NoTargetError says that bare data was opened with nothing to predict.
type NoTargetError struct{ Table *table.Table }

func (e *NoTargetError) Error() string {
	return "name the column to predict with --target. The columns are:\n" + e.Table.Describe()
}

func (s *Scenario) chooseLoss() error {
	f := &s.File
	read, err := s.data.read(f)
	if err != nil || f.Loss.Family != "" {
		return err
	}
	if f.Stream.Target == "" {
		return &NoTargetError{read}
	}
	classes, err := read.IsClass(f.Stream.Target)
	f.Loss.Family = "squared"
	counts := slices.ContainsFunc(s.Specs, func(spec learner.Spec) bool { return spec.Kind.CountsMistakes })
	if counts && (classes || f.Stream.Positive != "") {
		f.Loss.Family = "hinge"
		s.choices = append(s.choices, "Chose hinge loss, which bounds this learner's mistakes (--loss overrides).")
	} else if classes || f.Stream.Positive != "" {
		f.Loss.Family = "logistic"
		s.choices = append(s.choices, "Chose logistic loss, as the target holds classes (--loss overrides).")
	} else {
		s.choices = append(s.choices, "Chose squared loss, as the target is a number (--loss overrides).")
	}
	return err
}

// chooseReading sets the keys that let a file be predicted from as it is.
func (s *Scenario) chooseReading() error {
	f := &s.File.Stream
	if f.Target == "" {
		return nil
	}
	f.Missing, f.Categories = cmp.Or(f.Missing, "fill"), cmp.Or(f.Categories, new(true))
	read, err := s.data.read(&s.File)
	if err == nil && s.File.row() == loss.Class && f.Positive == "" {
		f.Positive, err = read.UsualPositive(f.Target)
	}
	return err
}

// noteColumns says which columns and which class are in play.
func (s *Scenario) noteColumns() {
	const most = 40
	data := s.Data
	features := strings.Join(data.Names, ", ")
	if n := len(data.Names); n > most {
		features = fmt.Sprintf("%s and %d more, which `i` on screen and --format json list",
			strings.Join(data.Names[:most-1], ", "), n-most+1)
	}
	s.choices = append(s.choices, fmt.Sprintf("The features are %s (--columns and --without override).", features))
	if s.File.row() == loss.Class { // the count gives away a class that is only a typing slip
		targets := s.targets()
		s.choices = append(s.choices,
			fmt.Sprintf("The class +1 is %s = %s, in %d of %d rows, and −1 is %s (--positive overrides).",
				data.Target, data.Positive, floats.Count(func(y float64) bool { return y > 0 },
					targets), len(targets), data.Negative))
	}
}

// chooseOrder shuffles a file that is sorted by its target, unless dates order it too. In file order, a
// learner would score well by repeating the last answer, and learn nothing.
func (s *Scenario) chooseOrder() {
	const fewest = 20 // shorter files may be in order by chance
	if s.Data.Target == "" || s.File.Stream.Order != "" {
		return
	}
	if len(s.Data.Rows) >= fewest*s.Data.Width && s.Data.Sorted && s.data.dateOrder(&s.File) == 0 {
		s.File.Stream.Order = "shuffle"
		s.choices = append(s.choices,
			fmt.Sprintf("Chose to shuffle the rows, as the file is sorted by %s (--order file overrides).", s.Data.Target))
	}
}

// chooseSet picks a ball with room for the weights of standardised features, centred on the best constant prediction.
func (s *Scenario) chooseSet() {
	f := &s.File
	if f.Set.Kind == "" && f.row() == loss.Returns {
		f.Set.Kind = "simplex"
	}
	roams := slices.ContainsFunc(s.Specs, func(spec learner.Spec) bool { return spec.Kind.Unconstrained })
	if f.Set.Kind == "" && roams {
		f.Set.Kind = "free"
	}
	if f.Set.Kind != "" && !slices.Contains(f.setKind().Keys, set.Radius) {
		return
	}
	centred := f.Set.Kind == "" || slices.Contains(f.setKind().Keys, set.Center)
	f.Set.Kind = cmp.Or(f.Set.Kind, "ball")
	around, offset := "the origin", 0.0
	if guess, name := s.ConstantGuess(); centred && name != "" && !f.Set.Keys.Has(set.Center) {
		f.Set.Keys = f.Set.Keys.With(set.Center, append(make([]float64, s.Data.Width-2), guess))
		around, offset = name, guess
		if f.Start == nil {
			f.Start = f.Set.Keys.Vector(set.Center)
		}
	} else if f.Set.Keys.Has(set.Center) {
		around = "its stated centre"
	}
	if f.Set.Keys.Has(set.Radius) {
		return
	}
	radius := 10.0
	if f.row() == loss.Example {
		mean, deviation := stat.PopMeanStdDev(s.targets(), nil)
		radius = 3*deviation + math.Abs(mean-offset)
		if s.fitted != s.Data || s.fitOffset != offset {
			s.fitted = s.Data
			s.fitOffset = offset
			s.fitLength = fitLength(s.Data, offset, radius)
		}
		radius = max(radius, 1.25*s.fitLength)
	}
	radius, _ = strconv.ParseFloat(strconv.FormatFloat(min(max(cmp.Or(radius, 1), 1e-100), 1e100), 'g', 2, 64), 64)
	f.Set.Keys = f.Set.Keys.With(set.Radius, radius)
	s.choices = append(s.choices, fmt.Sprintf("Chose a %s of radius %s around %s (--radius overrides).",
		f.setKind().Label, formatNumber(radius), around))
}

// chooseBound states a G for least squares on a free set, where none follows: that of the points within its radius.
func (s *Scenario) chooseBound() {
	f := &s.File
	if f.Set.Kind != "free" || f.row() != loss.Example || f.Loss.GradientBound != nil || f.Start != nil {
		return
	}
	within, steepest := &set.Ball{Center: make([]float64, s.Data.Width-1), Radius: f.Set.Keys.Number(set.Radius)}, 0.0
	kind, _ := lossNamed(f.Loss.Family)
	squared := loss.NewSquared(f.Loss.Keys.Number(*kind.Sigma))
	for row := range slices.Chunk(s.Data.Rows, s.Data.Width) {
		steepest = max(steepest, squared.Steepest(within, row, row, loss.Norm{}))
	}
	if steepest > 0 && steepest < 1e100 {
		f.Loss.GradientBound = &steepest
		s.choices = append(s.choices, fmt.Sprintf("Chose G = %.3g, which holds within that radius.", steepest))
	}
}

// fitLength returns the length of the shortest least-squares fit to the target less an
// offset. A sample of a long file stands for it all, if that fits well within a radius.
func fitLength(data *table.Dataset, offset, radius float64) float64 {
	const sampled = 4000
	d, rows := data.Width-1, len(data.Rows)/data.Width
	fit := func(stride int) float64 {
		gram, pull := make([]float64, d*d), make([]float64, d)
		sum := vec.NewOuterSum(gram, d)
		for i := 0; i < rows; i += stride {
			row := data.Rows[i*data.Width:][:data.Width]
			sum.Add(row[:d], 1)
			floats.AddScaled(pull, row[d]-offset, row[:d])
		}
		sum.Flush()
		for i := range d { // a trace of ridge picks the shortest among ties
			gram[i*d+i] += 1e-11*gram[i*d+i] + 1e-200
		}
		var cholesky mat.Cholesky
		var weights mat.VecDense
		if !cholesky.Factorize(mat.NewSymDense(d, gram)) {
			return 0
		}
		_ = cholesky.SolveVecTo(&weights, mat.NewVecDense(d, pull)) // only warns of a large condition number
		return weights.Norm(2)
	}
	if d > MaxDimension {
		return 0 // the game is about to be refused
	}
	if length := fit(1 + rows/sampled); rows < sampled || length < radius/2 {
		return length
	}
	return fit(1)
}

// ConstantGuess returns the intercept that predicts best alone, and what that is called.
// The name is empty unless the game predicts a data set's target with an intercept.
func (s *Scenario) ConstantGuess() (intercept float64, name string) {
	if s.Data == nil || s.Data.Target == "" || !or(s.File.Stream.Intercept, true) {
		return 0, ""
	}
	switch mean := stat.Mean(s.targets(), nil); s.File.row() {
	case loss.Example:
		return mean, "guessing the mean"
	case loss.Class: // the mean of ±1 is 2p − 1, and this is ln(p/(1 − p))
		return 2 * math.Atanh(vec.Clamp(mean, -1+1e-9, 1-1e-9)), "guessing the base rate"
	}
	return 0, ""
}

// ChoseRadius reports whether the set's size was ogdlab's choice.
func (s *Scenario) ChoseRadius() bool {
	return s.IsBareData() && !s.stated.Set.Keys.Has(set.Radius) && s.File.Set.Keys.Has(set.Radius)
}

// The adaptive step is tried at these scales, on the opening rows.
var trialScales = []float64{1, 0.5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.003}

const trialRounds = 5000

// chooseStep plays the best adaptive step beside the worst-case one.
func (s *Scenario) chooseStep() (err error) {
	trial := *s.Game
	trial.Rounds = min(trial.Rounds, trialRounds)
	if s.step == "" {
		s.step, err = bestScale(&trial)
		if err != nil {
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

func (s *Scenario) targets() []float64 {
	targets := make([]float64, len(s.Data.Rows)/s.Data.Width)
	for i := range targets {
		targets[i] = s.Data.Rows[(i+1)*s.Data.Width-1]
	}
	return targets
}

// IsBareData reports whether the scenario was made from a CSV file alone.
func (s *Scenario) IsBareData() bool { return s.original.Stream.File == s.Source }

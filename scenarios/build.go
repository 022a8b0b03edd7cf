package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"ogdlab/scenarios/formula"
	"ogdlab/scenarios/view"
	"ogdlab/sim/game"
	"ogdlab/sim/loss"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
	"ogdlab/sim/vec"
)

// defaultRounds is the length of a game that neither states one nor has data.
const defaultRounds = 200

// builder makes a game from a file, one part after another.
type builder struct {
	*Scenario
	file      *File
	game      *game.Game
	dim       int
	constants map[string]float64 // for formulas
}

func (s *Scenario) buildGame() error {
	b := &builder{Scenario: s, file: &s.File, game: &game.Game{ParseStep: formula.ParseStep}}
	s.Data, s.Notes = nil, nil
	for _, step := range []func() error{
		b.checkWords, s.File.checkKinds, b.loadData, b.length, b.dial,
		b.dimension, b.set, b.stream, b.loss, b.moves, b.recording, b.gradientBound,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	s.Game, s.gameNotes = b.game, s.Notes
	return nil
}

func required(key string, value Word, allowed []Word) error {
	if value == "" {
		return fmt.Errorf("%s is missing; it must be one of %s", key, view.List(allowed))
	}
	return view.OneOf(key, value, allowed...)
}

func (b *builder) checkWords() error {
	f := b.file
	_, sets := setNamed(f.Set.Kind)
	_, families := lossNamed(f.Loss.Family)
	_, streams := streamNamed(f.Stream.Kind)
	if f.row() == loss.Anything && f.Stream.Kind == "" { // the loss may need no rows
		return required("set.kind", f.Set.Kind, sets)
	}
	return cmp.Or(
		required("set.kind", f.Set.Kind, sets),
		required("loss.family", f.Loss.Family, families),
		required("stream.kind", f.Stream.Kind, streams),
	)
}

func (b *builder) length() error {
	g, usual := b.game, defaultRounds
	if b.Data != nil {
		usual = len(b.Data.Rows) / b.Data.Width
	}
	g.Rounds = or(b.file.Rounds, usual)
	g.Horizon = or(b.file.Horizon, g.Rounds)
	switch {
	case g.Rounds < 1 || g.Rounds > MaxRounds:
		return fmt.Errorf("rounds must be from 1 to %d, not %d", MaxRounds, g.Rounds)
	case g.Horizon < 1:
		return fmt.Errorf("horizon must be at least 1, not %d", g.Horizon)
	case b.Seed() < 0:
		return fmt.Errorf("seed must be 0 or more, not %d", b.Seed())
	}
	return nil
}

func (b *builder) dial() error {
	b.constants = map[string]float64{"T": float64(b.game.Horizon)}
	d := b.file.Dial
	if d == (File{}).Dial {
		return nil
	}
	if d.Name == "" || d.Value == nil {
		return errors.New("[dial] needs a name for formulas to use, and a value")
	}
	if _, _, err := formula.Needs(d.Name, nil); err == nil && !strings.EqualFold(d.Name, "y") || d.Name == "T" {
		return fmt.Errorf("dial.name %q already has a meaning in formulas; choose another word", d.Name)
	}
	if low, high := b.DialRange(); !(low < high && low <= *d.Value && *d.Value <= high) {
		return fmt.Errorf("dial.value must lie between dial.min and dial.max, %g and %g", low, high)
	}
	b.constants[d.Name] = *d.Value
	return nil
}

// DialRange is the least and the greatest value of the scenario's dial.
func (s *Scenario) DialRange() (low, high float64) {
	return or(s.File.Dial.Min, 0), or(s.File.Dial.Max, 1)
}

// dimension gathers every key that implies one, and checks that they agree.
func (b *builder) dimension() error {
	f := b.file
	type claim struct {
		by  string
		dim int
	}
	var claims []claim
	for _, key := range f.setKind().Keys {
		claims = append(claims, claim{"set." + key.Name, len(f.Set.Keys.Vector(key))})
		if rows := f.Set.Keys.Rows(key); rows != nil {
			claims = append(claims, claim{"set." + key.Name, len(rows[0])})
		}
	}
	if f.Dimension != nil && (*f.Dimension < 1 || *f.Dimension > MaxDimension) {
		return fmt.Errorf("dimension must be from 1 to %d, not %d", MaxDimension, *f.Dimension)
	}
	claims = append(claims, claim{"dimension", or(f.Dimension, 0)}, claim{"start", len(f.Start)})
	if width := b.streamWidth(); width > 0 && f.row() != loss.Anything {
		if f.row().Labelled() {
			width--
			if width == 0 {
				return fmt.Errorf("a row for %s loss holds the features and then the label, so at least 2 numbers", f.Loss.Family)
			}
		}
		claims = append(claims, claim{"the stream", width})
	}
	claims = slices.DeleteFunc(claims, func(c claim) bool { return c.dim == 0 })
	if len(claims) == 0 {
		if f.Stream.Kind != "formula" && f.Stream.Keys.Series(stream.Values).Formulas != nil {
			return errors.New(`stream.values holds formulas, so set stream.kind = "formula"`)
		}
		if f.row() != loss.Anything {
			return errors.New("nothing gives the dimension; add dimension, or start, such as start = [0.5, 0.5]")
		}
		needed, _, _ := formula.Needs(f.Loss.Keys.Text(loss.Text), b.constants) // the loss reports a bad formula
		claims = append(claims, claim{"loss.formula", max(1, needed)})
		if f.setKind().SumsToOne {
			claims[0].dim = 2
		}
	}
	for _, c := range claims[1:] {
		if c.dim != claims[0].dim {
			return fmt.Errorf("the dimension is %d by %s but %d by %s; they must agree",
				claims[0].dim, claims[0].by, c.dim, c.by)
		}
	}
	b.dim = claims[0].dim
	if b.dim > MaxDimension {
		return fmt.Errorf("the dimension is %d, and the limit is %d", b.dim, MaxDimension)
	}
	return nil
}

func (b *builder) set() (err error) {
	g := b.game
	g.Start = make([]float64, b.dim)
	copy(g.Start, b.file.Start)
	g.Set, err = b.file.setKind().Build(b.file.Set.Keys, g.Start)
	if err != nil {
		return err
	}
	if far := vec.Norm(set.Middle(g.Set.Comparator())); g.D() > 0 && g.D() < 1e-12*far {
		return fmt.Errorf("the set is %g across and %g from the origin, so its points round to each other; move it nearer",
			g.D(), far)
	}
	if b.file.Start == nil {
		g.Set.Project(g.Start)
		return nil
	}
	return b.admit("start", g.Start)
}

// admit checks that a typed point is in the set, and moves it there if only its rounding is outside.
func (b *builder) admit(key string, x []float64) error {
	typed := slices.Clone(x)
	b.game.Set.Project(x)
	if math.Sqrt(vec.SquaredDistance(x, typed)) > 1e-3*b.game.D() {
		return fmt.Errorf("%s %.80s is outside the set; the nearest point inside is %.80s", key, Literal(typed), Literal(x))
	}
	return nil
}

func (b *builder) moves() (err error) {
	b.game.Moves, err = b.points("move", b.file.Moves)
	return err
}

// points admits a copy of each point of a list.
func (b *builder) points(name string, typed [][]float64) (points [][]float64, err error) {
	for i, point := range typed {
		if len(point) != b.dim {
			return nil, fmt.Errorf("%s %d has %d numbers, and the dimension is %d", name, i+1, len(point), b.dim)
		}
		points = append(points, slices.Clone(point))
		if err := b.admit(fmt.Sprint(name, " ", i+1), points[i]); err != nil {
			return nil, err
		}
	}
	return points, nil
}

func (b *builder) gradientBound() error {
	g, stated := b.game, b.file.Loss.GradientBound
	if stated != nil && *stated <= 0 {
		return fmt.Errorf("loss.gradient_bound must be positive, not %g", *stated)
	}
	scanned, err := b.checkRows(stated == nil)
	if err != nil {
		return err
	}
	g.GOrigin = game.Derived
	switch {
	case stated != nil:
		g.G, g.GOrigin = *stated, game.Stated
	case g.Loss.Kind().Estimated:
		g.G, g.GOrigin = g.Loss.Steepest(g.Set, nil, nil, loss.Norm{}), game.Estimated
	case scanned >= 0:
		g.G = scanned
	default:
		g.G = g.Derive(loss.Norm{})
	}
	if !vec.Finite(g.G, g.Level()) {
		g.G, g.GOrigin = math.Inf(1), game.Unknown
		b.Notes = append(b.Notes,
			"No bound G on the gradients follows from this game, so no guarantee that names G is shown.")
	}
	if g.GOrigin == game.Estimated {
		b.Notes = append(b.Notes,
			fmt.Sprintf("G = %g is only an estimate, from a search of the set; a guarantee is withdrawn if a gradient exceeds it.", g.G))
	}
	return nil
}

package scenarios

import (
	"slices"
	"strings"
	"testing"

	"ogdlab/scenarios/host"
)

// change opens a built-in with edits, given as "name key=value key=value …".
func change(line string) (*Scenario, error) {
	words := strings.Fields(line)
	return Open(host.System{}, words[0], edits(words[1:]...)...)
}

func TestMeaninglessGamesAreRefusedWithTheKey(t *testing.T) {
	const unbounded = "strongly-convex set.kind=free set.lower= set.upper= set.radius=1"
	for line, want := range map[string]string{
		"absolute set.kind=":                                    "set.kind is missing; it must be one of box, ball, l1, polygon, simplex, free",
		"absolute loss.family=huber":                            "loss.family must be one of linear,",
		"corners set.vertices=[[0,0],[1,1]]":                    "from 3 to 200 corners",
		"corners set.vertices=[[0,0],[1,1],[2,2]]":              "lie on one line",
		"corners set.vertices=[[0,0],[1,1],[1,0],[0,1]]":        "in order round a convex polygon",
		"corners set.vertices=[[0,0],[4,0],[1,1],[0,4]]":        "in order round a convex polygon",
		"game stream.payoff=[[1,0],[0],[1,1]]":                  "stream.payoff",
		"game stream.learner=you":                               "stream.learner",
		"game loss.family=quadratic":                            "linear",
		"absolute learners=coin":                                "needs set.kind",
		"absolute learners=bandit":                              "ball",
		"bandit stream.values=cos(t);sin(t)":                    `set stream.kind = "formula"`,
		"absolute set.kind=free set.radius=1":                   "add --with set.lower= --with set.upper=",
		"absolute set.radius=1":                                 "set.radius is for a ball or l1 or free set",
		"absolute set.lower=2":                                  "set.lower is above set.upper in coordinate 1",
		"absolute set.upper=":                                   "set.lower and set.upper are both needed",
		"absolute stream.lower=2":                               "stream.lower is above stream.upper",
		"absolute start=0,0":                                    "the dimension is 1 by set.lower but 2 by start",
		"absolute start=3":                                      "start [3] is outside the set; the nearest point inside is [1]",
		"absolute moves=[[0],[2]]":                              "move 2 [2] is outside the set",
		"absolute rounds=0":                                     "rounds must be from 1",
		"absolute rounds=10,000":                                `rounds must be a whole number below 9e15, not "10,000"`,
		"absolute horizon=0":                                    "horizon must be at least 1",
		"absolute seed=-1":                                      "seed must be 0 or more",
		"absolute loss.gradient_bound=0":                        "loss.gradient_bound must be positive",
		"absolute learners=eg":                                  "needs the simplex",
		"absolute view.chart=pie":                               "view.chart must be one of regret,",
		"absolute view.names=a,b":                               "view.names has 2 names",
		"projection set.radius=":                                "needs set.radius",
		"projection loss.family=absolute":                       "absolute loss needs a box",
		"projection loss.family=portfolio":                      `needs set.kind = "simplex"`,
		"alternating stream.values=[[1],[1,2]]":                 "row 2 of stream.values",
		"alternating stream.values=sin(t)":                      `set stream.kind = "formula"`,
		"alternating loss.family=squared":                       "at least 2 numbers",
		"strongly-convex loss.sigma=0":                          "loss.sigma must be positive",
		unbounded:                                               "state G as gradient_bound",
		"drift dial.value=2":                                    "between dial.min and dial.max",
		"drift dial.name=t":                                     "already has a meaning",
		"lower-bound stream.values=1/(t-7)":                     "round 7",
		"classify stream.values=1;1;1;0":                        "label of 1 or -1",
		"portfolio stream.values=1;1;3-t":                       "round 3 holds 0",
		"nonconvex loss.formula=log(x)":                         "loss.formula",
		"descent loss.formula=x1+z":                             "needs a [stream]",
		"regression stream.target=":                             "needs stream.target",
		"regression stream.order=random":                        "stream.order must be one of file, shuffle, sample",
		"regression stream.file=builtin:iris":                   "builtin:diabetes",
		"regression stream.file=absent.csv":                     "stream.file absent.csv",
		"regression stream.columns=bmi,weight":                  `no column "weight"`,
		"absolute rounds=100000001":                             "from 1 to 100000000",
		"digits rounds=1e8":                                     "the limit in 65 dimensions",
		"descent rounds=1000001":                                "the limit for formula loss is 1000000",
		"classify rounds=2e7":                                   "rows that never repeat",
		"absolute learners=" + strings.Repeat("ogd;", 13):       "13 learners, and the limit is 12",
		"experts dimension=0":                                   "dimension must be from 1 to 1024",
		"alternating dimension=2":                               "the dimension is 1 by set.lower but 2 by dimension",
		"alternating view.labels=a,b,c":                         "view.labels has 3 labels",
		"portfolio stream.values=" + strings.Repeat("1;", 1025): "the dimension is 1025, and the limit is 1024",
	} {
		_, err := change(line)
		wantError(t, err, want)
	}
}

func TestExtremeValuesGiveTheRightRegret(t *testing.T) {
	const far = "strongly-convex rounds=2 set.lower=999999999999 set.upper=1000000000001 stream.values=1000000000001;999999999999"
	for line, want := range map[string]float64{
		"alternating learners=ogd:eta=1e300":        99.5, // it jumps from end to end, as FTL does
		"alternating learners=ogd:eta=1e-300":       0.5,  // it stays at 0, and the best loss is −0.5
		"alternating rounds=1":                      0.5,
		"alternating stream.first= stream.values=0": 0,
		"absolute set.upper=0":                      0,
		"projection set.radius=0":                   0,
		"experts stream.values=0":                   0,
		"adaptive stream.values=0;0;0":              0,
		far:                                         2 + 2 - 1, // it plays each wrong end; the middle costs ½ + ½
	} {
		s, err := change(line)
		if err != nil {
			t.Fatal(err)
		}
		end := ends(t, s)[0]
		if wantNear(t, line+": regret", end.Regret(), want, 1e-9); !end.Guarantee.Holds() || end.Guarantee.Value < want {
			t.Errorf("%s: the guarantee is %+v", line, end.Guarantee)
		}
	}
}

func TestGIsDerivedFromTheLossTheStreamAndTheSet(t *testing.T) {
	for line, want := range map[string]float64{
		"alternating stream.values=3;-4":            4,
		"strongly-convex loss.sigma=3":              3 * 2, // from −1 to the target 1
		"experts":                                   10,
		"lower-bound stream.values=t/100 rounds=50": 0.5,
	} {
		s, err := change(line)
		if err != nil {
			t.Fatal(err)
		}
		wantNear(t, line+": G", s.Game.G, want, 1e-12)
	}
}

func TestOneFormulaServesEveryCoordinate(t *testing.T) {
	for want, edits := range map[[3]float64][]string{
		{1, 4, 9}: {"dimension=3", "stream.values=i^2"},
		{4, 4, 4}: {"dimension=3", "stream.values=i^2", "dial.name=i", "dial.value=2", "dial.max=5"},
	} {
		var row [3]float64
		with(t, mustOpen(t, "experts"), edits...).Game.Stream.Rows(1, nil, row[:])
		if row != want {
			t.Errorf("%v gives %v, want %v", edits, row, want)
		}
	}
}

func TestALabelStaysWithItsSpecAndAColourWithItsKind(t *testing.T) {
	s := with(t, mustOpen(t, "step-size"), "learners=ftl;ogd:scale=10;ogd:scale=2")
	if want := []string{"FTL", "large step", "OGD ×2"}; !slices.Equal(s.Labels, want) {
		t.Errorf("got %q, want %q", s.Labels, want)
	}
	if pair := mustOpen(t, "alternating").Hues; s.Hues[0] != pair[1] ||
		s.Hues[1] != pair[0] || slices.Contains(pair, s.Hues[2]) {
		t.Errorf("the hues are %v, and OGD's and FTL's are %v", s.Hues, pair)
	}
}

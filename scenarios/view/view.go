// Package view names the ways of looking at a game. Scenario files, lessons,
// flags and the screen all use these names.
package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Phase is a part of a round.
type Phase string

// The phases.
const (
	Play     Phase = "play"
	Reveal   Phase = "reveal"
	Gradient Phase = "gradient"
	Step     Phase = "step"
	Project  Phase = "project"
	Whole    Phase = "" // the round at a glance
)

// Phases lists the parts of a round, in order.
var Phases = []Phase{Play, Reveal, Gradient, Step, Project}

// Shows reports whether a part of the round has happened by this phase.
func (p Phase) Shows(part Phase) bool {
	return p == Whole || slices.Index(Phases, p) >= slices.Index(Phases, part)
}

// Pane is a framed part of the screen.
type Pane string

// The panes.
const (
	StagePane    Pane = "stage"
	ChartPane    Pane = "chart"
	IteratesPane Pane = "iterates"
	ProofPane    Pane = "proof"
	BatchPane    Pane = "batch"
	RescaledPane Pane = "preconditioned"
)

// Panes lists the panes in the order of their keys, 1 to 6.
var Panes = []Pane{StagePane, ChartPane, IteratesPane, ProofPane, BatchPane, RescaledPane}

// Chart is a way to read the game against time.
type Chart string

// The charts.
const (
	Regret      Chart = "regret"
	PerRound    Chart = "average"
	PerRoot     Chart = "sqrt"
	PerLog      Chart = "log"
	LogLog      Chart = "loglog"
	Total       Chart = "total"
	Dynamic     Chart = "dynamic"
	Seeds       Chart = "seeds"
	Work        Chart = "work"
	Wealth      Chart = "wealth"
	Mistakes    Chart = "mistakes"
	Error       Chart = "error"
	Evaluations Chart = "evaluations"
)

// Charts lists the charts.
var Charts = []Chart{
	Regret, PerRound, PerRoot, PerLog, LogLog, Total, Dynamic, Seeds, Work, Wealth, Mistakes, Error, Evaluations,
}

// Stage is what the stage shows.
type Stage string

// The stages.
const (
	RoundLoss   Stage = "round"       // this round's loss, or the weights in many dimensions
	TotalLoss   Stage = "total"       // the loss of all rounds so far
	MeanLoss    Stage = "mean"        // F, the mean loss of a data set
	Examples    Stage = "examples"    // the points and the boundary, or the images
	Predictions Stage = "predictions" // a regression's predicted against its true values
	StepSizes   Stage = "steps"       // each coordinate's step size
	Moves       Stage = "moves"       // the last few rounds, each with its x′ and its projection
	Landings    Stage = "landings"    // where the steps that left the set came back
	Inside      Stage = "inside"      // what the learner keeps beside its point
	Players     Stage = "players"     // both sides of a zero-sum game
	Witness     Stage = "witness"     // the chord that shows a loss is not convex
)

// Stages lists the stages.
var Stages = []Stage{
	RoundLoss, TotalLoss, MeanLoss, Examples, Predictions, StepSizes, Inside, Players, Moves, Landings, Witness,
}

// State is where one looks. An empty field takes the scenario's default.
type State struct {
	Round int
	Phase Phase
	Focus int // the learner, counted from 0
	Pane  Pane
	Chart Chart
	Stage Stage
	Full  bool // Pane fills the screen
	Zoom  int  // how many rounds the charts span; 0 for all

	Details  bool   // the arithmetic, the scoreboard and the constants are on screen
	NoBounds bool   // charts leave out the guarantee and D·G·√t
	Line     int    // the line of the proof that is drawn; 0 for the first
	U        string // the proof's comparator, as a list of numbers; empty for the best fixed point
}

// ProofLines is the number of lines in a proof.
const ProofLines = 4

// Revealed is the last round whose loss is known to the viewer.
func (s State) Revealed() int {
	if s.Phase == Play {
		return s.Round - 1
	}
	return s.Round
}

// Or fills the state's empty fields from another.
func (s State) Or(usual State) State {
	return State{
		Round: cmp.Or(s.Round, usual.Round), Phase: cmp.Or(s.Phase, usual.Phase), Focus: cmp.Or(s.Focus, usual.Focus),
		Pane: cmp.Or(s.Pane, usual.Pane), Chart: cmp.Or(s.Chart, usual.Chart), Stage: cmp.Or(s.Stage, usual.Stage),
		Full: s.Full || usual.Full, Zoom: cmp.Or(s.Zoom, usual.Zoom),
		Details: s.Details || usual.Details, NoBounds: s.NoBounds || usual.NoBounds,
		Line: cmp.Or(s.Line, usual.Line), U: cmp.Or(s.U, usual.U),
	}
}

// Check returns an error for a name that is not one of this package's.
func (s State) Check() error {
	if s.Round < 0 || s.Focus < 0 || s.Zoom < 0 {
		return errors.New("round, focus and zoom count from 1")
	}
	if s.Line < 0 || s.Line > ProofLines {
		return fmt.Errorf("line must be from 1 to %d, not %d", ProofLines, s.Line)
	}
	return cmp.Or(OneOf("phase", s.Phase, Phases...), OneOf("pane", s.Pane, Panes...),
		OneOf("chart", s.Chart, Charts...), OneOf("stage", s.Stage, Stages...))
}

// OneOf returns an error that names the key and the choices, unless the value is empty or among them.
func OneOf[T ~string](key string, value T, allowed ...T) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s must be one of %s, not %.40q", key, List(allowed), value)
}

// List joins names with commas.
func List[T ~string](names []T) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = string(name)
	}
	return strings.Join(parts, ", ")
}

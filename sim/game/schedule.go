package game

// The places of the variables that a Schedule may use beside t.
const (
	AtHorizon = iota
	AtD
	AtG
	AtSigma
	AtS // Σ‖g‖², with this round's
	StepVariables
)

// Schedule is a step size that a user wrote as a formula.
type Schedule struct {
	At                      func(t int, variables *[StepVariables]float64) float64
	UsesRound, UsesS, UsesG bool
}

package learner

import "ogdlab/sim/game"

// preconditioners gives each choice its label, and the power of diag(AᵀA/n) that it takes for P.
var preconditioners = map[string]struct {
	label string
	power float64
}{
	"jacobi":           {"Jacobi", -0.5},
	"inverse-diagonal": {"1/diag", -1},
}

// Precondition is the option that runs a descent in the coordinates P⁻¹x.
var Precondition = &Option{
	Key: "precondition", Choices: []string{"jacobi", "inverse-diagonal"},
	Help: "On data with squared or logistic loss. `jacobi` is P = diag(AᵀA/n)^(−1/2). `inverse-diagonal` is its square, which overshoots",
	Tag:  func(value string) string { return preconditioners[value].label }, Always: true,
}

// Preconditioner returns the diagonal of P, or nil for none.
func (s Spec) Preconditioner(g *game.Game) []float64 {
	if !s.Given(Precondition) {
		return nil
	}
	return g.ColumnScale(preconditioners[s.Word(Precondition)].power)
}

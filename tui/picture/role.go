package picture

import "slices"

// Role is what a path or a mark stands for, whatever it looks like. Lessons hide by it, and tests measure by it.
type Role uint8

// The roles.
const (
	Aid        Role = iota // a guide for the eye
	TheSet                 // its edge
	TheLoss                // its graph, or its target
	Contour                // of the loss
	Gradient               // its arrow, or the tangent
	Step                   // from x to x′, and x′ itself
	Projection             // from x′ to the next point, and that point
	Learner                // its point, its curve or its predictions
	Trail                  // its earlier points
	BestPoint              // the best fixed point, or its curve
	Rival                  // a plain strategy, or an earlier game
	Guarantee              // the focused learner's own bound
	Level                  // D·G·√t
	Regret                 // the gap between the learner's total loss and the best point's
)

// Drop removes everything that has one of the roles.
func (p *Plot) Drop(roles ...Role) {
	p.drop(roles)
	if p.Rail != nil {
		p.Rail.drop(roles)
	}
	if p.Inset != nil {
		p.Inset.Drop(roles...)
	}
}

func (l *Layer) drop(roles []Role) {
	l.Regions = slices.DeleteFunc(l.Regions, func(r Region) bool { return slices.Contains(roles, r.Role) })
	l.Paths = slices.DeleteFunc(l.Paths, func(p Path) bool { return slices.Contains(roles, p.Role) })
	l.Marks = slices.DeleteFunc(l.Marks, func(m Mark) bool { return slices.Contains(roles, m.Role) })
}

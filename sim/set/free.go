package set

// Free is all of space. Nothing is projected, and the learner is compared with
// the points of Within, a ball around its start, whose radius stands for D.
type Free struct{ Within *Ball }

func (*Free) Kind() string                         { return "free" }
func (f *Free) Dim() int                           { return f.Within.Dim() }
func (f *Free) Diameter(weights []float64) float64 { return f.Within.Diameter(weights) / 2 }
func (f *Free) Width(int) float64                  { return f.Within.Radius }
func (*Free) Project([]float64) bool               { return false }
func (*Free) ProjectIn(_, _ []float64) bool        { return false }
func (f *Free) Comparator() Bounded                { return f.Within }

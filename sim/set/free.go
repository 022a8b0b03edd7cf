package set

import (
	"ogdlab/sim/param"
	"ogdlab/sim/vec"
)

var freeKind = Kind{
	Name: "free", Label: "free set", Diameter: "radius",
	Definition: "No projection. The best fixed point is sought within `radius` of x₁",
	Keys:       []param.Key{Radius},
	Build: func(v param.Values, start []float64) (Set, error) {
		_, radius, err := sphereOf("free", v, len(start))
		return &Free{Within: &Ball{Center: start, Radius: radius}}, err
	},
	Sample: sampleSphere,
}

// Free is all of space. Nothing is projected, and the learner is compared with
// the points of Within, a ball around its start, whose radius stands for D.
type Free struct{ Within *Ball }

func (*Free) Kind() *Kind                          { return &freeKind }
func (f *Free) Dim() int                           { return f.Within.Dim() }
func (f *Free) Diameter(weights []float64) float64 { return f.Within.Diameter(weights) / 2 }
func (f *Free) Width(int) float64                  { return f.Within.Radius }
func (*Free) Project([]float64) bool               { return false }
func (*Free) ProjectIn(_, _ []float64) bool        { return false }
func (f *Free) Comparator() Bounded                { return f.Within }

func (*Free) Holds(x []float64) bool { return vec.Finite(x...) }

func (*Free) Resized(radius float64) param.Values { return param.Values{Radius.Name: radius} }

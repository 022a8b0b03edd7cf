package set

import (
	"fmt"

	"ogdlab/sim/param"
)

// Kind describes one kind of set. Other packages go by these fields, and never by the name.
type Kind struct {
	Name  string // in a scenario file
	Label string // in a sentence, after "a"
	// Definition and Diameter are for the manual.
	Definition, Diameter string
	Keys                 []param.Key
	// Build returns the set that the keys describe. start gives the dimension, and may lie outside it.
	Build func(v param.Values, start []float64) (Set, error)
	// Sample returns the keys of a set near a point, with sizes drawn from size, for tests.
	Sample func(near []float64, size func() float64) param.Values

	// Separable says that the set is an interval in each coordinate, so every norm projects alike.
	Separable bool
	// SumsToOne says that the set is all weights that are at least 0 and sum to 1.
	SumsToOne bool
	// Symmetric says that the set is its own reflection in its middle.
	Symmetric bool
}

// Kinds lists every set.
var Kinds = []*Kind{
	&boxKind,
	&ballKind,
	&l1Kind,
	&polygonKind,
	&simplexKind,
	&freeKind,
}

// The keys of the sets that have a radius.
var (
	Radius = param.Key{Name: "radius", Type: param.Number, Default: -1}
	Center = param.Key{Name: "center", Type: param.Vector}
)

// sphereOf reads the keys Center, by default the origin, and Radius.
func sphereOf(name string, v param.Values, dim int) (center []float64, radius float64, err error) {
	if v.Number(Radius) < 0 {
		return nil, 0, fmt.Errorf("a %s set needs set.radius, a number of 0 or more", name)
	}
	if !v.Has(Center) {
		return make([]float64, dim), v.Number(Radius), nil
	}
	return v.Vector(Center), v.Number(Radius), nil
}

func sampleSphere(near []float64, size func() float64) param.Values {
	return param.Values{Center.Name: near, Radius.Name: size()}
}

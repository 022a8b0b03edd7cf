package picture

import (
	"iter"
	"maps"
	"strings"
)

// Labels yields the place of each label in a picture, with the role of what it names.
func Labels(p Picture) iter.Seq2[*string, Role] {
	labels := map[*string]Role{}
	switch p := p.(type) {
	case *Plot:
		p.addLabels(labels)
		if p.Rail != nil {
			p.Rail.addLabels(labels)
		}
		for i := range p.Ends {
			labels[&p.Ends[i]] = Learner
		}
	case *Bars:
		for i := range p.Series {
			labels[&p.Series[i].Label] = Aid
		}
	case *Images:
		for i := range p.Tiles {
			labels[&p.Tiles[i].Label] = Aid
		}
	}
	return maps.All(labels)
}

func (l *Layer) addLabels(labels map[*string]Role) {
	for i, region := range l.Regions {
		labels[&l.Regions[i].Label] = region.Role
	}
	for i, path := range l.Paths {
		labels[&l.Paths[i].Label] = path.Role
	}
	for i, mark := range l.Marks {
		labels[&l.Marks[i].Label] = mark.Role
	}
}

// SplitLabel parts a curve's name from its value, as in "OGD" and ": 10.4".
func SplitLabel(label string) (name, value string) {
	at := strings.LastIndex(label, ": ")
	if at < 0 {
		return label, ""
	}
	return label[:at], label[at:]
}

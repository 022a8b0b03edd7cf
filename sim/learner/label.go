package learner

import (
	"cmp"
	"slices"
)

// Labels returns a short name for each spec, on rows that are sampled or not.
func Labels(specs []Spec, sampled bool) []string {
	labels := make([]string, len(specs))
	for i, s := range specs {
		labels[i] = s.label(sampled)
	}
	// Later options are the more particular, so they are tried first.
	for back := 1; slices.ContainsFunc(specs, func(s Spec) bool { return len(s.Kind.Options) >= back }); back++ {
		before := slices.Clone(labels)
		for i, s := range specs {
			if back > len(s.Kind.Options) {
				continue
			}
			option := s.Kind.Options[len(s.Kind.Options)-back]
			for j, other := range specs {
				if before[i] == before[j] && !option.Always && s.Given(option) && s.given[option.Key] != other.given[option.Key] {
					labels[i] = before[i] + " " + option.Tag(s.Word(option))
				}
			}
		}
	}
	return labels
}

// label is the kind's name with the options that always show, the scale last.
func (s Spec) label(sampled bool) string {
	label := s.Kind.Label
	if sampled {
		label = cmp.Or(s.Kind.SampledLabel, label)
	}
	for _, option := range s.Kind.Options {
		if option.Always && option != Scale && s.Word(option) != option.Default {
			label += " " + option.Tag(s.Word(option))
		}
	}
	if s.Number(Scale) != 1 {
		label += " " + Scale.Tag(s.Word(Scale))
	}
	return label
}

// Hues is the number of colours that learners have.
const Hues = 6

// HuesOf gives each spec its kind's hue or, where an earlier spec has that, one that no other has.
func HuesOf(specs []Spec) []int {
	hues := make([]int, len(specs))
	var uses [Hues]int
	for i, s := range specs {
		hues[i] = -1
		if uses[s.Kind.Hue] == 0 {
			hues[i] = s.Kind.Hue
			uses[hues[i]]++
		}
	}
	for i := range hues {
		if hues[i] < 0 {
			hues[i] = slices.Index(uses[:], slices.Min(uses[:]))
			uses[hues[i]]++
		}
	}
	return hues
}

package scenarios

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/view"
	"ogdlab/sim/learner"
	"ogdlab/sim/stream"
)

// LabelsOf returns a short name for each of some learners of this game.
func (s *Scenario) LabelsOf(specs []learner.Spec) []string {
	data := s.Game.Data()
	return learner.Labels(specs, data != nil && data.Order == stream.Sampled)
}

func (s *Scenario) buildView() error {
	v, dim := s.File.View, s.Game.Dim()
	if err := s.View().Check(); err != nil {
		return fmt.Errorf("view.%w", err)
	}
	if v.ImageWidth != nil && (*v.ImageWidth < 1 || *v.ImageWidth > dim) {
		return fmt.Errorf("view.image_width must be from 1 to the dimension, %d", dim)
	}
	if v.Names != nil && len(v.Names) != dim && len(v.Names) != 1 {
		return fmt.Errorf("view.names has %d names, and the dimension is %d", len(v.Names), dim)
	}
	s.Names = make([]string, dim)
	for i := range s.Names {
		switch {
		case len(v.Names) == 1 && dim > 1:
			s.Names[i] = fmt.Sprint(plain.Line(v.Names[0]), " ", i+1)
		case v.Names != nil:
			s.Names[i] = plain.Line(v.Names[i])
		case s.Data != nil && len(s.Data.Names) == dim:
			s.Names[i] = cmp.Or(readableNames[strings.ToLower(s.File.Stream.File)][s.Data.Names[i]], s.Data.Names[i])
		default:
			s.Names[i] = fmt.Sprint("x", i+1)
		}
	}
	return s.label()
}

// View is where the scenario opens.
func (s *Scenario) View() view.State {
	v := s.File.View
	return view.State{
		Pane: view.Pane(v.Pane), Chart: view.Chart(v.Chart), Stage: view.Stage(v.Stage), Phase: view.Phase(v.Phase),
		Round: or(v.Round, 0), Focus: or(v.Focus, 1) - 1, Zoom: or(v.Zoom, 0), Full: or(v.Full, false),
		Details: or(v.Details, false), NoBounds: or(v.NoBounds, false), Line: or(v.Line, 0), U: v.U,
	}
}

// CheckPlace returns an error if a view asks for a round or a learner that the game does not have.
func (s *Scenario) CheckPlace(state view.State) error {
	switch {
	case state.Round > s.Game.Rounds:
		return fmt.Errorf("round %d is past the last, %d", state.Round, s.Game.Rounds)
	case state.Focus >= len(s.Specs):
		return fmt.Errorf("there is no learner %d to focus on; the game has %d", state.Focus+1, len(s.Specs))
	case state.U != "":
		_, err := s.Comparator(state.U)
		return err
	}
	return nil
}

// label names the learners. A file's own label stays with its spec, and goes when that is changed.
func (s *Scenario) label() error {
	s.Labels, s.Hues = s.LabelsOf(s.Specs), learner.HuesOf(s.Specs)
	own, was := &s.File.View.Labels, &s.original
	if *own != nil && slices.Equal(*own, was.View.Labels) && len(*own) == len(was.Learners) {
		*own = make([]string, len(s.Specs))
		for i, text := range s.Texts() {
			if at := slices.Index(was.Learners, text); at >= 0 {
				(*own)[i] = was.View.Labels[at]
			}
		}
	}
	if *own != nil && len(*own) != len(s.Specs) {
		return fmt.Errorf("view.labels has %d labels, and there are %d learners", len(*own), len(s.Specs))
	}
	for i, label := range *own {
		s.Labels[i] = cmp.Or(plain.Line(label), s.Labels[i])
	}
	if strings.Join(*own, "") == "" {
		*own = nil
	}
	return nil
}

// Comparator reads a view's u, and moves it into the set.
func (s *Scenario) Comparator(text string) ([]float64, error) {
	u, err := ParseVector("u", text, s.Game.Dim())
	if err == nil {
		s.Game.Set.Comparator().Project(u)
	}
	return u, err
}

// Restoring returns the edits that turn one file into another.
func Restoring(from, to File) (edits []Edit) {
	for _, field := range to.fields() {
		if value := field.text(); value != from.Get(field.key) {
			edits = append(edits, Edit{field.key, value})
		}
	}
	return edits
}

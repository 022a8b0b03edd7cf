package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/view"
	"ogdlab/tui/picture"
)

// drawnParts gives the roles of each part of a plot that has a name on the command line.
var drawnParts = map[string][]picture.Role{
	"bounds": {picture.Guarantee, picture.Level}, "guarantee": {picture.Guarantee}, "level": {picture.Level},
	"best": {picture.BestPoint, picture.Regret}, "rivals": {picture.Rival},
	"set": {picture.TheSet}, "loss": {picture.TheLoss, picture.Contour}, "gradient": {picture.Gradient},
	"step": {picture.Step, picture.Projection}, "trail": {picture.Trail},
}

func partNames() []string {
	return append([]string{"title", "subtitle", "notes", "labels", "values"}, slices.Sorted(maps.Keys(drawnParts))...)
}

func (f *figureFlags) checkParts() error {
	for i, part := range f.hide {
		f.hide[i] = strings.NewReplacer("footnote", "notes", "legend", "labels").Replace(strings.ToLower(strings.TrimSpace(part)))
		if err := view.OneOf("--hide", f.hide[i], partNames()...); err != nil {
			return err
		}
	}
	return nil
}

// dress changes the pictures as the flags ask.
func (f *figureFlags) dress(pictures []picture.Picture) error {
	for _, rename := range f.rename {
		if err := renameIn(pictures, rename); err != nil {
			return err
		}
	}
	for _, p := range pictures {
		for _, part := range f.hide {
			hide(p, part)
		}
		plot, ok := p.(*picture.Plot)
		if !ok && (f.x.given || f.y.given) {
			return errors.New("--xlim and --ylim are for a picture with two axes")
		}
		if ok {
			if err := cmp.Or(f.x.limit("--xlim", &plot.X), f.y.limit("--ylim", &plot.Y)); err != nil {
				return err
			}
		}
	}
	return nil
}

func hide(p picture.Picture, part string) {
	caption := p.Heading()
	plot, _ := p.(*picture.Plot)
	switch {
	case part == "subtitle":
		caption.Title = ""
	case part == "notes":
		caption.Notes, caption.Footnote = nil, ""
	case part == "labels" || part == "values":
		for label := range picture.Labels(p) {
			if part == "labels" {
				*label = ""
			}
			*label, _ = picture.SplitLabel(*label)
		}
		if plot != nil && part == "labels" {
			plot.Ends = nil
		}
	case plot != nil:
		plot.Drop(drawnParts[part]...)
	}
}

// renameIn gives a new name to whatever has the old one, or is the part of that name. Either may hold "=".
func renameIn(pictures []picture.Picture, rename string) error {
	names, found := map[string]bool{}, false
	apply := func(label *string, role picture.Role) {
		name, value := picture.SplitLabel(*label)
		olds := []string{name}
		for part, roles := range drawnParts {
			if roles[0] == role {
				olds = append(olds, part)
			}
		}
		names[name] = true
		for _, old := range olds {
			if n := len(old) + 1; name != "" && len(rename) >= n && strings.EqualFold(rename[:n], old+"=") {
				*label, found = plain.Line(rename[n:])+value, true
			}
		}
	}
	for _, p := range pictures {
		for label, role := range picture.Labels(p) {
			apply(label, role)
		}
		if plot, ok := p.(*picture.Plot); ok {
			apply(&plot.X.Label, picture.Aid)
			apply(&plot.Y.Label, picture.Aid)
		}
	}
	if !found {
		delete(names, "")
		return fmt.Errorf("--rename takes OLD=NEW, and %.40q starts with none of this figure's names: %s",
			rename, view.List(slices.Sorted(maps.Keys(names))))
	}
	return nil
}

package scenarios

import (
	"slices"

	"ogdlab/sim/loss"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
	"ogdlab/sim/stream"
)

// fields lists every key of a file, in the order in which they are written.
func (f *File) fields() []field {
	var all []field
	add := func(key string, place any) { all = append(all, field{key: key, place: place}) }
	add("format", &f.Format)
	add("title", &f.Title)
	add("about", &f.About)
	add("teaches", &f.Teaches)
	add("closing", &f.Closing)
	add("lesson", &f.Lesson)
	add("rounds", &f.Rounds)
	add("horizon", &f.Horizon)
	add("seed", &f.Seed)
	add("dimension", &f.Dimension)
	add("start", &f.Start)
	add("learners", &f.Learners)
	add("moves", &f.Moves)
	add("recording", &f.Recording)

	add("set.kind", &f.Set.Kind)
	for _, kind := range set.Kinds {
		all = declare(all, "set", kind.Name, kind.Keys, &f.Set.Keys)
	}

	add("loss.family", &f.Loss.Family)
	for _, kind := range loss.Kinds {
		all = declare(all, "loss", kind.Name, kind.Keys, &f.Loss.Keys)
	}
	add("loss.gradient_bound", &f.Loss.GradientBound)

	add("stream.kind", &f.Stream.Kind)
	var readers []string
	for _, kind := range stream.Kinds {
		all = declare(all, "stream", kind.Name, kind.Keys, &f.Stream.Keys)
		if kind.ReadsData {
			readers = append(readers, kind.Name)
		}
	}
	ofData := func(key string, place any) {
		all = append(all, field{key: "stream." + key, place: place, only: readers})
	}
	ofData("file", &f.Stream.File)
	ofData("order", &f.Stream.Order)
	ofData("target", &f.Stream.Target)
	ofData("columns", &f.Stream.Columns)
	ofData("without", &f.Stream.Without)
	ofData("categories", &f.Stream.Categories)
	ofData("positive", &f.Stream.Positive)
	ofData("standardize", &f.Stream.Standardize)
	ofData("intercept", &f.Stream.Intercept)
	ofData("missing", &f.Stream.Missing)
	ofData("decimal", &f.Stream.Decimal)
	ofData("holds", &f.Stream.Holds)

	add("dial.name", &f.Dial.Name)
	add("dial.value", &f.Dial.Value)
	add("dial.min", &f.Dial.Min)
	add("dial.max", &f.Dial.Max)

	add("view.pane", &f.View.Pane)
	add("view.chart", &f.View.Chart)
	add("view.stage", &f.View.Stage)
	add("view.round", &f.View.Round)
	add("view.phase", &f.View.Phase)
	add("view.focus", &f.View.Focus)
	add("view.zoom", &f.View.Zoom)
	add("view.full", &f.View.Full)
	add("view.details", &f.View.Details)
	add("view.no_bounds", &f.View.NoBounds)
	add("view.line", &f.View.Line)
	add("view.u", &f.View.U)
	add("view.names", &f.View.Names)
	add("view.labels", &f.View.Labels)
	add("view.level", &f.View.Level)
	add("view.image_width", &f.View.ImageWidth)
	return all
}

// declare adds the keys of one kind. Kinds that share a key share its field.
func declare(all []field, table, kind string, keys []param.Key, values *param.Values) []field {
	for _, key := range keys {
		name := table + "." + key.Name
		at := slices.IndexFunc(all, func(f field) bool { return f.key == name })
		if at < 0 {
			at, all = len(all), append(all, bind(name, key, values))
		}
		all[at].only = append(all[at].only, kind)
	}
	return all
}

// bind returns a field whose place holds a copy of a declared key's value.
func bind(name string, key param.Key, values *param.Values) field {
	f := field{key: name}
	switch key.Type {
	case param.Number:
		var number *float64
		if values.Has(key) {
			number = new(values.Number(key))
		}
		f.place = &number
	case param.Vector:
		f.place = new(values.Vector(key))
	case param.Rows:
		f.place = new(values.Rows(key))
	case param.Text:
		f.place = new(values.Text(key))
	case param.Either:
		f.place = new(values.Series(key))
	}
	f.commit = func() { *values = values.With(key, f.value()) }
	return f
}

// named returns the kind of the given name, or else a blank one, and the names of all.
func named[Kind any](kinds []*Kind, name Word, nameOf func(*Kind) string) (found *Kind, names []Word) {
	found = new(Kind)
	for _, kind := range kinds {
		names = append(names, Word(nameOf(kind)))
		if nameOf(kind) == string(name) {
			found = kind
		}
	}
	return found, names
}

func setNamed(name Word) (*set.Kind, []Word) {
	return named(set.Kinds, name, func(k *set.Kind) string { return k.Name })
}

func lossNamed(name Word) (*loss.Kind, []Word) {
	return named(loss.Kinds, name, func(k *loss.Kind) string { return k.Name })
}

func streamNamed(name Word) (*stream.Kind, []Word) {
	return named(stream.Kinds, name, func(k *stream.Kind) string { return k.Name })
}

func (f *File) setKind() *set.Kind {
	kind, _ := setNamed(f.Set.Kind)
	return kind
}

// StreamKind is the kind of the file's stream, or a blank one.
func (f *File) StreamKind() *stream.Kind {
	kind, _ := streamNamed(f.Stream.Kind)
	return kind
}

// row is what the numbers of the file's rows stand for.
func (f *File) row() loss.Row {
	kind, _ := lossNamed(f.Loss.Family)
	return kind.Row
}

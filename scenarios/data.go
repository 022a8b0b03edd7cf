package scenarios

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"

	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/table"
	"ogdlab/scenarios/view"
)

const builtinPrefix = "builtin:"

// dataSource reads a scenario's CSV file once, however often the scenario is edited.
type dataSource struct {
	dir   string // that of the scenario file
	stdin io.Reader

	lock      sync.Mutex
	piped     []byte // standard input, kept so that it can be saved
	name      string
	options   table.Options
	table     *table.Table
	selection table.Selection
	dataset   *table.Dataset
}

func (d *dataSource) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(d.dir, filepath.FromSlash(name))
}

func (d *dataSource) open(name string) (io.ReadCloser, error) {
	if short, ok := strings.CutPrefix(name, builtinPrefix); ok {
		return openBuiltinData(short)
	}
	if name != "-" {
		return os.Open(d.path(name))
	}
	if d.stdin != nil {
		var err error
		if d.piped, err = io.ReadAll(io.LimitReader(d.stdin, table.MaxBytes+1)); err != nil {
			return nil, err
		}
		d.stdin = nil
	}
	return io.NopCloser(bytes.NewReader(d.piped)), nil
}

func (d *dataSource) read(f *File) (*table.Table, error) {
	name, options := f.Stream.File, table.Options{Decimal: string(f.Stream.Decimal)}
	if err := view.OneOf("stream.decimal", f.Stream.Decimal, "point", "comma"); err != nil {
		return nil, err
	}
	if d.table != nil && d.name == name && d.options == options {
		return d.table, nil
	}
	file, err := d.open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	read, err := table.Read(file, options)
	if err == nil {
		d.name, d.options, d.table, d.dataset = name, options, read, nil
	}
	return read, err
}

func (d *dataSource) prepare(f *File) (*table.Dataset, error) {
	d.lock.Lock()
	defer d.lock.Unlock()
	read, err := d.read(f)
	if err != nil {
		return nil, err
	}
	s := f.Stream
	selection := table.Selection{
		Target: s.Target, Columns: s.Columns, Standardize: or(s.Standardize, true), Intercept: or(s.Intercept, true),
		Classify: f.Loss.Family == "logistic", Positive: s.Positive, Missing: string(s.Missing),
	}
	if d.dataset == nil || !reflect.DeepEqual(selection, d.selection) {
		d.selection = selection
		d.dataset, err = read.Dataset(selection)
	}
	return d.dataset, err
}

func (b *builder) loadData() (err error) {
	f := b.file.Stream
	if f.Kind != "data" {
		return nil
	}
	switch family := b.file.Loss.Family; {
	case f.File == "":
		return errors.New(`a data stream needs stream.file, a CSV file or "builtin:NAME"`)
	case b.labelled() && f.Target == "":
		return fmt.Errorf("%s loss needs stream.target, the column to predict", family)
	case !b.labelled() && family != "formula" && f.Target != "":
		return fmt.Errorf("stream.target is for squared, logistic or formula loss, and this one is %s", family)
	case f.Positive != "" && family != "logistic":
		return fmt.Errorf("stream.positive names a class for logistic loss, and this one is %s", family)
	}
	if err := cmp.Or(view.OneOf("stream.order", f.Order, "file", "shuffle", "sample"), view.OneOf("stream.missing", f.Missing, "error", "drop", "mean")); err != nil {
		return err
	}
	if b.Data, err = b.data.prepare(b.file); err != nil {
		if f.File == b.Source {
			return err
		}
		return fmt.Errorf("stream.file %s: %w", plain.Line(cmp.Or(b.DataPath(), f.File)), err)
	}
	b.Notes = append(b.Notes, b.Data.Notes...)
	return nil
}

// DataPath is the path of the CSV file that the scenario reads, or "" if it reads none from disk.
func (s *Scenario) DataPath() string {
	name := s.File.Stream.File
	if name == "" || name == "-" || strings.HasPrefix(name, builtinPrefix) {
		return ""
	}
	return s.data.path(name)
}

package scenarios

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"reflect"
	"strings"
	"sync"

	"ogdlab/scenarios/host"
	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/table"
	"ogdlab/scenarios/view"
	"ogdlab/sim/loss"
	"ogdlab/sim/param"
	"ogdlab/sim/set"
)

const builtinPrefix = "builtin:"

// dataSource reads a scenario's CSV file once, however often the scenario is edited.
type dataSource struct {
	host  host.Host
	dir   string // that of the scenario file
	stdin io.Reader

	lock         sync.Mutex
	piped        []byte // standard input, kept so that it can be saved
	name         string
	options      table.Options
	table        *table.Table
	selectedFrom *table.Table
	selection    table.Selection
	dataset      *table.Dataset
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
		return d.host.Open(d.path(name))
	}
	if d.stdin != nil {
		piped, err := io.ReadAll(io.LimitReader(d.stdin, MaxPipedBytes+1))
		if err != nil {
			return nil, err
		}
		if len(piped) > MaxPipedBytes {
			return nil, fmt.Errorf("it is over the limit of %d MB; save it as a file, or keep fewer rows", MaxPipedBytes>>20)
		}
		d.piped, d.stdin = piped, nil
	}
	return io.NopCloser(bytes.NewReader(d.piped)), nil
}

func (d *dataSource) read(f *File) (*table.Table, error) {
	d.lock.Lock()
	defer d.lock.Unlock()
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
		d.name = name
		d.options = options
		d.table = read
	}
	return read, err
}

// prepare selects the rows of a file's stream. firstRelease asks for the columns that release 0.1.0 chose.
func (d *dataSource) prepare(f *File, firstRelease bool) (*table.Dataset, error) {
	read, err := d.read(f)
	if err != nil {
		return nil, err
	}
	d.lock.Lock()
	defer d.lock.Unlock()
	s := f.Stream
	selection := table.Selection{
		Target: s.Target, Columns: s.Columns, Standardize: or(s.Standardize, true), Intercept: or(s.Intercept, true),
		Classify: f.row() == loss.Class, Positive: s.Positive, Missing: string(s.Missing),
		Without: s.Without, Categories: or(s.Categories, false), FirstRelease: firstRelease,
	}
	if d.dataset == nil || d.selectedFrom != read || !reflect.DeepEqual(selection, d.selection) {
		d.selectedFrom, d.selection = read, selection
		d.dataset, err = read.Dataset(selection)
	}
	return d.dataset, err
}

func (b *builder) loadData() (err error) {
	f := b.file.Stream
	if !b.file.StreamKind().ReadsData {
		return nil
	}
	switch family, row := b.file.Loss.Family, b.file.row(); {
	case f.File == "":
		return errors.New(`a data stream needs stream.file, a CSV file or "builtin:NAME"`)
	case row.Labelled() && f.Target == "":
		return fmt.Errorf("%s loss needs stream.target, the column to predict", family)
	case !row.Labelled() && row != loss.Anything && f.Target != "":
		return fmt.Errorf("stream.target is for squared, logistic or formula loss, and this one is %s", family)
	case f.Holds != "" && row != loss.Returns:
		return fmt.Errorf("--prices and --ratios (stream.holds) are for portfolio loss, and this one is %s", family)
	case f.Positive != "" && row != loss.Class:
		return fmt.Errorf("stream.positive names a class for logistic loss, and this one is %s", family)
	}
	if err := cmp.Or(view.OneOf("stream.order", f.Order, "file", "shuffle", "sample"),
		view.OneOf("stream.missing", f.Missing, "error", "drop", "mean", "fill"),
		view.OneOf("stream.holds", f.Holds, "prices", "ratios")); err != nil {
		return err
	}
	err = b.selectData()
	if err != nil {
		if f.File == b.Source {
			return err
		}
		return fmt.Errorf("stream.file %s: %w", plain.Line(cmp.Or(b.DataPath(), f.File)), err)
	}
	b.Notes = append(b.Notes, b.Data.Notes...)
	return nil
}

func (b *builder) selectData() (err error) {
	f := b.file
	b.Data, err = b.data.prepare(f, false)
	if err != nil {
		return err
	}
	// A file saved by release 0.1.0 names no columns, and its set has the dimension of those that were chosen then.
	stated := max(len(f.Start), len(f.Set.Keys.Vector(set.Center)), len(f.Set.Keys.Vector(param.Lower)))
	if stated > 0 && stated != len(b.Data.Names) && f.Stream.Categories == nil && f.row() != loss.Anything {
		if earlier, err := b.data.prepare(f, true); err == nil && len(earlier.Names) == stated {
			b.Data = earlier
		}
	}
	if f.row() == loss.Returns {
		return b.readMarket()
	}
	return nil
}

// onDisk returns the path of a stream's file, or "" if it is not on disk.
func (d *dataSource) onDisk(name string) string {
	if name == "" || name == "-" || strings.HasPrefix(name, builtinPrefix) {
		return ""
	}
	return d.path(name)
}

// DataPath is the path of the CSV file that the scenario reads, or "" if it reads none from disk.
func (s *Scenario) DataPath() string { return s.data.onDisk(s.File.Stream.File) }

// bytes is about the memory that the data takes, with room for a second selection while an edit replaces the first.
func (d *dataSource) bytes() float64 {
	d.lock.Lock()
	defer d.lock.Unlock()
	if d.dataset == nil {
		return 0
	}
	return float64(len(d.piped)) + float64(d.table.Bytes()) + 2*8*float64(len(d.dataset.Rows))
}

// dateOrder is the table's DateOrder, once it has been read.
func (d *dataSource) dateOrder(f *File) int {
	read, err := d.read(f)
	if err != nil {
		return 0
	}
	return read.DateOrder()
}

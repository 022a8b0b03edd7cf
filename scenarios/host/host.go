// Package host is all that ogdlab asks of the world outside it. System is the
// operating system; a test or a browser can supply its own.
package host

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/adrg/xdg"
)

// Content writes the content of a file.
type Content = func(io.Writer) error

// File is one file of a new folder.
type File struct {
	Stem, Ext string
	Content   Content
}

// Host supplies files, a place for progress, programs, and the means to suspend. Its methods
// are safe for concurrent use. Whatever it writes is whole or absent.
type Host interface {
	// Open opens a file to read. For one that does not exist, the error is fs.ErrNotExist.
	Open(path string) (io.ReadCloser, error)
	// Stat describes the file that a path leads to now.
	Stat(path string) (fs.FileInfo, error)
	// Stdin is the data that the name "-" stands for, or nil.
	Stdin() io.Reader

	// Replace writes a file at a path that the user named.
	Replace(path string, content Content) error
	// Create writes a file under a new name like stem.ext, and returns its path. It never replaces one.
	Create(stem, ext string, content Content) (string, error)
	// CreateFolder is Create for a folder of files.
	CreateFolder(stem string, files []File) (string, error)
	// Refer returns the name by which a created file can find the file at path.
	Refer(path string) (string, error)

	// ProgressPath is where a student's progress is kept, to be read with Open.
	ProgressPath() string
	// SaveProgress replaces that file.
	SaveProgress(content Content) error

	// Start runs a program with no shell, and copies its error output to errors.
	Start(words []string, errors io.Writer) (Process, error)

	// Suspends reports whether the program can be put in the background and brought back.
	Suspends() bool
}

// System is the operating system. Its zero value creates files in the current folder, and has no standard input.
type System struct {
	Dir      string // where files are created
	Input    io.Reader
	Progress string // by default, a file in the user's state directory
}

func (System) Open(path string) (io.ReadCloser, error)    { return os.Open(path) }
func (System) Stat(path string) (fs.FileInfo, error)      { return os.Stat(path) }
func (s System) Stdin() io.Reader                         { return s.Input }
func (System) Replace(path string, content Content) error { return replaceFile(path, content) }
func (System) Suspends() bool                             { return runtime.GOOS != "windows" }

func (s System) Create(stem, ext string, content Content) (string, error) {
	return createFile(s.Dir, stem, ext, content)
}

func (s System) CreateFolder(stem string, files []File) (string, error) {
	return createFolder(s.Dir, stem, func(folder string) error {
		for _, file := range files {
			if _, err := createFile(folder, file.Stem, file.Ext, file.Content); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s System) Refer(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	dir, err := filepath.Abs(s.Dir)
	if err != nil {
		return "", err
	}
	if inside, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside), nil
	}
	return path, nil
}

func (s System) ProgressPath() string {
	return cmp.Or(s.Progress, filepath.Join(xdg.StateHome, "ogdlab", "progress.json"))
}

func (s System) SaveProgress(content Content) error {
	if err := os.MkdirAll(filepath.Dir(s.ProgressPath()), 0o700); err != nil {
		return err
	}
	return replaceFile(s.ProgressPath(), content)
}

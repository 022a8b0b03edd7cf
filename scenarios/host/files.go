package host

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/natefinch/atomic"
)

const maxStemRunes = 48 // at four bytes each, well inside a 255-byte name

// replaceFile makes what write produces the content of path, all at once or not at
// all. An old file keeps its permissions, and a read-only one is refused. A
// symbolic link is followed. A pipe or a device is written to, never replaced.
func replaceFile(path string, write func(io.Writer) error) error {
	return explain(path, overwrite(path, write))
}

func overwrite(path string, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	old, err := os.Stat(path)
	switch {
	case err == nil:
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		defer file.Close()
		if !old.Mode().IsRegular() {
			return buffered(file, write)
		}
		file.Close() // Windows cannot replace an open file
		mode = old.Mode().Perm()
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}

	// atomic.WriteFile would make a new file private, so only its rename is used.
	target := follow(path)
	dir, _ := filepath.Split(target)
	draft := dir + draftName()
	if err := writeNew(draft, mode, write); err != nil {
		return err
	}
	defer os.Remove(draft)
	if old != nil {
		_ = os.Chmod(draft, mode) // undoes the umask; some file systems have no modes
	}
	return atomic.ReplaceFile(draft, target)
}

// follow returns the end of a loop-free chain of links, which need not exist.
// It never cleans a path, because ".." after a linked folder is not lexical.
func follow(path string) string {
	link, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if !filepath.IsAbs(link) {
		dir, _ := filepath.Split(path)
		link = dir + link
	}
	return follow(link)
}

// draftName is a hidden name for something that is not yet whole.
func draftName() string { return ".ogdlab-" + rand.Text() }

// createFile writes the first of stem.ext, stem-2.ext, … that is free in dir, and
// returns its path. The stem may be any text. The file is whole or absent.
func createFile(dir, stem, ext string, write func(io.Writer) error) (path string, err error) {
	ext = "." + strings.TrimPrefix(ext, ".")
	draft := filepath.Join(dir, draftName())
	if err := writeNew(draft, 0o666, write); err != nil {
		return "", explain(filepath.Join(dir, safeStem(stem)+ext), err)
	}
	defer os.Remove(draft)
	return claim(dir, stem, ext, func(path string) error {
		// A rename would replace a file, so an empty one reserves the name first.
		if err := writeNew(path, 0o666, func(io.Writer) error { return nil }); err != nil {
			return err
		}
		err := atomic.ReplaceFile(draft, path)
		if err != nil {
			os.Remove(path)
		}
		return err
	})
}

// createFolder is createFile for a new folder. fill is given a draft, which takes its name only once it is whole.
func createFolder(dir, stem string, fill func(folder string) error) (string, error) {
	draft := filepath.Join(dir, draftName())
	if err := os.Mkdir(draft, 0o777); err != nil {
		return "", explain(filepath.Join(dir, safeStem(stem)), err)
	}
	defer os.RemoveAll(draft)
	if err := fill(draft); err != nil {
		return "", err
	}
	return claim(dir, stem, "", func(path string) error {
		if _, err := os.Lstat(path); err == nil {
			return fs.ErrExist
		}
		return os.Rename(draft, path)
	})
}

// claim calls create on one numbered name after another until it finds one free.
func claim(dir, stem, ext string, create func(path string) error) (string, error) {
	stem = safeStem(stem)
	path := filepath.Join(dir, stem+ext)
	for n := 2; ; n++ {
		err := create(path)
		if err == nil {
			return path, nil
		}
		if _, free := os.Lstat(path); free != nil || !errors.Is(err, fs.ErrExist) {
			return "", explain(path, err)
		}
		path = filepath.Join(dir, fmt.Sprintf("%s-%d%s", stem, n, ext))
	}
}

// safeStem keeps letters, digits and underscores, with hyphens for the rest.
func safeStem(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
	stem := strings.TrimSuffix(fmt.Sprintf("%.*s", maxStemRunes, strings.Join(words, "-")), "-")
	if !filepath.IsLocal(stem) { // empty, or a Windows device such as NUL
		return "untitled"
	}
	return stem
}

// writeNew writes a file that must not exist yet, and removes it on failure.
func writeNew(path string, mode fs.FileMode, write func(io.Writer) error) (err error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() {
		if closed := file.Close(); err == nil {
			err = closed
		}
		if err != nil {
			os.Remove(path)
		}
	}()
	if err := buffered(file, write); err != nil {
		return err
	}
	return file.Sync()
}

// buffered reports a failed write even where the callback ignores it.
func buffered(w io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriter(w)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// explain names the file that the user asked for, not a draft of it.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot write %q: %w", path, err)
}

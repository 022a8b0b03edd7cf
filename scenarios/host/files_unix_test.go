//go:build linux || darwin

package host

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func hasMode(t *testing.T, path string, want fs.FileMode) {
	t.Helper()
	info, err := os.Lstat(path)
	must(t, err)
	if info.Mode() != want {
		t.Errorf("%s has mode %v, want %v", path, info.Mode(), want)
	}
}

func TestPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o027))
	must(t, replaceFile("a", text("new")))
	hasMode(t, "a", 0o640)
	for _, mode := range []fs.FileMode{0o600, 0o775} {
		must(t, os.Chmod("a", mode))
		must(t, replaceFile("a", text("again")))
		hasMode(t, "a", mode)
	}
}

func TestLinksAreFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, errors.Join(os.Mkdir("real", 0o700), os.Mkdir("links", 0o700),
		os.Symlink("../real/a", "links/a"), os.Symlink("links/a", "b"), os.Symlink("loop", "loop")))
	for _, content := range []string{"through a dangling link", "through a live one"} {
		must(t, replaceFile("b", text(content)))
		holds(t, "real", map[string]string{"a": content})
	}
	if err := replaceFile("loop", text("")); !errors.Is(err, syscall.ELOOP) {
		t.Errorf("a loop of links gave %v", err)
	}
}

func TestPipeIsWrittenTo(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600))
	reader, err := os.OpenFile("pipe", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	defer reader.Close()
	must(t, replaceFile("pipe", text("rows")))
	if got, _ := io.ReadAll(reader); string(got) != "rows" {
		t.Errorf("read %q", got)
	}
	hasMode(t, "pipe", fs.ModeNamedPipe|0o600)
}

// A limit on file size stands in for a full disk.
func TestFullDiskIsAnErrorEvenIfTheWriterIgnoresIt(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, replaceFile("a", text("old")))
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := replaceFile("a", func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 2<<20))
		return nil
	})
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got %v", err)
	}
	holds(t, ".", map[string]string{"a": "old"})
}

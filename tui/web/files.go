package web

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"sync"
	"time"

	"ogdlab/scenarios/host"
	"ogdlab/sim/parallel"
)

// progressName is the name under which progress is read. No dropped file can have a slash in its name.
const progressName = "browser/progress"

// files is the host in a browser. It holds what the user has dropped, and what it writes is downloaded.
type files struct {
	page Page

	lock     sync.Mutex
	held     map[string][]byte
	progress []byte // nil for none
	stores   bool   // the browser will keep progress
}

func (f *files) hold(name string, content []byte) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.held[name] = content
}

func (f *files) setProgress(text string, stores bool) {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.progress, f.stores = nil, stores
	if text != "" {
		f.progress = []byte(text)
	}
}

// Open finds a file by its last name, since dropped files have no folders.
func (f *files) Open(name string) (io.ReadCloser, error) {
	f.lock.Lock()
	defer f.lock.Unlock()
	content, found := f.held[path.Base(name)]
	if name == progressName {
		content, found = f.progress, f.progress != nil
	}
	if !found {
		return nil, fmt.Errorf("%w; drop it on the page together with any file that names it", fs.ErrNotExist)
	}
	return io.NopCloser(bytes.NewReader(content)), nil
}

// Stat knows of no file, so none is watched: dropping one again opens it again.
func (*files) Stat(string) (fs.FileInfo, error) { return nil, fs.ErrNotExist }

func (*files) Stdin() io.Reader                  { return nil }
func (*files) Refer(name string) (string, error) { return path.Base(name), nil }
func (*files) ProgressPath() string              { return progressName }
func (*files) Suspends() bool                    { return false }

func (*files) Start([]string, io.Writer) (host.Process, error) {
	return nil, errors.New("a browser cannot run programs")
}

func (f *files) Replace(name string, content host.Content) error {
	var file bytes.Buffer
	if err := content(&file); err != nil {
		return err
	}
	f.page.Download(name, file.Bytes())
	return nil
}

func (f *files) Create(stem, ext string, content host.Content) (string, error) {
	return stem + "." + ext, f.Replace(stem+"."+ext, content)
}

func (f *files) CreateFolder(stem string, all []host.File) (string, error) {
	return f.Create(stem, "zip", func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, file := range all {
			inside, err := archive.CreateHeader(&zip.FileHeader{
				Name: file.Stem + "." + file.Ext, Method: zip.Deflate, Modified: time.Now(),
			})
			if err == nil {
				err = file.Content(inside)
			}
			if err != nil {
				return err
			}
			parallel.Yield()
		}
		return archive.Close()
	})
}

func (f *files) SaveProgress(content host.Content) error {
	var text bytes.Buffer
	if err := content(&text); err != nil {
		return err
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	if !f.stores {
		return errors.New("this browser keeps nothing for the page, as in a private window")
	}
	f.progress = text.Bytes()
	f.page.Tell("progress", text.String())
	return nil
}

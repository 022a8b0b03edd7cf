package lab

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/fsnotify/fsnotify"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/tui/job"
)

// watcher follows a scenario file and its data. It watches their folders,
// because many editors save by replacing the file.
type watcher struct {
	*fsnotify.Watcher
	paths   []string
	loading job.Slot
}

func (w *watcher) close() {
	if w != nil {
		w.loading.Cancel()
		_ = w.Close()
	}
}

func (m *Model) watch() tea.Cmd {
	if m.base.Path == "" || m.unwatched {
		return nil
	}
	events, err := fsnotify.NewWatcher()
	if err == nil {
		m.watcher = &watcher{Watcher: events}
		for _, path := range slices.DeleteFunc([]string{m.base.Path, m.base.DataPath()}, func(path string) bool { return path == "" }) {
			if real, err := filepath.EvalSymlinks(path); err == nil {
				path = real
			}
			m.watcher.paths, err = append(m.watcher.paths, filepath.Clean(path)), errors.Join(err, events.Add(filepath.Dir(path)))
		}
	}
	if err != nil {
		return m.fail(fmt.Errorf("this file will not reload when it is saved: %w", err))
	}
	return m.awaitSave
}

func (m *Model) awaitSave() tea.Msg {
	for {
		select {
		case event, open := <-m.watcher.Events:
			if !open {
				return nil
			}
			if event.Has(fsnotify.Write|fsnotify.Create) && slices.Contains(m.watcher.paths, filepath.Clean(event.Name)) {
				// A save is several events; the file is read once they stop.
				return job.Msg(func() tea.Cmd { return tea.Batch(m.watcher.loading.After(60*time.Millisecond, m.reload), m.awaitSave) })
			}
		case <-m.watcher.Errors:
		}
	}
}

// reload takes up the saved file at the same round. A mistake keeps the last good game.
func (m *Model) reload() tea.Cmd {
	current, opening := m.base, m.opening
	return job.Start(&m.watcher.loading, 0, func(context.Context, func(float64)) (pair [2]*scenarios.Scenario, err error) {
		if pair[0], err = current.Reload(); err == nil {
			pair[1], err = opening.Reload()
		}
		return pair, err
	}, func(pair [2]*scenarios.Scenario, err error) tea.Cmd {
		name := filepath.Base(current.Path)
		if err != nil {
			return m.fail(fmt.Errorf("%s: %w. This is the last good game", name, err))
		}
		if fresh, old := pair[0].View(), current.View(); fresh != old {
			m.state = view.State{Round: m.state.Round}.Or(fresh)
		}
		m.base, m.opening, m.pending, m.draft = pair[0], pair[1], nil, pair[0].File
		m.say("Reloaded " + name + ".")
		return m.rebuild(nil)
	})
}

package lab

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/view"
	"ogdlab/tui/job"
)

// lookInterval is how often a scenario's files are looked at. Asking what each path
// leads to now, unlike a watch on a folder, survives whatever happens on the way there.
const lookInterval = 200 * time.Millisecond

// versions is what some paths lead to; nil for one that leads nowhere.
type versions []fs.FileInfo

func versionsOf(paths []string) versions {
	all := make(versions, len(paths))
	for i, path := range paths {
		all[i], _ = os.Stat(path)
	}
	return all
}

func (v versions) equal(other versions) bool {
	return slices.EqualFunc(v, other, func(a, b fs.FileInfo) bool {
		if a == nil || b == nil {
			return a == nil && b == nil
		}
		if !a.Mode().IsRegular() || !b.Mode().IsRegular() { // a pipe cannot be read twice
			return a.Mode() == b.Mode()
		}
		return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
	})
}

// watch reloads the scenario once any of its files has changed and come to rest.
func (m *Model) watch(s *scenarios.Scenario) tea.Cmd {
	m.watchedData = s.DataPath()
	paths := s.Files()
	if m.unwatched || len(paths) == 0 {
		return nil
	}
	loaded := versionsOf(paths)
	last := loaded
	return m.watching.When(lookInterval, func() bool {
		before := last
		last = versionsOf(paths)
		return last.equal(before) && !last.equal(loaded)
	}, m.reload)
}

// reload takes up the saved files at the same round. A mistake keeps the last good game.
func (m *Model) reload() tea.Cmd {
	type reloaded struct{ current, opening *scenarios.Scenario }
	current, opening := m.base, m.opening
	watching := m.watch(current) // before reading, so that no save is missed
	return tea.Batch(watching, job.Start(&m.loading, 0, func(context.Context, func(float64)) (r reloaded, err error) {
		if r.current, err = current.Reload(); err == nil {
			r.opening = r.current.Like(opening)
		}
		return r, err
	}, func(r reloaded, err error) tea.Cmd {
		name := filepath.Base(current.Source)
		if err != nil {
			return m.fail(fmt.Errorf("%s: %w. This is the last good game", name, err))
		}
		if fresh := r.current.View(); fresh != current.View() {
			m.state = view.State{Round: m.state.Round}.Or(fresh)
		}
		m.base, m.opening, m.pending, m.draft = r.current, r.opening, nil, r.current.File
		m.say("Reloaded " + name + ".")
		return m.rebuild(nil)
	}))
}

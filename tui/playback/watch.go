package playback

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
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/view"
	"ogdlab/tui/job"
)

// lookInterval is how often a scenario's files are looked at. Asking what each path
// leads to now, unlike a watch on a folder, survives whatever happens on the way there.
const lookInterval = 200 * time.Millisecond

// watcher is the state of following a game's files.
type watcher struct {
	host              host.Host // nil unless they are followed
	watchedData       string
	watching, loading job.Slot
}

// Follow reloads the game from now on, whenever one of its files is saved.
func (g *Game) Follow(h host.Host) tea.Cmd {
	g.host = h
	return g.watch(g.base)
}

// versions is what some paths lead to; nil for one that leads nowhere.
type versions []fs.FileInfo

func versionsOf(h host.Host, paths []string) versions {
	all := make(versions, len(paths))
	for i, path := range paths {
		all[i], _ = h.Stat(path)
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
func (g *Game) watch(s *scenarios.Scenario) tea.Cmd {
	g.watchedData = s.DataPath()
	paths := s.Files()
	if g.host == nil || len(paths) == 0 {
		return nil
	}
	loaded := versionsOf(g.host, paths)
	last := loaded
	return g.watching.When(lookInterval, func() bool {
		before := last
		last = versionsOf(g.host, paths)
		return last.equal(before) && !last.equal(loaded)
	}, g.reload)
}

// reload takes up the saved files at the same round. A mistake keeps the last good game.
func (g *Game) reload() tea.Cmd {
	type reloaded struct{ current, opening *scenarios.Scenario }
	current, opening := g.base, g.opening
	watching := g.watch(current) // before reading, so that no save is missed
	return tea.Batch(watching, job.Start(&g.loading, 0, func(context.Context, func(float64)) (r reloaded, err error) {
		r.current, err = current.Reload()
		if err == nil {
			r.opening = r.current.Like(opening)
		}
		return r, err
	}, func(r reloaded, err error) tea.Cmd {
		name := filepath.Base(current.Source)
		if err != nil {
			return g.listener.Fail(fmt.Errorf("%s: %w. This is the last good game", name, err))
		}
		if fresh := r.current.View(); fresh != current.View() {
			g.View = view.State{Round: g.View.Round}.Or(fresh)
		}
		g.opening = r.opening
		g.want(r.current)
		if current.Program != nil {
			name = current.Program.Line
		}
		g.listener.Say("Reloaded " + name + ".")
		return g.rebuild(nil)
	}))
}

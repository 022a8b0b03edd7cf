package web

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"ogdlab/scenarios"
	"ogdlab/scenarios/host"
	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/program"
	"ogdlab/tui"
	"ogdlab/tui/cli"
	"ogdlab/tui/job"
	"ogdlab/tui/render/cells"
	"ogdlab/tui/screens"
	"ogdlab/tui/styled"
)

// follow opens a link. Its host holds no file, so that it can name none.
func (m *Model) follow(link string) tea.Cmd {
	words, err := wordsOf(link)
	if link == "" {
		return tui.Menu(m)
	}
	return m.Open(&opening{model: m, name: "This link", host: &files{}, words: words, fault: err})
}

var hasSteps = regexp.MustCompile(`(?m)^\s*(\[\[\s*step\s*\]\]|step\s*=)`)

// take opens the chief of some dropped files: a lesson, or else a scenario, or else data.
func (m *Model) take(dropped Dropped) tea.Cmd {
	rank := func(name string) int {
		text, _ := scenarios.ReadText(bytes.NewReader(dropped[name][:min(len(dropped[name]), scenarios.MaxFileBytes)]))
		switch isTOML := strings.Contains(strings.ToLower(name), ".toml"); {
		case isTOML && hasSteps.Match(text):
			return 2
		case isTOML:
			return 1
		}
		return 0
	}
	names := slices.Sorted(maps.Keys(dropped))
	if len(names) == 0 {
		return nil
	}
	for _, name := range names {
		m.files.hold(name, dropped[name])
	}
	chief := slices.MaxFunc(names, func(a, b string) int { return rank(a) - rank(b) })
	o := &opening{model: m, name: plain.Line(chief), host: m.files, words: []string{"./" + path.Base(chief)}, yours: true}
	if rank(chief) == 2 {
		o.words = []string{"learn", o.words[0]}
	}
	return m.Open(o)
}

// opening is the screen of a link or a file on its way. For data it asks what to predict.
type opening struct {
	model *Model
	name  string
	host  host.Host
	words []string
	yours bool // it is a dropped file, which flags may help to read

	loading job.Slot
	fault   error
	columns screens.List
	choices [][]string     // the flags for each item
	flags   *screens.Input // nil unless some may be typed
}

func (o *opening) Start() tea.Cmd {
	if o.fault != nil {
		return nil
	}
	return o.try(nil)
}

func (o *opening) try(flags []string) tea.Cmd {
	return job.Start(&o.loading, job.Patience, func(context.Context, func(float64)) (cli.Showing, error) {
		return o.model.root.ask(o.host, slices.Concat(o.words, flags))
	}, func(asked cli.Showing, err error) tea.Cmd {
		if err == nil {
			if !o.yours {
				o.model.Restyle(asked.Theme)
			}
			return o.model.Replace(o, tui.Opening(asked))
		}
		if bare, ok := errors.AsType[*scenarios.NoTargetError](err); ok && o.choices == nil {
			o.offer(bare)
			return nil
		}
		o.fault = errors.New(plain.Lines(err.Error()))
		if o.yours && o.words[0] != "learn" {
			o.flags = screens.NewInput(quoted(flags))
			o.flags.Update(tea.KeyPressMsg{Code: tea.KeyEnd})
		}
		return nil
	})
}

// quoted writes flags so that program.Words reads them back.
func quoted(flags []string) (text string) {
	for _, word := range flags {
		if strings.ContainsAny(word, ` '"`) {
			word = `"` + strings.ReplaceAll(word, `"`, `"'"'"`) + `"`
		}
		text += word + " "
	}
	return text
}

func (o *opening) offer(bare *scenarios.NoTargetError) {
	add := func(heading, name, text string, flags ...string) {
		o.columns.Items = append(o.columns.Items, screens.Item{Heading: heading, Name: name, Text: text})
		o.choices = append(o.choices, flags)
	}
	for _, c := range bare.Table.Summaries() {
		add("Which column is to be predicted?", plain.Line(c.Name), c.Holds+"  "+plain.Line(c.Example), "--target", c.Name)
	}
	add("Or play it as a market", "portfolio", "each column is a stock", "--loss", "portfolio")
}

func (o *opening) Keys() []screens.Group {
	keys := screens.HintedKey("esc", "cancel", "cancel", o.model.Back)
	switch {
	case o.flags != nil:
		keys = append(keys, screens.Key("enter", "try again", func() tea.Cmd {
			return o.try(program.Words(o.flags.Text()))
		}).Hinted("try again"))
	case o.choices != nil:
		keys = slices.Concat(screens.HintedKey("enter", "play", "play", o.choose), o.columns.Keys(nothing), keys)
	}
	return []screens.Group{{Title: "Opening", Actions: keys}}
}

func nothing() tea.Cmd { return nil }

func (o *opening) choose() tea.Cmd { return o.try(o.choices[o.columns.At]) }

func (o *opening) Update(msg tea.Msg) tea.Cmd {
	if o.flags == nil {
		return o.columns.Update(msg, nothing, o.choose, o.Keys())
	}
	cmd, handled := screens.Press(msg, o.Keys()...)
	if !handled {
		o.flags.Update(msg)
	}
	return cmd
}

func (o *opening) Types(tea.KeyPressMsg) bool { return o.flags != nil }
func (o *opening) Busy() bool                 { return o.loading.Busy() }
func (o *opening) Close()                     { o.loading.Cancel() }

func (o *opening) Draw(a cells.Area) {
	body, footer := a.CutBottom(1)
	screens.Footer(footer, o.Keys()...)
	header, body := body.Inset(1, 0).CutTop(2)
	header.Write(0, 0, styled.Say(styled.Strong, o.name))
	switch {
	case o.Busy():
		body.Centre(styled.Say(styled.Muted, "Opening…"))
	case o.fault == nil:
		o.columns.Draw(body)
	case o.flags == nil:
		body.WriteAll(body.Wrap(screens.Lines(styled.Alert, o.fault)...))
	default:
		body, field := body.CutBottom(2)
		body.WriteAll(body.Wrap(screens.Lines(styled.Alert, o.fault)...))
		o.flags.Draw(field.Sub(field.Write(0, 0, styled.Say(styled.Strong, "Flags: ")), 0, field.Width, 1))
	}
}

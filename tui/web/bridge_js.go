package web

import (
	"fmt"
	"image/color"
	"io"
	"syscall/js"

	tea "charm.land/bubbletea/v2"
	"codeberg.org/go-fonts/dejavu/dejavusans"
	"github.com/charmbracelet/colorprofile"

	"ogdlab/scenarios"
	"ogdlab/scenarios/plain"
)

// worker is the page, as seen from the worker that the program runs in.
type worker struct{}

func (worker) Tell(kind, text string) {
	js.Global().Call("postMessage", map[string]any{"kind": kind, "text": text})
}

func (w worker) Download(name string, content []byte) { w.hand("download", name, content) }

func (worker) hand(kind, text string, content []byte) {
	bytes := js.Global().Get("Uint8Array").New(len(content))
	js.CopyBytesToJS(bytes, content)
	js.Global().Call("postMessage", map[string]any{"kind": kind, "text": text, "bytes": bytes})
}

// Write sends the terminal's output. Bubble Tea writes whole frames, so no character is split.
func (w worker) Write(output []byte) (int, error) {
	w.Tell("output", string(output))
	return len(output), nil
}

// Serve runs the program in a browser's worker until the user quits.
func Serve(root Root) {
	// A callback may not wait, so events queue here.
	events := make(chan js.Value, 1<<12)
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		select {
		case events <- args[0].Get("data"):
		default:
		}
		return nil
	}))
	page := worker{}
	page.hand("ready", "", dejavusans.TTF)
	first := <-events
	m := New(root, page, first.Get("link").String(), first.Get("progress").String(), first.Get("stores").Bool())
	defer m.Close()
	m.Update(backgroundOf(first))
	keys, typing := io.Pipe()
	program := tea.NewProgram(m, tea.WithInput(keys), tea.WithOutput(page), tea.WithoutSignalHandler(), tea.WithFPS(120),
		tea.WithWindowSize(first.Get("columns").Int(), first.Get("rows").Int()),
		tea.WithColorProfile(colorprofile.TrueColor), tea.WithEnvironment([]string{"TERM=xterm-256color"}))
	go func() {
		for event := first; ; event = <-events {
			switch event.Get("kind").String() {
			case "keys":
				_, _ = io.WriteString(typing, event.Get("text").String())
			case "look":
				program.Send(Shape(event.Get("shape").Float()))
				program.Send(backgroundOf(event))
				program.Send(tea.WindowSizeMsg{Width: event.Get("columns").Int(), Height: event.Get("rows").Int()})
			case "progress":
				m.SetProgress(event.Get("text").String())
			case "copy":
				program.Send(CopyLink{})
			case "files":
				program.Send(read(page, event.Get("files")))
			}
		}
	}()
	if _, err := program.Run(); err != nil {
		page.Tell("say", err.Error())
	}
}

func backgroundOf(look js.Value) tea.Msg {
	if look.Get("dark").Bool() {
		return tea.BackgroundColorMsg{Color: color.Black}
	}
	return tea.BackgroundColorMsg{Color: color.White}
}

// read copies in a list of the browser's files.
func read(page Page, list js.Value) (dropped Dropped) {
	defer func() {
		if recover() != nil { // the browser's reader throws
			page.Tell("say", "That cannot be read. Drop files, and not a folder.")
			dropped = nil
		}
	}()
	dropped, total := Dropped{}, 0.0
	for i := range list.Length() {
		file := list.Index(i)
		name := file.Get("name").String()
		total += file.Get("size").Float()
		if total > scenarios.MaxPipedBytes {
			page.Tell("say", fmt.Sprintf("%s passes the limit of %d MB in a browser.", plain.Line(name), scenarios.MaxPipedBytes>>20))
			return nil
		}
		bytes := js.Global().Get("Uint8Array").New(js.Global().Get("FileReaderSync").New().Call("readAsArrayBuffer", file))
		dropped[name] = make([]byte, bytes.Length())
		js.CopyBytesToGo(dropped[name], bytes)
	}
	return dropped
}

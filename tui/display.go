package tui

import (
	"fmt"
	"image"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"ogdlab/tui/render/pixels"
	"ogdlab/tui/render/theme"
	"ogdlab/tui/screens"
)

// display chooses the way that pictures are drawn, from what the user asks and the terminal tells.
type display struct {
	asked theme.Way // empty for the best
	cells theme.Way // the best that takes no images

	support  tea.ImageSupportMsg
	framed   bool // a Frame draws the pixels
	measured bool // the terminal has told the size of its cells
	oldKitty bool // it answers for Kitty graphics, but shows empty boxes
}

// ask has the terminal tell about its images, unless they are not wanted.
func (d *display) ask() tea.Cmd {
	if !d.framed && (d.asked == theme.Pixels || d.asked == "" && d.cells == theme.Dots) {
		return tea.RequestImageSupport
	}
	return nil
}

// hear takes note of any answer.
func (d *display) hear(msg tea.Msg) {
	switch msg := msg.(type) {
	case tea.ImageSupportMsg:
		d.support = msg
	case uv.CellSizeEvent:
		d.measured = d.measured || msg.Width > 0
	case uv.PixelSizeEvent:
		d.measured = d.measured || msg.Width > 0
	case tea.TerminalVersionMsg:
		var minor int
		_, err := fmt.Sscanf(msg.Name, "kitty(0.%d", &minor)
		d.oldKitty = err == nil && minor < 28
	}
}

// hasPixels reports whether images will show. Sixel is not scaled to its cells, so it needs their true size.
func (d *display) hasPixels() bool {
	switch d.support.Protocol {
	case tea.ImageProtocolKitty:
		return !d.oldKitty
	case tea.ImageProtocolSixel:
		return d.measured || d.asked == theme.Pixels
	}
	return d.framed || d.support.Protocol == tea.ImageProtocolITerm2
}

func (d *display) way(noColour bool) theme.Way {
	switch {
	case d.asked != "" && d.asked != theme.Pixels:
		return d.asked
	case d.hasPixels() && (!noColour || d.asked == theme.Pixels):
		return theme.Pixels
	}
	return d.cells
}

// next goes on to the next way that the terminal has.
func (d *display) next(noColour bool) tea.Cmd {
	d.asked = screens.Cycle(theme.Ways, d.way(noColour), 1)
	if d.asked == theme.Pixels && !d.hasPixels() {
		d.asked = theme.Dots
	}
	if d.framed {
		return nil
	}
	return tea.RequestImageSupport
}

// terminal is what images must suit. The bounds keep a false answer from taking all memory.
func (d *display) terminal() pixels.Terminal {
	cell := image.Pt(min(max(d.support.CellWidth, 2), 64), min(max(d.support.CellHeight, 4), 128))
	return pixels.Terminal{Cell: cell, Sixel: d.support.Protocol == tea.ImageProtocolSixel}
}

// toggleASCII goes to ASCII, or from it to the best way.
func (d *display) toggleASCII() tea.Cmd {
	if d.asked != theme.ASCII {
		d.asked = theme.ASCII
		return nil
	}
	d.asked = ""
	return d.ask()
}

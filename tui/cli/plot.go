package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"ogdlab/scenarios"
	"ogdlab/scenarios/plain"
	"ogdlab/scenarios/view"
	"ogdlab/tui/picture"
	"ogdlab/tui/render/vector"
	"ogdlab/tui/scene"
	"ogdlab/tui/scene/curves"
	"ogdlab/tui/scene/panes"
)

// figureFlags are the values of the flags of plot.
type figureFlags struct {
	output, title string
	size          vector.Size
	hide, rename  []string
	x, y, frames  span
	phases        bool
}

// TakeFigure gives a command the flags of a figure.
func (o *Options) TakeFigure(c *cobra.Command) {
	f, flags := &o.figure, c.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "the `FILE` to write: .svg, .png, .pdf or .gif")
	flags.Var(&f.size, "size", "the figure's size, such as 3.3x2.2in, 12x8cm or 800x450px (default: a slide)")
	flags.StringVar(&f.title, "title", "", "the title, as `TEXT`; empty for none")
	flags.StringSliceVar(&f.hide, "hide", nil, "leave out `PARTS`: "+view.List(partNames()))
	complete(c, "hide", partNames())
	flags.StringArrayVar(&f.rename, "rename", nil, "rename a curve or an axis, as `OLD=NEW`; repeatable")
	flags.Var(&f.x, "xlim", "the horizontal axis, as `LOW:HIGH`")
	flags.Var(&f.y, "ylim", "the vertical axis, as `LOW:HIGH`")
	flags.Var(&f.frames, "frames", "animate the rounds `FIRST:LAST`, as a GIF or a page a frame of a PDF")
	flags.BoolVar(&f.phases, "phases", false, "give each phase of a round its own frame")
}

// Plot writes a pane or a sweep as a figure.
func (o *Options) Plot(source string) error {
	f := &o.figure
	figure := vector.Figure{Format: strings.ToLower(strings.TrimPrefix(filepath.Ext(f.output), ".")), Size: f.size}
	moves := figure.Format == "gif" || f.frames.given || f.phases
	switch {
	case !slices.Contains(vector.Formats, figure.Format) && figure.Format != "gif":
		return fmt.Errorf("-o must name a file that ends in .svg, .png, .pdf or .gif, not %q", f.output)
	case moves && figure.Format != "gif" && figure.Format != "pdf":
		return errors.New("frames need a file that ends in .gif or .pdf")
	case moves && o.Over != "":
		return errors.New("a sweep has no rounds to animate")
	}
	if err := f.checkParts(); err != nil {
		return err
	}
	s, err := o.load(source)
	if err != nil {
		return err
	}
	pictures, err := o.pictures(s, moves)
	if err == nil {
		err = f.dress(pictures)
	}
	if err != nil {
		return err
	}
	figure.Title, figure.Delay = s.Title(), f.delay(len(pictures))
	if o.command.Flags().Changed("title") || slices.Contains(f.hide, "title") {
		figure.Title = plain.Line(f.title)
	}
	return Failed(o.Host.Replace(f.output, func(w io.Writer) error { return figure.Write(w, pictures...) }))
}

// delay makes an animation last about ten seconds, with time to read each phase.
func (f *figureFlags) delay(frames int) time.Duration {
	if f.phases {
		return time.Second
	}
	return min(max(10*time.Second/time.Duration(frames), 50*time.Millisecond), time.Second)
}

func (o *Options) pictures(s *scenarios.Scenario, moves bool) ([]picture.Picture, error) {
	if o.Over != "" {
		result, err := o.sweep(s)
		if err != nil {
			return nil, err
		}
		return []picture.Picture{curves.Sweep(s, result, o.linear)}, nil
	}
	o.noteUnused("seeds", true, "it is for a sweep, with --over")
	state, err := o.plotted(s)
	states := []view.State{state}
	if err == nil && moves {
		states, err = o.frames(state, s.Game.Rounds)
	}
	if err != nil {
		return nil, err
	}
	meter, ctx := newMeter(), o.command.Context()
	defer meter.clear()
	sc, err := scene.Complete(ctx, s, states[0], meter.show)
	if err != nil {
		return nil, Failed(err)
	}
	if sc.Pane == view.ProofPane {
		if err := sc.Spec().Proves(); err != nil {
			return nil, fmt.Errorf("learner %q: %w; choose another with --focus or --learner", sc.Spec().Text, err)
		}
		if argument, obstacle := sc.Argument(); argument == nil && !moves {
			return nil, errors.New(obstacle + " Choose a round with --at.")
		}
	}
	if !moves {
		return []picture.Picture{panes.Picture(sc, sc.Pane, vector.Detail)}, nil
	}
	return panes.Frames(ctx, sc, states, vector.Detail)
}

// plotted returns the view that the flags ask for, with its pane.
func (o *Options) plotted(s *scenarios.Scenario) (view.State, error) {
	state := o.state.Or(s.View())
	switch state.Pane = o.state.Pane; {
	case state.Pane == view.BatchPane:
		return state, errors.New("the batch pane is text; each of the other panes can be a figure")
	case state.Pane != "":
	case o.state.Line > 0 || o.state.U != "":
		state.Pane = view.ProofPane
	case o.state.Stage != "" || o.figure.phases:
		state.Pane = view.StagePane
	default:
		state.Pane = view.ChartPane
	}
	return state, nil
}

// MaxFrames is the most frames of an animation. Unless it is told which rounds, it has usualFrames at most.
const MaxFrames, usualFrames = 500, 100

// frames returns the view of each frame. Rounds that are too many are thinned evenly.
func (o *Options) frames(state view.State, rounds int) (states []view.State, err error) {
	asked, most := o.figure.frames, MaxFrames
	phases := []view.Phase{state.Phase}
	if o.figure.phases {
		phases, most = view.Phases, most/len(view.Phases)
	}
	first, last := int(asked.low), int(asked.high)
	switch {
	case !asked.given && o.figure.phases:
		first = max(1, state.Round)
		last = first
	case !asked.given:
		first, last, most = 1, cmp.Or(o.state.Round, rounds), usualFrames
	case float64(first) != asked.low || float64(last) != asked.high || first < 1 || last > rounds:
		return nil, fmt.Errorf("--frames takes whole rounds from 1 to %d", rounds)
	case last-first >= most:
		o.command.PrintErrf("The limit is %d frames, so the rounds are thinned evenly.\n", MaxFrames)
	}
	count := min(last-first+1, most)
	for k := range count {
		state.Round = first + k*(last-first)/max(1, count-1)
		for _, state.Phase = range phases {
			states = append(states, state)
		}
	}
	return states, nil
}

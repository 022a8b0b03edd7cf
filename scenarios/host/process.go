package host

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// Process is a running program.
type Process interface {
	io.ReadWriteCloser // its standard output and input; Close ends its input
	// Stop kills it, with all that it has started. It may be called at any time, and again.
	Stop()
	// Wait returns how it ended, once it has. It is called once, after the last Read.
	Wait() error
}

type process struct {
	io.Reader
	io.WriteCloser
	command *exec.Cmd
	kill    func()
}

func (p *process) Stop()       { p.kill() }
func (p *process) Wait() error { return p.command.Wait() }

func (System) Start(words []string, errors io.Writer) (Process, error) {
	command := exec.Command(words[0], words[1:]...)
	command.Stderr, command.WaitDelay = errors, time.Second
	command.Env = append(os.Environ(), "NO_COLOR=1")
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	kill, err := startInGroup(command)
	if err != nil {
		return nil, err
	}
	return &process{output, input, command, sync.OnceFunc(func() {
		kill()
		output.Close() // in case something has left the group, and still holds the pipes
		input.Close()
	})}, nil
}

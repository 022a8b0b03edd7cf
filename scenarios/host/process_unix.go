//go:build unix

package host

import (
	"os/exec"
	"syscall"
)

// startInGroup starts a command in a process group of its own, and returns the way to kill that.
// The group's leader is a shell that kills it once its input ends, and so however ogdlab ends.
func startInGroup(command *exec.Cmd) (kill func(), err error) {
	guard := exec.Command("/bin/sh", "-c", "read _; kill -s KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	_, err = guard.StdinPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		return nil, err
	}
	kill = func() {
		_ = syscall.Kill(-guard.Process.Pid, syscall.SIGKILL)
		_ = guard.Wait() // it reports being killed
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	if err := command.Start(); err != nil {
		kill()
		return nil, err
	}
	return kill, nil
}

//go:build !unix && !windows

package host

import (
	"errors"
	"os/exec"
)

func startInGroup(*exec.Cmd) (kill func(), err error) { return nil, errors.ErrUnsupported }

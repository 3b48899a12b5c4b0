//go:build unix

package model

import (
	"context"
	"os/exec"
	"syscall"
)

// shell runs a line in a group of its own, so that the whole pipeline can be
// stopped and not just the shell.
func shell(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "sh", "-c", line)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

package process

import (
	"context"
	"os/exec"
	"strconv"
	"syscall"
)

// Shell hands cmd.exe the line as typed, since it does not unquote arguments the
// way that os/exec quotes them.
func Shell(ctx context.Context, line string) *exec.Cmd {
	cmd := group(ctx, "cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + line + `"`}
	return cmd
}

// Limited is a program. On Windows its memory has no limit.
func Limited(ctx context.Context, _ int64, program string, args ...string) *exec.Cmd {
	return group(ctx, program, args...)
}

func group(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Cancel = func() error { return exec.Command("taskkill", "/t", "/f", "/pid", strconv.Itoa(cmd.Process.Pid)).Run() }
	cmd.WaitDelay = pipeWait
	return cmd
}

package model

import (
	"context"
	"os/exec"
	"syscall"
)

// shell hands cmd.exe the line as typed, since it does not unquote arguments the
// way that os/exec quotes them.
func shell(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + line + `"`}
	return cmd
}

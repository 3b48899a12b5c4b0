package process

import (
	"context"
	"os"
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

// ShellWith is Shell for a line that is followed by some paths. They come
// through variables, since cmd.exe would expand a % within quotes.
func ShellWith(ctx context.Context, line string, args ...string) *exec.Cmd {
	env := os.Environ()
	for i, arg := range args {
		name := "BFGP_ARGUMENT_" + strconv.Itoa(i)
		env = append(env, name+"="+arg)
		line += ` "%` + name + `%"`
	}
	cmd := Shell(ctx, line)
	cmd.Env = env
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

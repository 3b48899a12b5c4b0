//go:build unix

package process

import (
	"context"
	"os/exec"
	"strconv"
	"syscall"
)

// Shell is a line for the system's shell.
func Shell(ctx context.Context, line string) *exec.Cmd {
	return group(ctx, "sh", "-c", line)
}

// ShellWith is Shell for a line that is followed by some arguments, which stay as they are.
func ShellWith(ctx context.Context, line string, args ...string) *exec.Cmd {
	return group(ctx, "sh", append([]string{"-c", line + ` "$@"`, "sh"}, args...)...)
}

// Limited is a program of which each process may take so many bytes of memory.
// Linux enforces that for mapped memory too; macOS does not.
func Limited(ctx context.Context, memory int64, program string, args ...string) *exec.Cmd {
	// Raising a hard limit fails, and then that lower one holds.
	const script = `ulimit -d "$0" 2>/dev/null; exec "$@"`
	kibibytes := strconv.FormatInt(memory>>10, 10)
	return group(ctx, "/bin/sh", append([]string{"-c", script, kibibytes, program}, args...)...)
}

func group(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = pipeWait
	return cmd
}

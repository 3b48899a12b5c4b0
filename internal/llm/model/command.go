package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"bfgp/internal/limits/outage"
	"bfgp/internal/work/process"
)

// Command is a model behind a shell command, which reads the prompt on its
// standard input and writes the reply on its standard output. It is the
// user's own, and gets the whole environment, with the keys that it may need.
type Command struct {
	Line    string
	Timeout time.Duration // 0 is DefaultTimeout
}

// Ask implements Model.
func (c *Command) Ask(ctx context.Context, prompt string) (string, int, error) {
	timeout := cmp.Or(c.Timeout, DefaultTimeout)
	timed, cancel := context.WithTimeoutCause(ctx, timeout, outage.Mark(fmt.Errorf("no reply within %v", timeout)))
	defer cancel()
	running, stop := context.WithCancelCause(timed)
	defer stop(nil)

	stdout, stderr := &capped{full: func() { stop(errHuge) }}, &capped{full: func() {}}
	cmd := process.Shell(running, c.Line)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(prompt), stdout, stderr
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return "", 0, context.Cause(ctx)
	case running.Err() != nil:
		return "", 0, fmt.Errorf("the model command: %w", context.Cause(running))
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		said := cmp.Or(stderr.text.String(), stdout.text.String(), "it printed nothing")
		return "", 0, fmt.Errorf("the model command: %w: %s", commandFailure(err, said), quote(said))
	}
	return scrub(stdout.text.String()), 0, nil
}

// commandFailure takes a command that ran and failed for an outage of what it asks.
func commandFailure(err error, said string) error {
	const cannotRun, notFound = 126, 127 // the shell's statuses
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case tooLong(0, said):
		return ErrTooLong
	case !ran || exit.ExitCode() == cannotRun || exit.ExitCode() == notFound:
		return err
	default:
		return outage.Mark(err)
	}
}

// capped keeps the first maxReplyBytes written, and calls full for the rest.
type capped struct {
	text strings.Builder
	full func()
}

func (c *capped) Write(p []byte) (int, error) {
	if c.text.Len()+len(p) > maxReplyBytes {
		c.full()
		return len(p), nil
	}
	return c.text.Write(p)
}

package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// Command is a model behind a shell command, which reads the prompt on its
// standard input and writes the reply on its standard output.
type Command struct {
	Line    string
	Key     string        // hidden if the command prints it
	Timeout time.Duration // 0 is DefaultTimeout
}

// Ask implements Model.
func (c *Command) Ask(ctx context.Context, prompt string) (string, int, error) {
	timeout := cmp.Or(c.Timeout, DefaultTimeout)
	timed, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("no reply within %v", timeout))
	defer cancel()
	running, stop := context.WithCancelCause(timed)
	defer stop(nil)

	stdout, stderr := &capped{full: func() { stop(errHuge) }}, &capped{full: func() {}}
	cmd := shell(running, c.Line)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(prompt), stdout, stderr
	cmd.WaitDelay = time.Second // a server that it started may keep the pipes open
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return "", 0, context.Cause(ctx)
	case running.Err() != nil:
		return "", 0, fmt.Errorf("the model command: %w", context.Cause(running))
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		said := cmp.Or(stderr.text.String(), stdout.text.String(), "it printed nothing")
		if tooLong(0, said) {
			err = ErrTooLong
		}
		return "", 0, fmt.Errorf("the model command: %w: %s", err, secret(c.Key).quote(said))
	}
	return secret(c.Key).scrub(stdout.text.String()), 0, nil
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

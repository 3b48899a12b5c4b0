package main

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"bfgp/internal/limits/outage"
)

func TestOutcome(t *testing.T) {
	for _, c := range []struct {
		err     error
		status  exitStatus
		message string
	}{
		{outage.Mark(nil), exitYes, ""},
		{errNo, exitNo, ""},
		{errors.New("no such file"), exitInput, "no such file"},
		{context.DeadlineExceeded, exitLimit, "stopped at the time limit"},
		{fmt.Errorf("round 2: %w", outage.Mark(errors.New("refused"))), exitOutage, "round 2: refused"},
		{outage.Mark(fmt.Errorf("server: %w", context.DeadlineExceeded)), exitOutage, "server: context deadline exceeded"},
		{outage.Mark(errTimeLimit), exitLimit, "stopped at the time limit"},
	} {
		if status, message := outcome(t.Context(), c.err); status != c.status || message != c.message {
			t.Errorf("%v gives %d %q, want %d %q", c.err, status, message, c.status, c.message)
		}
	}
}

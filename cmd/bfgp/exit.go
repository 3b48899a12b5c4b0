package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"bfgp/internal/limits/outage"
)

// exitStatus is the command's answer to a script.
type exitStatus int

const (
	exitYes         exitStatus = 0
	exitNo          exitStatus = 1 // no program in the bounds, a failed instance, an invalid plan
	exitInput       exitStatus = 2 // bad usage or input: any error that is not an exitError
	exitLimit       exitStatus = 3 // a time or memory limit
	exitOutage      exitStatus = 4 // a model server or Slurm failed, and a script may try again
	exitInterrupted exitStatus = 130
)

// exitError ends a command with a status, and a message unless that is empty.
type exitError struct {
	status  exitStatus
	message string
}

func (e *exitError) Error() string { return e.message }

// The causes with which a command's context is cancelled. A command that was
// cut short prints what it has and returns context.Cause(ctx).
var (
	errInterrupted = &exitError{exitInterrupted, "interrupted"}
	errTimeLimit   = &exitError{exitLimit, "stopped at the time limit"}
	errMemoryLimit = &exitError{exitLimit, "stopped at the memory limit"}
)

// errNo is a clean no that the command's output has already explained.
var errNo = &exitError{status: exitNo}

// outcome turns what a command returned into a status and a last message.
func outcome(ctx context.Context, err error) (exitStatus, string) {
	var exit *exitError
	switch {
	case err == nil:
		return exitYes, ""
	case ctx.Err() != nil:
		return exitInterrupted, errInterrupted.message
	case errors.As(err, &exit):
		return exit.status, err.Error()
	case errors.Is(err, outage.Err): // a server that times out is not our time limit
		return exitOutage, err.Error()
	case errors.Is(err, context.DeadlineExceeded):
		return exitLimit, errTimeLimit.message
	case errors.Is(err, context.Canceled): // nothing else cancels a command
		return exitLimit, errMemoryLimit.message
	default:
		return exitInput, err.Error()
	}
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s\nSee '%s --help'", err, cmd.UseLine(), cmd.CommandPath())
}

// arguments checks a command line against the names that follow the command's
// own in its Use line. TASKS stands for one or more arguments.
func arguments(cmd *cobra.Command, args []string) error {
	var names []string
	for _, word := range strings.Fields(cmd.Use)[1:] {
		if word[0] == '-' || word[0] == '[' {
			break
		}
		names = append(names, word)
	}
	examples := cmd.Flags().Lookup("examples") != nil && cmd.Flags().Changed("examples")
	if examples { // it stands for the tasks
		names = slices.DeleteFunc(names, func(name string) bool { return name != "PROGRAM" })
	}
	switch {
	case len(args) < len(names):
		return usageError(cmd, fmt.Errorf("missing %s", strings.Join(names[len(args):], " ")))
	case len(args) > len(names) && examples:
		return usageError(cmd, fmt.Errorf("unexpected argument %q: --examples takes one file, in place of a domain and problems", args[len(names)]))
	case len(args) > len(names) && !strings.Contains(cmd.Use, "TASKS"):
		return usageError(cmd, fmt.Errorf("unexpected argument %q", args[len(names)]))
	}
	return nil
}

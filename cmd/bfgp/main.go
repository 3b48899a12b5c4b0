// Command bfgp synthesizes, runs and validates generalized plans.
//
// This package holds flags, output and exit statuses, and no planning logic.
// Results go to stdout; progress and diagnostics go to stderr.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// commands is in the order that help shows.
func commands() []*cobra.Command {
	return []*cobra.Command{
		synthCommand(),
		repairCommand(),
		heuristicCommand(),
		runCommand(),
		planCommand(),
		validateCommand(),
		verifyCommand(),
		exportCommand(),
		translateCommand(),
		generateCommand(),
		domainsCommand(),
	}
}

func main() {
	os.Exit(int(execute(interruptible(), os.Args[1:])))
}

func execute(ctx context.Context, args []string) exitStatus {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "bfgp",
		Short: "Find one program that solves every problem of a planning domain",
		Long: `Find one program that solves every problem of a planning domain.

` + tasksHelp + `

Exit status: 0 yes; 1 no; 2 bad usage or input; 3 a time or memory limit;
4 a model server or Slurm failed, so try again later; 130 interrupted.`,
		Example: `  bfgp synth gripper -o gripper.prog
  bfgp validate gripper.prog gripper
  bfgp run gripper.prog domain.pddl problem.pddl`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(commands()...)
	for _, cmd := range root.Commands() {
		complete(cmd)
	}
	root.SetArgs(args)
	status, message := outcome(ctx, root.ExecuteContext(ctx))
	if message != "" {
		fmt.Fprintln(os.Stderr, "bfgp:", message)
	}
	return status
}

// version is set by the linker in a release.
var version string

// buildVersion is the release's version, or else the one that Go derived from the checkout.
func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// interruptible returns a context that Ctrl-C cancels, so that a command can
// report what it has. A second Ctrl-C ends the process, and so does a command's
// failure to notice the first, as when it waits on a pipe.
func interruptible() context.Context {
	const grace = 3 * time.Second
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 2)
	// Subscribing starts threads, which a one-millisecond search need not wait for.
	go func() {
		signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
		<-signals
		cancel(errInterrupted)
		select {
		case <-signals:
		case <-time.After(grace):
		}
		os.Exit(int(exitInterrupted))
	}()
	return ctx
}

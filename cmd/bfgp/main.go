// Command bfgp synthesizes, runs and validates generalized plans.
//
// This package holds flags, output and exit statuses, and no planning logic.
// Results go to stdout; progress and diagnostics go to stderr.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"bfgp/internal/limits/watchdog"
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
		evaluateCommand(),
		verifyCommand(),
		exportCommand(),
		translateCommand(),
		generateCommand(),
		domainsCommand(),
	}
}

// addCommands leaves out the others, and shell completion, if the command is one that scripts run many times, for milliseconds each.
func addCommands(root *cobra.Command, args []string) {
	brief := map[string]func() *cobra.Command{"synth": synthCommand, "run": runCommand, "validate": validateCommand}
	if len(args) > 0 && brief[args[0]] != nil {
		root.CompletionOptions.DisableDefaultCmd = true
		root.AddCommand(brief[args[0]]())
		return
	}
	for _, cmd := range commands() {
		root.AddCommand(cmd)
		complete(cmd)
	}
}

// growStack makes the stack as large as commands need it, while it is nearly empty. To move a deep one, the
// runtime would read its tables for every frame, from pages of the binary that nothing else needs.
//
//go:noinline
func growStack(touch int) byte {
	if touch == 0 {
		return 0
	}
	var frame [48 << 10]byte
	frame[touch] = 1
	return frame[touch/2]
}

func main() {
	growStack(0)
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
		PersistentPreRunE: func(cmd *cobra.Command, args []string) error {
			ending.wantsJSON.Store(flagValue(cmd, "json") == "true")
			return checkOutputs(cmd, args)
		},
	}
	root.SetFlagErrorFunc(usageError)
	addCommands(root, args)
	root.SetArgs(args)
	return ending.conclude(outcome(ctx, root.ExecuteContext(ctx)))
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

// echo is the time in which a further signal counts as the first. GNU timeout
// signals the process and then its group, and so may a script that passes Ctrl-C on.
const echo = 500 * time.Millisecond

// interruptible returns a context that Ctrl-C or SIGTERM cancels, so that a
// command can report what it has. A second one gives the command up.
func interruptible() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	// Subscribing starts two threads, which a run of a few milliseconds need not pay for.
	// A signal before then ends the process at once, as it would before main.
	time.AfterFunc(watchdog.Interval, func() {
		signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
		<-signals
		first := time.Now()
		cancel(errInterrupted)
		go ending.backstop(errInterrupted)
		for range signals {
			if time.Since(first) > echo {
				ending.abandon(errInterrupted)
			}
		}
	})
	return ctx
}

// Bench measures a bfgp binary, alone or beside a BFGP++ binary, and prints
// Markdown tables. Every figure is of a whole process, as Linux accounts for it.
//
//	go run ./cmd/bench search --bfgp bin/bfgp --peer main.bin --data DIR
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"bfgp/internal/files/scramble"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := rootCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:               "bench",
		Short:             "Measure bfgp, alone or beside BFGP++, and print Markdown tables",
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.AddCommand(searchCommand(), structuredCommand(), threadsCommand(), scheduleCommand(), functionsCommand(),
		autoCommand(), validateCommand(), scaleCommand(), htnCommand(), planCommand(), repairCommand(), vectorsCommand(), scrambleCommand())
	return root
}

// bench is what every table needs. Its paths are absolute once a table runs,
// because the peer runs in the scratch folder.
type bench struct {
	bfgp, peer, data string
	limit            time.Duration
	scratch          string
	out              io.Writer
}

// command makes a subcommand whose arguments select domains.
func (b *bench) command(name, short string, limit time.Duration, run func(context.Context, []string) error) *cobra.Command {
	cmd := &cobra.Command{
		Use:   name + " [DOMAIN...]",
		Short: short,
		RunE: func(cmd *cobra.Command, names []string) (err error) {
			if err := errors.Join(locate(&b.bfgp), locate(&b.peer)); err != nil {
				return err
			}
			if b.data, err = filepath.Abs(b.data); err != nil {
				return err
			}
			if b.scratch, err = os.MkdirTemp("", "bfgp-bench-"); err != nil {
				return err
			}
			defer os.RemoveAll(b.scratch)
			b.out = cmd.OutOrStdout()
			return run(cmd.Context(), names)
		},
	}
	cmd.Flags().StringVar(&b.bfgp, "bfgp", "bfgp", "the bfgp `binary`")
	cmd.Flags().StringVar(&b.data, "data", ".", "the `folder` that holds the unpacked sets (aij, ipc2023, ...)")
	cmd.Flags().DurationVar(&b.limit, "time-limit", limit, "the limit on one run")
	return cmd
}

func (b *bench) withPeer(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringVar(&b.peer, "peer", "", "a BFGP++ `binary`; without one, only bfgp is measured")
	return cmd
}

// locate makes the path of a program absolute, if one was given.
func locate(program *string) error {
	if *program == "" {
		return nil
	}
	path, err := exec.LookPath(*program)
	if err != nil {
		return err
	}
	*program, err = filepath.Abs(path)
	return err
}

func scrambleCommand() *cobra.Command {
	var seed uint64
	cmd := &cobra.Command{
		Use:   "scramble SRC DST",
		Short: "Copy a folder's PDDL with every symbol renamed and every list shuffled",
		Args:  cobra.ExactArgs(2),
		RunE:  func(_ *cobra.Command, args []string) error { return scramble.Folder(args[0], args[1], seed) },
	}
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the seed of the names and the orders")
	return cmd
}

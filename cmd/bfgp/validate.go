package main

import (
	"bufio"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"bfgp/translator"
	"bfgp/validate"
)

type validateOptions struct {
	runFlags
	sizes        sizeList
	threads      int
	instanceTime duration
	plans        string
	shuffle, csv bool
}

func validateCommand() *cobra.Command {
	var o validateOptions
	cmd := &cobra.Command{
		Use:   "validate PROGRAM TASKS",
		Short: "Run a program on many problems, and say why any fails",
		Long: `Run a program on many problems, on all cores. Each failure gets a line, and the
smallest is explained in full. A problem that cannot be read does not stop the rest.

` + tasksHelp,
		Example: `  bfgp validate gripper.prog gripper --sizes 1..10000
  bfgp validate ferry.pseudo domain.pddl testing/ --plans plans/
  bfgp validate ferry.pseudo ferry/ --shuffle --csv > results.csv
  bfgp validate sort.pseudo --examples more.jsonl`,
		Args: arguments,
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.json && o.csv {
				return usageError(cmd, errors.New("choose one of --json and --csv"))
			}
			return o.validate(cmd.Context(), args[0], args[1:])
		},
	}
	o.register(cmd)
	sizesFlag(cmd, &o.sizes)
	threadsFlag(cmd, &o.threads)
	cmd.Flags().Var(&o.instanceTime, "instance-time-limit", "give up on one run after this long")
	cmd.Flags().StringVar(&o.plans, "plans", "", "write the checked plan of each solved problem into `DIR`")
	cmd.Flags().BoolVar(&o.shuffle, "shuffle", false, "also run each problem with its objects in a random order")
	cmd.Flags().BoolVar(&o.csv, "csv", false, "print one CSV row for each problem")
	o.examples.register(cmd)
	return cmd
}

func (o *validateOptions) validate(ctx context.Context, programPath string, args []string) error {
	ctx, release := o.enforce(ctx)
	defer release()
	postponeCollection()
	tasks, p, err := o.examples.open(programPath, func() (*translator.Tasks, error) {
		return openProblems(args, generated{sizes: o.sizes, testing: true, seed: o.seed})
	})
	if err != nil {
		return err
	}
	batch, err := o.batch(p, tasks.Problems)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	var report reporter = &textReport{out: out}
	if o.json {
		report = &jsonReport{out: out, program: p}
	} else if o.csv {
		report = &csvReport{out: csv.NewWriter(out)}
	}
	status := newStatusLine()
	done, solved := 0, 0
	summary, err := validate.Stream(ctx, p.Program, tasks.Problems, batch, func(r validate.Result) error {
		if done++; r.Verdict == validate.Solved {
			solved++
		}
		if err := report.instance(r); err != nil {
			return err
		}
		if status.visible() && out.Buffered() > 0 || r.Verdict == validate.OutOfBudget { // someone may be waiting for it
			status.clear()
			if err := out.Flush(); err != nil {
				return err
			}
		}
		status.show("%s, %d solved", progressBar(done, len(tasks.Problems)), solved)
		return nil
	})
	status.clear()
	if err == nil {
		err = report.finish(summary)
	}
	if err := errors.Join(err, out.Flush()); err != nil {
		return err
	}
	return verdictError(ctx, summary)
}

func (o *validateOptions) batch(p program, problems []translator.Problem) (validate.Batch, error) {
	batch := validate.Batch{Options: o.options(p), Threads: o.threads, Shuffle: o.shuffle, Seed: o.seed}
	batch.MaxTime = time.Duration(o.instanceTime)
	if o.plans == "" {
		return batch, nil
	}
	files, err := validate.PlanFiles(problems)
	batch.Plan = func(i int, text []byte) error { return writeFile(filepath.Join(o.plans, files[i]), text) }
	return batch, err
}

// postponeCollection moves the first garbage collection from 4 MB to 16 MB, which
// saves a short validation a tenth of its time. After it the usual pace returns.
func postponeCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(400)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}

// verdictError is nil when every problem was solved.
func verdictError(ctx context.Context, s *validate.Summary) error {
	switch {
	case s.Counts[validate.Solved] == s.Total:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case s.Counts[validate.Unreadable] > 0:
		return fmt.Errorf("%d of %d problems cannot be read", s.Counts[validate.Unreadable], s.Total)
	default:
		return errNo
	}
}

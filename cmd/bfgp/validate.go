package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"bfgp/internal/report"
	"bfgp/internal/work/pool"
	"bfgp/translator"
	"bfgp/validate"
)

type validateOptions struct {
	runFlags
	sizes        sizeList
	threads      int
	instanceTime duration
	plans, page  string
	cluster      clusterFlags
	progress     shardProgress
	shuffle, csv bool
	challenge    challenge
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
  bfgp validate ferry.pseudo ferry/ --generate 50
  bfgp validate ferry.pseudo ferry/ --report ferry.html
  bfgp validate gripper.prog gripper --sizes 1..100000 --slurm 32 --sbatch=--time=20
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
	cmd.Flags().StringVar(&o.page, "report", "", "also write a web page with line counts, plots, a table and a trace to `FILE`")
	o.examples.register(cmd)
	o.cluster.register(cmd)
	o.challenge.register(cmd)
	return cmd
}

func (o *validateOptions) validate(ctx context.Context, programPath string, args []string) error {
	if err := o.cluster.check(); err != nil {
		return err
	}
	salvageBy(&o.cluster, func(stopped stopReport) validateShard { return o.progress.soFar(stopped.Reason) })
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if !o.cluster.drives() { // the limits are for each shard
		var release context.CancelFunc
		ctx, release = o.enforce(ctx)
		defer release()
	}
	postponeCollection()
	tasks, p, err := o.examples.open(programPath, func() (*translator.Tasks, error) {
		return openProblems(args, generated{sizes: o.challenge.claim(o.sizes, args), testing: true, seed: o.seed})
	})
	if err != nil {
		return err
	}
	if err := o.challenge.extend(ctx, tasks, p, o.running(p)); err != nil {
		return err
	}
	batch, err := o.batch(p, tasks.Problems)
	if err != nil {
		return err
	}
	var page *report.Page
	if o.page != "" {
		page = report.New(programPath+" on "+tasks.Domain.Name, report.Program{Program: p.Program, Source: p.source, PseudoCode: p.pseudoCode()})
		batch.CountLines = true
	}
	problems := pool.Deal(tasks.Problems, o.cluster.shard.Index, o.cluster.shard.Count)
	if o.cluster.serves() {
		return o.serveShard(ctx, p, problems, batch)
	}
	summary, err := o.print(p, len(problems), page, func(live *liveReport) (*validate.Summary, error) {
		if o.cluster.drives() {
			return o.driveShards(ctx, stop, p, tasks, live.add)
		}
		if o.challenge.count > 0 {
			return o.challenge.stream(ctx, problems, batch, live)
		}
		return validate.Stream(ctx, p.Program, problems, batch, live.add)
	})
	if err == nil && page != nil {
		err = o.writePage(ctx, page, summary, problems, batch)
	}
	if err == nil {
		err = o.challenge.conclude(ctx, programPath)
	}
	if err != nil {
		return err
	}
	return verdictError(ctx, summary)
}

// print writes the results of a stream as they come, and then its summary.
func (o *validateOptions) print(
	p program, total int, page *report.Page, stream func(*liveReport) (*validate.Summary, error),
) (*validate.Summary, error) {
	out := bufio.NewWriter(os.Stdout)
	live := &liveReport{out: out, format: &textReport{out: out}, page: page, total: total, status: newStatusLine()}
	if o.json {
		live.format = &jsonReport{out: out, program: p}
	} else if o.csv {
		live.format = &csvReport{out: csv.NewWriter(out)}
	}
	if !o.cluster.drives() { // a driver has no results until all its shards have ended
		live.begin()
	}
	summary, err := stream(live)
	if err != nil && live.isEmpty() {
		live.status.clear()
		return summary, err
	}
	if err == nil {
		live.adopt(summary)
	}
	return summary, cmp.Or(err, live.finish()) // after an error too, so that the rows so far can be read
}

func (o *validateOptions) writePage(
	ctx context.Context, page *report.Page, s *validate.Summary, problems []translator.Problem, batch validate.Batch,
) error {
	stopped := context.Cause(ctx)
	if stopped != nil { // the replay gets a part of the grace
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), grace/3)
		defer cancel()
	}
	if err := page.Explain(ctx, s.Smallest, problems, batch); err != nil {
		return err
	}
	text, err := page.HTML(s, stopped)
	if err != nil {
		return err
	}
	return writeFile(o.page, text)
}

// running says how problems are run.
func (o *validateOptions) running(p program) validate.Batch {
	batch := validate.Batch{Options: o.options(p), Threads: o.threads, Shuffle: o.shuffle, Seed: o.seed}
	batch.MaxTime = time.Duration(o.instanceTime)
	return batch
}

func (o *validateOptions) batch(p program, problems []translator.Problem) (validate.Batch, error) {
	batch := o.running(p)
	if o.plans == "" {
		return batch, nil
	}
	files, err := report.PlanFiles(problems) // of all shards, which must not share a file either
	files = pool.Deal(files, o.cluster.shard.Index, o.cluster.shard.Count)
	batch.Plan = func(i int, text []byte) error { return writeFile(filepath.Join(o.plans, files[i]), text) }
	return batch, err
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

package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"bfgp/bfgp/search"
	"bfgp/internal/cluster"
	"bfgp/translator"
)

// clusterFlags divide a command among machines. With --slurm the command is the
// driver, and each shard is the same command line with --shard and --job added.
type clusterFlags struct {
	cmd    *cobra.Command
	shard  shardFlag
	slurm  slurmFlag
	job    string
	sbatch []string
	replay bool

	// In a shard that a driver submitted:
	worker   *cluster.Worker
	salvage  func(message string) error // stores what it has when a limit or a signal leaves it no report
	storing  sync.Once
	storeErr error
}

var errJobTimeLimit = fmt.Errorf("%w of the Slurm job", errTimeLimit)

// register adds the flags to a command that has its RunE.
func (c *clusterFlags) register(cmd *cobra.Command) {
	c.cmd = cmd
	f := cmd.Flags()
	f.Var(&c.shard, "shard", "do only share i of n")
	f.Var(&c.slurm, "slurm", "run N shards on Slurm, at most M at once, and merge their results")
	f.StringArrayVar(&c.sbatch, "sbatch", nil, "pass this `OPTION` to sbatch, as in --sbatch=--time=30 (repeatable)")
	f.StringVar(&c.job, "job", "", "keep the shards' results in `DIR` (default: bfgp-job-…, the same for the same command)")
	f.BoolVar(&c.replay, "replay", false, "submit nothing, and show the job folder's results, whichever bfgp made them")
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if c.serves() && c.job != "" {
			return c.serve(func() error { return run(cmd, args) })
		}
		return run(cmd, args)
	}
}

func (c *clusterFlags) check() error {
	switch {
	case c.slurm.shards > search.MaxShards:
		return fmt.Errorf("--slurm takes at most %d shards", search.MaxShards)
	case c.slurm.shards == 0 && (c.job != "" || c.sbatch != nil || c.replay):
		return errors.New("--job, --sbatch and --replay go with --slurm")
	case c.serves() && c.job == "":
		return errors.New("--slurm runs every shard, so it does not go with --shard")
	}
	return nil
}

func (c *clusterFlags) drives() bool { return c.slurm.shards > 0 && c.shard.Count == 0 }

// serves reports whether this process is a shard that a driver submitted.
func (c *clusterFlags) serves() bool { return c.slurm.shards > 0 && c.shard.Count > 0 }

// serve runs the command as a shard, within its job's time limit.
func (c *clusterFlags) serve(run func() error) error {
	build, err := cluster.Build(buildVersion())
	if err != nil {
		return err
	}
	c.worker, err = cluster.NewWorker(c.job, c.shard.Index, build)
	if err != nil {
		return err
	}
	ctx, release := c.worker.WithinTimeLimit(c.cmd.Context(), errJobTimeLimit)
	defer release()
	c.cmd.SetContext(ctx)
	err = run()
	status, message := outcome(ctx, err)
	stopped := status == exitLimit || status == exitInterrupted
	if stopped && c.salvage != nil {
		return c.salvage(message)
	}
	return err
}

// salvageBy says what a shard stores if it is stopped with no report, as while it reads.
// With no result, the driver would take it for lost and have it meet the same limit again.
func salvageBy[R cluster.Result[R]](c *clusterFlags, soFar func(stopReport) R) {
	if !c.serves() {
		return
	}
	c.salvage = func(message string) error { return finishShard(c.cmd.Context(), c, soFar(newStopReport(message))) }
	ending.reportsBy(func(cause *exitError) {
		if c.salvage(cause.message) == nil {
			ending.conclude(exitYes, cause.message) // the driver waits only for the result of a shard that completed
		}
	})
}

// finishShard stores a shard's result, which is only the best so far if Slurm stopped it.
// Only the first call does.
func finishShard[R cluster.Result[R]](ctx context.Context, c *clusterFlags, result R) error {
	c.storing.Do(func() { c.storeErr = storeShard(ctx, c.worker, result) })
	return c.storeErr
}

func storeShard[R cluster.Result[R]](ctx context.Context, w *cluster.Worker, result R) error {
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, errInterrupted):
		return errors.Join(errInterrupted, cluster.Store(w, cluster.Unfinished, &result))
	case errors.Is(cause, errJobTimeLimit):
		return cluster.Store(w, cluster.TimedOut, &result)
	}
	return cluster.Store(w, cluster.Finished, &result)
}

// fingerprint stands for the command and the state of the files that it reads.
func (c *clusterFlags) fingerprint(files []string, problems []translator.Problem, texts ...string) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q", c.cmd.Name(), c.cmd.Flags().Args(), texts)
	c.cmd.Flags().Visit(func(f *pflag.Flag) {
		if !slices.Contains([]string{"job", "sbatch", "replay", "json", "csv", "output", "threads"}, f.Name) {
			fmt.Fprintf(hash, " %s=%q", f.Name, f.Value)
		}
	})
	for _, p := range problems {
		files = append(files, p.Name)
	}
	for _, path := range files {
		fmt.Fprintf(hash, " %q", path)
		if info, err := os.Stat(path); err == nil && !info.IsDir() { // a generated problem has no file
			fmt.Fprint(hash, info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// drive runs the shards, or shows what is stored of them.
func drive[R any](ctx context.Context, c *clusterFlags, input string, enough func(*R) bool) ([]cluster.Outcome[R], error) {
	job, runnable, err := c.open(input)
	if err != nil {
		return nil, err
	}
	if !runnable {
		fmt.Fprintf(os.Stderr, "bfgp: nothing is run; these are the results that %s stored in %s\n", job.Maker(), c.job)
		return cluster.Stored[R](job)
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(os.Stderr, "bfgp: job %s, in %s; the same command attaches to it again\n", job.Name, c.job)
	name := slices.Index(os.Args[1:], c.cmd.Name()) + 1
	command := cluster.Command{
		Before: []string{self, c.cmd.Name()}, After: slices.Concat(os.Args[1:name], os.Args[name+1:]),
		Sbatch: c.sbatch, Throttle: int(c.slurm.throttle),
	}
	status := newStatusLine()
	defer status.clear()
	notice := func(text string) {
		status.clear()
		fmt.Fprintln(os.Stderr, "bfgp:", text)
	}
	outcomes, err := cluster.Drive(ctx, job, command, enough, cluster.Watcher{Notice: notice, Progress: func(p cluster.Progress) {
		status.show("%s shards, %d running, %d waiting", progressBar(p.Done, job.Shards), p.Running, p.Waiting)
	}})
	timedOut := slices.ContainsFunc(outcomes, func(o cluster.Outcome[R]) bool { return o.Ending == cluster.TimedOut })
	answered := slices.ContainsFunc(outcomes, func(o cluster.Outcome[R]) bool { return o.Ending == cluster.Finished && enough(o.Result) })
	if timedOut && !answered {
		notice("shards reached their job's time limit; the same command with a longer --sbatch=--time=… runs those again")
	}
	return outcomes, err
}

// shardStop is why a shard left work undone, or nil. The limit is that at which it stopped itself.
func shardStop(ending cluster.Ending, limit string) error {
	switch {
	case ending == cluster.Unfinished:
		return errInterrupted
	case ending == cluster.TimedOut:
		return fmt.Errorf("a shard %w", errJobTimeLimit)
	case limit != "":
		return &exitError{exitLimit, "a shard " + limit}
	}
	return nil
}

// open finds or starts the job, and reports whether it is this build's to run.
func (c *clusterFlags) open(input string) (job *cluster.Job, runnable bool, err error) {
	c.job = cmp.Or(c.job, "bfgp-job-"+input[:8])
	question := cluster.Question{Shards: int(c.slurm.shards), Input: input}
	if c.replay {
		job, err = cluster.Load(c.job, question)
		return job, false, err
	}
	build, err := cluster.Build(buildVersion())
	if err != nil {
		return nil, false, err
	}
	first, err := cluster.Open(c.job, question, build)
	if err != nil {
		return nil, false, err
	}
	job, err = first.For(build)
	if err != nil {
		return nil, false, err
	}
	if job != first {
		fmt.Fprintf(os.Stderr, "bfgp: job %s in %s is that of %s, and is left as it is; --replay shows its results\n", first.Name, c.job, first.Maker())
		c.job = filepath.Join(c.job, filepath.Base(job.Dir))
	}
	return job, job.Build == build, nil
}

// slurmFlag is a number of shards, with a throttle as sbatch spells one.
type slurmFlag struct{ shards, throttle count }

func (s *slurmFlag) Type() string { return "N[%M]" }

// String leaves out the throttle, which changes no result and so no fingerprint.
func (s *slurmFlag) String() string { return s.shards.String() }

func (s *slurmFlag) Set(text string) error {
	*s = slurmFlag{}
	shards, throttle, throttled := strings.Cut(text, "%")
	if err := s.shards.Set(shards); err != nil || !throttled {
		return err
	}
	return s.throttle.Set(throttle)
}

type shardFlag struct{ search.Shard }

func (s *shardFlag) Type() string { return "i/n" }

func (s *shardFlag) String() string {
	if s.Count == 0 {
		return ""
	}
	return s.Shard.String()
}

func (s *shardFlag) Set(text string) (err error) {
	s.Shard, err = search.ParseShard(text)
	return err
}

package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"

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
	slurm  count
	job    string
	sbatch []string
}

func (c *clusterFlags) register(cmd *cobra.Command) {
	c.cmd = cmd
	f := cmd.Flags()
	f.Var(&c.shard, "shard", "do only share i of n")
	f.Var(&c.slurm, "slurm", "run this many shards as a Slurm job array, and merge their results")
	f.StringArrayVar(&c.sbatch, "sbatch", nil, "pass this `OPTION` to sbatch, as in --sbatch=--time=30 (repeatable)")
	f.StringVar(&c.job, "job", "", "keep the shards' results in `DIR` (default: bfgp-job-…, the same for the same command)")
}

func (c *clusterFlags) check() error {
	switch {
	case c.slurm > search.MaxShards:
		return fmt.Errorf("--slurm takes at most %d shards", search.MaxShards)
	case c.slurm == 0 && (c.job != "" || c.sbatch != nil):
		return errors.New("--job and --sbatch go with --slurm")
	case c.slurm > 0 && c.shard.Count > 0 && c.job == "":
		return errors.New("--slurm runs every shard, so it does not go with --shard")
	}
	return nil
}

func (c *clusterFlags) drives() bool { return c.slurm > 0 && c.shard.Count == 0 }

// serves reports whether this process is a shard that a driver submitted.
func (c *clusterFlags) serves() bool { return c.slurm > 0 && c.shard.Count > 0 }

// finishShard stores a shard's result, unless Slurm ended the shard early.
func finishShard[R any](ctx context.Context, c *clusterFlags, result R) error {
	if errors.Is(context.Cause(ctx), errInterrupted) {
		return errInterrupted
	}
	return cluster.Finish(c.job, c.shard.Index, result)
}

// fingerprint stands for the command and the state of the files that it reads.
func (c *clusterFlags) fingerprint(files []string, problems []translator.Problem, texts ...string) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q", c.cmd.Name(), c.cmd.Flags().Args(), texts)
	c.cmd.Flags().Visit(func(f *pflag.Flag) {
		if !slices.Contains([]string{"job", "sbatch", "json", "csv", "output", "threads"}, f.Name) {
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

// drive runs the shards, and returns the results of those that finished.
func drive[R any](ctx context.Context, c *clusterFlags, input string, enough func(*R) bool) ([]*R, error) {
	if c.job == "" {
		c.job = "bfgp-job-" + input[:8]
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	job, err := cluster.Open(c.job, int(c.slurm), input)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(os.Stderr, "bfgp: job %s, in %s; the same command attaches to it again\n", job.Name, c.job)
	name := slices.Index(os.Args[1:], c.cmd.Name()) + 1
	command := cluster.Command{Before: []string{self, c.cmd.Name()}, After: slices.Concat(os.Args[1:name], os.Args[name+1:]), Sbatch: c.sbatch}
	status, resubmitted := newStatusLine(), 0
	defer status.clear()
	return cluster.Drive(ctx, job, command, enough, func(p cluster.Progress) {
		if p.Resubmitted > resubmitted {
			status.clear()
			fmt.Fprintf(os.Stderr, "bfgp: lost shards submitted again: %d\n", p.Resubmitted-resubmitted)
			resubmitted = p.Resubmitted
		}
		status.show("%s shards, %d running, %d waiting", progressBar(p.Done, job.Shards), p.Running, p.Waiting)
	})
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

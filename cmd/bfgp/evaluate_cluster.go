package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"bfgp/internal/cluster"
	"bfgp/internal/study"
)

// evaluateShard is the result of one shard of a study. The study's folder has the
// same results, but NFS can hide those from the driver, which waits only for this.
type evaluateShard struct {
	Results []study.Result `json:"domains"`
	Limit   string         `json:"limit,omitempty"` // the one at which it stopped
}

// Beats makes it a cluster.Result. A later attempt goes on from an earlier one, and so is never worse.
func (evaluateShard) Beats(evaluateShard) bool { return false }

// serveShard does a share of the domains for a driver.
func (o *evaluateOptions) serveShard(ctx context.Context, s *study.Study, domains []*study.Domain, results []study.Result) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	shard := evaluateShard{Results: results}
	err := o.work(ctx, s, domains, results)
	exit, stopped := errors.AsType[*exitError](err)
	switch {
	case stopped:
		stop(err) // a signal may have reached only a process that it started
		shard.Limit = exit.message
	case err != nil:
		return err
	}
	return finishShard(ctx, &o.cluster, shard)
}

// driveShards is work on Slurm.
func (o *evaluateOptions) driveShards(ctx context.Context, s *study.Study, domains []*study.Domain, results []study.Result) error {
	if !slices.ContainsFunc(results, func(r study.Result) bool { return !r.Finished() }) {
		return nil
	}
	c := &o.cluster
	c.slurm.shards = min(c.slurm.shards, count(len(domains)))
	var files []string
	for _, d := range domains {
		files = append(files, d.Files()...)
	}
	input := c.fingerprint(files, nil)
	ownJob := filepath.Join(o.folder, study.JobPrefix+input[:8])
	c.job = cmp.Or(c.job, ownJob)
	outcomes, stopped := drive(ctx, c, input, func(*evaluateShard) bool { return false })
	for i, d := range domains { // a shard that was lost or cancelled has left only its records
		results[i] = s.Stored(d)
	}
	over := stopped == nil
	for _, outcome := range outcomes {
		shard := cmp.Or(outcome.Result, &evaluateShard{})
		for _, r := range shard.Results {
			i := slices.IndexFunc(results, func(stored study.Result) bool { return stored.Domain == r.Domain })
			if i >= 0 && r.Count(study.NotRun) < results[i].Count(study.NotRun) {
				results[i] = r
			}
		}
		stopped = cmp.Or(stopped, shardStop(outcome.Ending, shard.Limit))
		over = over && outcome.Ending == cluster.Finished
	}
	if over {
		_ = os.RemoveAll(ownJob) // so that the same command submits what a limit or an error has left
	}
	return stopped
}

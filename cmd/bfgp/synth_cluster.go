package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"bfgp/bfgp"
	"bfgp/translator"
)

// checkShards refuses what cannot be divided, or would ask a model once for each shard.
func (o *synthOptions) checkShards() error {
	if (o.cluster.slurm > 0 || o.cluster.shard.Count > 0) && (o.Method > bfgp.Search || o.Model != nil || o.sketch != "") {
		return errors.New("only the line search can be divided into shards: leave out --sketch, the model, and --method compose or sketch")
	}
	return o.cluster.check()
}

// driveShards runs the synthesis on Slurm. The result is the first solution or
// else the nearest program, with the effort of all shards that finished.
func (o *synthOptions) driveShards(ctx context.Context, args []string) error {
	if err := o.Check(); err != nil {
		return err
	}
	start := time.Now()
	var tasks translator.Tasks
	if o.examples.given() {
		if _, err := o.openExamples(); err != nil {
			return err
		}
	} else if opened, err := o.open(args); err != nil {
		return err
	} else if _, err := opened.LoadAll(ctx); err != nil { // rather than in every shard
		return err
	} else {
		tasks = *opened
	}
	input := o.cluster.fingerprint(append([]string{o.examples.path}, o.tests...), slices.Concat(tasks.Problems, o.Tests), tasks.Text)
	shards, err := drive(ctx, &o.cluster, input, (*synthReport).solved)
	merged := mergeShards(shards)
	if err != nil && !merged.solved() {
		return err
	}
	merged.Seconds = time.Since(start).Seconds()
	return errors.Join(o.conclude(merged), err)
}

func mergeShards(shards []*synthReport) synthReport {
	// The whole is exhausted only if every share is; otherwise the gravest status stands.
	gravity := []string{bfgp.Exhausted.String(), bfgp.OutOfEffort.String(), outOfTime, bfgp.OutOfMemory.String(), errInterrupted.message, bfgp.Solved.String()}
	var best, sum synthReport
	sum.Complete = true
	for _, r := range shards {
		if r == nil {
			r = &synthReport{Status: errInterrupted.message, Complete: true}
		}
		if !best.solved() && (r.solved() || best.Pseudo == "" || r.Solved > best.Solved) {
			best = *r
		}
		if slices.Index(gravity, r.Status) > slices.Index(gravity, sum.Status) {
			sum.Status = r.Status
		}
		sum.Expanded, sum.Evaluated, sum.Work = sum.Expanded+r.Expanded, sum.Evaluated+r.Evaluated, sum.Work+r.Work
		sum.Complete = sum.Complete && r.Complete
	}
	best.Status, best.Expanded, best.Evaluated, best.Work, best.Complete = sum.Status, sum.Expanded, sum.Evaluated, sum.Work, sum.Complete
	return best
}

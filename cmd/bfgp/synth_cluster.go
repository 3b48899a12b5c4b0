package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"bfgp/bfgp"
	"bfgp/internal/cluster/merge"
	"bfgp/internal/limits/stop"
	"bfgp/translator"
)

// checkShards refuses what cannot be divided, or would ask a model once for each shard.
func (o *synthOptions) checkShards() error {
	sharded := o.cluster.drives() || o.cluster.shard.Count > 0
	divisible := o.Method <= bfgp.Search && o.Model == nil && o.sketch == ""
	if sharded && !divisible {
		return errors.New("only the line search can be divided into shards: leave out --sketch, the model, and --method compose or sketch")
	}
	return o.cluster.check()
}

// driveShards runs the synthesis on Slurm, and reports what the shards found together.
func (o *synthOptions) driveShards(ctx context.Context, args []string) error {
	if err := o.Check(); err != nil {
		return err
	}
	start := time.Now()
	tasks, err := o.readForShards(ctx, args)
	if err != nil {
		return err
	}
	input := o.cluster.fingerprint(append([]string{o.examples.path}, o.tests...), slices.Concat(tasks.Problems, o.Tests), tasks.Text)
	shards, err := drive(ctx, &o.cluster, input, (*synthReport).solved)
	report, whole := merge.Searches(shards, (*synthReport).share)
	report.Status, report.Complete, report.Seconds = string(whole.Status), whole.Complete, time.Since(start).Seconds()
	report.Expanded, report.Evaluated, report.Work = whole.Expanded, whole.Evaluated, whole.Work
	if err != nil && !report.solved() {
		return err
	}
	return errors.Join(o.conclude(report), err)
}

// readForShards finds bad input once, rather than in every shard. With --examples there are no tasks.
func (o *synthOptions) readForShards(ctx context.Context, args []string) (*translator.Tasks, error) {
	if o.examples.given() {
		_, err := o.openExamples()
		return &translator.Tasks{}, err
	}
	tasks, err := o.open(args)
	if err != nil {
		return nil, err
	}
	_, err = tasks.LoadAll(ctx)
	return tasks, err
}

func (r *synthReport) share() merge.Search {
	return merge.Search{
		Status: stop.Reason(r.Status), HasProgram: r.Pseudo != "", Solved: r.Solved,
		Expanded: r.Expanded, Evaluated: r.Evaluated, Work: r.Work, Complete: r.Complete,
	}
}

// Beats makes a report a cluster.Result.
func (r synthReport) Beats(other synthReport) bool { return r.share().Better(other.share()) }

package main

import (
	"context"
	"errors"

	"bfgp/translator"
	"bfgp/validate"
)

// validateShard is the result of one shard of a validation.
type validateShard struct {
	Instances []instanceRow `json:"instances"`
	Lines     []int64       `json:"lines,omitempty"` // the profile, for --report
	Limit     string        `json:"limit,omitempty"` // the one at which it stopped
}

// serveShard validates a share of the problems for a driver.
func (o *validateOptions) serveShard(ctx context.Context, p program, problems []translator.Problem, batch validate.Batch) error {
	var shard validateShard
	summary, err := validate.Stream(ctx, p.Program, problems, batch, func(r validate.Result) error {
		shard.Instances = append(shard.Instances, newInstanceRow(r))
		return nil
	})
	if err != nil {
		return err
	}
	if shard.Lines = summary.Lines; ctx.Err() != nil {
		shard.Limit = context.Cause(ctx).Error()
	}
	return finishShard(ctx, &o.cluster, shard)
}

// driveShards is validate.Stream on Slurm. It stops ctx if a shard reached a limit.
func (o *validateOptions) driveShards(
	ctx context.Context, stop context.CancelCauseFunc, p program, tasks *translator.Tasks, report func(validate.Result) error,
) (*validate.Summary, error) {
	input := o.cluster.fingerprint([]string{o.examples.path}, tasks.Problems, tasks.Text, p.text)
	shards, err := drive(ctx, &o.cluster, input, func(*validateShard) bool { return false })
	if err != nil {
		return nil, err
	}
	summary := &validate.Summary{}
	for i, problem := range tasks.Problems {
		result := validate.Result{Name: problem.Name, Verdict: validate.NotRun}
		if shard, row := shards[i%len(shards)], i/len(shards); shard != nil && row < len(shard.Instances) {
			result = shard.Instances[row].result()
		}
		summary.Add(result)
		if err := report(result); err != nil {
			return nil, err
		}
	}
	for _, shard := range shards {
		if shard != nil {
			if summary.AddLines(shard.Lines); shard.Limit != "" {
				stop(&exitError{exitLimit, "a shard " + shard.Limit})
			}
		}
	}
	return summary, nil
}

// result undoes newInstanceRow.
func (row instanceRow) result() validate.Result {
	r := validate.Result{
		Name: row.File, Verdict: row.Status, Size: row.Objects, Steps: row.Steps, Actions: row.PlanLength,
		Shuffled: row.Shuffled, Failure: row.Failure,
	}
	if f := r.Failure; f != nil {
		f.Instance, f.Size, f.Verdict, f.Steps, f.Actions = r.Name, r.Size, r.Verdict, r.Steps, r.Actions
	} else if row.Reason != "" {
		r.Err = errors.New(row.Reason)
	}
	return r
}

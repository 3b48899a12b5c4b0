package main

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"sync"
	"time"

	"bfgp/internal/cluster/merge"
	"bfgp/translator"
	"bfgp/validate"
)

// validateShard is the result of one shard of a validation.
type validateShard struct {
	Instances []instanceRow `json:"instances"`
	Lines     []int64       `json:"lines,omitempty"` // the profile, for --report
	Limit     string        `json:"limit,omitempty"` // the one at which it stopped
}

// Beats makes it a cluster.Result.
func (s validateShard) Beats(other validateShard) bool {
	return len(s.Instances) > len(other.Instances)
}

// shardProgress is the results that a shard has so far. Goroutines may share it.
type shardProgress struct {
	mu      sync.Mutex
	rows    []instanceRow
	summary validate.Summary // of the rows
}

func (p *shardProgress) add(r validate.Result) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if r.Verdict != validate.NotRun {
		p.rows = append(p.rows, newInstanceRow(r))
		p.summary.Add(r)
	}
	return nil
}

func (p *shardProgress) soFar(limit string) validateShard {
	p.mu.Lock()
	defer p.mu.Unlock()
	return validateShard{Instances: p.rows, Lines: slices.Clone(p.summary.Lines), Limit: limit}
}

// serveShard validates a share of the problems for a driver.
func (o *validateOptions) serveShard(ctx context.Context, p program, problems []translator.Problem, batch validate.Batch) error {
	if _, err := validate.Stream(ctx, p.Program, problems, batch, o.progress.add); err != nil {
		return err
	}
	shard := o.progress.soFar("")
	if ctx.Err() != nil {
		shard.Limit = context.Cause(ctx).Error()
	}
	return finishShard(ctx, &o.cluster, shard)
}

// driveShards is validate.Stream on Slurm. It stops ctx if a shard reached a limit.
func (o *validateOptions) driveShards(
	ctx context.Context, stop context.CancelCauseFunc, p program, tasks *translator.Tasks, report func(validate.Result) error,
) (*validate.Summary, error) {
	input := o.cluster.fingerprint([]string{o.examples.path}, tasks.Problems, tasks.Text, p.text)
	outcomes, err := drive(ctx, &o.cluster, input, func(*validateShard) bool { return false })
	if err != nil {
		return nil, err
	}
	shards := make([]merge.Validation, len(outcomes))
	for i, outcome := range outcomes {
		shard := cmp.Or(outcome.Result, &validateShard{})
		shards[i] = shard.share()
		if cause := shardStop(outcome.Ending, shard.Limit); cause != nil {
			stop(cause)
		}
	}
	return merge.Validations(tasks.Problems, shards, report)
}

func (s validateShard) share() merge.Validation {
	share := merge.Validation{Lines: s.Lines, Stopped: s.Limit != ""}
	for _, row := range s.Instances {
		share.Results = append(share.Results, row.result())
	}
	return share
}

// result undoes newInstanceRow.
func (row instanceRow) result() validate.Result {
	r := validate.Result{
		Name: row.File, Verdict: row.Status, Size: row.Objects, Steps: row.Steps, Actions: row.PlanLength,
		Undone: row.Undone, Shuffled: row.Shuffled, Interrupted: row.Interrupted, Failure: row.Failure,
		Maximize: row.Maximize, Time: time.Duration(row.Seconds * float64(time.Second)),
	}
	r.Cost, _ = new(big.Rat).SetString(string(row.Cost)) // nil if there is none
	if f := r.Failure; f != nil {
		f.Instance, f.Size, f.Verdict, f.Steps, f.Actions = r.Name, r.Size, r.Verdict, r.Steps, r.Actions
	} else if row.Reason != "" {
		r.Err = errors.New(row.Reason)
	}
	return r
}

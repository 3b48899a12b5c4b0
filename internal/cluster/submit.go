package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	"bfgp/internal/limits/outage"
)

// refusal is a run of failures of sbatch. It is zero while sbatch works.
type refusal struct {
	since time.Time // the first failure after the last shard that was alive
	retry time.Time
	pause time.Duration
}

// submit queues the shards that are due, as far as Slurm takes them. A refusal is
// an error only once no shard is alive and waiting cannot help.
func (d *driver[R]) submit(ctx context.Context, shards []int) error {
	if len(shards) == 0 || time.Now().Before(d.refusal.retry) {
		return nil
	}
	err := d.submitArrays(ctx, shards)
	if err == nil || ctx.Err() != nil {
		d.refusal = refusal{}
		return nil
	}
	first := d.refusal.pause == 0
	alive := d.count(queued, awaited) > 0
	if first || alive {
		d.refusal.since = time.Now()
	}
	worthWaiting := errors.Is(err, outage.Err) && d.underWay() && time.Since(d.refusal.since) < patience
	if !alive && !worthWaiting {
		return err
	}
	if first {
		d.watcher.Notice("some shards will be submitted later: " + err.Error())
	}
	d.refusal.pause = min(max(2*d.refusal.pause, firstRetry), slowestRetry)
	d.refusal.retry = time.Now().Add(d.refusal.pause)
	return nil
}

// submitArrays divides the shards into arrays. A site bounds their indices, their
// sizes and the jobs of one user, each in a place of its own, so the bounds are
// found by halving what it refuses.
func (d *driver[R]) submitArrays(ctx context.Context, shards []int) error {
	for len(shards) > 0 && d.room() > 0 {
		a := array{Clusters: d.command.clusters(), Offset: (shards[0] - 1) / d.width * d.width}
		n, _ := slices.BinarySearch(shards, a.Offset+d.width+1)
		n = min(n, d.room())
		highest := shards[n-1] - a.Offset
		switch err := d.job.sbatch(ctx, d.command, a, shards[:n]); {
		case err == nil:
			for _, number := range shards[:n] {
				d.shards[number-1].stage, d.shards[number-1].watched = queued, true
			}
			shards, d.batch = shards[n:], min(2*d.batch, widestArray)
		case says(err, arrayTooWide) && highest > 1:
			d.width = highest / 2
		case says(err, tooManyJobs) && n > 1:
			d.batch = n / 2
		default:
			return err
		}
	}
	return nil
}

// room is how many shards the next array may have. Slurm throttles each array by
// itself, so beside one that is alive, another may only fill the free places.
func (d *driver[R]) room() int {
	alive := d.count(queued)
	if d.command.Throttle == 0 || alive == 0 {
		return d.batch
	}
	return min(d.batch, d.command.Throttle-alive)
}

package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"bfgp/internal/limits/outage"
)

// Progress counts the shards.
type Progress struct {
	Done, Running, Waiting int
}

// Watcher is told how a job is going.
type Watcher struct {
	Progress func(Progress)
	Notice   func(string) // something that the user should read, though the job goes on
}

// Drive submits the shards that have no result and are not queued, until all
// have one or one result is enough. It returns the outcomes by shard, with an
// error too. Only such a result or the end of ctx cancels shards: after an error
// they go on, and another driver can attach.
func Drive[R any](ctx context.Context, j *Job, c Command, enough func(*R) bool, w Watcher) ([]Outcome[R], error) {
	d := &driver[R]{job: j, command: c, enough: enough, watcher: w, width: widestArray, batch: widestArray}
	d.shards = make([]shard[R], j.Shards)
	for i := range d.shards {
		d.shards[i].number = i + 1
	}
	err := d.collect()
	if err == nil && !d.over() { // a finished job needs no Slurm
		err = d.watch(ctx)
	}
	if d.count(done) < j.Shards && (d.satisfied || ctx.Err() != nil) {
		err = d.cancel(ctx)
	}
	outcomes := make([]Outcome[R], j.Shards)
	for i := range d.shards {
		outcomes[i] = d.shards[i].outcome()
	}
	return outcomes, err
}

type driver[R any] struct {
	job       *Job
	command   Command
	enough    func(*R) bool
	watcher   Watcher
	shards    []shard[R]
	satisfied bool      // a result is enough
	answered  time.Time // when squeue last did
	width     int       // the highest index that Slurm is thought to take
	batch     int       // how many shards it is thought to take at once
	refusal   refusal
}

// watch polls until the job is over or ctx ends.
func (d *driver[R]) watch(ctx context.Context) error {
	for wait := firstPoll; ; wait = min(wait+wait/8, slowestPoll) {
		if err := d.poll(ctx); err != nil {
			return err
		}
		if d.over() {
			return d.failure()
		}
		d.watcher.Progress(d.progress())
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
		}
	}
}

func (d *driver[R]) poll(ctx context.Context) error {
	// The queue is read first: a shard that leaves it has already written its result.
	attempts, silence := d.job.squeue(ctx, d.arrays())
	if silence == nil {
		d.answered = time.Now()
		for i := range d.shards {
			d.shards[i].observe(attempts[i+1])
		}
	}
	if err := d.collect(); err != nil || d.over() {
		return err
	}
	switch {
	case silence == nil:
		return d.replaceLost(ctx)
	case !d.underWay():
		return silence
	case time.Since(d.answered) > patience:
		return outage.Mark(fmt.Errorf("%w\nThe shards go on; the same command attaches to them again", silence))
	}
	return nil
}

// collect reads what the shards have stored since the last time.
func (d *driver[R]) collect() error {
	files, err := list(d.job.Dir)
	if err != nil {
		return err
	}
	allowance := d.command.allowance()
	for i := range d.shards {
		s := &d.shards[i]
		if s.stage != done {
			if err := s.refresh(files, s.number); err != nil {
				return err
			}
		}
		if s.stage == done || s.settled(allowance) {
			result := s.outcome().Result
			s.stage = done
			d.satisfied = d.satisfied || result != nil && d.enough(result)
		}
	}
	return nil
}

// replaceLost judges the shards that have ended, and submits those that are due.
func (d *driver[R]) replaceLost(ctx context.Context) error {
	allowance := d.command.allowance()
	var next []int
	lost := 0
	for i := range d.shards {
		s := &d.shards[i]
		losses := s.losses
		if s.stage == awaited {
			if err := s.judge(d.job.Dir, allowance); err != nil {
				return err
			}
		}
		if s.stage == due {
			next = append(next, s.number)
			lost += s.losses - losses
		}
	}
	if lost > 0 {
		d.watcher.Notice(fmt.Sprintf("lost shards submitted again: %d", lost))
	}
	return d.submit(ctx, next)
}

// cancel ends the shards that are no longer wanted.
func (d *driver[R]) cancel(ctx context.Context) error {
	wait := cancelWait
	if ctx.Err() != nil {
		wait = cancelWaitIfInterrupted
	}
	arrays := d.arrays()
	results, expired := d.job.scancel(arrays), time.After(wait)
	var failures error
	for pending := len(arrays); pending > 0; pending-- {
		select {
		case err := <-results:
			if !errors.Is(err, errNoSlurm) { // without Slurm there are no shards to cancel
				failures = errors.Join(failures, err)
			}
		case <-expired:
			d.watcher.Notice("Slurm is slow to cancel the shards; scancel goes on in the background")
			pending = 0
		}
	}
	if failures != nil && (ctx.Err() != nil || !d.underWay()) { // it must not hide the report
		d.watcher.Notice(failures.Error())
		return nil
	}
	return outage.Mark(failures)
}

// arrays is where shards may be, and where the next would go.
func (d *driver[R]) arrays() []array {
	next := array{Clusters: d.command.clusters()}
	if slices.Contains(d.job.Arrays, next) {
		return d.job.Arrays
	}
	return append(slices.Clone(d.job.Arrays), next)
}

func (d *driver[R]) count(stages ...stage) (n int) {
	for i := range d.shards {
		if slices.Contains(stages, d.shards[i].stage) {
			n++
		}
	}
	return n
}

func (d *driver[R]) over() bool { return d.satisfied || d.count(due, queued, awaited) == 0 }

// underWay reports whether this driver has had a shard in the queue. Until then,
// nothing is lost by failing at once.
func (d *driver[R]) underWay() bool {
	return slices.ContainsFunc(d.shards, func(s shard[R]) bool { return s.watched })
}

// failure is that of the first abandoned shard, or nil.
func (d *driver[R]) failure() error {
	for i := range d.shards {
		if d.shards[i].stage == abandoned && !d.satisfied {
			return d.shards[i].failure
		}
	}
	return nil
}

func (d *driver[R]) progress() Progress {
	p := Progress{Done: d.count(done)}
	for i := range d.shards {
		if s := &d.shards[i]; s.stage == queued && s.latest.state == running {
			p.Running++
		}
	}
	p.Waiting = d.count(due, queued) - p.Running
	return p
}

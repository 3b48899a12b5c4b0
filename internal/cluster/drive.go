package cluster

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	mostAttempts = 3
	// Polls start quickly for short jobs, and slow down to spare a shared controller.
	firstPoll, slowestPoll = 200 * time.Millisecond, 10 * time.Second
	// A result may reach a network file system a little after Slurm forgets its shard.
	lostAfter = 3 * time.Second
	// patience is how long the controller may fail to answer, as during a restart.
	patience = 5 * time.Minute
)

// Progress counts the shards.
type Progress struct {
	Done, Running, Waiting, Resubmitted int
}

// Drive submits the shards that have no result and are not queued, until all
// have one or enough is satisfied with one. It returns the results by shard, nil
// for those that have none. However it ends, no shard is left in the queue.
func Drive[R any](ctx context.Context, j *Job, c Command, enough func(*R) bool, show func(Progress)) (_ []*R, err error) {
	d := driver[R]{Job: j, command: c, enough: enough, results: make([]*R, j.Shards), attempts: map[int]int{}, missing: map[int]time.Time{}}
	over, err := d.collect()
	if d.Done == j.Shards || err != nil {
		return d.results, err // a finished job needs no Slurm
	}
	defer func() {
		if d.answered.IsZero() && ctx.Err() == nil {
			return
		}
		grace, stop := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer stop()
		if failed := j.cancel(grace); failed != nil {
			err = errors.Join(err, fmt.Errorf("shards may still be running; end them with 'scancel --name=%s' (%w)", j.Name, failed))
		}
	}()
	for wait := firstPoll; ; wait = min(wait+wait/8, slowestPoll) {
		if ended, err := d.poll(ctx); ctx.Err() != nil || over && errors.Is(err, errNoSlurm) {
			return d.results, nil // without Slurm there are no shards to cancel
		} else if ended || err != nil {
			return d.results, err
		}
		show(d.Progress)
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
	}
}

type driver[R any] struct {
	*Job
	Progress
	command  Command
	enough   func(*R) bool
	results  []*R
	attempts map[int]int
	missing  map[int]time.Time // since when a submitted shard has been neither queued nor done
	answered time.Time         // when Slurm last did
}

// collect reads new results, and reports whether the job is over.
func (d *driver[R]) collect() (over bool, err error) {
	for i := range d.results {
		if d.results[i] == nil {
			result := new(R)
			if err := read(resultPath(d.Dir, i+1), result); errors.Is(err, fs.ErrNotExist) {
				continue
			} else if err != nil {
				return false, err
			}
			d.results[i] = result
			d.Done++
		}
		over = over || d.enough(d.results[i])
	}
	return over || d.Done == d.Shards, nil
}

func (d *driver[R]) poll(ctx context.Context) (over bool, err error) {
	// The queue is read first: a shard that leaves it has already written its result.
	running, err := d.queued(ctx)
	if err != nil && time.Since(d.answered) < patience {
		return d.collect()
	} else if err != nil {
		return false, err
	}
	d.answered, d.Running, d.Waiting = time.Now(), 0, 0
	if over, err := d.collect(); over || err != nil {
		return over, err
	}
	var due []int
	for shard := 1; shard <= d.Shards; shard++ {
		switch runs, queued := running[shard]; {
		case d.results[shard-1] != nil:
		case runs:
			d.Running++
			delete(d.missing, shard)
		case queued:
			d.Waiting++
			delete(d.missing, shard)
		case d.attempts[shard] == 0:
			due = append(due, shard)
		case d.missing[shard].IsZero():
			d.missing[shard] = time.Now()
		case time.Since(d.missing[shard]) < lostAfter:
		case d.attempts[shard] == mostAttempts:
			return false, d.failure(shard)
		default:
			due = append(due, shard)
			d.Resubmitted++
		}
	}
	for _, shard := range due {
		d.attempts[shard]++
		d.Waiting++
		delete(d.missing, shard)
	}
	if len(due) == 0 {
		return false, nil
	}
	return false, d.submit(ctx, d.command, due)
}

func (d *driver[R]) failure(shard int) error {
	path := d.logPath(strconv.Itoa(shard))
	log, _ := os.ReadFile(path) // a shard that never started has none
	lines := strings.Split(strings.TrimSpace(string(log)), "\n")
	return fmt.Errorf("shard %d was lost %d times. The last line of %s:\n%s", shard, mostAttempts, path, lines[len(lines)-1])
}

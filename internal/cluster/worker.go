package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// allowanceVariable is how the job script tells a shard under which options it was submitted.
const allowanceVariable = "BFGP_ALLOWANCE"

// Worker is the process that runs one shard.
type Worker struct {
	dir   string
	shard int
}

// NewWorker finds the job of this build in a folder. There is none if the
// executable was replaced while the shard waited.
func NewWorker(dir string, shard int, build string) (*Worker, error) {
	job, err := load(dir)
	if err != nil {
		return nil, err
	}
	if job.Build == build {
		return &Worker{job.Dir, shard}, nil
	}
	own, err := load(buildDir(job.Dir, build))
	if err != nil {
		return nil, fmt.Errorf("%s submitted this shard, but this is bfgp %s; run the command again", job.Maker(), build)
	}
	return &Worker{own.Dir, shard}, nil
}

// Result is what a shard stores, as JSON.
type Result[R any] interface {
	// Beats reports whether it is more worth keeping than another attempt's.
	Beats(other R) bool
}

// Store keeps a shard's result. An earlier attempt may have got further before
// it was stopped, and then its result stays.
func Store[R Result[R]](w *Worker, ending Ending, result *R) error {
	if ending == Finished {
		return write(filepath.Join(w.dir, resultFile(w.shard)), result)
	}
	earlier := bestSoFar[R](w)
	if earlier != nil && (*earlier).Beats(*result) {
		result = earlier
	}
	return storePartial(w, partial[R]{TimedOut: ending == TimedOut, Result: result})
}

func bestSoFar[R any](w *Worker) *R {
	earlier, err := read[partial[R]](filepath.Join(w.dir, partialFile(w.shard)))
	if err != nil {
		return nil
	}
	return earlier.Result
}

func storePartial[R any](w *Worker, p partial[R]) error {
	p.Attempt, _ = strconv.Atoi(os.Getenv("SLURM_ARRAY_JOB_ID"))
	p.Allowance = os.Getenv(allowanceVariable)
	return write(filepath.Join(w.dir, partialFile(w.shard)), p)
}

// WithinTimeLimit returns a context that ends with the given cause shortly before
// Slurm would end this process. It has no Deadline: a search takes that for leave
// to run until then, and a partition's default limit can be days.
//
// If Slurm does not tell the time left, its SIGTERM stops the shard, and the
// driver learns from the queue that it was a time-out.
func (w *Worker) WithinTimeLimit(parent context.Context, cause error) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	go func() {
		// SLURM_JOB_END_TIME would spare the question, but Slurm sets it only since 23.02.
		self := os.Getenv("SLURM_ARRAY_JOB_ID") + "_" + os.Getenv("SLURM_ARRAY_TASK_ID")
		answer, _ := slurm(ctx, "", "squeue", "--noheader", "--jobs="+self, "--format=%L")
		left, limited := parseTimeLeft(answer)
		if !limited {
			return
		}
		select {
		case <-ctx.Done():
		case <-time.After(left - min(left/marginDivisor, longestMargin)):
			// A shard may fail to stop in good order, as while it reads, and would do so again.
			_ = storePartial(w, partial[json.RawMessage]{Stopping: true, Result: bestSoFar[json.RawMessage](w)})
			cancel(cause)
		}
	}()
	return ctx, func() { cancel(nil) }
}

// parseTimeLeft reads [[days-]hours:]minutes:seconds. Slurm has words, such as UNLIMITED, for the rest.
func parseTimeLeft(text string) (left time.Duration, limited bool) {
	parts := regexp.MustCompile(`^(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+)$`).FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return 0, false
	}
	for i, unit := range []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second} {
		n, _ := strconv.Atoi(parts[i+1]) // an absent part is 0
		left += time.Duration(n) * unit
	}
	return left, true
}

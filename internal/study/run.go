package study

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"bfgp/internal/files/output"
	"bfgp/internal/files/scramble"
	"bfgp/internal/work/pool"
)

// Runner does the work that a study's folder lacks.
type Runner struct {
	*Study
	executable string
	original   fs.FileInfo // of the executable
	threads    int
	progress   func(Result)
}

// Runner works with a bfgp executable, which gets all the threads to learn, and
// one for each task. It calls progress, one call at a time, before it starts on a
// domain and after each step there. Progress must not keep the result.
func (s *Study) Runner(executable string, threads int, progress func(Result)) (*Runner, error) {
	original, err := os.Stat(executable)
	return &Runner{s, executable, original, pool.Threads(threads), progress}, err
}

// Run finishes a domain. With an error, such as the end of ctx, it returns what it has.
func (r *Runner) Run(ctx context.Context, d *Domain) (Result, error) {
	result, key := r.stored(d)
	if result.Finished() {
		return result, nil
	}
	r.progress(result)
	dir, err := r.inputs(d, key)
	if err != nil {
		return r.after(d, key, Learning{Status: Failed, Reason: err.Error()}), nil
	}
	if !result.Learning.Status.final() {
		learning, err := r.learn(ctx, d, dir)
		if err != nil {
			return result, err
		}
		result = r.after(d, key, learning)
		if err := writeJSON(r.recordPath(d, learningRecord), record[Learning]{key, learning}); err != nil {
			return result, err
		}
		r.progress(result)
	}
	if result.Learning.Status != Solved {
		_ = os.Remove(r.programPath(d)) // other training tasks may have left one
	} else if err := output.Write(r.programPath(d), []byte(result.Learning.Pseudo)); err != nil {
		return result, err
	}
	if !r.Solver.tests(result.Learning) {
		return result, nil
	}
	return result, r.test(ctx, d, dir, key, result)
}

// inputs returns the folder from which the domain is read: its own, or a scrambled copy.
func (r *Runner) inputs(d *Domain, key string) (string, error) {
	if !r.Scramble {
		return d.dir, nil
	}
	copies, marker := r.copiesPath(d), r.recordPath(d, "scrambled")
	whole := false
	recall(marker, key, &whole)
	if whole && isDomain(copies) {
		return copies, nil
	}
	for _, stale := range []string{marker, copies} {
		if err := os.RemoveAll(stale); err != nil {
			return "", err
		}
	}
	if err := scramble.Files(d.dir, copies, d.files(), r.Seed); err != nil {
		return "", err
	}
	return copies, writeJSON(marker, record[bool]{key, true})
}

// test fills in the result's trials that are not final.
func (r *Runner) test(parent context.Context, d *Domain, dir, learningKey string, result Result) error {
	ctx, fail := context.WithCancelCause(parent)
	defer fail(nil)
	var mu sync.Mutex
	pool.Run(min(r.threads, len(d.testing)), len(d.testing), func(_, i int) bool {
		task := d.testing[i]
		if result.Trials[i].Status.final() {
			return true
		}
		key := trialKey(d, learningKey, result.Learning, task)
		trial, err := r.try(ctx, d, dir, task, result.Learning)
		trial.File = filepath.ToSlash(task)
		if err == nil {
			err = writeJSON(r.recordPath(d, task), record[Trial]{key, trial})
		}
		if err != nil {
			fail(err)
			return false
		}
		mu.Lock()
		defer mu.Unlock()
		result.Trials[i] = trial
		r.progress(result)
		return true
	})
	return context.Cause(ctx)
}

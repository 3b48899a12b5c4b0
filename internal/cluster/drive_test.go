package cluster

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// withoutSlurm starts a job of two shards where only the given scripts can be run.
func withoutSlurm(t *testing.T, scripts map[string]string) *Job {
	t.Helper()
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	job, err := Open(t.TempDir(), 2, "input")
	for name, body := range scripts {
		err = errors.Join(err, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+body), 0o700))
	}
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func driveToSolution(ctx context.Context, job *Job) ([]*bool, error) {
	return Drive(ctx, job, Command{}, func(solved *bool) bool { return *solved }, func(Progress) {})
}

func TestASolvedJobNeedsNoSlurm(t *testing.T) {
	job := withoutSlurm(t, nil)
	if _, err := driveToSolution(t.Context(), job); !errors.Is(err, errNoSlurm) {
		t.Errorf("before the solution: %v", err)
	}
	if err := Finish(job.Dir, 2, true); err != nil {
		t.Fatal(err)
	}
	if results, err := driveToSolution(t.Context(), job); err != nil || results[1] == nil {
		t.Error(results, err)
	}
}

func TestInterruptingBeforeSlurmAnswersCancelsTheShards(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins are shell scripts")
	}
	job := withoutSlurm(t, map[string]string{"squeue": "exec /bin/sleep 60", "scancel": `: > "$PATH/cancelled"`})
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	_, err := driveToSolution(ctx, job)
	if _, missing := os.Stat(filepath.Join(os.Getenv("PATH"), "cancelled")); err != nil || missing != nil {
		t.Error(err, missing)
	}
}

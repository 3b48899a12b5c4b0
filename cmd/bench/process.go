package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// usage is what one process cost, and how it ended.
type usage struct {
	cpu, wall time.Duration
	peak      memory
	exit      int
	timedOut  bool
	stdout    string // the files that hold its output
	stderr    string
}

// memory is a peak resident size. Linux starts a child's peak at its parent's,
// so one no higher than that of a child which does nothing is only a bound.
type memory struct {
	bytes  int64
	atMost bool
}

// run measures one process, and kills it at the limit. Output goes to files, so
// that no pipe slows the process and this one stays small.
func (b *bench) run(ctx context.Context, limit time.Duration, argv ...string) (usage, error) {
	stdout, err := os.CreateTemp(b.scratch, "stdout-")
	if err != nil {
		return usage{}, err
	}
	defer stdout.Close()
	stderr, err := os.Create(stdout.Name() + ".err")
	if err != nil {
		return usage{}, err
	}
	defer stderr.Close()

	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	cmd := exec.CommandContext(limited, argv[0], argv[1:]...)
	cmd.Stdout, cmd.Stderr = stdout, stderr
	if argv[0] == b.peer {
		cmd.Dir = b.scratch // BFGP++ writes logs where it runs
	}
	start := time.Now()
	err = cmd.Run()
	wall := time.Since(start)
	if ctx.Err() != nil || cmd.ProcessState == nil {
		return usage{}, cmp.Or(ctx.Err(), err)
	}
	idle := exec.CommandContext(ctx, "true")
	if err := idle.Run(); err != nil {
		return usage{}, err
	}
	state := cmd.ProcessState
	return usage{
		cpu:      state.UserTime() + state.SystemTime(),
		wall:     wall,
		peak:     memory{bytes: peakBytes(state), atMost: peakBytes(state) <= peakBytes(idle.ProcessState)},
		exit:     state.ExitCode(),
		timedOut: !state.Exited() && errors.Is(limited.Err(), context.DeadlineExceeded),
		stdout:   stdout.Name(),
		stderr:   stderr.Name(),
	}, nil
}

func peakBytes(state *os.ProcessState) int64 {
	return state.SysUsage().(*syscall.Rusage).Maxrss << 10
}

// measure repeats a short run, up to 201 times or for two seconds, and gives the
// median times with the highest peak. A run that fails is not repeated.
func (b *bench) measure(ctx context.Context, argv ...string) (usage, error) {
	return b.repeat(ctx, 1, argv)
}

// longRun is a time that varies too little to be worth a repeat.
const longRun = 10 * time.Second

// repeat is measure with a least number of runs, unless they are long.
func (b *bench) repeat(ctx context.Context, least int, argv []string) (usage, error) {
	var cpus, walls []time.Duration
	var result usage
	for start := time.Now(); len(cpus) < 201 && time.Since(start) < 2*time.Second || len(cpus) < least && result.wall < longRun; {
		u, err := b.run(ctx, b.limit, argv...)
		if err != nil || u.exit != 0 {
			return u, err
		}
		cpus, walls = append(cpus, u.cpu), append(walls, u.wall)
		if u.peak.bytes > result.peak.bytes {
			result = u
		}
	}
	result.cpu, result.wall = median(cpus), median(walls)
	return result, nil
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}

// complaint is an error made of the last things that a process said.
func (u usage) complaint(what string) error {
	said, err := os.ReadFile(u.stderr)
	if err != nil {
		return err
	}
	return fmt.Errorf("%s ended with status %d: %s", what, u.exit, strings.TrimSpace(string(said[max(0, len(said)-1000):])))
}

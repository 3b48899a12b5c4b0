package main

import (
	"context"
	"errors"
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"bfgp/internal/limits/memory"
)

// limits holds --time-limit and --memory-limit.
type limits struct {
	time   duration
	memory byteSize
}

func (l *limits) register(cmd *cobra.Command) {
	cmd.Flags().Var(&l.time, "time-limit", "stop after this long, such as 30s or 5m")
	cmd.Flags().Var(&l.memory, "memory-limit", "stop at this much memory, such as 4GiB (default: half of what the process may use)")
}

// enforce returns a context that ends at either limit, with errTimeLimit or
// errMemoryLimit as its cause.
func (l *limits) enforce(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	go l.watchMemory(ctx, cancel)
	if l.time == 0 {
		return ctx, func() { cancel(nil) }
	}
	timed, stop := context.WithTimeoutCause(ctx, time.Duration(l.time), errTimeLimit)
	return timed, func() { stop(); cancel(nil) }
}

// memoryBytes is --memory-limit or its default.
func (l *limits) memoryBytes() int64 {
	if l.memory > 0 {
		return int64(l.memory)
	}
	return memory.Default()
}

func (l *limits) watchMemory(ctx context.Context, cancel context.CancelCauseFunc) {
	tick := time.NewTicker(20 * time.Millisecond)
	defer tick.Stop()
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/memory/classes/heap/free:bytes"}}
	var limit int64
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		if limit == 0 { // a run that ends before the first tick never pays for this
			limit = l.memoryBytes()
			debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), limit/8*7)) // so that garbage does not count
		}
		used := func() int64 {
			metrics.Read(samples)
			return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64() - samples[2].Value.Uint64())
		}
		if used() > limit {
			if runtime.GC(); used() > limit {
				cancel(errMemoryLimit)
			}
		}
	}
}

func threadsFlag(cmd *cobra.Command, threads *int) {
	*threads = runtime.GOMAXPROCS(0)
	cmd.Flags().VarP((*count)(threads), "threads", "j", "how many cores to use")
	cmd.Flags().Lookup("threads").DefValue = "all"
}

func seedFlag(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 1, "seed of all random choices")
}

func jsonFlag(cmd *cobra.Command, on *bool) {
	cmd.Flags().BoolVar(on, "json", false, "print one JSON object")
}

// duration is a flag for a positive time. A bare number is in seconds.
type duration time.Duration

func (d *duration) Type() string { return "time" }

func (d *duration) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

func (d *duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	t, err := time.ParseDuration(text)
	if err != nil || t <= 0 {
		return errors.New("want a positive time such as 30s, 5m or 1h")
	}
	*d = duration(t)
	return nil
}

// byteSize is a flag for an amount of memory.
type byteSize int64

func (b *byteSize) Type() string { return "size" }

func (b *byteSize) String() string {
	if *b == 0 {
		return ""
	}
	return humanize.IBytes(uint64(*b))
}

func (b *byteSize) Set(text string) error {
	// The floor catches "4096" meant as megabytes.
	n, err := humanize.ParseBytes(text)
	if err != nil || n < 1e6 || n > math.MaxInt64 {
		return errors.New("want a size of at least 1MB, such as 500MB or 4GiB")
	}
	*b = byteSize(n)
	return nil
}

// count is a flag for a positive whole number, which may be written as 1e9.
type count int

func (c *count) Type() string { return "N" }

func (c *count) String() string { return strconv.Itoa(int(*c)) }

func (c *count) Set(text string) error {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || n < 1 || n >= math.MaxInt || n != math.Trunc(n) {
		return errors.New("want a whole number of at least 1")
	}
	*c = count(n)
	return nil
}

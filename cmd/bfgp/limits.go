package main

import (
	"context"
	"errors"
	"math"
	"runtime"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"bfgp/internal/files/source"
	"bfgp/internal/limits/memory"
	"bfgp/internal/limits/watchdog"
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
// errMemoryLimit as its cause. A command that goes on regardless is given up.
func (l *limits) enforce(parent context.Context) (context.Context, context.CancelFunc) {
	watching, stopWatching := context.WithCancel(context.Background())
	ctx, cancel := context.WithCancelCause(parent)
	source.Admit(func(bytes int64) error {
		if bytes <= watchdog.Limit(l.memoryBytes()) {
			return nil
		}
		cancel(errMemoryLimit)
		return errMemoryLimit
	})
	stopTimer := func() {}
	if l.time > 0 {
		ctx, stopTimer = context.WithTimeoutCause(ctx, time.Duration(l.time), errTimeLimit)
	}
	disarm := context.AfterFunc(ctx, func() {
		if cause, ok := errors.AsType[*exitError](context.Cause(ctx)); ok {
			ending.backstop(cause)
		}
	})
	// A run that ends before the first look never pays for finding the default.
	firstLook := time.AfterFunc(watchdog.Interval, func() { l.watchMemory(watching, cancel) })
	return ctx, func() {
		disarm()
		firstLook.Stop()
		stopWatching()
		stopTimer()
		cancel(nil)
	}
}

// memoryBytes is --memory-limit or its default.
func (l *limits) memoryBytes() int64 {
	if l.memory > 0 {
		return int64(l.memory)
	}
	return memory.Default()
}

// watchMemory cancels the command at the limit, and gives it up at half as much
// again, or at once if it has nothing to report.
func (l *limits) watchMemory(ctx context.Context, cancel context.CancelCauseFunc) {
	limit := watchdog.Limit(l.memoryBytes())
	go func() { // apart, since the threads go on while Await waits for a collection
		if watchdog.AwaitOverdraft(ctx, limit) {
			ending.abandon(errMemoryLimit)
		}
	}()
	if !watchdog.Await(ctx, limit) {
		return
	}
	cancel(errMemoryLimit)
	if ending.isSilent() {
		ending.abandon(errMemoryLimit)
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
	if seconds, err := strconv.ParseFloat(text, 64); err == nil {
		text = strconv.FormatFloat(seconds, 'f', -1, 64) + "s"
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

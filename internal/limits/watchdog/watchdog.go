// Package watchdog notices when this process passes a memory limit. It is compiled
// into the process that runs a heuristic, so it imports only the standard library.
package watchdog

import (
	"context"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// Interval is the time between two looks. A look takes microseconds, and a
	// busy thread fills some tens of megabytes in between.
	Interval = 20 * time.Millisecond
	// arena is the unit in which the runtime reserves addresses. It has one from the start.
	arena = 64 << 20
	// little is memory that a process may count on: to report in, or under a tight ulimit.
	little = arena / 2
	// unbounded is more than any machine has, and small enough to calculate with.
	unbounded = 1 << 60
)

// Room is how much memory the runtime can have in all under `ulimit -v` and
// `ulimit -d`. Those also count what is only reserved: over a gigabyte of
// addresses for the runtime's tables, and the stacks of threads.
func Room() int64 {
	mapped, _ := usage()
	return max(spare()+mapped, arena)
}

// Limit has the collector keep garbage from counting against a limit. It returns
// the limit to watch, which is lower if the system would refuse so much: the
// runtime cannot survive that.
func Limit(bytes int64) int64 {
	bytes = min(bytes, Room()/3*2)
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), bytes/8*7))
	return bytes
}

// Await returns true once the process needs more than a limit, or false when ctx
// ends. Gaps in the heap and new threads use up a ulimit unseen, so it is also
// true once that has no space for a block of half the memory in use.
func Await(ctx context.Context, limit int64) bool {
	return await(ctx, func() bool { return isCramped(2) || exceeds(limit) })
}

// AwaitOverdraft is Await for the point at which there is no more time to stop
// in good order: half as much again, or no space for a quarter.
func AwaitOverdraft(ctx context.Context, limit int64) bool {
	return await(ctx, func() bool { return isCramped(4) || exceeds(limit+max(limit/2, little)) })
}

func await(ctx context.Context, reached func() bool) bool {
	tick := time.NewTicker(Interval)
	defer tick.Stop()
	for !reached() {
		select {
		case <-ctx.Done():
			return false
		case <-tick.C:
		}
	}
	return true
}

// isCramped reports whether a ulimit would refuse an nth of the memory in use.
// It does not wait for a collection, which gives back no addresses.
func isCramped(nth int64) bool {
	_, used := usage()
	return used > little && spare() < arena+used/nth
}

func exceeds(bytes int64) bool {
	if _, used := usage(); used <= bytes {
		return false
	}
	runtime.GC()
	_, used := usage()
	return used > bytes
}

// usage is the memory that the runtime has mapped, and the part of it that is not free.
func usage() (mapped, used int64) {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
	}
	metrics.Read(samples)
	total, released, free := samples[0].Value.Uint64(), samples[1].Value.Uint64(), samples[2].Value.Uint64()
	return int64(total), int64(total - released - free)
}

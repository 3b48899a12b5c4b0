// Package merge makes of the results of shards the one that a single machine would give.
package merge

import (
	"slices"

	"bfgp/internal/cluster"
	"bfgp/internal/limits/stop"
)

// The statuses of a search that was cut short from outside.
const (
	outOfTime   stop.Reason = "out of time"
	interrupted stop.Reason = "interrupted"
)

// Search is what merging needs of the report of a synthesis.
type Search struct {
	Status                    stop.Reason
	HasProgram                bool
	Solved                    int // examples
	Expanded, Evaluated, Work int64
	Complete                  bool
}

// Better reports whether s has a program that is nearer to a solution than that of other.
func (s Search) Better(other Search) bool {
	switch {
	case s.Status == stop.Solved || other.Status == stop.Solved:
		return other.Status != stop.Solved
	case s.HasProgram != other.HasProgram:
		return s.HasProgram
	}
	return s.Solved > other.Solved
}

// Searches returns the report with the first solution, or else with the nearest
// program, and the status and effort of the whole. view reads a report.
func Searches[R any](shards []cluster.Outcome[R], view func(*R) Search) (best R, whole Search) {
	// The whole is exhausted only if every share is; otherwise the gravest status stands.
	gravity := []stop.Reason{stop.Exhausted, stop.OutOfEffort, outOfTime, stop.OutOfMemory, interrupted, stop.Solved}
	whole.Complete = true
	chosen := false
	for _, shard := range shards {
		share := Search{Complete: true}
		if shard.Result != nil {
			share = view(shard.Result)
			if !chosen || share.Better(view(&best)) {
				best, chosen = *shard.Result, true
			}
		}
		if status := statusOf(shard.Ending, share); slices.Index(gravity, status) > slices.Index(gravity, whole.Status) {
			whole.Status = status
		}
		whole.Expanded += share.Expanded
		whole.Evaluated += share.Evaluated
		whole.Work += share.Work
		whole.Complete = whole.Complete && share.Complete
	}
	return best, whole
}

// statusOf corrects a shard's own status: it cannot tell what a signal was sent for.
func statusOf(ending cluster.Ending, share Search) stop.Reason {
	switch {
	case ending == cluster.Finished || share.Status == stop.Solved:
		return share.Status
	case ending == cluster.TimedOut:
		return outOfTime
	}
	return interrupted
}

package cluster

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"bfgp/internal/limits/outage"
)

// stage is where a shard stands with the driver.
type stage int

const (
	due       stage = iota // it is to be submitted
	queued                 // it waits or runs
	awaited                // it has ended, and what it stored may not be visible yet
	done                   // it has a result, or has had all its time
	abandoned              // to submit it again would be of no use
)

// shard is what the driver knows of one shard.
type shard[R any] struct {
	stored[R]
	number  int
	stage   stage
	latest  attempt
	seen    []int     // the attempts that Slurm has listed
	spent   []int     // those whose end has been dealt with
	watched bool      // this driver has submitted it, or seen it in the queue
	ended   time.Time // when it began to be awaited
	losses  int
	failure error // why it was abandoned
}

// observe takes in what Slurm says of the shard.
func (s *shard[R]) observe(attempts []attempt) {
	forgottenSince := s.stage == awaited && len(attempts) == 0 // how it ended still counts
	if s.stage == done || s.stage == abandoned || forgottenSince {
		return
	}
	s.latest = attempt{log: s.latest.log}
	for _, a := range attempts {
		if !slices.Contains(s.seen, a.id) {
			s.seen = append(s.seen, a.id)
		}
		newer := !s.latest.state.live() && a.id > s.latest.id && !slices.Contains(s.spent, a.id)
		if a.state.live() || newer {
			s.latest = a
		}
	}
	unsubmitted := s.stage == due && s.latest.state == forgotten
	switch {
	case s.latest.state.live():
		s.stage, s.watched = queued, true
	case s.stage != awaited && !unsubmitted:
		s.stage, s.ended = awaited, time.Now()
	}
}

// settled reports whether what is stored is all that this allowance can give.
func (s *shard[R]) settled(allowance string) bool {
	return s.result != nil || s.partial != nil && s.partial.TimedOut && s.partial.Allowance == allowance
}

// judge decides what follows an attempt that has ended with no result in sight.
func (s *shard[R]) judge(dir, allowance string) error {
	end := s.latest.state
	wrote := s.partial != nil && s.partial.Attempt == s.latest.id
	reported := wrote && !s.partial.Stopping
	mayHaveStored := end == completed || end == timeout || end == forgotten
	if mayHaveStored && !reported && time.Since(s.ended) < latestResult {
		return nil
	}
	timedOut := end == timeout || wrote && (s.partial.Stopping || s.partial.TimedOut)
	hadOtherTime := timedOut && wrote && s.partial.Allowance != allowance
	if timedOut && !hadOtherTime {
		// Slurm will forget that this was a time-out, so the folder must say it.
		s.stage, s.partial = done, &partial[R]{Attempt: s.latest.id, Allowance: allowance, TimedOut: true, Result: s.outcome().Result}
		return write(filepath.Join(dir, partialFile(s.number)), s.partial)
	}
	s.stage, s.spent = due, slices.Clone(s.seen)
	if hadOtherTime || !s.watched {
		return nil
	}
	s.losses++
	if s.losses == mostAttempts || end == outOfMemory || end == deadline {
		s.stage, s.failure = abandoned, s.explain()
	}
	return nil
}

// explain says why the shard is abandoned. It is an outage if Slurm took the shard away.
func (s *shard[R]) explain() error {
	end := s.latest.state
	switch end {
	case outOfMemory:
		return fmt.Errorf("shard %d passed its job's memory; raise --sbatch=--mem=… or lower --memory-limit", s.number)
	case deadline:
		return fmt.Errorf("shard %d could not meet its job's --deadline", s.number)
	}
	text := fmt.Sprintf("shard %d was lost %d times", s.number, s.losses)
	if end != forgotten {
		text += fmt.Sprintf(", the last time as %s", end)
	}
	if log, _ := os.ReadFile(s.latest.log); len(log) > 0 { // a shard that never started has none
		lines := strings.Split(strings.TrimSpace(string(log)), "\n")
		text += fmt.Sprintf(". The last line of %s:\n%s", s.latest.log, lines[len(lines)-1])
	}
	err := errors.New(text)
	if slices.Contains([]state{cancelled, preempted, nodeFail, bootFail}, end) {
		return outage.Mark(err)
	}
	return err
}

package cluster

import (
	"fmt"
	"os"
	"path/filepath"
)

// Ending says how far a shard got.
type Ending int

// The endings.
const (
	Unfinished Ending = iota // it never ran, or a signal stopped it
	TimedOut                 // it used all the time that it was given
	Finished
)

// Outcome is what became of one shard. Unless it Finished, its Result is the
// best so far, or nil.
type Outcome[R any] struct {
	Ending Ending
	Result *R
}

// partial is what a shard leaves when it is stopped.
type partial[R any] struct {
	Attempt   int    `json:"attempt"`   // the id of its job array
	Allowance string `json:"allowance"` // the options that set its time limit
	TimedOut  bool   `json:"timed_out"`
	// Stopping says that its time is up, and that its result is yet to replace this file.
	Stopping bool `json:"stopping,omitempty"`
	Result   *R   `json:"result"`
}

// stored is what the job folder holds of one shard. Either part may be nil.
type stored[R any] struct {
	result  *R
	partial *partial[R]
}

func resultFile(shard int) string  { return fmt.Sprintf("shard-%d.json", shard) }
func partialFile(shard int) string { return fmt.Sprintf("partial-%d.json", shard) }

// listing is the names in a job folder. To list them is one request however many
// shards there are, and leaves no failed lookups in the cache of an NFS client.
type listing struct {
	dir   string
	names map[string]bool
}

func list(dir string) (listing, error) {
	entries, err := os.ReadDir(dir)
	l := listing{dir, map[string]bool{}}
	for _, entry := range entries {
		l.names[entry.Name()] = true
	}
	return l, err
}

func (s *stored[R]) refresh(l listing, shard int) (err error) {
	switch {
	case s.result != nil:
	case l.names[resultFile(shard)]:
		s.result, err = read[R](filepath.Join(l.dir, resultFile(shard)))
	case l.names[partialFile(shard)]:
		s.partial, err = read[partial[R]](filepath.Join(l.dir, partialFile(shard)))
	}
	return err
}

func (s *stored[R]) outcome() Outcome[R] {
	switch {
	case s.result != nil:
		return Outcome[R]{Finished, s.result}
	case s.partial == nil:
		return Outcome[R]{}
	case s.partial.TimedOut:
		return Outcome[R]{TimedOut, s.partial.Result}
	}
	return Outcome[R]{Unfinished, s.partial.Result}
}

// Stored returns what a job's folder holds, by shard. It needs no Slurm, and writes nothing.
func Stored[R any](j *Job) ([]Outcome[R], error) {
	files, err := list(j.Dir)
	if err != nil {
		return nil, err
	}
	outcomes := make([]Outcome[R], j.Shards)
	for i := range outcomes {
		var s stored[R]
		if err := s.refresh(files, i+1); err != nil {
			return nil, err
		}
		outcomes[i] = s.outcome()
	}
	return outcomes, nil
}

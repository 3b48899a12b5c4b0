package study

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// Status is how a learning or a task ended: one of these, or another that synth or run reports.
type Status string

// The statuses that a study tells apart.
const (
	Solved      Status = "solved"
	NotRun      Status = "not run"
	Skipped     Status = "skipped" // of learning
	NoProgram   Status = "no program"
	OutOfTime   Status = "out of time"
	OutOfMemory Status = "out of memory"
	Rejected    Status = "rejected" // by the outside checker
	Failed      Status = "error"    // bad input or a crash
)

// final is false for what is still to be done. An error may be that of the machine, so it is tried again.
func (s Status) final() bool { return s != NotRun && s != Failed }

// Learning is the outcome of synth on a domain's training tasks.
type Learning struct {
	Status  Status  `json:"status"`
	Reason  string  `json:"reason,omitempty"`
	Seconds float64 `json:"seconds"`
	Method  string  `json:"method,omitempty"`
	Lines   int     `json:"lines,omitempty"`
	Pseudo  string  `json:"pseudo,omitempty"`
	// Generality is empty if the program met no generated problems.
	Generality Generality `json:"generality,omitempty"`
}

// Trial is the outcome of the solver on one test task.
type Trial struct {
	File       string      `json:"file"` // below the domain's folder, with slashes
	Status     Status      `json:"status"`
	Reason     string      `json:"reason,omitempty"`
	Seconds    float64     `json:"seconds"`
	PlanLength int64       `json:"plan_length,omitempty"`
	Cost       json.Number `json:"cost,omitempty"`
	Maximize   bool        `json:"maximize,omitempty"`
}

// Result is what is known of a domain.
type Result struct {
	Domain   string   `json:"domain"`
	Learning Learning `json:"learning"`
	Trials   []Trial  `json:"tasks"`
}

// Finished reports whether no work on the domain is left.
func (r Result) Finished() bool {
	return r.Learning.Status.final() && !slices.ContainsFunc(r.Trials, func(t Trial) bool { return !t.Status.final() })
}

// Count is how many tasks have a status.
func (r Result) Count(status Status) (n int) {
	for _, t := range r.Trials {
		if t.Status == status {
			n++
		}
	}
	return n
}

// record is a stored outcome. It holds only for inputs with the same key.
type record[T any] struct {
	Key     string `json:"inputs"`
	Outcome T      `json:"outcome"`
}

const learningRecord = "learning"

// recall leaves the outcome alone unless there is a sound record with that key.
func recall[T any](path, key string, outcome *T) {
	var r record[T]
	if err := readJSON(path, &r); err == nil && r.Key == key {
		*outcome = r.Outcome
	}
}

// key stands for a text and the content of some of the domain's files.
func (d *Domain) key(text string, files ...string) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", text)
	for _, name := range files {
		var size int64
		if file, err := os.Open(filepath.Join(d.dir, name)); err == nil { // the process that reads it reports an error
			size, _ = io.Copy(hash, file)
			file.Close()
		}
		fmt.Fprintf(hash, " %q %d", filepath.ToSlash(name), size)
	}
	return fmt.Sprintf("%.16x", hash.Sum(nil))
}

// learningKey covers the test tasks only where they have a say in the scrambled names.
func (s *Study) learningKey(d *Domain) string {
	if s.Scramble {
		return d.key("", d.files()...)
	}
	return d.key("", append([]string{domainFile}, d.training...)...)
}

func trialKey(d *Domain, learningKey string, l Learning, task string) string {
	return d.key(learningKey+l.Pseudo, task)
}

// Stored returns what the folder holds of a domain, as its files are now.
func (s *Study) Stored(d *Domain) Result {
	r, _ := s.stored(d)
	return r
}

func (s *Study) stored(d *Domain) (r Result, learningKey string) {
	learningKey = s.learningKey(d)
	learning := Learning{Status: NotRun}
	if s.Solver == Planner {
		learning.Status = Skipped
	}
	recall(s.recordPath(d, learningRecord), learningKey, &learning)
	return s.after(d, learningKey, learning), learningKey
}

// tests reports whether tasks are tried after an outcome of learning.
func (s Solver) tests(l Learning) bool { return l.Status == Solved || s.Searches() && l.Status.final() }

// after adds the stored trials to the outcome of learning.
func (s *Study) after(d *Domain, learningKey string, l Learning) Result {
	r := Result{Domain: d.Name, Learning: l}
	for _, task := range d.testing {
		t := Trial{File: filepath.ToSlash(task), Status: NotRun}
		if s.Solver.tests(l) {
			recall(s.recordPath(d, task), trialKey(d, learningKey, l, task), &t)
		} else if l.Status != NotRun {
			t.Status = NoProgram
		}
		r.Trials = append(r.Trials, t)
	}
	return r
}

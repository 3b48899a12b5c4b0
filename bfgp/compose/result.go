package compose

import (
	"cmp"

	"bfgp/internal/limits/stop"
	"bfgp/internal/program/suite"
	"bfgp/pointers"
)

func (s *search) progress() Progress {
	p := Progress{Candidates: s.candidates, Blocks: len(s.best.all()) + len(s.used(s.best.procedures))}
	for i, t := range s.trials {
		if t.kind == example && s.best.grades[i].Solved() {
			p.Solved++
		}
	}
	return p
}

func (s *search) report(candidates int) {
	s.candidates += candidates
	if s.onProgress != nil {
		s.onProgress(s.progress())
	}
}

func (s *search) result(reason stop.Reason) Result {
	r := Result{Progress: s.progress(), Tree: s.render(s.best.policy), Program: s.best.program, OrderFree: true, Stop: reason}
	solved := map[*suite.Example]bool{}
	var failingCopy *pointers.Instance
	for i, t := range s.trials { // a copy comes after its original
		solved[t.Example] = s.best.grades[i].Solved()
		if t.kind == example && !t.teaches {
			r.HeldOut++
		}
		switch {
		case solved[t.Example]:
		case t.kind == example:
			r.Failing = cmp.Or(r.Failing, t.Instance)
		case solved[t.Original]:
			r.OrderFree, failingCopy = false, cmp.Or(failingCopy, t.Instance)
		}
	}
	for _, e := range s.suite.Examples() {
		if !s.admitted[e] { // it, or its copies, have not been run
			r.Failing = cmp.Or(r.Failing, e.Instance)
		}
	}
	r.Failing = cmp.Or(r.Failing, failingCopy)
	r.Memorised = s.memorised()
	r.Generalizes = r.Failing == nil && !r.Memorised
	return r
}

// memorised reports whether the plans for the examples are hardly longer than the program.
func (s *search) memorised() bool {
	var written, taken int64
	for _, r := range s.best.all() {
		for _, step := range r.executed() {
			if step.ends {
				written++
			}
		}
	}
	for i, t := range s.trials {
		if t.kind == example {
			taken += s.best.grades[i].Actions
		}
	}
	return taken < leastReuse*written
}

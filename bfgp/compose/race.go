package compose

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"bfgp/ram"
)

// candidate is a draft on its way to being judged.
type candidate struct {
	draft
	program  *ram.Program
	outcomes []outcome // by trial, once it has run on all
	gain     gain
	work     int64
}

func (c *candidate) failures() int {
	n := 0
	for _, o := range c.outcomes {
		if !o.solved() {
			n++
		}
	}
	return n
}

// parallel calls do for 0 … n−1. Each call keeps to its own results, so the thread count changes nothing.
func (s *search) parallel(n int, do func(int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n && s.ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var group sync.WaitGroup
	for range min(s.threads, n) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
}

// lower leaves the program nil if it is beyond the machine's limits.
func (s *search) lower(c *candidate) {
	const stepsPerLine = 300 // what writing and loading a line costs
	if program, err := s.render(c.draft).Lower(); err == nil {
		c.program, c.work = program, int64(stepsPerLine*len(program.Lines))
		c.gain = gain{weights: s.weights, lines: len(program.Lines) - len(s.best.program.Lines)}
	}
}

// probes picks the few trials on which candidates are compared first.
func (s *search) probes() []int {
	failing, solved := s.failing(), []int(nil)
	for i, t := range s.trials {
		if s.best.outcomes[i].solved() && t.kind != shuffled {
			solved = append(solved, i)
		}
	}
	picks := slices.Clone(s.killers)
	if failing == nil {
		picks = append(picks, spread(solved[len(solved)/2:], 6)...)
	} else {
		picks = slices.Concat(failing[:min(2, len(failing))], spread(failing[:(len(failing)+1)/2], 4), picks, spread(solved, 2))
	}
	slices.Sort(picks)
	return slices.Compact(picks)
}

// spread picks up to n items, evenly, ending with the last.
func spread[T any](items []T, n int) []T {
	if len(items) <= n {
		return items
	}
	picks := make([]T, n)
	for i := range picks {
		picks[i] = items[(i+1)*len(items)/n-1]
	}
	return picks
}

// improve adopts the draft that does best on the probes, if all trials bear that out.
func (s *search) improve(drafts []draft) bool {
	const batch, chances = 256, 6
	var promising []*candidate
	probes, complete := s.probes(), s.complete()
	for chunk := range slices.Chunk(s.fresh(drafts), batch) {
		if s.spent() {
			return false
		}
		s.parallel(len(chunk), func(i int) { s.probe(chunk[i], probes, complete) })
		for _, c := range chunk {
			s.work += c.work
			if c.gain.solvesMore() || complete && c.gain.better() {
				promising = append(promising, c)
			}
		}
		s.report(len(chunk))
	}
	slices.SortStableFunc(promising, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.gain.missing, b.gain.missing), cmp.Compare(a.gain.price(), b.gain.price()))
	})
	left := chances
	for _, c := range promising {
		if left == 0 {
			break
		}
		if s.confirm(c) && (complete || c.gain.solvesMore()) {
			s.adopt(c)
			return true
		}
		if c.gain.trials > len(s.killers) {
			left--
		}
	}
	return false
}

// fresh leaves out the drafts that have been tried against the best one.
func (s *search) fresh(drafts []draft) []*candidate {
	var fresh []*candidate
	for _, d := range drafts {
		if key := d.key(); !s.tried[key] && d.valid() {
			s.tried[key], fresh = true, append(fresh, &candidate{draft: d})
		}
	}
	return fresh
}

func (s *search) probe(c *candidate, probes []int, complete bool) {
	if s.lower(c); c.program == nil {
		return
	}
	for _, i := range probes {
		o := s.trials[i].judge(s.ctx, c.program, s.best.outcomes[i])
		c.work += o.work + loadWork(c.program)
		if c.gain.add(s.trials[i], o, s.best.outcomes[i]); complete && c.gain.solvesLess() {
			return
		}
	}
}

func loadWork(p *ram.Program) int64 { return int64(20 * len(p.Lines)) }

// try adopts a draft if it is better on all trials together.
func (s *search) try(d draft) bool {
	for _, c := range s.fresh([]draft{d}) {
		s.lower(c)
		s.work += c.work
		s.report(1)
		if c.program != nil && s.confirm(c) {
			s.adopt(c)
			return true
		}
	}
	return false
}

// confirm runs a candidate on all trials, unless it falls behind, and reports whether it is better.
func (s *search) confirm(c *candidate) bool {
	const batch, evidence = 16, 32
	c.gain, c.outcomes = gain{weights: s.weights, lines: c.gain.lines}, make([]outcome, len(s.trials))
	others := slices.DeleteFunc(slices.Clone(s.mixed), func(i int) bool { return slices.Contains(s.killers, i) })
	complete := s.complete()
	for _, chunk := range slices.AppendSeq([][]int{s.killers}, slices.Chunk(others, batch)) {
		if s.spent() {
			return false
		}
		s.parallel(len(chunk), func(k int) {
			c.outcomes[chunk[k]] = s.trials[chunk[k]].judge(s.ctx, c.program, s.best.outcomes[chunk[k]])
		})
		for _, i := range chunk {
			s.work += c.outcomes[i].work + loadWork(c.program)
			c.gain.add(s.trials[i], c.outcomes[i], s.best.outcomes[i])
		}
		behind := c.gain.trials >= evidence && (complete && !c.gain.better() || c.gain.missing > 2)
		if behind || complete && c.gain.solvesLess() {
			break
		}
	}
	if c.gain.broke != nil && c.gain.solvesLess() {
		s.remember(slices.Index(s.trials, c.gain.broke))
	}
	return c.gain.better() && s.ctx.Err() == nil
}

// remember makes a trial that refuted one candidate the first test of the next.
func (s *search) remember(trial int) {
	const most = 3
	if !slices.Contains(s.killers, trial) {
		s.killers = append(s.killers[max(len(s.killers)+1-most, 0):], trial)
	}
}

func (s *search) adopt(c *candidate) {
	s.best, s.tried = c, map[string]bool{c.key(): true}
}

// reset adopts a draft however it does, unless the search is over.
func (s *search) reset(d draft) bool {
	c := &candidate{draft: d, outcomes: make([]outcome, len(s.trials))}
	if s.lower(c); c.program == nil || s.spent() {
		return false
	}
	s.parallel(len(s.trials), func(i int) { c.outcomes[i] = s.trials[i].judge(s.ctx, c.program, outcome{}) })
	for _, o := range c.outcomes {
		s.work += o.work
	}
	if s.ctx.Err() != nil {
		return false
	}
	s.adopt(c)
	return true
}

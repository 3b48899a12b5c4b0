package compose

import (
	"cmp"
	"slices"

	"bfgp/internal/program/suite"
	"bfgp/internal/work/pool"
	"bfgp/ram"
)

// The ways in which a policy becomes the best one.

func (s *search) adopt(c *candidate) {
	s.best, s.tried = c, map[string]bool{c.key(): true}
}

// adoptBest adopts the policy that does best on the probes, if all trials bear that out.
func (s *search) adoptBest(policies []policy) bool {
	complete, confirmed := s.complete(), 0
	for _, c := range s.leaders(s.untried(policies)) {
		if confirmed == maxConfirmed {
			break
		}
		if s.confirm(c) && (complete || c.delta.solvesMore()) {
			s.adopt(c)
			return true
		}
		if c.delta.trials > len(s.counterexamples) { // one that they refuted cost next to nothing
			confirmed++
		}
	}
	return false
}

// adoptIfBetter adopts a policy if it is better on all trials together.
func (s *search) adoptIfBetter(p policy) bool {
	if !s.claim(p) {
		return false
	}
	c := s.lower(p)
	s.work += c.work
	s.report(1)
	if c.program == nil || !s.confirm(c) {
		return false
	}
	s.adopt(c)
	return true
}

// adoptIfSolvesMore adopts a policy if it gets further with the trials.
func (s *search) adoptIfSolvesMore(p policy) bool {
	return s.adoptIf(p, (*delta).solvesMore)
}

// adoptIfNoWorse adopts a policy if it does about as well, however long it is.
func (s *search) adoptIfNoWorse(p policy, tolerance float64) bool {
	return s.adoptIf(p, func(d *delta) bool {
		d.lines = 0
		return !d.solvesLess() && d.price() < tolerance
	})
}

func (s *search) adoptIf(p policy, good func(*delta) bool) bool {
	if !s.claim(p) {
		return false
	}
	c := s.graded(p, s.complete())
	if c == nil || !good(s.gain(c, s.best)) {
		return false
	}
	s.adopt(c)
	return true
}

// adoptIfComplete adopts a policy if it solves every trial, at whatever cost.
func (s *search) adoptIfComplete(p policy) bool {
	var c *candidate
	if s.admissible(p) {
		c = s.graded(p, true)
	}
	s.adopt(cmp.Or(c, s.best))
	return c != nil
}

// adoptAnyway adopts a policy however it does, unless the search is over.
func (s *search) adoptAnyway(p policy) bool {
	c := s.graded(p, false)
	if c != nil {
		s.adopt(c)
	}
	return c != nil
}

// graded runs a policy on all trials, with no rival. It returns nil if the search is over, or at a failure if that must not be.
func (s *search) graded(p policy, mustSolve bool) *candidate {
	c := s.lower(p)
	if c.program == nil || s.stopped() {
		return nil
	}
	c.grades = make([]suite.Grade, len(s.trials))
	order := [][]int{positions(len(s.trials))}
	if mustSolve {
		order = s.rounds()
	}
	for _, batch := range order {
		s.grade(c, batch, noRival)
		if s.ctx.Err() != nil || mustSolve && c.failures() > 0 {
			return nil
		}
	}
	return c
}

// admissible asks more of rules that are only to make plans cheaper, since procedures would do alone.
func (s *search) admissible(p policy) bool {
	return p.valid() && (!s.covered || len(p.rules) == 0 || s.ends(p))
}

// claim marks a policy as tried against the best one, and reports whether it is valid and was not yet.
func (s *search) claim(p policy) bool {
	key := p.key()
	if s.tried[key] || !s.admissible(p) {
		return false
	}
	s.tried[key] = true
	return true
}

func (s *search) untried(policies []policy) (untried []policy) {
	for _, p := range policies {
		if s.claim(p) {
			untried = append(untried, p)
		}
	}
	return untried
}

// leaders lists the policies that beat the best one on the probes, by how much.
func (s *search) leaders(policies []policy) (leaders []*candidate) {
	probes, complete := s.probes(), s.complete()
	for batch := range slices.Chunk(policies, probeBatch) {
		if s.stopped() {
			return nil
		}
		probed := make([]*candidate, len(batch))
		s.parallel(len(batch), func(i int) { probed[i] = s.probe(batch[i], probes, complete) })
		if s.ctx.Err() != nil {
			return nil
		}
		for _, c := range probed {
			s.work += c.work
			if c.delta.solvesMore() || complete && c.delta.better() {
				leaders = append(leaders, c)
			}
		}
		s.report(len(batch))
	}
	slices.SortStableFunc(leaders, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.delta.missing, b.delta.missing), cmp.Compare(a.delta.price(), b.delta.price()))
	})
	return leaders
}

// probes picks the few trials on which candidates are compared first.
func (s *search) probes() []int {
	var solved []int
	for i, t := range s.trials {
		if s.best.grades[i].Solved() && t.kind != shuffled {
			solved = append(solved, i)
		}
	}
	picks := slices.Clone(s.counterexamples)
	if failing := s.failing(); failing == nil {
		picks = append(picks, spread(solved[len(solved)/2:], tuningProbes)...)
	} else {
		smallerHalf := failing[:(len(failing)+1)/2]
		picks = slices.Concat(picks, prefix(failing, smallestFailingProbes), spread(smallerHalf, failingProbes), spread(solved, solvedProbes))
	}
	slices.Sort(picks)
	return slices.Compact(picks)
}

func (s *search) probe(p policy, probes []int, complete bool) *candidate {
	c := s.lower(p)
	if c.program == nil {
		return c
	}
	for _, i := range probes {
		grade := s.trials[i].Grade(s.ctx, c.program, s.rival(i))
		c.work += grade.Work + loadWork(c.program)
		c.delta.add(s.trials[i], grade, s.best.grades[i])
		if complete && (c.delta.solvesLess() || c.delta.hopeless()) {
			break
		}
	}
	return c
}

// rival is the grade by which a candidate's run on a trial is given up.
func (s *search) rival(trial int) suite.Grade {
	grade := s.best.grades[trial]
	if len(s.best.rules) == 0 && len(s.best.aims) > 0 {
		grade.Work /= impatience
	}
	return grade
}

func loadWork(p *ram.Program) int64 { return int64(workPerLoadedLine * len(p.Lines)) }

// confirm runs a candidate on all trials, unless it falls behind, and reports whether it is better.
func (s *search) confirm(c *candidate) bool {
	c.delta, c.grades = delta{weights: s.weights, lines: c.delta.lines}, make([]suite.Grade, len(s.trials))
	complete := s.complete()
	for _, batch := range s.rounds() {
		if s.stopped() {
			return false
		}
		s.grade(c, batch, s.rival)
		for _, i := range batch {
			s.work += loadWork(c.program)
			c.delta.add(s.trials[i], c.grades[i], s.best.grades[i])
		}
		refuted := complete && c.delta.solvesLess()
		behind := complete && !c.delta.better() || c.delta.missing > maxDeficit
		if refuted || behind && c.delta.trials >= enoughEvidence {
			break
		}
	}
	if c.delta.broke != nil && c.delta.solvesLess() {
		s.addCounterexample(slices.Index(s.trials, c.delta.broke))
	}
	return c.delta.better() && s.ctx.Err() == nil
}

// rounds lists all trials in the batches after which a candidate may be given up: the counterexamples, then fair samples.
func (s *search) rounds() [][]int {
	others := slices.DeleteFunc(slices.Clone(s.mixed), func(i int) bool { return slices.Contains(s.counterexamples, i) })
	return append([][]int{s.counterexamples}, growing(others)...)
}

// growing cuts trials into batches, each as long as all before it, so that giving up early wastes little.
func growing(trials []int) (batches [][]int) {
	for done := 0; done < len(trials); {
		batch := prefix(trials[done:], min(max(done, firstBatch), confirmBatch))
		batches, done = append(batches, batch), done+len(batch)
	}
	return batches
}

// grade runs a candidate on some trials.
func (s *search) grade(c *candidate, trials []int, rival func(trial int) suite.Grade) {
	largestFirst := slices.SortedFunc(slices.Values(trials), func(a, b int) int { return b - a }) // so that the threads end together
	s.parallel(len(trials), func(k int) {
		i := largestFirst[k]
		c.grades[i] = s.trials[i].Grade(s.ctx, c.program, rival(i))
	})
	for _, i := range trials {
		s.work += c.grades[i].Work
	}
}

func noRival(int) suite.Grade { return suite.Grade{} }

// addCounterexample makes a trial that refuted one candidate the first test of the next.
func (s *search) addCounterexample(trial int) {
	if !slices.Contains(s.counterexamples, trial) {
		oldest := max(len(s.counterexamples)+1-maxCounterexamples, 0)
		s.counterexamples = append(s.counterexamples[oldest:], trial)
	}
}

// gradeAll runs a program on some trials, with no rival.
func (s *search) gradeAll(p *ram.Program, trials []*trial) []suite.Grade {
	grades := make([]suite.Grade, len(trials))
	s.parallel(len(trials), func(i int) { grades[i] = trials[i].Grade(s.ctx, p, suite.Grade{}) })
	for _, grade := range grades {
		s.work += grade.Work
	}
	return grades
}

// parallel calls do for 0 … n−1, until the context ends. Each call keeps to its
// own results, so the thread count changes nothing.
func (s *search) parallel(n int, do func(int)) {
	pool.Run(s.threads, n, func(_, i int) bool {
		do(i)
		return s.ctx.Err() == nil
	})
}

// prefix returns the first n items, or all.
func prefix[T any](items []T, n int) []T { return items[:min(len(items), n)] }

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

package compose

import (
	"context"
	"math/rand/v2"
	"slices"

	"bfgp/internal/program/suite"
	"bfgp/internal/work/pool"
)

// search is a local search over policies: first for one that solves every trial,
// then for cheaper plans, then for a shorter text.
type search struct {
	library
	suite      *suite.Suite
	threads    int
	onProgress func(Progress)
	rng        *rand.Rand
	weights    weights
	err        error // not even the empty program can be lowered

	admitted        map[*suite.Example]bool // those that are trials, with their copies
	trials          []*trial                // smallest first
	mixed           []int                   // the trials in an order of which every prefix is a fair sample
	counterexamples []int
	enlargements    []*trial

	best       *candidate
	untuned    *policy         // the last that solved every trial before tuning
	tried      map[string]bool // policies, against best
	defaults   procedures
	general    policy // the best of procedures alone
	goalKinds  int    // for which it was made
	covered    bool   // procedures alone solve every trial
	varied     bool   // and no variation makes their plans cheaper
	stocked    bool   // the initial rules have been learned
	candidates int

	ctx         context.Context // of the current turn
	work, limit int64
	deadline    int64               // in work, of the current step
	pause       func(struct{}) bool // false if the search is abandoned
	abandoned   bool
}

// newSearch makes the empty program the one to beat.
func newSearch(examples *suite.Suite, options Options) *search {
	s := &search{
		library: newLibrary(analyze(examples.Instances(), options.GoalBlind)),
		suite:   examples, threads: pool.Threads(options.Threads), onProgress: options.Progress,
		rng: rand.New(rand.NewPCG(options.Seed, 0)), weights: tuning,
		admitted: map[*suite.Example]bool{}, best: &candidate{}, deadline: unbounded,
	}
	s.best.program, s.err = s.render(policy{}).Lower()
	return s
}

// run is the outline of the method. Run again, it goes on from the library and the best policy.
func (s *search) run(pause func(struct{}) bool) {
	s.pause, s.abandoned = pause, false
	s.admitExamples()
	before := s.standing()
	general, special := s.startFromSchemas(), s.startFromRules(before.policy)
	for _, effort := range coveringEfforts {
		s.improve(&general, effort.procedures, s.coverByProcedures)
		s.covered = general.complete()
		if s.covered {
			effort.rules = min(effort.rules, cheaperRulesEffort)
		}
		s.improve(&special, effort.rules, s.coverByRules)
		if s.covered || special.complete() {
			break
		}
	}
	s.varied = s.improve(&general, briefVariationsEffort+briefVariationsRuns*general.runWork(), s.varyProcedures)
	s.resume(special)
	s.within(s.tuningEffort(), s.tuneRules)
	s.combine(general)
	if before.missing() < s.standing().missing() { // it was cut short
		s.resume(before)
	}
}

// coverByRules looks for rules that solve every trial.
func (s *search) coverByRules() {
	if !s.rulesApply() {
		return
	}
	s.learnInitialRules()
	s.coverTrials()
	if !s.complete() && !s.covered {
		s.restartFromSetups()
	}
	if !s.complete() && s.releaseHeldOut() {
		s.coverTrials()
	}
}

// tuningEffort leaves work for the procedures that are to go behind the rules.
func (s *search) tuningEffort() int64 {
	if s.covered {
		return rulesTuningEffort
	}
	return unbounded
}

// tuneRules looks for cheaper plans, if the rules solve every trial.
func (s *search) tuneRules() {
	if !s.complete() || !s.rulesApply() {
		return
	}
	s.addEnlargedCopies()
	for recheck := 0; s.complete(); recheck++ {
		s.minimizeCost()
		if s.passesFreshCopies() || recheck == maxRechecks {
			return
		}
		s.coverTrials()
	}
}

// within has some steps unwind once they have done so much work. It reports whether they came to their end.
func (s *search) within(effort int64, steps func()) bool {
	outer := s.deadline
	s.deadline = min(outer, s.work+effort)
	steps()
	ended := s.work < s.deadline
	s.deadline = outer
	return ended
}

// stopped pauses if the turn's work is spent, and reports whether the search has
// to unwind. Every step then leaves the best policy that it has met.
func (s *search) stopped() bool {
	for s.work >= s.limit && !s.abandoned && s.ctx.Err() == nil {
		s.abandoned = !s.pause(struct{}{})
	}
	return s.abandoned || s.ctx.Err() != nil || s.work >= s.deadline
}

// failing lists the trials that the best policy does not solve.
func (s *search) failing() []int {
	var failing []int
	for i, grade := range s.best.grades {
		if !grade.Solved() {
			failing = append(failing, i)
		}
	}
	return failing
}

func (s *search) complete() bool { return s.best.failures() == 0 }

// coverTrials changes the policy until it solves every trial, or no change solves more.
func (s *search) coverTrials() {
	if !s.complete() && s.untuned != nil { // tuning may be what fails on a new trial
		s.adoptIfComplete(*s.untuned)
	}
	for !s.complete() && s.improveCoverage() {
		s.prune()
	}
}

// improveCoverage makes one round of the changes that can solve more, and reports whether any did.
func (s *search) improveCoverage() bool {
	improved := false
	for range rulesPerRound {
		if s.complete() || !s.addRuleWhereStuck() {
			break
		}
		improved = true
	}
	for _, neighbours := range []func() []policy{s.reorderings, s.goalOrderings, s.splits} {
		if !s.complete() && s.adoptBest(neighbours()) {
			improved = true
		}
	}
	// The large neighbourhoods are a last resort.
	return improved || s.adoptBest(s.insertions()) || s.adoptBest(slices.Concat(s.restructurings()...)) || s.adoptBest(s.refinements())
}

// restartFromSetups begins again from no rules, after each possible setup: rules that
// were learned without it, or before the goal ordering was known, are mostly in its way.
func (s *search) restartFromSetups() {
	stuck, best := s.best, s.best
	firstPrecedence := prefix(stuck.ordering, 1)
	for _, setup := range append([]*rule{nil}, s.setups()...) {
		if !s.adoptAnyway(policy{setup: setup, ordering: firstPrecedence}) {
			break
		}
		for range restartRounds {
			if s.complete() {
				break
			}
			improved := s.addRuleWhereStuck() || s.adoptBest(s.precedences(s.best.policy))
			if !improved {
				break
			}
		}
		if s.best.failures() < best.failures() {
			best = s.best
		}
		if s.complete() {
			break
		}
	}
	s.adopt(best)
	if best != stuck {
		s.coverTrials()
	}
}

// passesFreshCopies gives the last word to shuffled copies that tuning cannot have
// fitted. Those that fail become trials.
func (s *search) passesFreshCopies() bool {
	s.addTrials(s.shuffledCopies(s.examples()), func(g suite.Grade) bool { return !g.Solved() })
	s.indulge()
	return s.complete()
}

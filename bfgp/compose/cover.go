package compose

import (
	"slices"

	"bfgp/internal/program/suite"
)

// coverByProcedures changes the procedures until they solve every trial, or no change solves more.
// The changes that are likeliest to hold for all problems come first.
func (s *search) coverByProcedures() {
	neighbourhoods := [][]func() []policy{
		{s.aimOrders, s.moreWaits, s.schemaSetups},
		{s.picks, s.renewals},
		{s.methodOrders, s.needOrders},
		{s.manners, s.omissions, s.preparations},
	}
	for i := 0; i < len(neighbourhoods) && len(s.best.aims) > 0 && !s.complete() && !s.stopped(); i++ {
		var policies []policy
		for _, neighbours := range neighbourhoods[i] {
			policies = append(policies, neighbours()...)
		}
		if s.adoptBest(policies) {
			s.indulge()
			i = -1
		}
	}
	if s.complete() {
		s.restoreDefaults()
		for s.adoptBest(append(s.dispensations(), s.styles()[0])) {
		}
	}
	s.general = s.best.policy
}

// indulge runs the best policy for longer on the few trials that it fails, since a program
// that guesses can be slow on a small problem and yet right. It stops at one that still fails.
func (s *search) indulge() {
	failing := s.failing()
	if len(failing)*fewFailures > len(s.trials) {
		return
	}
	patient := func(i int) suite.Grade { return suite.Grade{Work: s.best.grades[i].Work / indulgence} }
	again := &candidate{program: s.best.program, grades: slices.Clone(s.best.grades)}
	for _, batch := range append([][]int{prefix(failing, 1)}, growing(failing[min(len(failing), 1):])...) {
		s.grade(again, batch, patient)
		for _, i := range batch {
			if !again.grades[i].Solved() {
				return
			}
			s.best.grades[i] = again.grades[i]
		}
	}
}

// restoreDefaults takes back the changes that helped only by luck, or only until a later one was made.
func (s *search) restoreDefaults() {
	s.prune()
	for slices.ContainsFunc(append(s.fewerWaits(), s.restorations()...), func(p policy) bool { return s.adoptIfNoWorse(p, negligible) }) {
	}
}

// schemaSetups first repeats one action for as long as it applies.
func (s *search) schemaSetups() (policies []policy) {
	for id := range s.schemas {
		for _, r := range []*rule{s.setupOf(id), s.exitOf(id)} {
			if r != nil {
				p := s.best.policy
				p.setup = r
				policies = append(policies, p)
			}
		}
	}
	return policies
}

// tuneProcedures looks for cheaper plans and a shorter text, if the procedures solve every trial.
func (s *search) tuneProcedures() {
	if !s.complete() || s.stopped() {
		return
	}
	untuned := s.best.policy
	if !s.varied {
		s.addTrials(slices.DeleteFunc(slices.Clone(s.enlargedCopies()), func(t *trial) bool { return slices.Contains(s.trials, t) }), suite.Grade.Solved)
		s.within(variationsEffort, s.varyProcedures)
	}
	for recheck := 0; recheck < maxRechecks && !s.passesFreshCopies(); recheck++ {
		if !s.adoptIfComplete(untuned) {
			s.coverByProcedures()
		}
	}
	s.general = s.best.policy
}

func (s *search) varyProcedures() {
	s.weights = varying
	defer func() { s.weights = tuning }()
	for improved := s.complete(); improved; {
		improved = false
		for _, neighbours := range []func() []policy{s.stagings, s.sparingWaits, s.eagerAims, s.aimOrders, s.methodOrders, s.picks, s.harmlessNeedOrders, s.rationings} {
			for s.adoptBest(neighbours()) {
				improved = true
			}
		}
	}
}

package compose

import (
	"slices"
	"strings"

	"bfgp/internal/program/suite"
)

// The search starts twice: from the procedures that the schemas give, and from no rules.
// The first handles cases that no example shows, and the second tends to make cheaper plans.

// standing is the best policy of one start, with the trials that its grades are for.
type standing struct {
	*candidate
	trials []*trial
	stuck  bool // no change solves more
}

func (s *search) standing() standing {
	return standing{candidate: new(*s.best), trials: slices.Clip(s.trials)}
}

func (s standing) complete() bool { return s.failures() == 0 }

// runWork is that of a run on every trial.
func (s standing) runWork() (work int64) {
	for _, grade := range s.grades {
		work += grade.Work
	}
	return work
}

// missing sums up how far the examples are from solved.
func (s standing) missing() (sum float64) {
	for i, t := range s.trials {
		if t.kind == example {
			sum += s.grades[i].Missing
		}
	}
	return sum
}

// among is the policy with grades for more trials. It counts as failing those on which it has not run.
func (s standing) among(trials []*trial) *candidate {
	c := *s.candidate
	c.grades = slices.Repeat([]suite.Grade{notRun}, len(trials))
	for i, t := range trials {
		if own := slices.Index(s.trials, t); own >= 0 {
			c.grades[i] = s.grades[own]
		}
	}
	return &c
}

// notRun is the grade of a run that reaches no goal.
var notRun = suite.Grade{Missing: 2}

func (s *search) resume(from standing) {
	s.trials, s.best = from.trials, new(*from.candidate)
	s.keepTrials(func(*trial, suite.Grade) bool { return true })
}

// improve gives one start some work, and reports whether the steps came to their end.
func (s *search) improve(start *standing, effort int64, steps func()) bool {
	if start.stuck {
		return false
	}
	s.resume(*start)
	ended := s.within(effort, steps)
	*start = s.standing()
	start.stuck = ended && !s.complete()
	return ended
}

// startFromSchemas keeps what earlier runs have chosen, unless a new example has a new kind of goal.
func (s *search) startFromSchemas() standing {
	if kinds := len(s.wanted) + len(s.askedFor); kinds > s.goalKinds {
		s.defaults, s.goalKinds = s.defaultProcedures(), kinds
		s.general = policy{procedures: s.defaults}
	}
	// Methods that are wrong use up the budget of every run, so a few small examples come first.
	all, few := s.standing(), spread(prefix(s.examples(), firstPool), firstExamples)
	s.keepTrials(func(t *trial, _ suite.Grade) bool { return slices.Contains(few, t) })
	if s.adoptAnyway(s.general) && !s.complete() {
		styles := s.styles()
		s.adoptAnyway(styles[0])
		for _, p := range styles[1:] {
			if !s.complete() {
				s.adoptIfSolvesMore(p)
			}
		}
		s.indulge()
		s.within(firstEffort, s.coverByProcedures)
	}
	general := s.standing()
	s.resume(all)
	if !s.adoptAnyway(general.policy) && s.ctx.Err() != nil {
		s.adopt(general.among(s.trials))
	}
	s.indulge()
	s.report(0)
	return s.standing()
}

// startFromRules goes on from those of an earlier run, if it had any.
func (s *search) startFromRules(earlier policy) standing {
	earlier.procedures = procedures{}
	if len(earlier.rules) == 0 {
		earlier = policy{}
	}
	s.adoptAnyway(earlier)
	return s.standing()
}

// combine puts the procedures behind the best rules, or takes them alone if that is better.
func (s *search) combine(general standing) {
	rules := s.standing()
	switch {
	case general.complete() && rules.complete():
		if !s.addProcedures(general) {
			s.tuneProcedures()
		}
	case general.complete() || general.missing() < rules.missing():
		s.resume(general)
		s.tuneProcedures()
	}
}

// addProcedures reports whether the rules, with the procedures behind them, are the best policy.
func (s *search) addProcedures(general standing) bool {
	s.adoptAnyway(s.withProcedures(general.procedures))
	s.prune() // the procedures may do a rule's job as well
	s.weights = comparing
	defer func() { s.weights = tuning }()
	beyond := max(strings.Count(s.render(s.best.policy).String(), "\n")-screenful, 0)
	return !s.adoptIfNoWorse(general.policy, rulesGain+float64(beyond)*gainPerLine)
}

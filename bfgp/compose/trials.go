package compose

import (
	"cmp"
	"slices"

	"bfgp/internal/program/suite"
)

type trialKind uint8

const (
	example trialKind = iota
	shuffled
	enlarged
)

// trial is an example of the suite, or a copy of one, on which policies are compared.
type trial struct {
	*suite.Example
	kind     trialKind
	teaches  bool // rules may be learned from it
	teacher  *teacher
	grounded bool // teacher is set, or stays nil
}

// admitExamples makes trials of the suite's examples that are new, and of shuffled copies of them.
func (s *search) admitExamples() {
	var added []*trial
	for _, e := range s.suite.Examples() {
		if !slices.ContainsFunc(s.trials, func(t *trial) bool { return t.Example == e }) {
			added = append(added, &trial{Example: e, kind: example, teaches: true})
		}
	}
	if len(s.trials) == 0 { // a later example is there because it shows something new, so it is not held out
		slices.SortStableFunc(added, byWeight)
		heldOut := (len(added) + heldOutOneIn/2) / heldOutOneIn
		for _, t := range added[len(added)-heldOut:] {
			t.teaches = false
		}
	}
	// Enlargements only guard tuning, and must not stand in the way of an example.
	s.trials, s.best.grades = s.selectTrials(func(t *trial, _ suite.Grade) bool { return t.kind != enlarged })
	s.addTrials(added, anyGrade)
	fresh := slices.DeleteFunc(s.examples(), func(t *trial) bool { return s.admitted[t.Example] })
	s.addTrials(s.shuffledCopies(fresh), anyGrade)
	for _, t := range fresh {
		s.admitted[t.Example] = s.ctx.Err() == nil
	}
}

func anyGrade(suite.Grade) bool { return true }

// addTrials runs the best policy on further trials, and adds those whose grade is wanted.
func (s *search) addTrials(trials []*trial, wanted func(suite.Grade) bool) {
	grades := s.gradeAll(s.best.program, trials)
	for i, t := range trials {
		if s.ctx.Err() == nil && wanted(grades[i]) {
			s.trials, s.best.grades = append(s.trials, t), append(s.best.grades, grades[i])
		}
	}
	s.keepTrials(func(*trial, suite.Grade) bool { return true })
}

// keepTrials drops the other trials, and forgets what was known by their positions.
func (s *search) keepTrials(keep func(*trial, suite.Grade) bool) {
	s.trials, s.best.grades = s.selectTrials(keep)
	s.mixed, s.counterexamples = s.rng.Perm(len(s.trials)), nil
	s.adopt(s.best)
}

// selectTrials lists some trials, the smallest first, with the best policy's grades.
func (s *search) selectTrials(keep func(*trial, suite.Grade) bool) (trials []*trial, grades []suite.Grade) {
	gradeOf := map[*trial]suite.Grade{}
	for i, t := range s.trials {
		if keep(t, s.best.grades[i]) {
			trials, gradeOf[t] = append(trials, t), s.best.grades[i]
		}
	}
	slices.SortStableFunc(trials, byWeight)
	for _, t := range trials {
		grades = append(grades, gradeOf[t])
	}
	return trials, grades
}

func byWeight(a, b *trial) int { return cmp.Compare(a.Weight(), b.Weight()) }

func (s *search) examples() []*trial {
	return slices.DeleteFunc(slices.Clone(s.trials), func(t *trial) bool { return t.kind != example })
}

func (s *search) teachingExamples() []*trial {
	return slices.DeleteFunc(s.examples(), func(t *trial) bool { return !t.teaches })
}

// shuffledCopies makes new copies of some examples.
func (s *search) shuffledCopies(examples []*trial) []*trial {
	each := min(max(wantedShuffles/len(s.suite.Examples()), 1), maxShufflesOf)
	var copies []*trial
	for _, t := range examples {
		for range each {
			copies = append(copies, &trial{Example: s.suite.Reshuffled(t.Example, s.rng), kind: shuffled, teaches: t.teaches})
		}
	}
	return copies
}

// releaseHeldOut gives up holding examples out if they are the only ones that fail,
// since then they alone show some case. It reports whether it did.
func (s *search) releaseHeldOut() bool {
	if slices.ContainsFunc(s.failing(), func(i int) bool { return s.trials[i].teaches }) {
		return false
	}
	for _, t := range s.trials {
		t.teaches = true
	}
	return true
}

package compose

import (
	"slices"

	"bfgp/internal/program/suite"
	"bfgp/pointers"
)

// Small examples hide limits: two cars never fill a ferry for four. So before a
// program is tuned, examples are enlarged by cloning objects. An enlargement
// may be unsolvable, so it counts only if the untuned program solves it.

// addEnlargedCopies learns the rules that enlargements call for, and keeps as trials those that are then solved.
func (s *search) addEnlargedCopies() {
	if s.stopped() {
		return
	}
	s.addTrials(s.enlargedCopies(), anyGrade)
	sound := s.best // it has lost no trial
	for range enlargingRounds {
		if s.complete() || !s.addRuleWhereStuck() {
			break
		}
		lostOne := slices.ContainsFunc(s.failing(), func(i int) bool { return sound.grades[i].Solved() })
		if !lostOne && s.best.failures() < sound.failures() {
			sound = s.best
		}
	}
	s.best = sound
	s.keepTrials(func(_ *trial, g suite.Grade) bool { return g.Solved() })
}

func (s *search) enlargedCopies() (copies []*trial) {
	for _, t := range spread(s.teachingExamples(), enlargedExamples) {
		times := min(max(enlargedWeight/t.Weight(), minClones), maxClones)
		for _, in := range s.stats.enlargements(t.Instance, times) {
			if e, err := s.suite.Adopt(in.Shuffled(s.rng)); err == nil { // else it is too large to load
				copies = append(copies, &trial{Example: e, kind: enlarged, teaches: true})
			}
		}
	}
	return copies
}

// enlargements returns an example with more goals for the same resources, and
// with more of everything, as far as objects can be cloned.
func (s statistics) enlargements(in *pointers.Instance, times int) []*pointers.Instance {
	inGoal, everything := make([]bool, in.Size()), slices.Repeat([]bool{true}, in.Size())
	for _, facts := range in.Goal.Wanted {
		for _, o := range facts.Args {
			inGoal[o] = true
		}
	}
	var larger []*pointers.Instance
	for _, cloned := range [][]bool{s.clonable(in, inGoal, false), s.clonable(in, everything, true)} {
		if slices.Contains(cloned, true) {
			larger = append(larger, suite.Clone(in, cloned, times))
		}
	}
	return larger
}

// clonable unmarks the objects whose clones would make an argument ambiguous
// that never is. With together, it is enough that another argument is cloned too.
func (s statistics) clonable(in *pointers.Instance, marked []bool, together bool) []bool {
	clear(marked[:len(in.Domain.Constants)])
	if in.Metric != nil { // it would not count the clones of an object that it names
		for atom := range in.Metric.Value.Atoms() {
			for _, o := range atom.Args {
				marked[o.Object()] = false
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for f := range in.Init {
			for _, facts := range []pointers.Facts{in.Init[f], in.Goal.Wanted[f]} {
				for i := range facts.Len {
					args, _ := facts.Row(i)
					for position, o := range args {
						company := func(other pointers.ObjectID) bool { return together && other != o && marked[other] }
						if marked[o] && s.unique[f][position] && !slices.ContainsFunc(args, company) {
							marked[o], changed = false, true
						}
					}
				}
			}
		}
	}
	return marked
}

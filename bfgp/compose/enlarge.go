package compose

import (
	"slices"

	"bfgp/internal/family"
	"bfgp/internal/program/suite"
)

// Small examples hide limits: two cars never fill a ferry for four. So before a
// program is tuned, larger problems like them are drawn. Such an enlargement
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

// enlargedCopies draws problems like the examples, up to some times their size. The first call's are kept.
func (s *search) enlargedCopies() []*trial {
	if s.enlargements != nil {
		return s.enlargements
	}
	like := s.suite.Family()
	if like == nil {
		return nil
	}
	s.work += workPerFamily
	sizes := like.Ladder(2 * enlargements)[enlargements:]
	drawn := make([]*family.Problem, len(sizes))
	for i, size := range sizes { // the planner is not asked for a witness, since a policy is one
		drawn[i], _ = like.Draft(s.ctx, size, s.rng.Uint64(), true)
	}
	for _, p := range drawn {
		if p == nil || s.ctx.Err() != nil {
			continue
		}
		if e, err := s.suite.Adopt(p.Shuffled(s.rng)); err == nil { // else it is too large to load
			s.enlargements = append(s.enlargements, &trial{Example: e, kind: enlarged, teaches: true})
		}
	}
	return s.enlargements
}

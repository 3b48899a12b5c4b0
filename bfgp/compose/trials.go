package compose

import (
	"cmp"
	"slices"
)

// enlist runs the best program on further trials, and adds those that keep accepts.
func (s *search) enlist(trials []*trial, keep func(outcome) bool) {
	outcomes := make([]outcome, len(trials))
	s.parallel(len(trials), func(i int) { outcomes[i] = trials[i].judge(s.ctx, s.best.program, outcome{}) })
	for i, t := range trials {
		if s.work += outcomes[i].work; s.ctx.Err() == nil && keep(outcomes[i]) {
			s.trials, s.best.outcomes = append(s.trials, t), append(s.best.outcomes, outcomes[i])
		}
	}
	s.arrange(func(*trial, outcome) bool { return true })
}

// arrange drops the trials that keep rejects, and sorts the rest by size.
func (s *search) arrange(keep func(*trial, outcome) bool) {
	outcomes := map[*trial]outcome{}
	for i, t := range s.trials {
		outcomes[t] = s.best.outcomes[i]
	}
	s.trials = slices.DeleteFunc(s.trials, func(t *trial) bool { return !keep(t, outcomes[t]) })
	slices.SortStableFunc(s.trials, bySize)
	s.best.outcomes = nil
	for _, t := range s.trials {
		s.best.outcomes = append(s.best.outcomes, outcomes[t])
	}
	s.mixed, s.killers, s.tried = s.rng.Perm(len(s.trials)), nil, map[string]bool{s.best.key(): true}
}

func bySize(a, b *trial) int { return cmp.Compare(a.size(), b.size()) }

func (s *search) examples() []*trial {
	return slices.DeleteFunc(slices.Clone(s.trials), func(t *trial) bool { return t.kind != example })
}

// shuffles makes enough shuffled copies of the examples that no tie is broken well by luck.
func (s *search) shuffles() []*trial {
	const enough, most = 60, 6
	var copies []*trial
	examples := s.examples()
	for _, t := range examples {
		for range min(max(enough/len(examples), 1), most) {
			c := s.newTrial(t.in.Shuffled(s.rng), shuffled)
			c.original, c.teaches = t, t.teaches
			copies = append(copies, c)
		}
	}
	return copies
}

// stretch adds enlarged examples, learns what blocks they lack, and keeps those that are then solved.
func (s *search) stretch() {
	const examples, leastSize, growth = 4, 60, 6
	teachers := slices.DeleteFunc(s.examples(), func(t *trial) bool { return !t.teaches })
	var larger []*trial
	for _, t := range spread(teachers, examples) {
		for _, in := range s.census.enlargements(t.in, min(max(leastSize/t.size(), 2), 6)) {
			e := s.newTrial(in.Shuffled(s.rng), enlarged)
			e.teaches, larger = true, append(larger, e)
		}
	}
	s.enlist(larger, func(outcome) bool { return true })
	sound := s.best
	for range growth {
		if s.complete() || !s.grow() {
			break
		}
		if !slices.ContainsFunc(s.failing(), func(i int) bool { return sound.outcomes[i].solved() }) && len(s.failing()) < sound.failures() {
			sound = s.best
		}
	}
	s.best = sound
	s.arrange(func(_ *trial, o outcome) bool { return o.solved() })
}

package compose

import (
	"slices"

	"bfgp/internal/planning/subgoal"
	"bfgp/pointers"
	"bfgp/ram"
)

// teacherOf returns nil if nothing may or can be learned from a trial.
func (s *search) teacherOf(t *trial) *teacher {
	if t.teaches && !t.grounded {
		var work int64
		t.teacher, work = s.newTeacher(s.ctx, t.in)
		t.grounded = s.ctx.Err() == nil
		s.work += work
	}
	return t.teacher
}

// browse stocks the library by solving a few small examples goal by goal, forward and backward.
func (s *search) browse() {
	const examples, goals = 5, 6
	teachers := slices.DeleteFunc(slices.Clone(s.trials), func(t *trial) bool { return t.kind != example || !t.teaches })
	for _, t := range spread(teachers[:min(len(teachers), 4*examples)], examples) {
		w := s.teacherOf(t)
		if w == nil {
			continue
		}
		for _, backward := range []bool{false, true} {
			order := spread(w.openGoals(nil), goals)
			if backward {
				slices.Reverse(order)
			}
			var taken []pointers.Action
			for _, goal := range order {
				if s.spent() {
					return
				}
				found := w.plan(s.ctx, taken, goal)
				s.work += found.Work
				if len(found.Plan) > 0 {
					s.learn(w.explain(found.Plan, goal))
				}
				for _, step := range found.Plan {
					taken = append(taken, step.Action)
				}
			}
		}
	}
}

// grow learns blocks for the states in which the draft gets stuck, and adds the best.
func (s *search) grow() bool {
	const attempts = 4
	teachers := slices.DeleteFunc(s.failing(), func(i int) bool { return !s.trials[i].teaches })
	teachers = slices.Concat(teachers[:min(1, len(teachers))], spread(teachers[:min(len(teachers), 24)], attempts))
	for _, i := range slices.Compact(teachers) {
		var drafts []draft
		for _, b := range s.rescue(s.trials[i], s.best.program) {
			n := len(s.best.blocks)
			drafts = append(drafts, s.best.adding(b), s.best.inserting(n, b), s.best.inserting(0, b))
		}
		if s.improve(drafts) || s.improve(s.persist(s.trials[i])) {
			return true
		}
	}
	return false
}

// persist adds one block after another for a trial, since a block may undo as many goals as it reaches.
func (s *search) persist(t *trial) []draft {
	const depth = 6
	var drafts []draft
	for c := s.best; c.program != nil && len(drafts) < depth; s.lower(c) {
		blocks := slices.DeleteFunc(s.rescue(t, c.program), func(b *block) bool { return slices.Contains(c.blocks, b) })
		if len(blocks) == 0 {
			break
		}
		c = &candidate{draft: c.adding(slices.MinFunc(blocks, byLegs))}
		drafts = append(drafts, c.draft)
	}
	return drafts
}

// rescue returns the blocks that reach an open goal from where a program leaves a trial.
func (s *search) rescue(t *trial, program *ram.Program) []*block {
	const goals = 12
	w := s.teacherOf(t)
	if w == nil || s.spent() {
		return nil
	}
	var taken []pointers.Action
	_ = t.run(s.ctx, program, t.budget(outcome{}), func(m *ram.Machine, _ ram.Status) { taken = m.Plan() })
	open := spread(w.openGoals(taken), goals)
	results := make([]subgoal.Result, len(open))
	s.parallel(len(open), func(i int) { results[i] = w.plan(s.ctx, taken, open[i]) })
	var blocks []*block
	for i, found := range results {
		s.work += found.Work
		if len(found.Plan) == 0 {
			continue
		}
		if b := s.learn(w.explain(found.Plan, open[i])); b != nil {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

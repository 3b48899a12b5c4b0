package compose

import (
	"context"
	"math/rand/v2"
	"slices"
)

// search is a local search over drafts: first for one that solves every trial,
// then for cheaper plans, then for a shorter text.
type search struct {
	library
	ctx      context.Context
	threads  int
	progress func(Progress)
	rng      *rand.Rand
	weights  weights

	trials  []*trial // smallest first
	mixed   []int    // the trials in an order of which every prefix is a fair sample
	killers []int
	garage  *garage // of all trials, if they share one

	best       *candidate
	tried      map[string]bool // drafts, against best
	work       int64
	limit      int64
	candidates int
}

func (s *search) spent() bool { return s.work >= s.limit || s.ctx.Err() != nil }

func (s *search) failing() []int {
	var failing []int
	for i, o := range s.best.outcomes {
		if o.missing > 0 {
			failing = append(failing, i)
		}
	}
	return failing
}

func (s *search) complete() bool { return s.best.failures() == 0 }

func (s *search) run() {
	const rechecks = 3
	s.enlist(s.shuffles(), func(outcome) bool { return true })
	s.browse()
	if s.solve(); !s.complete() {
		s.restart()
	}
	if !s.complete() && s.release() {
		s.solve()
	}
	if s.complete() {
		s.stretch()
	}
	// Tuning may have fitted the copies it saw, so the last word goes to fresh ones.
	for round := 0; s.complete(); round++ {
		plain := s.best.draft
		s.economize()
		if s.enlist(s.shuffles(), func(o outcome) bool { return !o.solved() }); s.complete() || round == rechecks {
			return
		}
		if !s.settle(plain) {
			s.solve()
		}
	}
}

func (s *search) solve() {
	for !s.complete() && s.repair() {
		s.prune()
	}
}

// restart begins again from no blocks, after each possible setup: blocks that
// were learned without it, or before the agenda was known, are mostly in its way.
func (s *search) restart() {
	const rounds = 4
	stuck, best := s.best, s.best
	for _, setup := range append([]*block{nil}, s.setups()...) {
		if !s.reset(draft{setup: setup, agenda: stuck.agenda[:min(len(stuck.agenda), 1)]}) {
			break
		}
		for range rounds {
			if s.complete() || !s.grow() && !s.improve(s.waits(s.best.draft)) {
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
	if s.adopt(best); best != stuck {
		s.solve()
	}
}

// release gives up holding examples out if they are the only ones that fail,
// since then they alone show some case. It reports whether it did.
func (s *search) release() bool {
	if slices.ContainsFunc(s.failing(), func(i int) bool { return s.trials[i].teaches }) {
		return false
	}
	for _, t := range s.trials {
		t.teaches = true
	}
	return true
}

// repair makes one round of the changes that can solve more, and reports whether any did.
func (s *search) repair() bool {
	const growth = 4
	progress := false
	for range growth {
		if s.complete() || !s.grow() {
			break
		}
		progress = true
	}
	for _, moves := range []func() []draft{s.reorderings, s.agendas, s.splits} {
		progress = !s.complete() && s.improve(moves()) || progress
	}
	return progress || s.improve(s.insertions()) || s.improve(slices.Concat(s.strategies()...)) || s.improve(s.refinements())
}

// economize looks for cheaper plans.
func (s *search) economize() {
	s.prune()
	plain, best := s.best, s.best
	for _, drafts := range s.strategies() {
		if !slices.ContainsFunc(drafts, s.settle) {
			continue
		}
		s.improve(drafts)
		s.climb()
		s.tidy()
		if s.beats(best) {
			best = s.best
		}
	}
	if s.adopt(best); best == plain {
		s.climb()
		s.tidy()
	}
}

// settle adopts a draft if it solves every trial, at whatever cost.
func (s *search) settle(d draft) bool {
	before := s.best
	if d.valid() && s.reset(d) && s.complete() {
		return true
	}
	s.adopt(before)
	return false
}

// beats reports whether the best draft is better than an earlier one.
func (s *search) beats(earlier *candidate) bool {
	g := gain{weights: s.weights, lines: len(s.best.program.Lines) - len(earlier.program.Lines)}
	for i, t := range s.trials {
		g.add(t, s.best.outcomes[i], earlier.outcomes[i])
	}
	return g.better()
}

func (s *search) climb() {
	for progress := true; progress; {
		s.prune()
		progress = false
		for _, moves := range []func() []draft{s.aims, s.shortcuts, s.splits, s.reorderings} {
			for s.improve(moves()) {
				progress = true
			}
		}
	}
}

// prune drops what the draft does as well without.
func (s *search) prune() {
	for i := len(s.best.blocks) - 1; i >= 0; i-- {
		s.try(s.best.replacing(i))
	}
	for i := len(s.best.agenda) - 1; i >= 0; i-- {
		d := s.best.draft
		d.agenda = slices.Delete(slices.Clone(d.agenda), i, i+1)
		s.try(d)
	}
	d := s.best.draft
	d.setup = nil
	s.try(d)
}

// tidy drops needless tests.
func (s *search) tidy() {
	s.weights = tidying
	defer func() { s.weights = tuning }()
	for i := range s.best.blocks {
		s.loosen(func(d draft) *block { return d.blocks[i] }, func(d draft, b *block) draft {
			d.blocks = slices.Clone(d.blocks)
			d.blocks[i] = b
			return d
		})
	}
	if s.best.setup != nil {
		s.loosen(func(d draft) *block { return d.setup }, func(d draft, b *block) draft {
			d.setup = b
			return d
		})
	}
	s.prune()
}

// loosen drops the cautions of one block: all at once if it can, else one by one.
func (s *search) loosen(get func(draft) *block, put func(draft, *block) draft) {
	drop := func(which func(literal) bool) bool {
		return s.try(put(s.best.draft, s.edit(get(s.best.draft), func(b *block) { b.conds = slices.DeleteFunc(b.conds, which) })))
	}
	if drop(func(c literal) bool { return c.caution }) {
		return
	}
	for _, c := range get(s.best.draft).conds {
		if c.caution {
			drop(c.equal)
		}
	}
}

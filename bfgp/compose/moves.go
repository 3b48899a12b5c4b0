package compose

import (
	"slices"
)

// The moves of the local search. Each lists drafts near the best one.

// reorderings moves one block.
func (s *search) reorderings() []draft {
	var drafts []draft
	for _, b := range s.best.blocks {
		drafts = append(drafts, s.placements(s.best.draft, b)...)
	}
	return drafts
}

// placements puts a block at each position, or in a long draft at some.
func (s *search) placements(d draft, b *block) []draft {
	const most = 8
	if b == nil {
		return nil
	}
	var drafts []draft
	for i := range d.blocks {
		drafts = append(drafts, d.inserting(i+1, b))
	}
	return append(spread(drafts, most), d.inserting(0, b))
}

// setups lists the chores that may serve as a first phase, the shortest first.
func (s *search) setups() []*block {
	const most = 16
	setups := slices.Clone(s.chores)
	slices.SortStableFunc(setups, func(a, b *block) int { return len(a.steps) - len(b.steps) })
	return setups[:min(len(setups), most)]
}

// agendas adds a rule to the agenda, a setup phase, or both: often neither helps alone.
func (s *search) agendas() []draft {
	var drafts []draft
	for _, setup := range append([]*block{s.best.setup}, s.setups()...) {
		d := s.best.draft
		d.setup = setup
		drafts = append(append(drafts, d), s.waits(d)...)
	}
	return drafts
}

// waits adds one rule to a draft's agenda.
func (s *search) waits(d draft) []draft {
	var drafts []draft
	for _, w := range s.possibleWaits() {
		if longer := d; !slices.Contains(d.agenda, w) {
			longer.agenda = append(slices.Clip(d.agenda), w)
			drafts = append(drafts, longer)
		}
	}
	return drafts
}

// splits takes the first leg off a block, so that it can be done many times before the rest.
func (s *search) splits() []draft {
	var drafts []draft
	for i, b := range s.best.blocks {
		if b.rest == nil || !b.completes() {
			continue
		}
		leg := s.firstLeg(b)
		drafts = append(drafts, s.best.replacing(i, leg, b.rest), s.best.replacing(i, b.rest, leg))
		drafts = append(drafts, s.best.replacing(i, b.rest).inserting(0, leg), s.best.replacing(i, leg).adding(b.rest))
	}
	return drafts
}

// insertions adds a block from the library.
func (s *search) insertions() []draft {
	const most = 40
	var drafts []draft
	for _, list := range [][]*block{s.learned, s.chores} {
		list = slices.Clone(list)
		slices.SortStableFunc(list, byLegs)
		for _, b := range list[:min(len(list), most)] {
			drafts = append(drafts, s.best.adding(b), s.best.inserting(0, b), s.best.inserting(len(s.best.blocks), b))
		}
	}
	return drafts
}

// suffixes lists the blocks of the draft and all that remain of them, those nearest their goal first.
func (s *search) suffixes() []*block {
	var all []*block
	for _, b := range s.best.blocks {
		for ; b != nil; b = b.rest {
			all = append(all, b)
		}
	}
	all = draft{}.with(all).blocks
	slices.SortStableFunc(all, byLegs)
	return all
}

// each applies one variation to many blocks. Where it means nothing, keep decides whether the block stays.
func (s *search) each(blocks []*block, aim aim, partial, keep bool) []*block {
	var out []*block
	for _, b := range blocks {
		v := s.vary(b, aim, partial)
		if v == nil && keep {
			if v = b; partial {
				v = s.firstLeg(b)
			}
		}
		out = append(out, v)
	}
	return out
}

// strategies rebuilds the whole draft in ways that one move at a time would not
// find: as it is, leg by leg with finishing first, and leg by leg in batches.
// Each comes with several aims, and with or without doing first what needs no travel.
func (s *search) strategies() [][]draft {
	finishing := s.suffixes()
	batching := slices.Clone(finishing)
	slices.SortStableFunc(batching, func(a, b *block) int { return b.legs() - a.legs() })
	var strategies [][]draft
	for i, order := range [][]*block{s.best.blocks, finishing, batching} {
		partial, handy := i > 0, finishing
		if !partial {
			handy = order
		}
		var drafts []draft
		for _, aim := range []aim{nearForGoal, nearest} {
			blocks := s.each(order, aim, partial, true)
			drafts = append(drafts, s.best.with(blocks), s.best.with(s.each(handy, here, partial, false), blocks))
		}
		for _, d := range drafts {
			d.sweep = !d.sweep
			drafts = append(drafts, d)
		}
		strategies = append(strategies, drafts)
	}
	return strategies
}

// aims changes how one block chooses, or how all are looped over.
func (s *search) aims() []draft {
	flipped := s.best.draft
	flipped.sweep = !flipped.sweep
	drafts := []draft{flipped}
	for i, b := range s.best.blocks {
		for _, aim := range []aim{anyMatch, nearForGoal, nearest} {
			if v := s.vary(b, aim, false); v != nil {
				drafts = append(drafts, s.best.replacing(i, v))
			}
		}
		if len(b.choices()) > 0 {
			drafts = append(drafts, s.best.replacing(i, s.edit(b, func(b *block) { b.rechoose = !b.rechoose })))
		}
	}
	return drafts
}

// shortcuts adds a block that the draft can do without, but that may save actions.
func (s *search) shortcuts() []draft {
	var drafts []draft
	for _, b := range s.suffixes() {
		for _, v := range []*block{b, s.vary(b, here, false), s.vary(b, here, true)} {
			if v == nil {
				continue
			}
			d := s.best.draft
			if !v.completes() {
				d = d.adding(v.rest)
			}
			drafts = append(drafts, d.adding(v), d.inserting(0, v))
			if i := slices.Index(d.blocks, b); i >= 0 {
				drafts = append(drafts, d.inserting(i, v))
			}
		}
	}
	return drafts
}

package compose

import (
	"slices"

	"bfgp/pointers"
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

// refinements adds a test to one block. It is the last resort, and the only one when the goal is hidden.
func (s *search) refinements() []draft {
	const mostBlocks = 6
	if len(s.best.blocks) > mostBlocks {
		return nil
	}
	// A block that goes wrong may do so in place of one that is still missing.
	base := s.best.draft
	for _, b := range s.learned {
		if !slices.ContainsFunc(base.blocks, func(c *block) bool { return c.goal != nil && c.goal.sameKind(*b.goal) }) {
			base = base.inserting(len(base.blocks), b)
		}
	}
	var drafts []draft
	for i, b := range base.blocks {
		for _, v := range s.narrowings(b) {
			drafts = append(drafts, base.replacing(i, v), base.replacing(i).inserting(0, v))
		}
	}
	return drafts
}

// narrowings asks one more property of a variable, or of something related to it.
func (s *search) narrowings(b *block) []*block {
	var out []*block
	properties := func(b *block, v pointers.Term) {
		for f, fn := range s.domain.Functions {
			if fn.Kind != pointers.Predicate || len(fn.Params) != 1 || !s.domain.IsA(b.vars[v].Type, fn.Params[0]) {
				continue
			}
			for _, negated := range []bool{false, true} {
				test := holds(pointers.Atom{Func: pointers.FuncID(f), Args: []pointers.Term{v}}, negated).cautious()
				out = append(out, s.edit(b, func(b *block) { b.conds = append(b.conds, test) }))
			}
		}
	}
	for v := range pointers.Var(len(b.vars)) {
		properties(b, v)
		for f, fn := range s.domain.Functions {
			if fn.Kind != pointers.Predicate || len(fn.Params) != 2 || !s.static[f] || len(b.vars) == maxVars {
				continue
			}
			for side := range 2 {
				if !s.domain.IsA(b.vars[v].Type, fn.Params[side]) {
					continue
				}
				other := pointers.Var(len(b.vars))
				args := []pointers.Term{other, other}
				args[side] = v
				wider := *b
				wider.vars = append(slices.Clip(b.vars), pointers.Variable{Name: "other", Type: fn.Params[1-side]})
				wider.conds = append(slices.Clip(b.conds), holds(pointers.Atom{Func: pointers.FuncID(f), Args: args}, false))
				properties(&wider, other)
			}
		}
	}
	return out
}

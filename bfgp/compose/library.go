package compose

import (
	"slices"

	"bfgp/ram"
)

// library holds every block met so far, and derives their variants.
type library struct {
	*theory
	byKey    map[string]*block
	learned  []*block // regressed from plans, as they came
	chores   []*block
	variants map[variant]*block
}

type variant struct {
	of      *block
	aim     aim
	partial bool
}

func (l *library) intern(b block) *block {
	key := b.key()
	if known := l.byKey[key]; known != nil {
		return known
	}
	b.id, b.shape = len(l.byKey), &shape{}
	l.byKey[key] = &b
	return &b
}

// learn regresses every suffix of a plan, and returns the block for all of it, if there is one.
func (l *library) learn(p *proof) *block {
	keep := func(list *[]*block, b *block) *block {
		if b == nil {
			return nil
		}
		if b = l.intern(*b); !slices.Contains(*list, b) {
			*list = append(*list, b)
		}
		return b
	}
	var rest *block
	steps := p.needed()
	for i := len(steps) - 1; i >= 0; i-- {
		b := keep(&l.learned, p.lift(steps[i:], true))
		if b != nil && b.rest == nil {
			b.rest = rest
		}
		rest = b
		keep(&l.chores, l.guarded(p.lift(steps[i:i+1], false)))
		if i+1 < len(steps) && slices.ContainsFunc(p.steps[steps[i+1]].links, func(k link) bool { return k.source == steps[i] }) {
			keep(&l.chores, l.guarded(p.lift(steps[i:i+2], false)))
		}
	}
	return rest
}

// guarded keeps a block that does not reach its goal from running for ever: if
// it uses up none of its conditions, it requires that its work be undone.
func (l *library) guarded(b *block) *block {
	if b == nil || slices.ContainsFunc(b.conds, func(c literal) bool { return !c.caution && l.consumes(b.steps[:b.run], c) }) {
		return b
	}
	last := b.steps[b.run-1]
	work := slices.Concat(last.supplies, l.effects(last))
	if last.travels() {
		work = []literal{{Operand: last.Operand}}
	}
	if len(work) > 0 {
		b.conds = append(slices.Clip(b.conds), work[0].not().cautious())
	}
	return b
}

// vary returns a block with another aim, and if partial only its first leg. It
// returns nil where that means nothing.
func (l *library) vary(b *block, aim aim, partial bool) *block {
	v := variant{b, aim, partial}
	if _, known := l.variants[v]; !known {
		l.variants[v] = l.derive(*b, aim, partial)
	}
	return l.variants[v]
}

func (l *library) derive(b block, aim aim, partial bool) *block {
	leg := b.ends()[0]
	switch {
	case aim == here && (leg == 1 || b.aim == here),
		aim != here && b.aim == here,
		aim != anyMatch && !b.steps[0].travels(),
		aim == nearest && b.goal == nil:
		return nil
	}
	b.aim, b.conds = aim, slices.Clone(b.conds)
	if partial && leg < b.run {
		b.run = leg
		needs := l.needs(b.steps[:leg])
		for i, c := range b.conds {
			b.conds[i].caution = c.caution || c.rel == 0 && !slices.ContainsFunc(needs, c.equal)
		}
		l.guarded(&b)
	}
	b.conds = slices.DeleteFunc(b.conds, func(c literal) bool {
		return c.View == ram.Reachable && slices.ContainsFunc(b.steps[:b.skipped()], func(s step) bool {
			return s.Func == c.Func && slices.Equal(s.Args, c.Args)
		})
	})
	b.rechoose = b.rechoose && len(b.choices()) > 0
	return l.intern(b.renumbered())
}

func (l *library) needs(steps []step) []literal {
	var needs []literal
	for _, s := range steps {
		if !s.travels() {
			needs = append(needs, instantiate(l.schemas[s.Schema].needs, s.Args)...)
		}
	}
	return needs
}

// edit returns a changed copy of a block.
func (l *library) edit(b *block, change func(*block)) *block {
	c := *b
	c.conds, c.vars = slices.Clone(b.conds), slices.Clone(b.vars)
	change(&c)
	return l.intern(c.renumbered())
}

// firstLeg is the block cut short, with its aim unchanged.
func (l *library) firstLeg(b *block) *block {
	if b.aim == here {
		return b
	}
	return l.vary(b, b.aim, true)
}

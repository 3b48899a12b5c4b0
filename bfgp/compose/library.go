package compose

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// library holds every rule met so far, and derives their variants.
type library struct {
	*analysis
	byKey    map[string]*rule
	learned  []*rule // regressed from plans, as they came
	goalless []*rule
	variants map[variant]*rule
}

type variant struct {
	of        *rule
	selection selection
	partial   bool
}

func newLibrary(a *analysis) library {
	return library{analysis: a, byKey: map[string]*rule{}, variants: map[variant]*rule{}}
}

func (l *library) intern(r rule) *rule {
	key := r.key()
	if known := l.byKey[key]; known != nil {
		return known
	}
	r.id, r.shape = len(l.byKey), &shape{}
	l.byKey[key] = &r
	return &r
}

// learn regresses every suffix of a plan, and returns the rule for all of it, if there is one.
func (l *library) learn(p *causalPlan) *rule {
	keep := func(list *[]*rule, r *rule) *rule {
		if r == nil {
			return nil
		}
		r = l.intern(*r)
		if !slices.Contains(*list, r) {
			*list = append(*list, r)
		}
		return r
	}
	var rest *rule
	steps := p.needed()
	for i := len(steps) - 1; i >= 0; i-- {
		r := keep(&l.learned, p.regress(steps[i:], true))
		if r != nil && r.rest == nil {
			r.rest = rest
		}
		rest = r
		keep(&l.goalless, l.terminating(p.regress(steps[i:i+1], false)))
		fromThis := func(k link) bool { return k.source == steps[i] }
		if i+1 < len(steps) && slices.ContainsFunc(p.steps[steps[i+1]].links, fromThis) {
			keep(&l.goalless, l.terminating(p.regress(steps[i:i+2], false)))
		}
	}
	return rest
}

// terminating keeps a rule that does not reach its goal from running for ever: if
// it uses up none of its conditions, it requires that its work be still to do.
func (l *library) terminating(r *rule) *rule {
	usedUp := func(c literal) bool { return !c.optional && l.consumes(r.steps[:r.run], c) }
	if r == nil || slices.ContainsFunc(r.conds, usedUp) {
		return r
	}
	last := r.steps[r.run-1]
	work := slices.Concat(last.supplies, l.effects(last))
	if last.travels() {
		work = []literal{{Operand: last.Operand}}
	}
	if len(work) > 0 {
		r.conds = append(slices.Clip(r.conds), work[0].not())
	}
	return r
}

// variantOf returns a rule with another selection, and if partial only its first leg. It
// returns nil where that means nothing.
func (l *library) variantOf(r *rule, selection selection, partial bool) *rule {
	v := variant{r, selection, partial}
	if _, known := l.variants[v]; !known {
		l.variants[v] = l.derive(*r, selection, partial)
	}
	return l.variants[v]
}

func (l *library) derive(r rule, selection selection, partial bool) *rule {
	leg := r.ends()[0]
	switch {
	case r.selection == withoutTravel,
		selection == withoutTravel && leg == 1,
		selection != firstMatch && !r.steps[0].travels(),
		selection == nearest && r.goal == nil:
		return nil
	}
	r.selection, r.conds = selection, slices.Clone(r.conds)
	if partial && leg < r.run {
		r.run = leg
		needs := l.needs(r.steps[:leg])
		for i, c := range r.conds {
			r.conds[i].optional = c.optional || c.rel == 0 && !slices.ContainsFunc(needs, c.equal)
		}
		l.terminating(&r)
	}
	r.conds = slices.DeleteFunc(r.conds, func(c literal) bool {
		return c.View == ram.Reachable && slices.ContainsFunc(r.steps[:r.skipped()], func(s step) bool {
			return s.Func == c.Func && slices.Equal(s.Args, c.Args)
		})
	})
	r.rechoose = r.rechoose && len(r.choices()) > 0
	return l.intern(r.renumbered())
}

func (l *library) needs(steps []step) []literal {
	var needs []literal
	for _, s := range steps {
		if !s.travels() {
			schema := &l.schemas[s.Schema]
			needs = append(needs, instantiate(slices.Concat(schema.needs, schema.comparisons), s.Args)...)
		}
	}
	return needs
}

// edit returns a changed copy of a rule.
func (l *library) edit(r *rule, change func(*rule)) *rule {
	c := *r
	c.conds, c.vars = slices.Clone(r.conds), slices.Clone(r.vars)
	change(&c)
	return l.intern(c.renumbered())
}

// firstLeg is the rule cut short, with its selection unchanged.
func (l *library) firstLeg(r *rule) *rule {
	if r.selection == withoutTravel {
		return r
	}
	return l.variantOf(r, r.selection, true)
}

// setupOf is the goalless rule that takes one action, or nil if that has no numbers to use up.
func (l *library) setupOf(id int) *rule {
	s, schema := &l.schemas[id], &l.domain.Schemas[id]
	if !s.usable || len(s.tests) == 0 || len(s.updates) == 0 || schema.Arity > maxVars {
		return nil
	}
	call := ram.Call(pointers.SchemaID(id), parameters(schema.Arity)...)
	conds := slices.Concat(s.needs, s.comparisons)
	return l.intern(rule{vars: schema.Vars[:schema.Arity], conds: conds, steps: []step{{Operand: call, ends: true}}, run: 1})
}

// exitOf is the goalless rule by which every mover that can gets off the places that a
// move leaves, or nil if that move does not lead to another sort of place.
func (l *library) exitOf(id int) *rule {
	move, schema := l.schemas[id].move, &l.domain.Schemas[id]
	if move == nil || l.domain.Overlap(schema.Vars[move.From].Type, schema.Vars[move.To].Type) {
		return nil
	}
	target := holds(move.Atom, false)
	target.Args = slices.Clone(target.Args)
	target.Args[move.Position] = move.To
	r := l.normalize(rule{vars: schema.Vars, conds: []literal{holds(move.Atom, false)}, steps: []step{{Operand: target.Operand, ends: true}}, run: 1})
	if r == nil {
		return nil
	}
	return l.intern(*r)
}

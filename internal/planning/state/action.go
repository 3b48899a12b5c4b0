package state

import (
	"cmp"
	"slices"

	"bfgp/pointers"
)

// pending is a ground effect whose operand was read in the old state.
type pending struct {
	effect *pointers.Effect
	args   []int
	value  int64
}

// Apply takes an action whose precondition holds. It reports false, and changes
// nothing, if an effect reads an undefined number, overflows, or assigns a number
// that another changes.
func (s *State) Apply(schema *pointers.Schema, b Binding) (applied bool) {
	if !s.gather(schema, b) {
		return false
	}
	s.Mark()
	for i := range s.pending {
		if p := &s.pending[i]; p.effect.Op == pointers.Delete {
			s.setAtom(p.effect.Atom.Func, p.args, false)
		}
	}
	for i := range s.pending {
		if p := &s.pending[i]; p.effect.Op == pointers.Add {
			s.setAtom(p.effect.Atom.Func, p.args, true)
		}
	}
	fits := s.changeNumbers(true)
	settled := s.settle()
	if !fits || !settled {
		s.Undo()
	}
	return fits && settled
}

// changeNumbers makes the pending changes to numbers, up to one that overflows.
// Unless it is to tell the rules, it runs no query, and must be undone.
func (s *State) changeNumbers(tellRules bool) (fits bool) {
	var cost int64
	for i := range s.pending {
		p := &s.pending[i]
		f := p.effect.Atom.Func
		switch {
		case p.effect.Op < pointers.Assign:
			continue
		case s.unstored(f):
			cost, fits = s.combine(pointers.Plus, cost, p.value)
		case tellRules && s.rules.Reads(f):
			s.maintainer.Before(f, p.args, true)
			fits = s.update(p)
			s.maintainer.After(f, p.args, true)
		default:
			fits = s.update(p)
		}
		if !fits {
			return false
		}
	}
	return true
}

func (s *State) isCost(e *pointers.Effect) bool {
	return s.Instance.Domain.Functions[e.Atom.Func].Kind == pointers.Cost
}

// gather lists the effects that fire.
func (s *State) gather(schema *pointers.Schema, b Binding) bool {
	s.pending, s.args, s.overflow = s.pending[:0], s.args[:0], false
	for i := range schema.Effects {
		e := &schema.Effects[i]
		if len(e.Forall) == 0 && !s.fire(e, b) || len(e.Forall) > 0 && !s.Every(e.Forall, b, func() bool { return s.fire(e, b) }) {
			return false
		}
	}
	return !s.overflow && !s.clashes()
}

func replaces(op pointers.EffectOp) bool { return op == pointers.Assign || op == pointers.Scale }

func (p pending) replaces() bool { return replaces(p.effect.Op) }

func compareAtoms(p, q pending) int {
	return cmp.Or(cmp.Compare(p.effect.Atom.Func, q.effect.Atom.Func), slices.Compare(p.args, q.args))
}

// clashes reports whether the pending effects assign or scale a number that they change again.
func (s *State) clashes() bool {
	if s.Instance.Domain.ZeroDefault || !slices.ContainsFunc(s.pending, pending.replaces) {
		return false
	}
	slices.SortStableFunc(s.pending, compareAtoms) // only the order of the changes to one atom matters
	for i, p := range s.pending[1:] {
		if before := s.pending[i]; compareAtoms(before, p) == 0 && (before.replaces() || p.replaces()) {
			return true
		}
	}
	return false
}

// fire queues an effect if its condition holds. It is false if the effect has no meaning.
func (s *State) fire(e *pointers.Effect, b Binding) bool {
	if e.When.Op != pointers.And || len(e.When.Subs) > 0 {
		if condition := s.judge(&e.When, b); condition != yes {
			return condition == no
		}
	}
	start := len(s.args)
	s.args = b.Ground(s.args, e.Atom.Args)
	p, defined := pending{effect: e, args: s.args[start:]}, true
	if e.Op > pointers.Assign && !s.isCost(e) {
		_, defined = s.Value(e.Atom.Func, p.args)
	}
	if defined && e.Op >= pointers.Assign {
		p.value, defined = s.Evaluate(&e.Value, b)
	}
	s.pending = append(s.pending, p)
	return defined
}

func (s *State) update(p *pending) (fits bool) {
	value, _ := s.Value(p.effect.Atom.Func, p.args)
	switch p.effect.Op {
	case pointers.Assign:
		value, fits = p.value, true
	case pointers.Increase:
		value, fits = s.combine(pointers.Plus, value, p.value)
	case pointers.Decrease, pointers.Subtract:
		value, fits = s.combine(pointers.Minus, value, p.value)
	default:
		value, fits = s.combine(pointers.Times, value, p.value)
	}
	if fits && p.effect.Op != pointers.Subtract {
		s.setNumber(p.effect.Atom.Func, p.args, value)
	}
	return fits
}

// fallible reports whether Apply can refuse a schema's actions.
func fallible(schema *pointers.Schema) bool {
	return slices.ContainsFunc(schema.Effects, func(e pointers.Effect) bool { return e.Op >= pointers.Assign || !e.Plain() })
}

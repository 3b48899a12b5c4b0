package compose

import (
	"fmt"
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// literal is one test in the condition of a rule, or one effect of an action.
type literal struct {
	ram.Operand
	negated bool
	rel     pointers.Relation // if not 0, the test is "Operand rel other"
	other   ram.Operand
	// optional marks a test that no executed action requires. It is dropped if
	// the examples do as well without it.
	optional bool
}

func holds(a pointers.Atom, negated bool) literal {
	return literal{Operand: ram.Read(ram.State, a.Func, a.Args...), negated: negated}
}

func equality(a, b pointers.Term, negated bool) literal {
	return literal{Operand: ram.Operand{View: ram.Same, Args: []pointers.Term{a, b}}, negated: negated}
}

// comparison fails for arithmetic, which is a clause.
func comparison(f pointers.Formula) (literal, bool) {
	var sides [2]ram.Operand
	for i, e := range f.Sides {
		switch e.Op {
		case pointers.Literal:
			sides[i] = ram.Operand{View: ram.Number, Value: e.Value, Places: e.Places}
		case pointers.Fluent:
			sides[i] = ram.Read(ram.State, e.Atom.Func, e.Atom.Args...)
		default:
			return literal{}, false
		}
	}
	return literal{Operand: sides[0], rel: f.Rel, other: sides[1]}, true
}

func (l literal) atom() pointers.Atom { return pointers.Atom{Func: l.Func, Args: l.Args} }

// ground returns what a test of a predicate says under a binding.
func (l literal) ground(b state.Binding) state.Literal {
	return state.Literal{Atom: b.Atom(l.atom()), Negated: l.negated}
}

func (l literal) isEquality() bool { return l.View == ram.Same }

// isAtom reports whether l tests a predicate in the state.
func (l literal) isAtom() bool { return l.View == ram.State && l.rel == 0 }

// atoms lists the tests that some predicate holds, which alone narrow a search.
func atoms(tests []literal) []literal {
	return slices.DeleteFunc(slices.Clone(tests), func(l literal) bool { return !l.isAtom() || l.negated })
}

func (l literal) not() literal {
	l.negated = !l.negated
	return l
}

func (l literal) asOptional() literal {
	l.optional = true
	return l
}

// inGoal is the test that the goal wants l.
func (l literal) inGoal() literal {
	if l.negated {
		return literal{Operand: ram.Read(ram.GoalNot, l.Func, l.Args...)}
	}
	return literal{Operand: ram.Read(ram.Goal, l.Func, l.Args...)}
}

// sameKind reports whether two literals differ at most in their arguments.
func (l literal) sameKind(m literal) bool {
	return l.View == m.View && l.Func == m.Func && l.Schema == m.Schema && l.negated == m.negated && l.rel == m.rel
}

func (l literal) equal(m literal) bool {
	return l.sameKind(m) && l.Equal(m.Operand) && l.other.Equal(m.other)
}

func (l literal) terms() []pointers.Term {
	if len(l.other.Args) == 0 {
		return l.Args
	}
	return slices.Concat(l.Args, l.other.Args)
}

func (l literal) vars() varSet { return setOf(l.terms()) }

// renaming maps variables to terms. Constants stay as they are.
type renaming func(pointers.Term) pointers.Term

func (r renaming) operand(o ram.Operand) ram.Operand {
	o.Args = slices.Clone(o.Args)
	for i, t := range o.Args {
		if t.IsVar() {
			o.Args[i] = r(t)
		}
	}
	return o
}

func (r renaming) literal(l literal) literal {
	l.Operand, l.other = r.operand(l.Operand), r.operand(l.other)
	return l
}

func (l literal) key() string {
	if l.rel != 0 {
		return fmt.Sprint(l.Operand, l.rel, l.other)
	}
	return fmt.Sprint(int(l.View), l.Func, l.Schema, l.Args, l.negated, l.Value)
}

func (l literal) cond() *syntax.Cond {
	switch {
	case l.rel != 0:
		return &syntax.Cond{Op: syntax.Compare, Rel: l.rel, A: l.Operand, B: l.other}
	case l.negated:
		return syntax.Negate(syntax.Is(l.Operand))
	default:
		return syntax.Is(l.Operand)
	}
}

func isConstant(t pointers.Term) bool { return !t.IsVar() }

// varSet is a set of a rule's variables.
type varSet uint64

func setOf(terms []pointers.Term) varSet {
	var s varSet
	for _, t := range terms {
		if t.IsVar() {
			s |= 1 << t
		}
	}
	return s
}

func (s varSet) has(v pointers.Term) bool { return v.IsVar() && s&(1<<v) != 0 }

func (s varSet) within(t varSet) bool { return s&^t == 0 }

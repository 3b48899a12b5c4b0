package repair

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// role is what a node of a statement's Cond stands for, and so what may take its place.
type role uint8

const (
	aCondition role = iota
	aNumber
	anObject // an argument of a call
	aKey     // of a search
	aCall    // of a procedure, for what it does
	aSubgoal // what a make makes, or its atom
	aHead    // of a method
)

func parentOf(at syntax.Site) (parent *syntax.Cond, index int) {
	for c := range at.Stmt.Cond.Each {
		if i := slices.Index(c.Subs, at.Cond); i >= 0 {
			return c, i
		}
	}
	return nil, 0
}

// roleIn is the role of a statement's whole Cond.
func roleIn(s *syntax.Stmt) role {
	switch s.Op {
	case syntax.Let, syntax.Set, syntax.Return:
		return aNumber
	case syntax.Call:
		return aCall
	case syntax.Make:
		return aSubgoal
	case syntax.Method, syntax.Hop:
		return aHead
	default:
		if s.Cond != nil && s.Cond.Op.Kind().Number {
			return aNumber
		}
		return aCondition
	}
}

func (v *vocabulary) roleOf(at syntax.Site) role {
	whole := roleIn(at.Stmt)
	parent, i := parentOf(at)
	if parent == nil || whole == aHead {
		return whole
	}
	switch parent.Op {
	case syntax.Invoke:
		if v.callee(parent.Name).params[i] != ram.Numeric {
			return anObject
		}
		return aNumber
	case syntax.Relates, syntax.Plus, syntax.Minus, syntax.Times, syntax.Over, syntax.Quotient, syntax.Remainder, syntax.Minimize, syntax.Maximize:
		return aNumber
	case syntax.Sum, syntax.PathLength, syntax.Leads:
		return [...]role{aCondition, aNumber}[i]
	case syntax.Some:
		return [...]role{aCondition, aKey}[min(i, 1)]
	default:
		if whole == aSubgoal {
			return aSubgoal
		}
		return aCondition
	}
}

// objectsAt gives the type of a node's terms, if they stand by themselves and not in an
// atom: an argument of a call, or the places of a path.
func (v *vocabulary) objectsAt(at syntax.Site) (of pointers.TypeID, ok bool) {
	switch c := at.Cond; {
	case c.Op == syntax.PathLength || c.Op == syntax.Leads:
		return v.typeOf(c.Binders[0].Var), true
	case c.Op == syntax.Value && v.roleOf(at) == anObject:
		parent, i := parentOf(at)
		return v.callee(parent.Name).params[i], true
	}
	return 0, false
}

// termsOf lists the places of a node's own terms.
func termsOf(c *syntax.Cond) []*pointers.Term { return slices.Collect(c.Terms) }

// withTerm copies a node with another term in one of those places.
func withTerm(c *syntax.Cond, i int, t pointers.Term) *syntax.Cond {
	c = c.Clone()
	*termsOf(c)[i] = t
	return c
}

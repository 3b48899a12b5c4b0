package checker

import (
	"slices"

	"bfgp/pointers"
)

// A quantifier need not try the objects for which some test in its body is
// false, if that alone gives the body a value that changes nothing. The rows
// list the other objects. The interpreter seeks in a way of its own, so that a
// mistake in either shows.

// everyBut is every, but may pass over objects for which body has the neutral value.
func (e *evaluator) everyBut(neutral truth, vars []pointers.Term, body *pointers.Formula, visit func() bool) bool {
	if len(vars) == 0 || e.state == nil {
		return e.every(vars, visit)
	}
	v := vars[0]
	defer func() { e.binding[v] = unbound }()
	for _, o := range e.candidates(v, body, body, neutral) {
		e.binding[v] = o
		if !e.burn() || e.isA(o, e.vars[v].Type) && !e.everyBut(neutral, vars[1:], body, visit) {
			return false
		}
	}
	return true
}

// candidates returns the shortest list for v that a test within part allows.
func (e *evaluator) candidates(v pointers.Term, part, body *pointers.Formula, neutral truth) []pointers.ObjectID {
	shortest := e.in.Members(e.vars[v].Type)
	lists := func(objects []pointers.ObjectID) {
		if len(objects) < len(shortest) {
			shortest = objects
		}
	}
	switch part.Op {
	case pointers.And, pointers.Or, pointers.Not, pointers.Exists, pointers.Forall:
		for i := range part.Subs {
			lists(e.candidates(v, &part.Subs[i], body, neutral))
		}
	case pointers.Holds, pointers.Compare:
		if supposing(part, body) == neutral {
			lists(e.passing(v, part))
		}
	default:
	}
	return shortest
}

// supposing gives the value that f has whenever a test within it is false, or
// isUndefined if other things bear on it.
func supposing(falseTest, f *pointers.Formula) truth {
	switch {
	case f == falseTest:
		return isFalse
	case f.Op == pointers.Not && &f.Subs[0] == falseTest:
		return isTrue
	case f.Op == pointers.Exists || f.Op == pointers.Forall:
		if neutral := truthOf(f.Op == pointers.Forall); supposing(falseTest, &f.Subs[0]) == neutral {
			return neutral
		}
	case f.Op == pointers.And || f.Op == pointers.Or:
		decisive := truthOf(f.Op == pointers.Or)
		for i := range f.Subs {
			if supposing(falseTest, &f.Subs[i]) == decisive {
				return decisive
			}
			if hasNumbers(f.Subs[i]) { // it is read first, and may be undefined or overflow
				break
			}
		}
	}
	return isUndefined
}

// passing lists objects for v, among them all for which a test is not false.
func (e *evaluator) passing(v pointers.Term, test *pointers.Formula) []pointers.ObjectID {
	all := e.in.Members(e.vars[v].Type)
	if test.Op == pointers.Holds {
		position, usable := e.positionIn(&test.Atom, v)
		if usable && e.state.stratumOf[test.Atom.Func] == nil { // derived atoms are not listed
			return e.matching(&test.Atom, position, 1)
		}
		return all
	}
	// The rows also serve (= (f ... v ...) (g ...)), if f never changes.
	left, right := &test.Sides[0], &test.Sides[1]
	isEquation := test.Rel == pointers.Equal && left.Op == pointers.Fluent && right.Op == pointers.Fluent
	position, usable := e.positionIn(&left.Atom, v)
	if !isEquation || !usable || slices.Contains(e.ground(&right.Atom), unbound) {
		return all
	}
	value, defined := e.read(right.Atom.Func, e.ground(&right.Atom))
	if !defined || value.ratio != nil || !e.isTable(v, &left.Atom, position) {
		return all
	}
	return e.matching(&left.Atom, position, value.whole)
}

// positionIn finds v, which has no value yet, in an atom whose other arguments all have one.
func (e *evaluator) positionIn(atom *pointers.Atom, v pointers.Term) (position int, usable bool) {
	position = slices.Index(atom.Args, v)
	objects := e.ground(atom)
	return position, position >= 0 && slices.Index(objects, unbound) == position && !slices.Contains(objects[position+1:], unbound)
}

// gapless identifies a call of isTable.
type gapless struct {
	atom   *pointers.Atom
	others string
}

// isTable reports whether a number never changes, and is listed for every value of v.
func (e *evaluator) isTable(v pointers.Term, atom *pointers.Atom, position int) bool {
	s := e.state
	key := gapless{atom, e.others(atom, position)}
	if _, known := s.filled[key]; !known {
		s.filled[key] = e.in.Domain.Static(atom.Func) && e.every([]pointers.Term{v}, func() bool {
			_, listed := s.values[string(s.keyOf(atom.Func, e.ground(atom)))]
			return listed
		})
	}
	return s.filled[key]
}

// Package universal expands the universal conjuncts of a goal into the ground
// conjuncts that they stand for. Equalities and static guards are decided on the
// way, by joins, so that the time follows the result where atoms guard it.
//
// An expansion holds in just the states in which its conjunct does, by the rules
// for undefined numbers too. The plan checker does not rely on that: it judges
// the goal as written.
package universal

import (
	"slices"

	"bfgp/internal/derive"
	"bfgp/pointers"
)

// The limits of one goal's expansion. docs/input.md states the first two.
const (
	baseAtoms    = 1_000_000 // some hundred megabytes
	atomsPerItem = 4         // more, for each object and initial fact, so that no linear goal is too large
	workPerAtom  = 16        // rounds of joins; a few tenths of a second in all
)

// Expander expands the conjuncts of one instance's goal, within one limit.
type Expander struct {
	*facts
	atoms     int // that may still be written
	conjuncts []pointers.Formula
}

// NewExpander reads an instance's initial state, and what its goal needs derived from it.
func NewExpander(in *pointers.Instance) *Expander {
	items := len(in.Objects)
	for f := range in.Init {
		items += in.Init[f].Len
	}
	atoms := baseAtoms + atomsPerItem*items
	return &Expander{facts: newFacts(in, workPerAtom*atoms), atoms: atoms}
}

// Expand returns the ground conjuncts of a universal one, or false if they are too
// many. An existential quantifier stays, and so does a universal one among alternatives.
func (e *Expander) Expand(f pointers.Formula) (conjuncts []pointers.Formula, fits bool) {
	before := e.atoms
	e.conjuncts = nil
	e.split(f, nil, nil)
	if e.exhausted() {
		e.atoms = before
		return nil, false
	}
	return e.conjuncts, true
}

func (e *Expander) exhausted() bool { return e.atoms < 0 || e.work < 0 }

// split expands f for all values of the variables under which the guards hold.
// It moves quantifiers and guards outward, so that one join sees them all.
func (e *Expander) split(f pointers.Formula, vars []pointers.Term, guards []pointers.Formula) {
	switch f.Op {
	case pointers.And:
		for _, sub := range f.Subs {
			e.split(sub, vars, guards)
		}
	case pointers.Forall:
		e.split(f.Subs[0], slices.Concat(vars, f.Terms), guards)
	case pointers.Or:
		more, rest := e.guardsOf(f.Subs)
		if len(rest) == 1 {
			e.split(rest[0], vars, slices.Concat(guards, more))
		} else {
			e.instantiate(pointers.Formula{Op: pointers.Or, Subs: rest}, vars, slices.Concat(guards, more))
		}
	default:
		e.instantiate(f, vars, guards)
	}
}

// guardsOf negates the static parts of a disjunction, and returns the others. If
// all are static, the last is what is asked for.
func (e *Expander) guardsOf(parts []pointers.Formula) (guards, rest []pointers.Formula) {
	for i, part := range parts {
		switch {
		case e.mayBeUndefined(&part): // it is read even if a later part is true
			return guards, append(rest, parts[i:]...)
		case !e.isStatic(&part), i == len(parts)-1 && rest == nil:
			rest = append(rest, part)
		default:
			guards = append(guards, part.Negated())
		}
	}
	return guards, rest
}

// instantiate writes a body for each of its tuples of objects, in their order.
func (e *Expander) instantiate(body pointers.Formula, vars []pointers.Term, guards []pointers.Formula) {
	if e.exhausted() {
		return
	}
	vars, tuples := e.tuples(body, vars, guards)
	b := newBinding(e.in.Goal.Vars)
	for _, tuple := range tuples {
		if e.exhausted() {
			return
		}
		for i, v := range vars {
			b.objects[v] = tuple[i]
		}
		e.write(b.substituted(body))
	}
}

// tuples lists the variables that a body reads, and their values under which the guards can hold.
func (e *Expander) tuples(body pointers.Formula, vars []pointers.Term, guards []pointers.Formula) (read []pointers.Term, tuples [][]pointers.ObjectID) {
	guard := pointers.Formula{Subs: guards}
	inBody, inGuard := termsOf(body), termsOf(guard)
	some := pointers.Formula{Op: pointers.Exists, Subs: []pointers.Formula{guard}}
	for _, v := range vars {
		switch {
		case len(e.in.Members(e.in.Goal.Vars[v].Type)) == 0:
			return nil, nil
		case inBody[v]:
			read = append(read, v)
		case inGuard[v]:
			some.Terms = append(some.Terms, v)
		}
	}
	most, seen := e.atoms/sizeOf(&body), map[string]bool{}
	for _, way := range derive.Ways(pointers.Atom{Args: read}, e.in.Goal.Vars, some) {
		e.Prepare(&way)(nil, func(tuple []pointers.ObjectID) bool {
			if key := e.keyOf(tuple); !seen[string(key)] {
				seen[string(key)], tuples = true, append(tuples, slices.Clone(tuple))
			}
			return len(tuples) <= most
		})
	}
	if len(tuples) > most {
		e.atoms = -1
		return nil, nil
	}
	slices.SortFunc(tuples, slices.Compare)
	return read, tuples
}

// write adds a ground condition to the result. A lone test stays even if it is
// static: it is what the goal asks for, and a program may read it.
func (e *Expander) write(f pointers.Formula) {
	test, _ := f.Positive()
	if test.Op != pointers.Holds && test.Op != pointers.Compare {
		simple := e.simplified(f)
		switch {
		case simple.Op == pointers.And, simple.Op == pointers.Forall:
			e.split(simple, nil, nil)
			return
		case !isConstant(simple, pointers.Or): // one that is false is best explained as it was
			f = simple
		}
	}
	e.atoms -= sizeOf(&f)
	e.conjuncts = append(e.conjuncts, f)
}

// simplified decides the static parts of a ground formula.
func (e *Expander) simplified(f pointers.Formula) pointers.Formula {
	if e.isDecided(&f) {
		if e.holds(&f, newBinding(e.in.Goal.Vars)) {
			return pointers.Formula{Op: pointers.And}
		}
		return pointers.Formula{Op: pointers.Or}
	}
	if f.Op != pointers.And && f.Op != pointers.Or {
		return f
	}
	out := pointers.Formula{Op: f.Op}
	for i, sub := range f.Subs {
		part := e.simplified(sub)
		switch {
		case part.Op == f.Op:
			out.Subs = append(out.Subs, part.Subs...)
		case isConstant(part, pointers.And+pointers.Or-f.Op):
			return part
		default:
			out.Subs = append(out.Subs, part)
		}
		if e.mayBeUndefined(&part) { // then what follows decides nothing by itself
			out.Subs = append(out.Subs, f.Subs[i+1:]...)
			break
		}
	}
	if len(out.Subs) == 1 {
		return out.Subs[0]
	}
	return out
}

// isDecided reports whether a ground formula is true in every state, or false in every one.
func (e *Expander) isDecided(f *pointers.Formula) bool {
	if f.Op == pointers.Compare && e.isStatic(f) {
		return e.value(&f.Sides[0], binding{}) != nil && e.value(&f.Sides[1], binding{}) != nil
	}
	return e.isStatic(f) && !e.mayBeUndefined(f)
}

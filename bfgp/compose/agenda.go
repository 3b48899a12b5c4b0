package compose

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram/pseudo"
)

// wait is one rule of the agenda: a goal waits while another that is tied to
// one of its arguments is open. The tie is the object itself, as on(x, y) waits
// for on(y, z), or a binary relation, as an item waits for all that are heavier.
type wait struct {
	goal, other       int // indexes of theory.wanted
	position, theirs  int // the arguments that are tied
	related, backward bool
	relation          pointers.FuncID
}

// possibleWaits lists every rule that the types allow.
func (t *theory) possibleWaits() []wait {
	var waits []wait
	for g, goal := range t.wanted {
		for o, other := range t.wanted {
			for position, a := range t.domain.Functions[goal.Func].Params {
				for theirs, b := range t.domain.Functions[other.Func].Params {
					w := wait{goal: g, other: o, position: position, theirs: theirs}
					if t.overlap(a, b) && (g != o || position != theirs) {
						waits = append(waits, w)
					}
					waits = append(waits, t.relatedWaits(w, a, b)...)
				}
			}
		}
	}
	return waits
}

func (t *theory) relatedWaits(w wait, own, theirs pointers.TypeID) []wait {
	var waits []wait
	for f, fn := range t.domain.Functions {
		if fn.Kind != pointers.Predicate || len(fn.Params) != 2 || !t.static[f] {
			continue
		}
		for side := range 2 {
			if t.domain.IsA(own, fn.Params[side]) && t.overlap(theirs, fn.Params[1-side]) {
				w.related, w.relation, w.backward = true, pointers.FuncID(f), side == 1
				waits = append(waits, w)
			}
		}
	}
	return waits
}

// waits writes the conditions under which it is a goal's turn.
func (w *writer) waits(goal literal) []*pseudo.Cond {
	var conds []*pseudo.Cond
	for _, rule := range w.agenda {
		if goal.sameKind(w.wanted[rule.goal]) {
			conds = append(conds, w.wait(rule, goal.Args[rule.position])...)
		}
	}
	return conds
}

func (w *writer) wait(rule wait, own pointers.Term) []*pseudo.Cond {
	other := w.wanted[rule.other]
	params := w.domain.Functions[other.Func].Params
	var vars []pointers.Term
	var conds []*pseudo.Cond
	tied := own
	if rule.related {
		ends := slices.Clone(w.domain.Functions[rule.relation].Params)
		if rule.backward {
			slices.Reverse(ends)
		}
		of := params[rule.theirs]
		if w.domain.IsA(ends[1], of) {
			of = ends[1]
		}
		tied = w.tree.NewVar("other", of)
		args := []pointers.Term{own, tied}
		if rule.backward {
			slices.Reverse(args)
		}
		vars, conds = append(vars, tied), append(conds, holds(pointers.Atom{Func: rule.relation, Args: args}, false).cond())
	} else if !w.domain.IsA(w.typeOf(w.tree.Vars, own), params[rule.theirs]) {
		return nil
	}
	for i, of := range params {
		arg := tied
		if i != rule.theirs {
			arg = w.tree.NewVar(w.typeName(of, "other"), of)
			vars = append(vars, arg)
		}
		other.Args = append(other.Args, arg)
	}
	for _, l := range w.open(other) {
		conds = append(conds, l.cond())
	}
	if vars == nil {
		return []*pseudo.Cond{pseudo.Negate(pseudo.All(conds...))}
	}
	return []*pseudo.Cond{pseudo.Negate(pseudo.Exists(pseudo.All(conds...), vars...))}
}

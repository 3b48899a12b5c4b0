package compose

import (
	"bfgp/pointers"
	"bfgp/ram/pseudo"
)

// wait is one rule of the agenda: a goal waits while another that is tied to
// one of its arguments is open. The tie is the object itself, as on(x, y) waits
// for on(y, z), or a binary relation, as an item waits for all that are heavier.
type wait struct {
	goal, other      int // indexes of theory.wanted
	position, theirs int // the arguments that are tied
	related          bool
	tie              tie // if related
}

// tie is a static binary relation, read from one side.
type tie struct {
	relation pointers.FuncID
	backward bool
	other    pointers.TypeID // of the far side
}

// ties lists the relations in which an object of a type can stand.
func (t *theory) ties(own pointers.TypeID) []tie {
	var ties []tie
	for f, fn := range t.domain.Functions {
		if fn.Kind != pointers.Predicate || len(fn.Params) != 2 || !t.static[f] {
			continue
		}
		for side := range 2 {
			if t.domain.IsA(own, fn.Params[side]) {
				ties = append(ties, tie{pointers.FuncID(f), side == 1, fn.Params[1-side]})
			}
		}
	}
	return ties
}

func (t tie) between(own, other pointers.Term) literal {
	if t.backward {
		own, other = other, own
	}
	return holds(pointers.Atom{Func: t.relation, Args: []pointers.Term{own, other}}, false)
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
					for _, tie := range t.ties(a) {
						if w.related, w.tie = true, tie; t.overlap(tie.other, b) {
							waits = append(waits, w)
						}
					}
				}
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
		of := params[rule.theirs]
		if w.domain.IsA(rule.tie.other, of) {
			of = rule.tie.other
		}
		tied = w.tree.NewVar("other", of)
		vars, conds = append(vars, tied), append(conds, rule.tie.between(own, tied).cond())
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

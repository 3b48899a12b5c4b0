package compose

import (
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// precedence is one part of a goal ordering: a goal waits while another that is
// tied to one of its arguments is open. The tie is the object itself, as on(x, y) waits
// for on(y, z), or a binary relation, as an item waits for all that are heavier.
type precedence struct {
	goal, other      int // indexes of analysis.wanted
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
func (a *analysis) ties(own pointers.TypeID) []tie {
	var ties []tie
	for f, fn := range a.domain.Functions {
		if fn.Kind != pointers.Predicate || len(fn.Params) != 2 || !a.static[f] {
			continue
		}
		for side := range 2 {
			if a.domain.IsA(own, fn.Params[side]) {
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

// possiblePrecedences lists every precedence that the types allow.
func (a *analysis) possiblePrecedences() []precedence {
	var all []precedence
	for g, goal := range a.wanted {
		for o, other := range a.wanted {
			for position, own := range a.domain.Functions[goal.Func].Params {
				for theirs, their := range a.domain.Functions[other.Func].Params {
					p := precedence{goal: g, other: o, position: position, theirs: theirs}
					if a.domain.Overlap(own, their) && (g != o || position != theirs) {
						all = append(all, p)
					}
					for _, tie := range a.ties(own) {
						if a.domain.Overlap(tie.other, their) {
							p.related, p.tie = true, tie
							all = append(all, p)
						}
					}
				}
			}
		}
	}
	return all
}

// isDue writes the conditions under which it is a goal's turn.
func (w *writer) isDue(goal literal) []*syntax.Cond {
	var conds []*syntax.Cond
	for _, p := range w.ordering {
		if goal.sameKind(w.wanted[p.goal]) {
			conds = append(conds, w.noneBefore(p, goal.Args[p.position])...)
		}
	}
	return conds
}

func (w *writer) noneBefore(p precedence, own pointers.Term) []*syntax.Cond {
	other := w.wanted[p.other]
	params := w.domain.Functions[other.Func].Params
	var vars []pointers.Term
	var conds []*syntax.Cond
	tied := own
	if p.related {
		of := params[p.theirs]
		if w.domain.IsA(p.tie.other, of) {
			of = p.tie.other
		}
		tied = w.tree.NewVar("other", of)
		vars, conds = append(vars, tied), append(conds, p.tie.between(own, tied).cond())
	} else if !w.domain.IsA(w.typeOf(w.tree.Vars, own), params[p.theirs]) {
		return nil
	}
	for i, of := range params {
		arg := tied
		if i != p.theirs {
			arg = w.tree.NewVar(w.typeName(of, "other"), of)
			vars = append(vars, arg)
		}
		other.Args = append(other.Args, arg)
	}
	for _, l := range w.open(other) {
		conds = append(conds, l.cond())
	}
	if vars == nil {
		return []*syntax.Cond{syntax.Negate(syntax.All(conds...))}
	}
	return []*syntax.Cond{syntax.Negate(syntax.Exists(syntax.All(conds...), vars...))}
}

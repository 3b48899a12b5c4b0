package repair

import (
	"fmt"

	"bfgp/pointers"
	"bfgp/ram"
	"bfgp/ram/pseudo"
)

// hints is what a tree says about the parts that it lacks. A missing conjunct is
// often a precondition of an action nearby, and a missing action is often one
// whose preconditions the program has just tested or brought about.
type hints struct {
	domain *pointers.Domain
	atoms  map[string]bool // tested, needed or changed, with their variables
	taken  map[pointers.SchemaID]bool
}

func newHints(t *pseudo.Tree) *hints {
	h := &hints{domain: t.Domain, atoms: map[string]bool{}, taken: map[pointers.SchemaID]bool{}}
	for at := range t.Body.Walk() {
		o := at.Stmt.A
		if at.Cond != nil {
			o = at.Cond.A
		}
		if o.View.HasPattern() {
			continue
		}
		if o.View != ram.Can {
			h.atoms[atomKey(pointers.Atom{Func: o.Func, Args: o.Args})] = true
			continue
		}
		h.taken[o.Schema] = true
		for _, atom := range h.needs(o) {
			h.atoms[atomKey(atom)] = true
		}
		for _, e := range t.Domain.Schemas[o.Schema].Effects {
			if e.Plain() {
				h.atoms[atomKey(e.Atom.Substitute(o.Args))] = true
			}
		}
	}
	return h
}

func atomKey(a pointers.Atom) string { return fmt.Sprint(a.Func, a.Args) }

// needs lists the literals of an action's precondition.
func (h *hints) needs(call ram.Operand) (atoms []pointers.Atom) {
	for _, c := range h.domain.Schemas[call.Schema].Pre.Conjuncts() {
		if literal, _ := c.Positive(); literal.Op == pointers.Holds {
			atoms = append(atoms, literal.Atom.Substitute(call.Args))
		}
	}
	return atoms
}

// adjust returns the price of a phrase in the light of the hints.
func (h *hints) adjust(p phrase) float64 {
	if p.View.HasPattern() || p.View == ram.Callee {
		return p.price
	}
	if p.View != ram.Can {
		if h.atoms[atomKey(pointers.Atom{Func: p.Func, Args: p.Args})] {
			return p.price*hintedAtomShare + hintedAtomBits
		}
		return p.price
	}
	needs, met := h.needs(p.Operand), 0
	for _, atom := range needs {
		met += truth(h.atoms[atomKey(atom)])
	}
	share := float64(met) / float64(max(len(needs), 1))
	return p.price*(1-share*hintedActionShare) + share*hintedActionBits + takenActionBits*float64(truth(h.taken[p.Schema]))
}

package decompile

import (
	"cmp"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// outOfScope marks the variables that are used outside the nodes that introduce
// them, or introduced within their own scope.
func outOfScope(t *syntax.Tree) []bool {
	outside := make([]bool, len(t.Vars))
	for at := range t.Body.Walk() {
		for v := range at.Terms() {
			if v.IsVar() && !slices.Contains(at.Scope, *v) {
				outside[*v] = true
			}
		}
		for _, v := range at.Redeclared() {
			outside[v] = true
		}
	}
	return outside
}

// lostBets adds to declared the outside variables of searches and of merged
// loops, which cannot move a declared variable.
func lostBets(t *syntax.Tree, outside []bool, declared map[pointers.Term]bool) (lost bool) {
	for at := range t.Body.Walk() {
		binders := at.Binders()
		maySweep := at.Cond == nil && len(binders) == 1
		for _, b := range binders {
			if outside[b.Var] && !maySweep {
				declared[b.Var], lost = true, true
			}
		}
	}
	return lost
}

// declare turns the outside variables back into their pointers, declared at the
// top, and numbers all variables in their order of appearance. The pointers that
// are parameters need no declaring, and it returns their variables.
func declare(t *syntax.Tree, outside []bool, pointerOf, paramPointers []pointers.Term) (params []pointers.Term) {
	var declared []syntax.Binder
	old := t.Vars
	t.Vars = nil
	renamed := map[pointers.Term]pointers.Term{}
	for _, p := range paramPointers {
		renamed[p] = t.NewVar("", old[p].Type)
		params = append(params, renamed[p])
	}
	renameAll(t.Body, func(v *pointers.Term) {
		from := *v
		if outside[*v] {
			from = pointerOf[*v]
		}
		if _, ok := renamed[from]; !ok {
			renamed[from] = t.NewVar("", old[from].Type)
			if outside[*v] {
				declared = append(declared, syntax.Binder{Var: renamed[from]})
			}
		}
		*v = renamed[from]
	})
	t.Body = append(declarations(t, declared), t.Body...)
	return params
}

// renameAll visits each variable where it is introduced or used.
func renameAll(b syntax.Block, rename func(*pointers.Term)) {
	for at := range b.Walk() {
		binders := at.Binders()
		for i := range binders {
			rename(&binders[i].Var)
		}
		for v := range at.Terms() {
			if v.IsVar() {
				rename(v)
			}
		}
	}
}

// declarations returns one Declare for each type among the binders, and a Let for each number.
func declarations(t *syntax.Tree, binders []syntax.Binder) (groups syntax.Block) {
	typeOf := func(b syntax.Binder) pointers.TypeID { return t.Vars[b.Var].Type }
	slices.SortStableFunc(binders, func(a, b syntax.Binder) int { return cmp.Compare(typeOf(a), typeOf(b)) })
	for i, b := range binders {
		if typeOf(b) == ram.Numeric {
			groups = append(groups, &syntax.Stmt{Op: syntax.Let, Cond: value(literal(0))})
		} else if i == 0 || typeOf(b) != typeOf(binders[i-1]) {
			groups = append(groups, &syntax.Stmt{Op: syntax.Declare})
		}
		group := groups[len(groups)-1]
		group.Binders = append(group.Binders, b)
	}
	return groups
}

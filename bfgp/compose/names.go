package compose

import (
	"slices"
	"strings"

	"bfgp/pointers"
)

// names calls each variable after its type, or after its role where a type occurs twice.
func (a *analysis) names(r *rule) []string {
	kinds := make([]string, len(r.vars))
	count := map[string]int{}
	for v := range r.vars {
		kinds[v] = a.kind(r, pointers.Var(v))
		count[kinds[v]]++
	}
	var places []pointers.Term
	for _, s := range r.steps {
		if s.travels() {
			places = append(places, a.place(s))
		}
	}
	places = slices.Compact(places)
	names := slices.Clone(kinds)
	for v, kind := range kinds {
		switch stop := slices.Index(places, pointers.Var(v)); {
		case count[kind] == 1:
		case stop == 0 && len(places) > 1:
			names[v] = "src"
		case stop > 0 && stop == len(places)-1:
			names[v] = "dest"
		case stop > 0:
			names[v] = "via"
		default:
			names[v] = strings.ToLower(r.vars[v].Name)
		}
	}
	return names
}

// kind names the type of a variable. In an untyped domain a static unary predicate plays that part.
func (a *analysis) kind(r *rule, v pointers.Term) string {
	name := r.vars[v].Name
	for _, c := range r.conds {
		if c.isAtom() && !c.negated && !c.optional && !a.changes(c) && slices.Equal(c.Args, []pointers.Term{v}) {
			name = a.domain.Functions[c.Func].Name
		}
	}
	return a.typeName(r.vars[v].Type, name)
}

// kindName is kind for a variable of a method.
func (a *analysis) kindName(m *method, v pointers.Term) string {
	name := m.vars[v].Name
	if kinds := a.sortOf(m, v).kinds; kinds != nil {
		name = a.domain.Functions[kinds[0]].Name
	}
	return a.typeName(m.vars[v].Type, name)
}

func (a *analysis) typeName(of pointers.TypeID, untyped string) string {
	if of == pointers.Root || strings.HasPrefix(a.domain.Types[of].Name, "either-") {
		return strings.ToLower(untyped)
	}
	return strings.ToLower(a.domain.Types[of].Name)
}

// place is the target of a travel step.
func (a *analysis) place(s step) pointers.Term { return s.Args[a.moves[s.Func][0].Position] }

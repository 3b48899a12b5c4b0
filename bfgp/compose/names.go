package compose

import (
	"slices"
	"strings"

	"bfgp/pointers"
)

// names calls each variable after its type, or after its role where a type occurs twice.
func (t *theory) names(b *block) []string {
	kinds := make([]string, len(b.vars))
	count := map[string]int{}
	for v := range b.vars {
		kinds[v] = t.kind(b, pointers.Var(v))
		count[kinds[v]]++
	}
	var places []pointers.Term
	for _, s := range b.steps {
		if s.travels() {
			places = append(places, t.place(s))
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
			names[v] = strings.ToLower(b.vars[v].Name)
		}
	}
	return names
}

// kind names the type of a variable. In an untyped domain a static unary predicate plays that part.
func (t *theory) kind(b *block, v pointers.Term) string {
	name := b.vars[v].Name
	for _, c := range b.conds {
		if c.isAtom() && !c.negated && !c.caution && !t.changes(c) && slices.Equal(c.Args, []pointers.Term{v}) {
			name = t.domain.Functions[c.Func].Name
		}
	}
	return t.typeName(b.vars[v].Type, name)
}

func (t *theory) typeName(of pointers.TypeID, untyped string) string {
	if of == pointers.Root {
		return strings.ToLower(untyped)
	}
	return strings.ToLower(t.domain.Types[of].Name)
}

// place is the target of a travel step.
func (t *theory) place(s step) pointers.Term { return s.Args[t.moves[s.Func][0].Position] }

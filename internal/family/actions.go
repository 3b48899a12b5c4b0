package family

import (
	"slices"

	"bfgp/pointers"
)

// actions is what the schemas say of the functions, whatever the examples show.
type actions struct {
	*pointers.Domain
	reversible []reversible
	walks      []bool // by function: it is a predicate that a reversible schema changes
}

// reversible is a schema whose effects another takes back.
type reversible struct {
	schema, inverse pointers.SchemaID
	// terms gives each parameter of the inverse in the schema's terms, if its effects decide it.
	terms map[pointers.Term]pointers.Term
}

func readActions(d *pointers.Domain) actions {
	a := actions{Domain: d, walks: make([]bool, len(d.Functions))}
	for s := range d.Schemas {
		if r, ok := a.findInverse(pointers.SchemaID(s)); ok {
			a.reversible = append(a.reversible, r)
			for _, e := range a.changes(&d.Schemas[s]) {
				a.walks[e.Atom.Func] = true
			}
		}
	}
	return a
}

func (a actions) isPredicate(f pointers.FuncID) bool {
	return a.Functions[f].Kind == pointers.Predicate
}

// changes lists a schema's effects on predicates.
func (a actions) changes(s *pointers.Schema) []pointers.Effect {
	return slices.DeleteFunc(slices.Clone(s.Effects), func(e pointers.Effect) bool { return !a.isPredicate(e.Atom.Func) })
}

// affects reports whether an effect of a schema can change a fact of a shape.
func (a actions) affects(schema *pointers.Schema, e pointers.Effect, s *shape) bool {
	if e.Atom.Func != s.function {
		return false
	}
	for position, sort := range s.sorts {
		if t := e.Atom.Args[position]; t.IsVar() && !a.IsA(sort.declared, schema.Vars[t].Type) {
			return false
		}
	}
	return true
}

// alwaysBeside reports whether actions change a shape's facts, and each such effect has another beside it.
func (a actions) alwaysBeside(facts *shape, beside func(e, other pointers.Effect) bool) (changed bool) {
	for s := range a.Schemas {
		changes := a.changes(&a.Schemas[s])
		for i, e := range changes {
			if !a.affects(&a.Schemas[s], e, facts) {
				continue
			}
			changed = true
			others := slices.Delete(slices.Clone(changes), i, i+1)
			if !slices.ContainsFunc(others, func(other pointers.Effect) bool { return beside(e, other) }) {
				return false
			}
		}
	}
	return changed
}

// accountsFor reports whether each change to a shape's facts comes with another to the object at a
// position: a car that leaves a place is then somewhere else, and a block that is
// covered is no longer clear. It is the mark of a mutex group.
func (a actions) accountsFor(s *shape, position int) bool {
	mentions := func(e, other pointers.Effect) bool { return slices.Contains(other.Atom.Args, e.Atom.Args[position]) }
	return a.alwaysBeside(s, mentions) || a.alwaysBeside(&shape{function: s.function}, mentions)
}

// conserves reports whether a fact of a shape is only ever exchanged for another.
func (a actions) conserves(s *shape) bool {
	return a.alwaysBeside(s, func(e, other pointers.Effect) bool { return other.Atom.Func == s.function && other.Op != e.Op })
}

// countsAlong reports whether some action steps along a chain while it changes
// something else, as loading does along capacities. A walker changes only its place.
func (a actions) countsAlong(chain pointers.FuncID) bool {
	for s := range a.Schemas {
		for link := range a.Schemas[s].Pre.Atoms() {
			apart := func(e pointers.Effect) bool {
				return !slices.ContainsFunc(e.Atom.Args, func(t pointers.Term) bool { return slices.Contains(link.Args, t) })
			}
			if link.Func == chain && slices.ContainsFunc(a.changes(&a.Schemas[s]), apart) {
				return true
			}
		}
	}
	return false
}

// plainChanges is changes, or nil if the schema has other effects than those and a cost.
func (a actions) plainChanges(s *pointers.Schema) []pointers.Effect {
	other := func(e pointers.Effect) bool { return !e.Plain() || a.Functions[e.Atom.Func].Kind == pointers.Number }
	if slices.ContainsFunc(s.Effects, other) {
		return nil
	}
	return a.changes(s)
}

func (a actions) findInverse(schema pointers.SchemaID) (reversible, bool) {
	done := a.plainChanges(&a.Schemas[schema])
	for s := range a.Schemas {
		inverse := &a.Schemas[s]
		undone, terms := a.plainChanges(inverse), map[pointers.Term]pointers.Term{}
		if len(done) == 0 || len(done) != len(undone) || !opposite(undone, done, terms) {
			continue
		}
		fits := true
		for v, t := range terms {
			fits = fits && (!t.IsVar() || a.Overlap(inverse.Vars[v].Type, a.Schemas[schema].Vars[t].Type))
		}
		if fits {
			return reversible{schema, pointers.SchemaID(s), terms}, true
		}
	}
	return reversible{}, false
}

// opposite extends terms so that each of some effects is the opposite of one of the others.
func opposite(effects, others []pointers.Effect, terms map[pointers.Term]pointers.Term) bool {
	if len(effects) == 0 {
		return true
	}
	e := effects[0]
	for i, other := range others {
		if other.Atom.Func != e.Atom.Func || other.Op == e.Op {
			continue
		}
		var bound []pointers.Term
		matches := true
		for position, t := range e.Atom.Args {
			meant, known := terms[t]
			switch {
			case !t.IsVar():
				meant = t
			case !known:
				meant = other.Atom.Args[position]
				terms[t], bound = meant, append(bound, t)
			}
			matches = matches && meant == other.Atom.Args[position]
		}
		if matches && opposite(effects[1:], slices.Delete(slices.Clone(others), i, i+1), terms) {
			return true
		}
		for _, t := range bound {
			delete(terms, t)
		}
	}
	return false
}

// drains reports whether f is a number that actions lower and also set anew, as a battery's charge is.
func (a actions) drains(f pointers.FuncID) bool {
	return a.has(f, pointers.Decrease) && a.has(f, pointers.Assign)
}

// spends reports whether actions lower any number.
func (a actions) spends() bool {
	for f := range a.Functions {
		if a.has(pointers.FuncID(f), pointers.Decrease) {
			return true
		}
	}
	return false
}

// has reports whether some action has an effect of a kind on f.
func (a actions) has(f pointers.FuncID, op pointers.EffectOp) bool {
	return slices.ContainsFunc(a.Schemas, func(s pointers.Schema) bool {
		return slices.ContainsFunc(s.Effects, func(e pointers.Effect) bool { return e.Atom.Func == f && e.Op == op })
	})
}

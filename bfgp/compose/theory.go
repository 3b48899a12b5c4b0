package compose

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// theory is what composition knows of a domain before it solves anything.
type theory struct {
	domain    *pointers.Domain
	goalBlind bool
	schemas   []schema
	static    []bool            // by function
	moves     [][]pointers.Move // by function
	wanted    []literal         // one for each predicate and sign that a goal has, without arguments
	census    census
}

// schema is an action schema split into what regression can follow.
type schema struct {
	// usable is false if the schema has a quantifier, a disjunction or a
	// conditional effect. No block contains it then.
	usable       bool
	needs, gives []literal // deletes come first in gives
	tests        []pointers.Formula
	updates      []pointers.Effect
	fixed        [][]literal // the needs that no action changes, by how many parameters decide them
	move         *pointers.Move
}

func newTheory(examples []*pointers.Instance, goalBlind bool) *theory {
	d := examples[0].Domain
	t := &theory{domain: d, goalBlind: goalBlind, census: takeCensus(examples)}
	for f, fn := range d.Functions {
		t.static = append(t.static, d.Static(pointers.FuncID(f)))
		t.moves = append(t.moves, nil)
		if fn.Kind == pointers.Predicate {
			t.moves[f] = d.Moves(pointers.FuncID(f))
		}
		// A mover is in one place. The free tiles that a robot leaves behind are not one.
		if moves := t.moves[f]; moves != nil && !(t.census.occurs[f] && t.census.unique[f][moves[0].Position]) {
			t.moves[f] = nil
		}
	}
	for s := range d.Schemas {
		t.schemas = append(t.schemas, t.split(&d.Schemas[s]))
	}
	for _, moves := range t.moves {
		for i := range moves {
			t.schemas[moves[i].Schema].move = &moves[i]
		}
	}
	for _, in := range examples {
		for f, facts := range in.Goal.Wanted {
			for i := range facts.Len {
				_, value := facts.Row(i)
				if l := holds(pointers.Atom{Func: pointers.FuncID(f)}, value == 0); !t.wants(l) {
					t.wanted = append(t.wanted, l)
				}
			}
		}
	}
	return t
}

// wants reports whether some example's goal has a literal like l.
func (t *theory) wants(l literal) bool { return slices.ContainsFunc(t.wanted, l.sameKind) }

// changes reports whether some action can change the truth of l.
func (t *theory) changes(l literal) bool { return l.View == ram.State && !t.static[l.Func] }

// obstacles reports whether travel on a predicate can fail.
func (t *theory) obstacles(f pointers.FuncID) bool {
	return slices.ContainsFunc(t.moves[f], func(m pointers.Move) bool { return len(m.Conditions) > 0 })
}

func (t *theory) split(s *pointers.Schema) schema {
	out := schema{usable: true, fixed: make([][]literal, s.Arity+1)}
	for _, c := range s.Pre.Conjuncts() {
		switch f, positive := c.Positive(); f.Op {
		case pointers.Holds:
			out.needs = append(out.needs, holds(f.Atom, !positive))
		case pointers.Same:
			out.needs = append(out.needs, equality(f.Terms[0], f.Terms[1], !positive))
		case pointers.Compare:
			out.tests = append(out.tests, f)
		default:
			return schema{}
		}
	}
	for _, l := range out.needs {
		if !t.changes(l) {
			decided := slices.Max(append([]pointers.Term{-1}, l.Args...)) + 1
			out.fixed[decided] = append(out.fixed[decided], l)
		}
	}
	for _, e := range s.Effects {
		switch {
		case t.domain.Functions[e.Atom.Func].Kind == pointers.Cost || e.Op == pointers.Subtract:
		case !e.Plain():
			return schema{}
		case e.Op == pointers.Delete:
			out.gives = slices.Insert(out.gives, 0, holds(e.Atom, true))
		case e.Op == pointers.Add:
			out.gives = append(out.gives, holds(e.Atom, false))
		default:
			out.updates = append(out.updates, e)
		}
	}
	return out
}

// overlap reports whether an object can have both types.
func (t *theory) overlap(a, b pointers.TypeID) bool {
	return t.domain.IsA(a, b) || t.domain.IsA(b, a)
}

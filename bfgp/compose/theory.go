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
	// usable is false if numbers occur under a quantifier, in a disjunction or
	// in a conditional effect. No block contains the schema then.
	usable       bool
	needs, gives []literal // deletes come first in gives
	tests        []pointers.Formula
	clauses      []pointers.Formula // quantified or disjunctive preconditions; needs has a literal for each
	conditional  []*pointers.Effect
	updates      []pointers.Effect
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
		t.schemas = append(t.schemas, t.split(pointers.SchemaID(s)))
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

func (t *theory) split(id pointers.SchemaID) schema {
	s := &t.domain.Schemas[id]
	out := schema{usable: true}
	for _, c := range s.Pre.Conjuncts() {
		switch l, ok := simple(c); {
		case ok:
			out.needs = append(out.needs, l)
		case c.Op == pointers.Compare:
			out.tests = append(out.tests, c)
		case comparesNumbers(c):
			return schema{}
		default:
			out.needs, out.clauses = append(out.needs, clause(id, s, len(out.clauses), c)), append(out.clauses, c)
		}
	}
	for i := range s.Effects {
		e := &s.Effects[i]
		switch kind := t.domain.Functions[e.Atom.Func].Kind; {
		case kind == pointers.Cost || e.Op == pointers.Subtract:
		case !e.Plain() && (kind == pointers.Number || comparesNumbers(e.When)):
			return schema{}
		case !e.Plain():
			out.conditional = append(out.conditional, e)
		case e.Op == pointers.Delete:
			out.gives = slices.Insert(out.gives, 0, effectLiteral(e))
		case e.Op == pointers.Add:
			out.gives = append(out.gives, effectLiteral(e))
		default:
			out.updates = append(out.updates, *e)
		}
	}
	return out
}

// mayGive reports whether the schema has an effect like l.
func (s *schema) mayGive(l literal) bool {
	return slices.ContainsFunc(s.gives, l.sameKind) ||
		slices.ContainsFunc(s.conditional, func(e *pointers.Effect) bool { return effectLiteral(e).sameKind(l) })
}

// overlap reports whether an object can have both types.
func (t *theory) overlap(a, b pointers.TypeID) bool {
	return t.domain.IsA(a, b) || t.domain.IsA(b, a)
}

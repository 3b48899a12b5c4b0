package compose

import (
	"slices"

	"bfgp/internal/planning/moves"
	"bfgp/pointers"
	"bfgp/ram"
)

// analysis is what composition knows of a domain before it solves anything.
type analysis struct {
	domain    *pointers.Domain
	examples  []*pointers.Instance // as they were at first
	goalBlind bool
	schemas   []schema
	static    []bool            // by function
	moves     [][]pointers.Move // by function
	wanted    []literal         // one for each predicate and sign that a goal has, without arguments
	stats     statistics

	// These grow as methods are derived, which only the search's own goroutine does.
	conditions  []*condition
	named       map[string]pointers.FuncID
	askedFor    []literal // the conditions that goals have, without arguments
	methods     map[literalKind][]*method
	methodCount int
	asked       map[methodToDepth][]literal // see asks
}

// schema is an action schema split into what regression can follow.
type schema struct {
	// usable is false if numbers occur under a quantifier, in a disjunction or
	// in a conditional effect. No rule contains the schema then.
	usable       bool
	needs, gives []literal // deletes come first in gives
	tests        []pointers.Formula
	comparisons  []literal          // one for each of the tests
	clauses      []pointers.Formula // quantified, disjunctive or arithmetical preconditions
	conditional  []*pointers.Effect
	updates      []pointers.Effect
	move         *pointers.Move
}

func analyze(examples []*pointers.Instance, goalBlind bool) *analysis {
	d := examples[0].Domain
	a := &analysis{domain: d, examples: examples, goalBlind: goalBlind, stats: gatherStatistics(examples)}
	a.named, a.methods, a.asked = map[string]pointers.FuncID{}, map[literalKind][]*method{}, map[methodToDepth][]literal{}
	for f := range d.Functions {
		a.static = append(a.static, d.Static(pointers.FuncID(f)))
	}
	for f, fn := range d.Functions {
		a.moves = append(a.moves, nil)
		if fn.Kind == pointers.Predicate {
			a.moves[f] = a.plainMoves(pointers.FuncID(f))
		}
		// A mover is in one place. The free tiles that a robot leaves behind are not one.
		onePlace := a.moves[f] != nil && a.stats.occurs[f] && a.stats.unique[f][a.moves[f][0].Position]
		if !onePlace {
			a.moves[f] = nil
		}
	}
	for s := range d.Schemas {
		a.schemas = append(a.schemas, a.split(pointers.SchemaID(s)))
	}
	for _, moves := range a.moves {
		for i := range moves {
			a.schemas[moves[i].Schema].move = &moves[i]
		}
	}
	for _, in := range examples {
		a.noteGoals(in)
	}
	return a
}

// plainMoves leaves out those that may run dry, which regression must see as actions.
func (a *analysis) plainMoves(f pointers.FuncID) (plain []pointers.Move) {
	refillsAnywhere := moves.Refills(a.domain, f) != nil && a.station(f) == nil
	for _, move := range a.domain.Moves(f) {
		if move.Simple || refillsAnywhere {
			plain = append(plain, move)
		}
	}
	return plain
}

// noteGoals adds to wanted, whose earlier indexes stay as they are.
func (a *analysis) noteGoals(in *pointers.Instance) {
	for f, facts := range in.Goal.Wanted {
		for i := range facts.Len {
			l := holds(pointers.Atom{Func: pointers.FuncID(f)}, facts.Value(i) == 0)
			if a.domain.Functions[f].Kind == pointers.Predicate && !a.wants(l) {
				a.wanted = append(a.wanted, l)
			}
		}
	}
	if !a.goalBlind {
		a.noteGoalConditions(in)
	}
}

// wants reports whether some example's goal has a literal like l.
func (a *analysis) wants(l literal) bool { return slices.ContainsFunc(a.wanted, l.sameKind) }

// changes reports whether some action can change the truth of l.
func (a *analysis) changes(l literal) bool { return l.View == ram.State && !a.static[l.Func] }

// obstacles reports whether travel on a predicate can fail.
func (a *analysis) obstacles(f pointers.FuncID) bool {
	return slices.ContainsFunc(a.moves[f], func(m pointers.Move) bool { return m.Simple && len(m.Conditions) > 0 }) || a.moves[f] != nil && a.followsMap(f)
}

func (a *analysis) split(id pointers.SchemaID) schema {
	s := &a.domain.Schemas[id]
	out := schema{usable: true}
	for _, c := range s.Pre.Conjuncts() {
		switch l, ok := simple(c); {
		case ok:
			out.needs = append(out.needs, l)
		case c.Op == pointers.Compare:
			l, plain := comparison(c)
			if !plain {
				l, out.clauses = clause(id, s, len(out.clauses), c), append(out.clauses, c)
			}
			out.tests, out.comparisons = append(out.tests, c), append(out.comparisons, l)
		case comparesNumbers(c):
			return schema{}
		default:
			out.needs, out.clauses = append(out.needs, clause(id, s, len(out.clauses), c)), append(out.clauses, c)
		}
	}
	for i := range s.Effects {
		e := &s.Effects[i]
		switch kind := a.domain.Functions[e.Atom.Func].Kind; {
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

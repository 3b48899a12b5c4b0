// Package derive keeps derived predicates up to date as a state changes, at a cost
// that follows the change and not the size of the state.
//
// Rules are compiled to queries. Around each write of an atom that some rule reads,
// those queries find the derived atoms that lose or gain a derivation. They are
// then settled stratum by stratum: in a recursive one by deleting all that lost a
// derivation and deriving again those that have another (Gupta, Mumick and
// Subrahmanian, SIGMOD 1993). Derived atoms are ordinary atoms of the store, so
// undoing a step needs nothing from here. The plan checker does not use this package.
package derive

import (
	"slices"

	"bfgp/pointers"
)

// mostWays bounds the disjunctive normal form of a rule. A disjunction that would
// pass it stays one test.
const mostWays = 64

// Query finds derived atoms. The objects of one atom are given, as the values of
// Given; a constant, a repeat or a type there may rule that atom out. The query
// finds the values of Open under which Tests hold, each of which derives Head.
type Query struct {
	Vars  []pointers.Variable
	Given []pointers.Term
	Open  []pointers.Term
	Tests []pointers.Formula
	Head  pointers.Atom
}

// Trigger is a Query for the derivations that read a given atom.
type Trigger struct {
	Query
	Stratum int
	// IfTrue and IfFalse say which value of the atom the derivations need. For a number both are set.
	IfTrue, IfFalse bool
}

// Stratum is the queries of one stratum of rules.
type Stratum struct {
	Recursive bool
	// Seeds, which are given nothing, find the derivations that hold in a state.
	Seeds []Query
}

// Program is a domain's rules as queries. It is immutable.
type Program struct {
	Strata []Stratum
	// Triggers lists, by function, the queries to ask when one of its atoms changes.
	Triggers [][]Trigger
	// Proofs lists, by derived predicate, queries that are given one of its atoms.
	// It holds if one of them has an answer.
	Proofs [][]Query
}

// Compile returns nil for a domain with no rules.
func Compile(d *pointers.Domain) *Program {
	if len(d.Strata) == 0 {
		return nil
	}
	p := &Program{Strata: make([]Stratum, len(d.Strata)), Triggers: make([][]Trigger, len(d.Functions)), Proofs: make([][]Query, len(d.Functions))}
	for n, rules := range d.Strata {
		stratum := &p.Strata[n]
		defines := func(f pointers.FuncID) bool {
			return slices.ContainsFunc(rules, func(r pointers.Rule) bool { return r.Head.Func == f })
		}
		for _, rule := range rules {
			for _, w := range waysOf(rule.Body) {
				seed := Query{Vars: rule.Vars, Open: union(rule.Head.Args, w.vars), Tests: w.tests, Head: rule.Head}
				stratum.Seeds = append(stratum.Seeds, seed)
				p.Proofs[rule.Head.Func] = append(p.Proofs[rule.Head.Func], seed.given(rule.Head.Args))
				for _, read := range readings(seed) {
					f := read.atom.Func
					stratum.Recursive = stratum.Recursive || defines(f)
					// A static atom of the stratum itself is still written once.
					if defines(f) || !d.Static(f) {
						p.Triggers[f] = append(p.Triggers[f], read.trigger(seed, n))
					}
				}
			}
		}
	}
	return p
}

// Reads reports whether a change to f can change a derived atom.
func (p *Program) Reads(f pointers.FuncID) bool { return p != nil && len(p.Triggers[f]) > 0 }

func (q Query) given(terms []pointers.Term) Query {
	q.Given = terms
	q.Open = slices.DeleteFunc(slices.Clone(q.Open), func(v pointers.Term) bool { return slices.Contains(terms, v) })
	return q
}

// union lists the variables among some terms, each once.
func union(lists ...[]pointers.Term) (vars []pointers.Term) {
	for _, t := range slices.Concat(lists...) {
		if t.IsVar() && !slices.Contains(vars, t) {
			vars = append(vars, t)
		}
	}
	return vars
}

// way is one disjunct of a formula: some values of vars pass all the tests.
type way struct {
	vars  []pointers.Term
	tests []pointers.Formula
}

func waysOf(f pointers.Formula) (ways []way) {
	switch f.Op {
	case pointers.Or:
		for _, sub := range f.Subs {
			ways = append(ways, waysOf(sub)...)
		}
		return ways
	case pointers.Exists:
		return combine([]way{{vars: f.Terms}}, waysOf(f.Subs[0]))
	case pointers.And:
		ways = []way{{}}
		for _, sub := range f.Subs {
			choices := waysOf(sub)
			if len(choices) > 1 && len(ways)*len(choices) > mostWays {
				choices = []way{{tests: []pointers.Formula{sub}}}
			}
			ways = combine(ways, choices)
		}
		return ways
	default:
		return []way{{tests: []pointers.Formula{f}}}
	}
}

func combine(first, second []way) (both []way) {
	for _, a := range first {
		for _, b := range second {
			both = append(both, way{slices.Concat(a.vars, b.vars), slices.Concat(a.tests, b.tests)})
		}
	}
	return both
}

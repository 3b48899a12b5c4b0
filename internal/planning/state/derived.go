package state

import (
	"math/big"
	"slices"

	"bfgp/internal/derive"
	"bfgp/internal/number"
	"bfgp/pointers"
)

// Static returns a state in which only the atoms that never change are true, for a
// relaxation to fill: Set derives nothing there. Conditions are judged as in a rule,
// so one that is false there is false wherever it stands.
func Static(in *pointers.Instance) *State {
	d, bare := in.Domain, *in
	bare.Init = slices.Clone(in.Init)
	for f, fn := range d.Functions {
		if fn.Kind == pointers.Predicate && !d.Static(pointers.FuncID(f)) {
			bare.Init[f] = pointers.Facts{}
		}
	}
	s := load(&bare)
	s.asInRule = true
	if rules := derive.Compile(d); rules != nil {
		for n, stratum := range d.Strata {
			if !d.Static(stratum[0].Head.Func) {
				rules.Strata[n].Seeds = nil
			}
		}
		s.deriveInitial(rules)
	}
	return s
}

// deriveInitial makes the derived atoms part of the initial state.
func (s *State) deriveInitial(rules *derive.Program) *derive.Maintainer[int] {
	key := s.key
	maintainer := derive.NewMaintainer[int](s.Instance.Domain, rules, derivedStore{s})
	s.flips, s.key = s.flips[:0], key
	return maintainer
}

// derivedStore is a state as a derive.Store.
type derivedStore struct{ state *State }

func (d derivedStore) Holds(f pointers.FuncID, args []int) bool {
	return d.state.relations[f].Holds(args)
}

func (d derivedStore) Set(f pointers.FuncID, args []int, truth bool) {
	if d.Holds(f, args) != truth {
		d.state.work += workPerFlip
		d.state.flip(f, args, truth)
	}
}

func (d derivedStore) Prepare(q *derive.Query) derive.Answers[int] {
	s := d.state
	query := s.NewQuery(q.Vars, q.Open, pointers.Formula{Subs: q.Tests}, s.Typical)
	s.work += workPerQuery
	var head []int
	return func(given []int, visit func([]int) bool) bool {
		s.work += workPerAsking
		if !s.Unify(q.Given, given, query.Binding) {
			return true
		}
		before, rounds := s.asInRule, s.rounds
		s.asInRule = true
		finished := query.Each(func() bool {
			head = query.Ground(head[:0], q.Head.Args)
			return visit(head)
		})
		s.asInRule = before
		s.work += workPerRound * int64(s.rounds-rounds)
		return finished
	}
}

// comparesExactly judges a comparison that has overflowed in a rule. To call it false
// would make the negation of the rule's head true, and a plan could rest on that.
func (s *State) comparesExactly(f *pointers.Formula, b Binding) bool {
	left, right := s.exact(&f.Sides[0], b), s.exact(&f.Sides[1], b)
	return left != nil && right != nil && f.Rel.Holds(int64(left.Cmp(right)), 0)
}

// exact is Evaluate with no limit on numbers. It returns nil for an undefined one.
func (s *State) exact(e *pointers.Expr, b Binding) *big.Rat {
	if len(e.Args) > 0 {
		return number.Exact(e.Op, s.exact(&e.Args[0], b), s.exact(&e.Args[1], b))
	}
	if code, defined := s.Evaluate(e, b); defined {
		return s.Numbers.Rat(code)
	}
	return nil
}

// settle brings the derived atoms up to date. It reports false if that may have been cut short.
func (s *State) settle() bool {
	if s.maintainer == nil {
		return true
	}
	s.maintainer.Settle()
	return s.ctx.Err() == nil
}

// DerivedFrom lists the derived predicates that a change to f can change.
func DerivedFrom(d *pointers.Domain, f pointers.FuncID) (derived []pointers.FuncID) {
	marked := make([]bool, len(d.Functions))
	marked[f] = true
	d.WithDerived(marked)
	for g := range pointers.FuncID(len(marked)) {
		if marked[g] && g != f {
			derived = append(derived, g)
		}
	}
	return derived
}

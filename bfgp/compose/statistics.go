package compose

import (
	"slices"

	"bfgp/internal/planning/state"
	"bfgp/pointers"
	"bfgp/ram"
)

// statistics is what the examples suggest about all instances. It only steers
// choices, so a wrong guess never makes a wrong result.
type statistics struct {
	objects       []float64 // by type, in the largest example
	state, wanted []float64 // by function, the share of its atoms that are true, or in the goal
	occurs        []bool    // by function: some initial state has such an atom
	// unique says, by function and argument, that in every initial state and
	// every goal the other arguments determine this one.
	unique [][]bool
	apart  map[[2]pointers.FuncID]bool // see kindsApart
}

func gatherStatistics(examples []*pointers.Instance) statistics {
	s := statistics{apart: kindsApart(examples)}
	largest := slices.MaxFunc(examples, func(a, b *pointers.Instance) int { return a.Size() - b.Size() })
	for t := range largest.Domain.Types {
		s.objects = append(s.objects, float64(max(len(largest.Members(pointers.TypeID(t))), 1)))
	}
	for f, fn := range largest.Domain.Functions {
		atoms, unique := 1.0, make([]bool, len(fn.Params))
		for i, t := range fn.Params {
			atoms *= s.objects[t]
			unique[i] = fn.Kind == pointers.Predicate && !slices.ContainsFunc(examples, func(in *pointers.Instance) bool {
				return ambiguous(in.Init[f], i) || ambiguous(in.Goal.Wanted[f], i)
			})
		}
		wanted := largest.Goal.Wanted[f].Len
		s.state = append(s.state, float64(max(largest.Init[f].Len, wanted/2, 1))/atoms)
		s.wanted = append(s.wanted, float64(max(wanted, 1))/atoms)
		s.occurs = append(s.occurs, slices.ContainsFunc(examples, func(in *pointers.Instance) bool { return in.Init[f].Len > 0 }))
		s.unique = append(s.unique, unique)
	}
	return s
}

// ambiguous reports whether two true atoms differ at one position only.
func ambiguous(facts pointers.Facts, position int) bool {
	var contexts state.Table     // an atom's other arguments
	var seen []pointers.ObjectID // by context
	var context []int
	for i := range facts.Len {
		args, value := facts.Row(i)
		if value == 0 {
			continue
		}
		context = state.Ints(state.Ints(context[:0], args[:position]), args[position+1:])
		id, added := contexts.Add(0, context)
		if added {
			seen = append(seen, args[position])
		} else if seen[id] != args[position] {
			return true
		}
	}
	return false
}

// starts reports whether some example starts with a literal like l.
func (s statistics) starts(l literal) bool {
	return l.isAtom() && !l.negated && int(l.Func) < len(s.occurs) && s.occurs[l.Func]
}

// share estimates how often a test passes. It is below 1 exactly for the tests by which a loop can seek.
func (s statistics) share(l literal) float64 {
	switch {
	case l.negated || int(l.Func) >= len(s.state):
		return 1
	case l.isAtom():
		return min(s.state[l.Func], maxShare)
	case l.View == ram.Goal || l.View == ram.GoalNot:
		return min(s.wanted[l.Func], maxShare)
	default:
		return 1
	}
}

// determines reports whether some test leaves v at most one value, once the bound variables have theirs.
func (s statistics) determines(tests []literal, v pointers.Term, bound varSet) bool {
	return slices.ContainsFunc(tests, func(l literal) bool {
		position := slices.Index(l.Args, v)
		known := !l.negated && int(l.Func) < len(s.occurs) && (l.isAtom() && s.occurs[l.Func] || l.View == ram.Goal)
		return known && position >= 0 && s.unique[l.Func][position] && l.vars().within(bound|1<<v)
	})
}

// determined grows a set of bound variables by those that they determine.
func (s statistics) determined(tests []literal, bound, among varSet) varSet {
	for v := range pointers.Var(maxVars) {
		if (among &^ bound).has(v) && s.determines(tests, v, bound) {
			return s.determined(tests, bound|1<<v, among)
		}
	}
	return bound
}

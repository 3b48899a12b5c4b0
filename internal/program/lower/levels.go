package lower

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/internal/query"
	"bfgp/pointers"
)

// Level is a query.Level with its conditions: the part of a guard that is tested
// at one depth of nested loops.
type Level struct {
	Tests []*syntax.Cond
	// Seeks says that the first of Tests is an atom whose index drives the loop.
	Seeks bool
	// Again is those Tests that the body may falsify. They are repeated after it,
	// outermost level first, and a failure moves on as it does for the Tests.
	Again []*syntax.Cond
}

// Levels plans the loops of binders, in their order. Level 0 comes before the
// loops, and level i+1 at the top of the loop of binders[i]. A Some has no body.
func Levels(d *pointers.Domain, binders []syntax.Binder, guard *syntax.Cond, body syntax.Block) []Level {
	if guard == nil {
		return make([]Level, len(binders)+1)
	}
	q, conjuncts := describe(d, binders, guard, body)
	return Planned(query.Nest(q), conjuncts)
}

// describe tells the query planner of a guard, whose conjuncts are its tests.
func describe(d *pointers.Domain, binders []syntax.Binder, guard *syntax.Cond, body syntax.Block) (query.Query, []*syntax.Cond) {
	q, conjuncts := query.Query{Vars: syntax.VarsOf(binders)}, guard.Conjuncts()
	changed := syntax.ChangesOf(d, body)
	for _, c := range conjuncts {
		test := query.Test{Binds: c.Bound(), Volatile: len(body) > 0 && changed.Affect(c)}
		for part := range c.Each {
			for term := range part.Terms {
				test.Uses = append(test.Uses, *term)
			}
			for _, b := range part.Binders {
				test.Own = append(test.Own, b.Var)
			}
			// The tests before a call or a sum may be what keeps it from going too deep, or from overflowing.
			test.Costly = test.Costly || part.Ranks() || part.Op == syntax.Invoke || isArithmetic(part)
			test.Innermost = test.Innermost || syntax.Site{Cond: part}.HasHole()
		}
		test.Indexed = c.Op == syntax.Holds && c.A.Indexed(d) && !test.Innermost
		q.Tests = append(q.Tests, test)
	}
	return q, conjuncts
}

// Planned gives a plan the conditions that its tests stand for.
func Planned(plan []query.Level, conjuncts []*syntax.Cond) []Level {
	levels := make([]Level, len(plan))
	for depth, planned := range plan {
		level := &levels[depth]
		if planned.Source != query.Scan {
			level.Tests, level.Seeks = []*syntax.Cond{conjuncts[planned.Source]}, true
		}
		for _, i := range planned.Tests {
			level.Tests = append(level.Tests, conjuncts[i])
		}
		for _, i := range planned.Again {
			level.Again = append(level.Again, conjuncts[i])
		}
	}
	return levels
}

// Sweep changes the plan of one loop for a declared variable, which must reach
// its last value even if no test passes.
func Sweep(levels []Level) []Level {
	return []Level{{}, {Tests: slices.Concat(levels[0].Tests, levels[1].Tests), Seeks: levels[1].Seeks && len(levels[0].Tests) == 0}}
}

package expand

import (
	"slices"

	"bfgp/internal/planning/moves"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// favourite is the first match of a choice among movers on a map that changes. The loops of a choice
// measure the way of every mover, each with a search of its own. But the first match mostly works,
// and a "find" gets that by going outward. Until it has been tried, the loops take it on trust.
type favourite struct {
	pending pointers.Term   // 1 until then
	objects []pointers.Term // by binder
}

// findFavourite looks for the nearest match that meets all preferences, if a distance is the only other key.
func (c *choice) findFavourite(where *syntax.Cond, keys []*syntax.Cond) syntax.Block {
	if len(keys) == 0 || !c.comparesMovers(keys[len(keys)-1]) {
		return nil
	}
	distance, tests := keys[len(keys)-1].Subs[0].A, []*syntax.Cond{where}
	for _, key := range keys[:len(keys)-1] {
		if key.Op != syntax.Prefer {
			return nil
		}
		tests = append(tests, key.Subs[0])
	}
	all := syntax.All(tests...).Clone()
	if hasHole(all) || all.Any(func(c *syntax.Cond) bool { return c.Op == syntax.Invoke }) {
		return nil
	}
	// If the key's place is in reach of any mover, it is of the nearest. So only that one is asked.
	inReach := syntax.Is(ram.Read(ram.Reachable, distance.Func, slices.Clone(distance.Args)...))
	others := slices.DeleteFunc(all.Conjuncts(), func(test *syntax.Cond) bool {
		return test.Op == syntax.Holds && test.A.View == ram.Reachable && test.A.Func == distance.Func && slices.Equal(test.A.Args, distance.Args)
	})
	nearest := some(c.binders, syntax.All(others...))
	nearest.A, nearest.Rel = syntax.CloneOperand(distance), pointers.Less

	f := &favourite{pending: c.newNumber("pending")}
	take := when(inReach, set(register(f.pending), literal(1)))
	for _, b := range c.binders {
		object := c.twin("favourite", b.Var)
		f.objects, take.Body = append(f.objects, object), append(take.Body, assign(object, b.Var))
	}
	c.favourite = f
	return syntax.Block{let(f.pending, literal(0)), declare(f.objects...), when(nearest, take)}
}

// comparesMovers reports whether a key is the least distance of a mover that is being chosen, on a map that changes.
func (c *choice) comparesMovers(key *syntax.Cond) bool {
	measure := key.Subs[0]
	if key.Op != syntax.Minimize || measure.Op != syntax.Value || measure.A.View != ram.Distance || hasHole(measure) {
		return false
	}
	analysis := moves.Of(c.Domain, measure.A.Func)
	if analysis.Fixed || !analysis.Exact {
		return false
	}
	position := analysis.Moves[0].Position
	mover := slices.Delete(slices.Clone(measure.A.Args), position, position+1)
	return slices.ContainsFunc(c.binders, func(b syntax.Binder) bool { return slices.Contains(mover, b.Var) })
}

// orPending is a test that some match is left to try, which the favourite spares.
func (f *favourite) orPending(test *syntax.Cond) *syntax.Cond {
	if f == nil {
		return test
	}
	return syntax.Any(equals(f.pending, 1), test)
}

// levelOr sets the level of the key to the favourite's, if that is pending, and otherwise runs a search for it.
func (c *choice) levelOr(level pointers.Term, key *syntax.Cond, search ...*syntax.Stmt) syntax.Block {
	f := c.favourite
	if f == nil {
		return search
	}
	own := substituted(key.Subs[0], syntax.VarsOf(c.binders), f.objects)
	return syntax.Block{otherwise(when(equals(f.pending, 1), set(register(level), own)), search...)}
}

// skipToFavourite makes a loop over matches pass over those before the favourite, none of which is as good.
func (c *choice) skipToFavourite(matches *syntax.Stmt) {
	f := c.favourite
	if f == nil {
		return
	}
	var tests []*syntax.Cond
	for i, b := range c.binders {
		tests = append(tests, syntax.Any(equals(f.pending, 0), same(b.Var, f.objects[i])))
	}
	matches.Cond = syntax.All(append(tests, matches.Cond)...)
	matches.Body = slices.Insert(matches.Body, 0, set(register(f.pending), literal(0)))
}

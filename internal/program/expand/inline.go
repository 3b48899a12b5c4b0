package expand

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// inlineBudget is the most nodes that one condition takes from definitions.
// Those that each call the next twice would otherwise double it at every level.
const inlineBudget = 300

// inlined returns a copy of c with named conditions and numbers in the place of their calls,
// where that means the same. A loop can then seek by their atoms, and the machine sees what they read.
func (x *expansion) inlined(c *syntax.Cond, isNumber bool) *syntax.Cond {
	budget := inlineBudget
	return x.inlinedWithin(&budget, c, isNumber)
}

// inlinedWithin keeps the calls whose definitions exceed what is left of a budget.
func (x *expansion) inlinedWithin(budget *int, c *syntax.Cond, isNumber bool) *syntax.Cond {
	if c.Op == syntax.Invoke {
		if body := x.bodyFor(c, *budget); body != nil && body.Op.Kind().Number == isNumber {
			*budget -= nodesOf(body)
			return x.inlinedWithin(budget, body, isNumber)
		}
		return c.Clone()
	}
	out := *c
	out.Subs = nil
	hasNumbers := c.Op == syntax.Relates || c.Op == syntax.Bind || c.Op.Kind().Number && c.Op != syntax.Truth
	copied := out.Clone()
	for _, sub := range c.Subs {
		copied.Subs = append(copied.Subs, x.inlinedWithin(budget, sub, hasNumbers))
	}
	return copied
}

func nodesOf(c *syntax.Cond) (n int) {
	for range c.Each {
		n++
	}
	return n
}

// bodyFor is the definition that a call names, on its arguments, or nil if it has to be called.
func (x *expansion) bodyFor(call *syntax.Cond, budget int) *syntax.Cond {
	d := x.written.Defined(call.Name)
	if d == nil || d.Op != syntax.Definition || nodesOf(d.Cond) > budget || x.isRecursive(d) || d.Cond.Any(needsCall) {
		return nil
	}
	vars, with := syntax.VarsOf(d.Binders), []pointers.Term(nil)
	for _, arg := range call.Subs {
		if arg.Op != syntax.Value || arg.A.View != ram.Index {
			return nil
		}
		with = append(with, arg.A.Args[0])
	}
	body := d.Cond.Clone()
	for c := range body.Each {
		for i, b := range c.Binders {
			if !slices.Contains(vars, b.Var) {
				vars, with = append(vars, b.Var), append(with, x.twin(x.Vars[b.Var].Name, b.Var))
			}
			c.Binders[i].Var = with[slices.Index(vars, b.Var)]
		}
	}
	return substituted(body, vars, with).Rewrite(x.condition)
}

// needsCall reports whether a part of a definition would be written out a second time as
// a procedure, or depends on the type of a parameter as the order of objects does.
func needsCall(c *syntax.Cond) bool {
	ordered := c.Op == syntax.Compare && c.A.View == ram.Index || c.Op.Kind().Var
	return ordered || c.Op.Kind().Sugar || c.Ranks() || c.A.View.HasPattern() || c.B.View.HasPattern() || hasHole(c)
}

// isRecursive reports whether a definition of the author's can lead to a call of itself.
func (x *expansion) isRecursive(d *syntax.Stmt) bool {
	reached := []*syntax.Stmt{d}
	for i := 0; i < len(reached); i++ {
		for c := range reached[i].Cond.Each {
			if c.Op != syntax.Invoke {
				continue
			}
			callee := x.written.Defined(c.Name)
			if callee == d {
				return true
			}
			if callee != nil && !slices.Contains(reached, callee) {
				reached = append(reached, callee)
			}
		}
	}
	return false
}

package pseudo

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// changes is what running a block may alter.
type changes struct {
	funcs []bool // by FuncID
	vars  []pointers.Term
}

func changesOf(d *pointers.Domain, b Block) *changes {
	ch := &changes{funcs: make([]bool, len(d.Functions))}
	apply := func(s pointers.SchemaID) {
		for _, e := range d.Schemas[s].Effects {
			ch.funcs[e.Atom.Func] = true
		}
	}
	b.each(func(s *Stmt) {
		switch {
		case s.Op == Act:
			apply(s.A.Schema)
		case s.Op == Travel:
			for _, move := range d.Moves(s.A.Func) {
				apply(move.Schema)
			}
		case s.moves():
			ch.vars = append(ch.vars, s.Var)
		case s.Op == For:
			ch.vars = append(ch.vars, s.Binders[0].Var)
		}
		s.Cond.each(func(c *Cond) {
			if c.moves() {
				ch.vars = append(ch.vars, c.Var)
			}
		})
	})
	return ch
}

// affect reports whether c may have another value, or bind other objects, after the changes.
func (ch *changes) affect(d *pointers.Domain, c *Cond) bool {
	bound := c.Bound()
	return slices.ContainsFunc(ch.vars, func(v pointers.Term) bool { return c.Mentions(v) || slices.Contains(bound, v) }) ||
		c.any(func(c *Cond) bool {
			reads := c.Op == Holds || c.Op == Compare || c.Op == Some && c.Rel != 0
			return reads && ch.touch(d, c.A) || c.Op == Compare && ch.touch(d, c.B)
		})
}

func (ch *changes) touch(d *pointers.Domain, o ram.Operand) bool {
	reads := func(f pointers.Formula) bool {
		for atom := range f.Atoms() {
			if ch.funcs[atom.Func] {
				return true
			}
		}
		return false
	}
	switch o.View {
	case ram.State:
		return ch.funcs[o.Func]
	case ram.Distance, ram.Reachable:
		return slices.ContainsFunc(d.Moves(o.Func), func(m pointers.Move) bool { return reads(d.Schemas[m.Schema].Pre) })
	case ram.Can:
		// An action also fails to apply when an effect reads an undefined number.
		return reads(d.Schemas[o.Schema].Pre) || !d.ZeroDefault && d.Numeric() && slices.Contains(ch.funcs, true)
	default:
		return false
	}
}

// Level is the part of a guard that is tested at one depth of nested loops.
type Level struct {
	Tests []*Cond
	// Again is those Tests that the body may falsify. They are repeated after it,
	// outermost level first, and a failure moves on as it does for the Tests.
	Again []*Cond
}

// Levels places each conjunct of a guard as far out as it can go. Level 0 comes
// before the loops, and level i+1 at the top of the loop of binders[i]. A Some
// has no body.
func Levels(d *pointers.Domain, binders []Binder, guard *Cond, body Block) []Level {
	levels := make([]Level, len(binders)+1)
	if guard == nil {
		return levels
	}
	innermost := len(binders)
	known := make([][]pointers.Term, len(levels)) // the variables that get their values at each level
	for i, b := range binders {
		known[i+1] = []pointers.Term{b.Var}
	}
	changed := changesOf(d, body)
	deepest := 0
	for _, c := range guard.Conjuncts() {
		depth, limit := innermost, 0
		if c.any(func(c *Cond) bool { return c.Op == Some && c.Rel != 0 }) {
			limit = deepest // a best match costs too much to look for ahead of the tests written before it
		}
		for depth > limit && !slices.ContainsFunc(known[depth], c.Mentions) {
			depth--
		}
		stale, bound := depth < innermost && changed.affect(d, c), c.Bound()
		if stale && bound != nil || c.any(func(c *Cond) bool { return Site{Cond: c}.HasHole() }) {
			depth, stale = innermost, false
		}
		deepest = max(deepest, depth)
		known[depth] = append(known[depth], bound...)
		levels[depth].Tests = append(levels[depth].Tests, c)
		if stale {
			levels[depth].Again = append(levels[depth].Again, c)
		}
	}
	for i, b := range binders {
		seekFirst(levels[i+1].Tests, b.Var, known[i+1][1:])
	}
	return levels
}

// seekFirst brings to the front a test by which the machine can seek v's next value.
func seekFirst(tests []*Cond, v pointers.Term, later []pointers.Term) {
	i := slices.IndexFunc(tests, func(c *Cond) bool {
		indexed := c.A.View == ram.State || c.A.View == ram.Goal || c.A.View == ram.GoalNot
		return c.Op == Holds && indexed && c.Mentions(v) && !holed(c.A) && !slices.ContainsFunc(later, c.Mentions)
	})
	if i > 0 {
		seek := tests[i]
		copy(tests[1:], tests[:i])
		tests[0] = seek
	}
}

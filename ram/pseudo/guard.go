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

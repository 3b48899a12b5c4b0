package syntax

import (
	"slices"

	"bfgp/internal/planning/moves"
	"bfgp/pointers"
	"bfgp/ram"
)

// Changes is what running a block may alter.
type Changes struct {
	domain *pointers.Domain
	funcs  []bool // by FuncID
	vars   []pointers.Term
}

// ChangesOf finds what the statements of b, at any depth, may alter.
func ChangesOf(d *pointers.Domain, b Block) Changes {
	ch := Changes{domain: d, funcs: make([]bool, len(d.Functions))}
	for s := range b.Each {
		ch.add(s)
	}
	d.WithDerived(ch.funcs)
	return ch
}

func (ch *Changes) add(s *Stmt) {
	switch kind := s.Op.Kind(); {
	case kind.Applies == TheAction:
		ch.apply(s.A.Schema)
	case kind.Applies == MovesOfTheAtom:
		for _, schema := range moves.Schemas(ch.domain, s.A.Func) {
			ch.apply(schema)
		}
	case kind.Moves:
		ch.vars = append(ch.vars, s.Var)
	case kind.Sweeps:
		ch.vars = append(ch.vars, s.Binders[0].Var)
	case kind.Writes && s.A.View == ram.Register:
		ch.vars = append(ch.vars, s.A.Args[0])
	case kind.Writes:
		ch.funcs[s.A.Func] = true
	}
	if s.Op.Kind().Opaque || s.Calls() || s.Dials(ch.domain) {
		for f := range ch.funcs {
			ch.funcs[f] = ch.funcs[f] || !ch.domain.Static(pointers.FuncID(f))
		}
	}
	for c := range s.Cond.Each {
		if c.Op.Kind().Moves {
			ch.vars = append(ch.vars, c.Var)
		}
		if c.Op == Invoke && s.Origin != nil { // it may be a path search, which keeps its work in marks
			for f, fn := range ch.domain.Functions {
				ch.funcs[f] = ch.funcs[f] || fn.Mark
			}
		}
	}
}

func (ch *Changes) apply(s pointers.SchemaID) {
	for _, e := range ch.domain.Schemas[s].Effects {
		ch.funcs[e.Atom.Func] = true
	}
}

// Moves reports whether a variable may be at another object after the changes.
func (ch Changes) Moves(v pointers.Term) bool { return slices.Contains(ch.vars, v) }

// Affect reports whether c may have another value, or bind other objects, after the changes.
func (ch Changes) Affect(c *Cond) bool {
	if slices.ContainsFunc(ch.vars, c.Mentions) || slices.ContainsFunc(c.Bound(), ch.Moves) {
		return true
	}
	return c.Any(func(c *Cond) bool {
		switch c.Op {
		case Holds, Value:
			return ch.touch(c.A)
		case Invoke:
			return slices.Contains(ch.funcs, true)
		case Compare:
			return ch.touch(c.A) || ch.touch(c.B)
		default:
			return c.Ranks() && ch.touch(c.A)
		}
	})
}

func (ch Changes) touch(o ram.Operand) bool {
	d := ch.domain
	reads := func(s pointers.SchemaID) bool {
		for atom := range d.Schemas[s].Reads() {
			if ch.funcs[atom.Func] && d.Functions[atom.Func].Kind != pointers.Cost {
				return true
			}
		}
		return false
	}
	switch o.View {
	case ram.State:
		return ch.funcs[o.Func]
	case ram.Distance, ram.Reachable:
		return slices.ContainsFunc(moves.Schemas(d, o.Func), reads)
	case ram.Can:
		return reads(o.Schema)
	default:
		return false
	}
}

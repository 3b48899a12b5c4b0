package printer

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// standApart reports whether an empty line goes between two statements.
func standApart(above, below *syntax.Stmt) bool {
	if above.Op == syntax.Definition && below.Op == syntax.Definition {
		return false
	}
	isMethod := func(s *syntax.Stmt) bool { return s.Op == syntax.Method || s.Op == syntax.Hop }
	if isMethod(above) && isMethod(below) && below.Comments == nil && sameHead(above.Cond, below.Cond) {
		return false
	}
	return above.Op.Kind().Defines || below.Op.Kind().Defines
}

// sameHead reports whether two methods make one predicate or condition.
func sameHead(a, b *syntax.Cond) bool {
	if a.Op == syntax.Not && b.Op == syntax.Not {
		return sameHead(a.Subs[0], b.Subs[0])
	}
	return a.Op == b.Op && a.Name == b.Name && a.A.Func == b.A.Func
}

// resume goes back to the scope around a definition, which may have renamed its variables.
func (p *printer) resume(scope syntax.Scope[pointers.Term], names []string) {
	p.scope, p.names = scope, names
}

func (p *printer) head(name string, params []syntax.Binder) {
	p.write(p.calledName(name), "(")
	p.binders(params)
	p.write(")")
}

func (p *printer) definition(s *syntax.Stmt) {
	p.write("define ")
	p.head(s.Name, s.Binders)
	p.write(": ")
	switch c := s.Cond; {
	case c.Op == syntax.Value && c.A.View == ram.GoalNumber && !isShort(c.A):
		p.leading(c, addend)
		p.write(" + 0") // or it would read as a condition
	case c.Op.Kind().Number:
		p.number(c, wholeLine)
	default:
		p.cond(c, syntax.Or, true)
	}
}

func (p *printer) method(s *syntax.Stmt) {
	p.write("to make ")
	atom, params := s.Cond, s.Binders
	if atom.Op == syntax.Not {
		p.write("not ")
		atom = atom.Subs[0]
	}
	name := atom.Name
	if atom.Op == syntax.Holds {
		name = p.Domain.Functions[atom.A.Func].Name
	}
	if s.Op == syntax.Hop {
		params = params[:len(params)-1]
	}
	p.head(name, params)
	if s.Op == syntax.Hop {
		start, here := syntax.VarsOf(params), s.Binders[len(params)].Var
		start[slices.Index(start, s.Var)] = here
		p.introduce(here)
		p.write(" by moves from ")
		p.call(name, start, true)
	}
	p.write(":")
}

// unwrittenMarks returns statements that never run, and that declare the marks which the tree
// reads and does not write. An edit may have removed the last statement that did.
func (p *printer) unwrittenMarks() (b syntax.Block) {
	for f, fn := range p.Domain.Functions {
		names := func(o ram.Operand) bool { return o.View == ram.State && o.Func == pointers.FuncID(f) }
		reads := func(s *syntax.Stmt) bool {
			return s.Cond.Any(func(c *syntax.Cond) bool { return names(c.A) || names(c.B) })
		}
		if !fn.Mark || p.Body.Any(func(s *syntax.Stmt) bool { return names(s.A) }) || !p.Body.Any(reads) {
			continue
		}
		var vars []pointers.Term
		for _, of := range fn.Params {
			vars, p.names = append(vars, p.NewVar("x", of)), append(p.names, "x")
		}
		write := &syntax.Stmt{Op: syntax.UnmarkAtom, A: ram.Read(ram.State, pointers.FuncID(f), vars...)}
		if fn.Kind == pointers.Number {
			write.Op, write.Cond = syntax.Set, &syntax.Cond{Op: syntax.Value, A: ram.Operand{View: ram.Number}}
		}
		never := &syntax.Stmt{Op: syntax.If, Cond: syntax.Any(), Body: syntax.Block{write}}
		if vars != nil {
			never.Body = syntax.Block{{Op: syntax.Declare, Binders: syntax.Up(vars...)}, write}
		}
		b = append(b, never)
	}
	return b
}

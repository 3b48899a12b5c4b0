package printer

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// plainBinders shows the types of a loop that has no guard to suggest them.
func (p *printer) plainBinders(binders []syntax.Binder) {
	for i, b := range binders {
		if i > 0 {
			p.write(", ")
		}
		name := p.introduce(b.Var)
		if len(binders) == 1 && !b.Down && name == p.Domain.Types[p.Vars[b.Var].Type].Name {
			p.write("each ", name)
			continue
		}
		p.write(name)
		p.domainOf(b)
	}
}

func (p *printer) binders(binders []syntax.Binder) {
	for i, b := range binders {
		if i > 0 {
			p.write(", ")
		}
		p.write(p.introduce(b.Var))
		if b.Down || !p.inferable(b.Var) {
			p.domainOf(b)
		}
	}
}

func (p *printer) domainOf(b syntax.Binder) {
	p.write(" in ")
	if b.Down {
		p.write("reversed ")
	}
	if of := p.Vars[b.Var].Type; of == ram.Numeric {
		p.write(syntax.NumberType(p.Domain))
	} else {
		p.write(syntax.Spell(p.Domain.Types[of].Name, false))
	}
}

// introduce gives a variable a name that hides nothing.
func (p *printer) introduce(v pointers.Term) string {
	if slices.Contains(p.scope.Vars, v) {
		return p.term(v)
	}
	name := p.Vars[v].Name
	if name == "" || name == "_" { // which would hide the blank
		name = "x"
	}
	p.names[v] = syntax.Numbered(name, func(name string) bool {
		return syntax.Reserved(p.Domain, name) ||
			slices.ContainsFunc(p.scope.Vars, func(u pointers.Term) bool { return p.names[u] == name })
	})
	p.scope.Introduce(v)
	return p.term(v)
}

// inferable reports whether the parser would find the type of v from its uses.
func (p *printer) inferable(v pointers.Term) bool {
	exact, introductions := false, 0
	use := func(o ram.Operand) {
		for i, arg := range o.Args {
			if of, ok := paramType(p.Domain, o, i); ok && arg == v && of == p.Vars[v].Type {
				exact = true
			}
		}
	}
	inCond := func(c *syntax.Cond) {
		use(c.A)
		use(c.B)
		if slices.ContainsFunc(c.Binders, func(b syntax.Binder) bool { return b.Var == v }) {
			introductions++
		}
	}
	for c := range p.guard.Each {
		inCond(c)
	}
	if introductions > 1 {
		return false // the uses seen may belong to another scope of v
	}
	inScope := introductions == 0 || slices.Contains(p.guard.Bound(), v)
	return exact || inScope && p.reach.Any(func(s *syntax.Stmt) bool {
		use(s.A)
		for c := range s.Cond.Each {
			inCond(c)
		}
		return exact
	})
}

// paramType is the type that an operand needs of its argument i.
func paramType(d *pointers.Domain, o ram.Operand, i int) (pointers.TypeID, bool) {
	switch {
	case o.View == ram.Index || o.View == ram.Same || o.View == ram.Register:
		return 0, false
	case o.View.HasPattern():
		return o.Pattern.Params[i], true
	case o.View == ram.Can && i < d.Schemas[o.Schema].Arity:
		return d.Schemas[o.Schema].Vars[i].Type, true
	case o.View != ram.Can && !d.Functions[o.Func].Mark && i < len(d.Functions[o.Func].Params):
		return d.Functions[o.Func].Params[i], true
	}
	return 0, false
}

package parser

import (
	"slices"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// pair is two terms that are compared, or else assigned, once their types are known.
type pair struct {
	a, b    pointers.Term
	offset  int
	compare *syntax.Cond
}

func (p *parser) describe(t pointers.Term) pointers.Variable {
	if t.IsVar() {
		return p.tree.Vars[t]
	}
	return pointers.Variable(p.tree.Domain.Constants[t.Object()])
}

// need narrows the type of a term to fit a use, or else checks that it does.
func (p *parser) need(t pointers.Term, want pointers.TypeID, offset int, use string) {
	if p.err != nil || !isTerm(t) {
		return
	}
	d, has := p.tree.Domain, p.describe(t)
	var fits bool
	switch {
	case want == ram.Numeric && p.mayBeNumber(t):
		p.makeNumber(t)
		return
	case want == ram.Numeric:
		p.fail(offset, "%s is an object, but %s needs a number", has.Name, use)
		return
	case has.Type == ram.Numeric:
		p.fail(offset, "%s is a number, but %s needs an object of type %s", has.Name, use, p.types[want])
		return
	case t.IsVar() && !p.vars[t].written && !slices.Contains(p.vars[t].needs, want):
		info := &p.vars[t]
		info.needs, info.typed = append(info.needs, want), true
		p.tree.Vars[t].Type, fits = narrowest(d, info.needs)
	default:
		fits = d.IsA(has.Type, want)
	}
	if !fits {
		p.fail(offset, "%s has type %s, but %s needs type %s", has.Name, p.types[has.Type], use, p.types[want])
	}
}

// settleTypes types the variables that no atom or action uses, and then the pairs.
func (p *parser) settleTypes() {
	if p.err != nil {
		return
	}
	p.spreadNumbers()
	p.spreadNeeds()
	p.widenParameters()
	p.spreadTypes()
	untyped := p.typeByName()
	p.widenParameters()
	for _, v := range untyped {
		if info, name := p.vars[v], p.tree.Vars[v].Name; !info.typed && len(p.types) > 1 {
			typed := name + " in TYPE"
			if info.declared {
				typed = name + " = first TYPE"
			}
			p.fail(info.offset, `nothing tells the type of %s; write %q`, name, typed)
		}
	}
	if p.err != nil {
		return
	}
	for _, link := range p.pairs {
		p.settle(link)
	}
	p.settleParameters()
}

// typeByName gives an untyped variable the type that it is called after. It lets the others
// take that of a parameter, and returns them. A parameter itself may be of any type.
func (p *parser) typeByName() (untyped []pointers.Term) {
	for v := range pointers.Term(len(p.vars)) {
		info := &p.vars[v]
		if info.typed {
			continue
		}
		if of, ok := p.types.Find(strings.TrimRight(p.tree.Vars[v].Name, "0123456789")); ok {
			p.tree.Vars[v].Type, info.typed = pointers.TypeID(of), true
		} else if !info.parameter {
			info.parameter, untyped = true, append(untyped, v)
		}
	}
	return untyped
}

// spreadTypes gives an untyped variable the type of a term that it is paired with.
func (p *parser) spreadTypes() {
	partners := map[pointers.Term][]pointers.Term{}
	var queue []pointers.Term
	for _, link := range p.pairs {
		partners[link.a], partners[link.b] = append(partners[link.a], link.b), append(partners[link.b], link.a)
		queue = append(queue, link.a, link.b)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if t == syntax.HoleArg || t.IsVar() && !p.vars[t].typed {
			continue
		}
		for _, v := range partners[t] {
			if v.IsVar() && !p.vars[v].typed {
				p.tree.Vars[v].Type, p.vars[v].typed = p.describe(t).Type, true
				queue = append(queue, v)
			}
		}
		delete(partners, t)
	}
}

// settle turns an equality across types into a Same, and refuses any other mixture.
func (p *parser) settle(link pair) {
	c := link.compare
	if c != nil && c.Op != syntax.Compare || p.isNumber(link.a) {
		return
	}
	a, b := p.describe(link.a), p.describe(link.b)
	switch d := p.tree.Domain; {
	case link.a.IsVar() && (a.Type == b.Type || !link.b.IsVar() && d.IsA(b.Type, a.Type)):
	case link.b.IsVar() && !link.a.IsVar() && d.IsA(a.Type, b.Type):
	case c != nil && (c.Rel == pointers.Equal || c.Rel == pointers.NotEqual):
		*c = *sameObject(link.a, link.b, c.Rel)
	default:
		p.fail(link.offset, `%s has type %s and %s has type %s; give them one type, as in "x in TYPE"`, a.Name, p.types[a.Type], b.Name, p.types[b.Type])
	}
}

// narrowest returns the widest type that lies within all of the given ones.
func narrowest(d *pointers.Domain, types []pointers.TypeID) (pointers.TypeID, bool) {
	within := func(t pointers.TypeID) bool {
		return !slices.ContainsFunc(types, func(super pointers.TypeID) bool { return !d.IsA(t, super) })
	}
	if i := slices.IndexFunc(types, within); i >= 0 {
		return types[i], true
	}
	var fitting []pointers.TypeID
	for t := range pointers.TypeID(len(d.Types)) {
		if within(t) {
			fitting = append(fitting, t)
		}
	}
	for _, super := range fitting {
		if !slices.ContainsFunc(fitting, func(t pointers.TypeID) bool { return !d.IsA(t, super) }) {
			return super, true
		}
	}
	return 0, false
}

package parser

import (
	"slices"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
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
	if p.err != nil {
		return
	}
	d, has := p.tree.Domain, p.describe(t)
	fits := d.IsA(has.Type, want)
	if t.IsVar() && !p.vars[t].written && !slices.Contains(p.vars[t].needs, want) {
		info := &p.vars[t]
		info.needs, info.typed = append(info.needs, want), true
		p.tree.Vars[t].Type, fits = narrowest(d, info.needs)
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
	p.spreadTypes()
	for v, info := range p.vars {
		if info.typed {
			continue
		}
		name := p.tree.Vars[v].Name
		of, ok := p.types.Find(strings.TrimRight(name, "0123456789"))
		if !ok && len(p.types) > 1 {
			typed := name + " in TYPE"
			if info.declared {
				typed = name + " = first TYPE"
			}
			p.fail(info.offset, `nothing tells the type of %s; write %q`, name, typed)
			return
		}
		p.tree.Vars[v].Type = pointers.TypeID(of)
	}
	for _, link := range p.pairs {
		p.settle(link)
	}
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
	if c != nil && c.Op != syntax.Compare {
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

package printer

import (
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// cond prints c where the loosest operator allowed bare is within: Or, And or
// Not. A "where" takes all that follows, so it is bare only in the tail.
func (p *printer) cond(c *syntax.Cond, within syntax.CondOp, tail bool) {
	negated := c.Op == syntax.Not
	inner := c
	if negated {
		inner = c.Subs[0]
	}
	junction := (c.Op == syntax.And || c.Op == syntax.Or) && len(c.Subs) > 1
	if junction && c.Op > within || inner.Op == syntax.Some && (!tail || p.losesKeys(inner)) {
		p.enclosed(func() { p.cond(c, syntax.Or, true) })
		return
	}
	start := p.scope.Mark()
	switch {
	case inner.Op == syntax.Some:
		p.write(signed(negated, "some ", "no "))
		p.search(inner)
	case inner.Op == syntax.AtLast:
		p.write(p.term(inner.Var), signed(negated, " == last", " != last"))
	case inner.Op == syntax.Holds && inner.A.View == ram.Same:
		p.write(p.term(inner.A.Args[0]), signed(negated, " is ", " is not "), p.term(inner.A.Args[1]))
	case negated:
		p.write("not ")
		p.cond(inner, syntax.Not, tail)
	case c.Op == syntax.And || c.Op == syntax.Or:
		p.junction(c, within, tail)
	default:
		p.primitive(c)
	}
	if negated {
		p.scope.EndPart(syntax.Not, start)
	}
}

// enclosed prints a part in parentheses, where no search around it matters.
func (p *printer) enclosed(part func()) {
	choosing, searching := p.choosing, p.searching
	p.choosing, p.searching = false, false
	p.write("(")
	part()
	p.write(")")
	p.choosing, p.searching = choosing, searching
}

// losesKeys reports whether the parser would give the keys of c to the search around it.
func (p *printer) losesKeys(c *syntax.Cond) bool {
	byMark := c.Ranks() && c.A.View == ram.State && p.Domain.Functions[c.A.Func].Mark
	return p.searching && (len(c.Subs) > 1 || byMark || c.Ranks() && p.choosing)
}

// signed picks the spelling of a condition that has its negation built in.
func signed(negated bool, positive, negative string) string {
	if negated {
		return negative
	}
	return positive
}

func (p *printer) junction(c *syntax.Cond, within syntax.CondOp, tail bool) {
	word, empty := "and", "true"
	if c.Op == syntax.Or {
		word, empty = "or", "false"
	}
	if len(c.Subs) == 0 {
		p.write(empty)
	}
	if len(c.Subs) > 1 {
		within = c.Op
	}
	start := p.scope.Mark()
	for i, sub := range c.Subs {
		part := func() { p.cond(sub, within, tail && i == len(c.Subs)-1) }
		if i > 0 {
			p.clause(word, part)
		} else {
			part()
		}
		p.scope.EndPart(c.Op, start)
	}
}

func (p *printer) search(c *syntax.Cond) {
	p.binders(c.Binders)
	searching := p.searching
	p.searching = true
	p.where(c.Subs[0], !c.Ranks() && len(c.Subs) == 1)
	p.searching = searching
	p.keys(c.Subs[1:])
	switch {
	case c.Rel == pointers.Less:
		p.clause("minimizing", func() { p.operand(c.A) })
	case c.Ranks():
		p.clause("maximizing", func() { p.operand(c.A) })
	}
}

func (p *printer) where(c *syntax.Cond, tail bool) {
	if c.Op != syntax.And || len(c.Subs) > 0 {
		p.write(" where ")
		p.cond(c, syntax.Or, tail)
	}
}

// keys prints each run of keys of one kind after one word.
func (p *printer) keys(keys []*syntax.Cond) {
	words := map[syntax.CondOp]string{syntax.Prefer: "preferring", syntax.Minimize: "minimizing", syntax.Maximize: "maximizing"}
	for i, key := range keys {
		part := func() {
			if key.Op == syntax.Prefer {
				p.closed(key.Subs[0])
			} else {
				p.number(key.Subs[0], addend)
			}
		}
		if i > 0 && keys[i-1].Op == key.Op {
			p.write(", ")
			part()
		} else {
			p.clause(words[key.Op], part)
		}
	}
}

// closed prints a condition that more may follow, and whose variables end with it.
func (p *printer) closed(c *syntax.Cond) {
	start := p.scope.Mark()
	p.cond(c, syntax.Or, false)
	p.scope.EndBlock(start)
}

func (p *printer) primitive(c *syntax.Cond) {
	switch c.Op {
	case syntax.Holds:
		p.operand(c.A)
		if p.hidden(c.A) {
			p.write(" != 0")
		}
	case syntax.Advances:
		p.write("next ", p.term(c.Var))
	case syntax.Retreats:
		p.write("previous ", p.term(c.Var))
	case syntax.Compare:
		p.compare(c)
	case syntax.Relates:
		p.leading(c.Subs[0], addend)
		p.write(" ", relationSign(c.Rel), " ")
		p.number(c.Subs[1], addend)
	case syntax.Leads:
		p.write(p.term(c.Var), " leads ")
		p.path(c)
	case syntax.Bind:
		p.write("(let ", p.introduce(c.Binders[0].Var), " = ")
		p.number(c.Subs[0], wholeLine)
		p.write(")")
	case syntax.Prefer, syntax.Minimize, syntax.Maximize:
		p.keys([]*syntax.Cond{c})
	default:
		p.number(c, addend)
	}
}

// hidden reports whether an operand is a fluent whose name, as a condition, is a predicate's.
func (p *printer) hidden(o ram.Operand) bool {
	return o.View == ram.State && syntax.AsCondition(p.Domain, o.Func) != o.Func
}

func relationSign(rel pointers.Relation) string {
	if rel == pointers.Equal {
		return "=="
	}
	return rel.String()
}

func (p *printer) compare(c *syntax.Cond) {
	rel := relationSign(c.Rel)
	switch {
	case c.A.View == ram.GoalNumber:
		p.write(viewWord(c.A.View))
		p.pattern(c.A, false)
		p.write(" ", rel, " ")
		p.operand(c.B)
	case c.A.View != ram.Index:
		p.operand(c.A)
		p.write(" ", rel, " ")
		p.operand(c.B)
	case c.B.View == ram.Number:
		p.write(p.term(c.A.Args[0]), " ", rel, " first")
	default:
		a, b := c.A.Args[0], c.B.Args[0]
		index := ""
		if a.IsVar() && b.IsVar() && p.Vars[a].Type != p.Vars[b].Type {
			index = "index "
		}
		p.write(index, p.term(a), " ", rel, " ", index, p.term(b))
	}
}

// viewWord is what stands before an atom or an action to select a view of it.
func viewWord(view ram.View) string {
	return [...]string{
		ram.Goal: "goal ", ram.GoalNot: "goal not ", ram.Distance: "distance ",
		ram.Reachable: "reachable ", ram.Can: "can ", ram.GoalForm: "goal ", ram.GoalNumber: "goal ", ram.Register: "",
	}[view]
}

func (p *printer) operand(o ram.Operand) {
	p.write(viewWord(o.View))
	switch o.View {
	case ram.Number:
		p.write(o.Number().String())
	case ram.GoalForm, ram.GoalNumber:
		p.pattern(o, true)
	case ram.Index, ram.Register:
		p.write(p.term(o.Args[0]))
	case ram.Can:
		p.call(p.Domain.Schemas[o.Schema].Name, o.Args, true)
	default:
		name := p.Domain.Functions[o.Func].Name
		isConstant := func() bool { _, ok := p.Domain.ConstantNames().Find(name); return ok }
		p.call(name, o.Args, len(o.Args) == 0 && (name == "_" || isConstant()))
	}
}

func (p *printer) call(name string, args []pointers.Term, parens bool) {
	if !parens && len(args) == 0 {
		p.write(syntax.Spell(name, false))
		return
	}
	p.write(p.calledName(name), "(")
	for i, arg := range args {
		if i > 0 {
			p.write(", ")
		}
		p.write(p.term(arg))
	}
	p.write(")")
}

// calledName spells a name before "(". There "goal" is a name only if it is one of the domain's.
func (p *printer) calledName(name string) string {
	if !strings.EqualFold(name, "goal") {
		return syntax.Spell(name, true)
	}
	_, isAction := p.Domain.SchemaNames().Find(name)
	f, isFunction := p.Domain.FunctionNames().Find(name)
	return syntax.Spell(name, isAction || isFunction && !p.Domain.Functions[f].Mark)
}

func (p *printer) term(t pointers.Term) string {
	switch {
	case t == syntax.HoleArg:
		return "??"
	case t == syntax.Blank:
		return "_"
	case t.IsVar():
		return syntax.Spell(p.names[t], false)
	}
	return syntax.Spell(p.Domain.Constants[t.Object()].Name, false)
}

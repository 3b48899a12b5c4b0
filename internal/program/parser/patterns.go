package parser

import (
	"slices"

	"bfgp/internal/files/source"
	"bfgp/internal/program/syntax"
	"bfgp/internal/query/pattern"
	"bfgp/pointers"
	"bfgp/ram"
)

// isPattern reports whether "goal" takes all of a factor that starts with it. Otherwise
// that compares a wanted number, as in "goal (f(x) >= _) > 3" and "goal f(x) < goal f(y)".
func isPattern(f *factorSyntax) bool {
	if f.Left == nil || !f.Left.leading().ofGoal() {
		return false
	}
	if f.Right == nil {
		return true
	}
	group := f.Left.leading().Group
	closed := group != nil && group.sum() == nil
	return !closed && f.Right.leading().View == ""
}

// goal reads a condition on the goal. The goal is a list of conjuncts, so it has
// "A and B" if it has each.
func (p *parser) goal(f *factorSyntax) *syntax.Cond {
	lead := f.Left.leading()
	negated := lead.View == "goalnot"
	lead.View = ""
	form := p.comparisonForm(f, false)
	if f.Right != nil && form.Mirrors() && !slices.Contains(form.Parts[0].Args(), syntax.HoleArg) {
		p.fail(lead.Pos.Offset, `this asks if the goal compares a fluent with itself; for the number that it wants, put "goal" on the right: "f(x) < goal f(x)"`)
	}
	if negated {
		form = form.Negated()
	}
	var all []*syntax.Cond
	for _, conjunct := range form.Conjuncts() {
		all = append(all, syntax.Is(p.conjunct(conjunct, lead.Pos.Offset)))
	}
	return syntax.All(all...)
}

func (p *parser) conjunct(f pattern.Form, offset int) ram.Operand {
	isPredicate := func(f pattern.Form) bool {
		return f.Kind == pattern.Atom && p.tree.Domain.Functions[f.Func].Kind == pointers.Predicate
	}
	switch {
	case isPredicate(f):
		return ram.Read(ram.Goal, f.Func, f.Args()...)
	case f.Kind == pattern.Not && isPredicate(f.Parts[0]):
		return ram.Read(ram.GoalNot, f.Parts[0].Func, f.Parts[0].Args()...)
	}
	return p.pattern(ram.GoalForm, f, offset)
}

// wanted reads "goal …" where a number stands.
func (p *parser) wanted(v *valueSyntax) ram.Operand {
	plain := *v
	plain.View = ""
	form := p.valueForm(&plain, true)
	if v.View == "goalnot" {
		form = form.Negated()
	}
	o := p.pattern(ram.GoalNumber, form, v.Pos.Offset)
	if p.err == nil && o.Pattern.Blanks != 1 {
		p.fail(v.Pos.Offset, `as a number, a goal pattern needs exactly one "_", as in "goal (f(x) >= _)"`)
	}
	return o
}

// pattern makes the operand of a form. A fluent alone is short for "f(x) == _".
func (p *parser) pattern(view ram.View, f pattern.Form, offset int) ram.Operand {
	if p.err != nil {
		return ram.Operand{}
	}
	if f.Kind == pattern.Atom {
		f = pattern.Comparison(f, pointers.Equal, pattern.Blank())
	}
	form, args := f.Abstracted(syntax.HoleArg)
	if slices.Contains(args, syntax.Blank) {
		p.fail(offset, `in a goal pattern, "_" stands only for a number; for any object, write "some x where goal …"`)
	}
	made, err := pattern.New(p.tree.Domain, form)
	if err != nil {
		p.fail(offset, "%v", err)
	}
	return ram.Operand{View: view, Pattern: made, Args: args}
}

// orForm reads a part of a pattern. It and those below take a name that is both a
// predicate and a fluent for the fluent if number is set.
func (p *parser) orForm(parsed *orSyntax, number bool) pattern.Form {
	number = number && parsed.sum() != nil
	var disjuncts []pattern.Form
	for _, and := range parsed.Parts {
		var conjuncts []pattern.Form
		for i := range and.Parts {
			form := p.comparisonForm(&and.Parts[i], number)
			if len(and.Parts[i].Nots)%2 == 1 {
				form = form.Negated()
			}
			conjuncts = append(conjuncts, form)
		}
		disjuncts = append(disjuncts, pattern.Join(pattern.And, conjuncts...))
	}
	return pattern.Join(pattern.Or, disjuncts...)
}

// comparisonForm reads a factor but for its Nots.
func (p *parser) comparisonForm(f *factorSyntax, number bool) pattern.Form {
	switch {
	case f.Left == nil || f.Leads != nil:
		p.fail(f.Pos.Offset, "a goal pattern has only atoms and comparisons of numbers, joined by and, or, not")
		return pattern.Form{}
	case f.Right == nil:
		return p.sumForm(f.Left, number)
	}
	return pattern.Comparison(p.sumForm(f.Left, true), relationOf(f.Relation), p.sumForm(f.Right, true))
}

func (p *parser) sumForm(s *sumSyntax, number bool) pattern.Form {
	form := p.productForm(&s.First, number || len(s.Rest) > 0)
	for i, next := range s.Rest {
		form = p.operation(form, next.Sign, p.productForm(&next.Product, true), i, next.Pos.Offset)
	}
	return form
}

func (p *parser) productForm(s *productSyntax, number bool) pattern.Form {
	form := p.valueForm(&s.First, number || len(s.Rest) > 0)
	for i, next := range s.Rest {
		form = p.operation(form, next.Sign, p.valueForm(&next.Value, true), i, next.Pos.Offset)
	}
	return form
}

// operation applies an operator that has some others before it in its row.
func (p *parser) operation(a pattern.Form, sign string, b pattern.Form, before, offset int) pattern.Form {
	if before >= source.MaxDepth {
		p.fail(offset, "there are over %d operators in a row", source.MaxDepth)
		return a
	}
	kinds := map[string]pattern.Kind{"+": pattern.Plus, "-": pattern.Minus, "*": pattern.Times, "/": pattern.Divide}
	kind, known := kinds[sign]
	if !known {
		p.fail(offset, "no goal has %q, so a goal pattern cannot", sign)
		return a
	}
	return pattern.Join(kind, a, b)
}

func (p *parser) valueForm(v *valueSyntax, number bool) (form pattern.Form) {
	number = number || v.Minus != ""
	switch {
	case v.Bare == "??":
		p.fail(v.Pos.Offset, `in a goal pattern, "??" stands only for an argument; any number is "_"`)
	case v.View != "" || v.Bare != "" || v.Total != nil || v.Path != nil:
		p.fail(v.Pos.Offset, "a goal pattern has only what a goal can have: atoms, fluents and numbers")
	case v.Number != "":
		return pattern.Literal(p.literal(v))
	case v.Group != nil:
		form = p.orForm(v.Group, number)
	case number && v.Call.Name.text() == "_" && !v.Call.Parens:
		form = pattern.Blank()
	default:
		form = p.callForm(v, number)
	}
	if v.Minus != "" {
		return pattern.Join(pattern.Minus, pattern.Literal(pointers.Decimal{}), form)
	}
	return form
}

func (p *parser) callForm(v *valueSyntax, number bool) pattern.Form {
	t, object := p.lookUp(v.Call.Name.text())
	_, function := p.functions.Find(v.Call.Name.text())
	if object && !function && p.mayBeNumber(t) {
		p.fail(v.Pos.Offset, `a goal pattern has no variables for numbers; to compare the goal's number, write "(goal f(x)) > %s"`, v.Call.Name.text())
	} else if object && !function {
		p.fail(v.Pos.Offset, "%s is an object, and a goal pattern compares only numbers", v.Call.Name.text())
	}
	atom := p.atom(ram.State, v.Call, number)
	if p.err == nil && p.tree.Domain.Functions[atom.Func].Mark {
		p.fail(v.Pos.Offset, "%s is a mark, and no goal has one", v.Call.Name.text())
	}
	if p.err != nil {
		return pattern.Form{}
	}
	return pattern.Call(atom.Func, atom.Args...)
}

package compose

import (
	"fmt"
	"slices"

	"bfgp/internal/query/pattern"
	"bfgp/pointers"
	"bfgp/ram"
)

// condition is a formula that is no literal, under a name by which it can be made. In a
// literal it stands as a predicate whose number comes after those of the domain.
type condition struct {
	name  string // others may have it too
	arity int
	vars  []pointers.Variable // the parameters, then every quantified variable
	body  pointers.Formula
	// level is set if the body says that a level can take one more step.
	level *levelStep
	// asked is set if goals have conjuncts of this form. In the body, a
	// fluent with the condition's own number is what the goal has at the "_".
	asked *pattern.Pattern
}

// conditionOf returns nil for a function of the domain.
func (a *analysis) conditionOf(f pointers.FuncID) *condition {
	if i := int(f) - len(a.domain.Functions); i >= 0 {
		return a.conditions[i]
	}
	return nil
}

// literalFor returns the literal that a formula over some variables is, or else names it.
func (a *analysis) literalFor(f pointers.Formula, vars []pointers.Variable, name string) literal {
	if l, ok := simple(f); ok {
		return l
	}
	params := firstOccurrences(f.FreeVars())
	c, old := &condition{name: name, arity: len(params)}, slices.Clone(params)
	c.body = f.Rewritten(func(t pointers.Term) pointers.Term {
		if !t.IsVar() {
			return t
		}
		if !slices.Contains(old, t) {
			old = append(old, t)
		}
		return pointers.Var(slices.Index(old, t))
	})
	for _, v := range old {
		c.vars = append(c.vars, vars[v])
	}
	if f.Op == pointers.Compare {
		c.name = a.comparisonName(f)
	}
	return holds(pointers.Atom{Func: a.name(c), Args: params}, false)
}

// name gives a condition its number. Equal conditions are one.
func (a *analysis) name(c *condition) pointers.FuncID {
	key := fmt.Sprint(c.body)
	for _, v := range c.vars {
		key += fmt.Sprint(" ", v.Type)
	}
	if f, known := a.named[key]; known {
		return f
	}
	a.named[key] = a.nextCondition()
	a.conditions = append(a.conditions, c)
	return a.named[key]
}

func (a *analysis) nextCondition() pointers.FuncID {
	return pointers.FuncID(len(a.domain.Functions) + len(a.conditions))
}

// comparisonName says what a comparison asks of the first number in it that can change.
func (a *analysis) comparisonName(f pointers.Formula) string {
	for atom := range f.Atoms() {
		if a.isAskedNumber(atom) || !a.variable(atom.Func) {
			continue
		}
		name, rising := a.domain.Functions[atom.Func].Name, slopeOf(f, atom) > 0
		switch {
		case f.Rel == pointers.Equal:
			return name + "-right"
		case f.Rel == pointers.NotEqual:
			return name + "-apart"
		case rising == (f.Rel&pointers.Greater != 0):
			return name + "-high"
		}
		return name + "-low"
	}
	return "holds"
}

// variable reports whether actions can change a function, or anything that a condition reads.
func (a *analysis) variable(f pointers.FuncID) bool {
	if int(f) < len(a.static) {
		return !a.static[f]
	}
	c := a.conditionOf(f)
	for atom := range c.body.Atoms() {
		if !a.isAskedNumber(atom) && a.variable(atom.Func) {
			return true
		}
	}
	return false
}

// isAskedNumber reports whether an atom of a condition's body is what a goal has at its "_".
func (a *analysis) isAskedNumber(atom pointers.Atom) bool { return int(atom.Func) >= len(a.static) }

// formula is the literal as one.
func (l literal) formula() pointers.Formula {
	f := pointers.Formula{Op: pointers.Holds, Atom: l.atom()}
	if l.isEquality() {
		f = pointers.Formula{Op: pointers.Same, Terms: l.Args}
	}
	if l.negated {
		return f.Negated()
	}
	return f
}

// noteGoalConditions names the forms of a goal's comparisons and disjunctions, as far as a program can read them.
func (a *analysis) noteGoalConditions(in *pointers.Instance) {
	for _, p := range pattern.Shown(in) {
		known := slices.ContainsFunc(a.conditions, func(c *condition) bool { return c.asked != nil && c.asked.Key == p.Key })
		if known || p.Blanks > 1 {
			continue
		}
		c := &condition{name: "settled", arity: len(p.Params), asked: p}
		own := pointers.Atom{Func: a.nextCondition()}
		for v, of := range p.Params {
			c.vars, own.Args = append(c.vars, pointers.Variable{Name: "x", Type: of}), append(own.Args, pointers.Var(v))
		}
		c.body = formulaOfForm(p.Form, own)
		if c.body.Op == pointers.Compare {
			c.name = a.comparisonName(c.body)
		}
		f := a.name(c)
		a.conditionOf(f).asked = p
		a.askedFor = append(a.askedFor, literal{Operand: ram.Read(ram.State, f)})
	}
}

func formulaOfForm(f pattern.Form, asked pointers.Atom) pointers.Formula {
	out := pointers.Formula{Op: pointers.And}
	switch f.Kind {
	case pattern.Atom:
		return pointers.Formula{Op: pointers.Holds, Atom: pointers.Atom{Func: f.Func, Args: f.Args()}}
	case pattern.Not:
		return formulaOfForm(f.Parts[0], asked).Negated()
	case pattern.Compare:
		return pointers.Formula{Op: pointers.Compare, Rel: f.Rel, Sides: []pointers.Expr{exprOfForm(f.Parts[0], asked), exprOfForm(f.Parts[1], asked)}}
	case pattern.Or:
		out.Op = pointers.Or
	default:
	}
	for _, part := range f.Parts {
		out.Subs = append(out.Subs, formulaOfForm(part, asked))
	}
	return out
}

func exprOfForm(f pattern.Form, asked pointers.Atom) pointers.Expr {
	op := pointers.Plus
	switch f.Kind {
	case pattern.Any:
		return pointers.Expr{Op: pointers.Fluent, Atom: asked}
	case pattern.Atom:
		return pointers.Expr{Op: pointers.Fluent, Atom: pointers.Atom{Func: f.Func, Args: f.Args()}}
	case pattern.Number:
		return pointers.Expr{Value: f.Number.Digits, Places: f.Number.Places}
	case pattern.Minus:
		op = pointers.Minus
	case pattern.Times:
		op = pointers.Times
	case pattern.Divide:
		op = pointers.Divide
	default:
	}
	e := exprOfForm(f.Parts[0], asked)
	for _, part := range f.Parts[1:] {
		e = pointers.Expr{Op: op, Args: []pointers.Expr{e, exprOfForm(part, asked)}}
	}
	return e
}

func firstOccurrences(terms []pointers.Term) (first []pointers.Term) {
	for _, t := range terms {
		if !slices.Contains(first, t) {
			first = append(first, t)
		}
	}
	return first
}

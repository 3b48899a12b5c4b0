package printer

import (
	"bfgp/internal/query/pattern"
	"bfgp/pointers"
	"bfgp/ram"
)

// operators gives the sign of each operator of patterns, and how tightly it binds.
var operators = [...]struct {
	sign  string
	binds int
}{
	pattern.Or: {"or", 1}, pattern.And: {"and", 2}, pattern.Compare: {"", comparisonBinds},
	pattern.Plus: {"+", 4}, pattern.Minus: {"-", 4}, pattern.Times: {"*", 5}, pattern.Divide: {"/", 5},
}

const comparisonBinds = 3

// pattern prints what follows "goal". A wanted number may be short unless a comparison
// starts with it, which would then read as a pattern.
func (p *printer) pattern(o ram.Operand, mayBeShort bool) {
	f := o.Pattern.Form.Over(o.Args)
	switch {
	case o.View == ram.GoalNumber && isShort(o) && mayBeShort:
		p.form(f.Parts[0], 0)
	case o.View == ram.GoalNumber, f.Mirrors(): // which the parser takes for a slip if it is bare
		p.form(f, comparisonBinds+1)
	default:
		p.form(f, comparisonBinds)
	}
}

// isShort reports whether a pattern is "f(x) == _", for which a wanted number has "f(x)".
func isShort(o ram.Operand) bool {
	f := o.Pattern.Form
	return f.Rel == pointers.Equal && f.Parts[0].Kind == pattern.Atom && f.Parts[1].Kind == pattern.Any
}

// form prints f where an operator is bare only if it binds at least so tightly.
func (p *printer) form(f pattern.Form, least int) {
	switch f.Kind {
	case pattern.Any:
		p.write("_")
	case pattern.Number:
		p.write(f.Number.String())
	case pattern.Atom:
		p.operand(ram.Read(ram.State, f.Func, f.Args()...))
	case pattern.Not:
		p.write("not ")
		p.form(f.Parts[0], 0)
	default:
		p.operation(f, least)
	}
}

func (p *printer) operation(f pattern.Form, least int) {
	op := operators[f.Kind]
	if f.Kind == pattern.Compare {
		op.sign = relationSign(f.Rel)
	}
	if op.binds < least {
		p.write("(")
		defer p.write(")")
	}
	p.form(f.Parts[0], op.binds)
	for _, part := range f.Parts[1:] {
		p.write(" ", op.sign, " ")
		p.form(part, op.binds+1)
	}
}

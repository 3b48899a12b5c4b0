package ram

import (
	"slices"
	"strings"

	"bfgp/internal/files/source"
	"bfgp/internal/query/pattern"
	"bfgp/pointers"
)

// A listing writes a pattern with each operator in front: goal(<=(+(value(p),1),value(q))).

// operatorSigns spells the operators of patterns but for comparisons. No name is like them.
var operatorSigns = []string{
	pattern.Not: "!", pattern.And: "&", pattern.Or: "|",
	pattern.Plus: "+", pattern.Minus: "-", pattern.Times: "*", pattern.Divide: "/",
}

func relationOf(sign string) (pointers.Relation, bool) {
	for rel := pointers.Less; rel <= pointers.GreaterEqual; rel++ {
		if rel.String() == sign {
			return rel, true
		}
	}
	return 0, false
}

func isOperator(token string) bool {
	_, compares := relationOf(token)
	return compares || token != "" && slices.Contains(operatorSigns, token)
}

func (p *Program) formatForm(f pattern.Form) string {
	var sign string
	switch f.Kind {
	case pattern.Any:
		return "_"
	case pattern.Number:
		return f.Number.String()
	case pattern.Atom:
		return p.formatCall(p.Domain.Functions[f.Func].Name, f.Args())
	case pattern.Compare:
		sign = f.Rel.String()
	default:
		sign = operatorSigns[f.Kind]
	}
	parts := make([]string, len(f.Parts))
	for i, part := range f.Parts {
		parts[i] = p.formatForm(part)
	}
	return sign + "(" + strings.Join(parts, ",") + ")"
}

func (p *listingParser) pattern(view View) Operand {
	offset := p.offset
	form, args := p.form(0).Abstracted()
	if p.err != nil {
		return Operand{}
	}
	made, err := pattern.New(p.program.Domain, form)
	if err != nil {
		p.failf(offset, "%v", err)
	}
	return Operand{View: view, Pattern: made, Args: args}
}

// form reads a part of a pattern.
func (p *listingParser) form(depth int) pattern.Form {
	sign, offset := p.token, p.offset
	switch {
	case depth > source.MaxDepth:
		p.failf(offset, "the pattern nests over %d levels deep", source.MaxDepth)
		return pattern.Form{}
	case isNumber(sign):
		return pattern.Literal(p.literal())
	case sign == "_" && p.ahead(1) != "(":
		p.advance()
		return pattern.Blank()
	case !isOperator(sign):
		atom := p.atom(State)
		return pattern.Call(atom.Func, atom.Args...)
	}
	rel, compares := relationOf(sign)
	p.expect(sign, "(")
	var parts []pattern.Form
	for more := true; more; more = p.accept(",") {
		parts = append(parts, p.form(depth+1))
	}
	p.expect(")")
	switch {
	case compares && len(parts) == 2:
		return pattern.Comparison(parts[0], rel, parts[1])
	case sign == "!" && len(parts) == 1:
		return parts[0].Negated()
	case compares || sign == "!":
		p.failf(offset, "%s cannot have %d operands", sign, len(parts))
		return pattern.Form{}
	}
	return pattern.Join(pattern.Kind(slices.Index(operatorSigns, sign)), parts...)
}

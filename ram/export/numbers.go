package export

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"bfgp/pointers"
	"bfgp/ram"
)

// Every runtime computes with exact rationals, in which whole numbers stay
// integers. It applies the machine's rule of overflow to each result.

// numeral spells a literal. Go's int may have only 32 bits.
func (e *emitter) numeral(d pointers.Decimal) string {
	tooLong := e.lang.Language == Go && max(d.Digits, -d.Digits) > math.MaxInt32
	if d.Places == 0 && !tooLong {
		return d.String()
	}
	e.needs[needsDecimals] = true
	return call(e.lang.global("decimal"), e.lang.quote(d.String()))
}

func (e *emitter) arithmetic(x pointers.Expr) string {
	switch x.Op {
	case pointers.Literal:
		return e.numeral(x.Number())
	case pointers.Bound:
		return strconv.Itoa(pointers.DefaultBound)
	case pointers.Fluent:
		if e.isPartial(x.Atom) {
			return call(e.funcs[x.Atom.Func]+".read", e.terms(x.Atom.Args)...)
		}
		return e.number(ram.Read(ram.State, x.Atom.Func, x.Atom.Args...))
	default:
		name := [...]string{pointers.Plus: "plus", pointers.Minus: "minus", pointers.Times: "times", pointers.Divide: "divide"}[x.Op]
		e.needs[needsPartial] = e.needs[needsPartial] || x.Op == pointers.Divide
		if e.inRule && x.Op != pointers.Divide {
			name, e.needs[needsOwnRange] = "own "+name, true
		}
		return call(e.lang.global(name), each(x.Args, e.arithmetic)...)
	}
}

// compareNumbers is compare, by way of the runtime if that must see the
// comparison, or if the language's operators cannot order a Number.
func (e *emitter) compareNumbers(left string, rel pointers.Relation, right string, varying bool) expr {
	orders := rel != pointers.Equal && rel != pointers.NotEqual
	switch {
	case varying && e.mayDrift:
		return compare(call(e.lang.global("compare"), left, right), rel, "0")
	case orders && e.lang.Language == Go:
		return compare(call("Cmp", left, right), rel, "0")
	}
	return compare(left, rel, right)
}

// isPartial reports whether an atom is a number that may be undefined.
func (e *emitter) isPartial(a pointers.Atom) bool {
	return !e.domain.ZeroDefault && e.domain.Functions[a.Func].Kind == pointers.Number
}

// mayLackValue reports whether an expression may be undefined.
func (e *emitter) mayLackValue(x pointers.Expr) bool {
	return x.Op == pointers.Divide || x.Op == pointers.Fluent && e.isPartial(x.Atom) || slices.ContainsFunc(x.Args, e.mayLackValue)
}

// undefinable reports whether a formula may read an undefined number. In a rule, that is just false.
func (e *emitter) undefinable(f pointers.Formula) bool {
	if e.inRule {
		return false
	}
	return slices.ContainsFunc(f.Sides, e.mayLackValue) || slices.ContainsFunc(f.Subs, e.undefinable)
}

// assigned declares the names of the functions that some action assigns.
func (e *emitter) assigned() string {
	var names []string
	for _, s := range e.domain.Schemas {
		for _, effect := range s.Effects {
			name := e.lang.quote(strings.ToLower(e.domain.Functions[effect.Atom.Func].Name))
			if effect.Op == pointers.Assign && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	declaration := [...]string{
		Python: "_ASSIGNED = [%s]", Go: "var Assigned = []string{%s}", CPP: "const std::set<std::string> ASSIGNED{%s};",
	}[e.lang.Language]
	return e.lang.commentLine("Actions assign these numbers, so a metric may read them with no initial value.") + "\n" +
		fmt.Sprintf(declaration, commas(names)) + "\n"
}

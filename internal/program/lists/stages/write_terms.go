package stages

import (
	"slices"
	"strconv"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// side is a variable that points at a neighbour of the cell.
func (f *frame) side(o op) string {
	name, move := "left", "previous"
	if o == right {
		name, move = "right", "next"
	}
	if f.sides[o] == "" {
		f.sides[o] = name
		f.add("var "+name+" = "+f.cell, move+" "+name)
	}
	return name
}

// number spells a number, after any statements that compute it.
func (f *frame) number(t *term) string {
	if t.scalar {
		f = f.top
	}
	if f.names[t] == "" {
		f.names[t] = f.spell(t)
	}
	return f.names[t]
}

// named is number for one that is mentioned twice.
func (f *frame) named(t *term) string {
	if t.scalar {
		f = f.top
	}
	if text := f.number(t); strings.Contains(text, " ") {
		f.names[t] = f.declare("amount", text)
	}
	return f.names[t]
}

func (f *frame) spell(t *term) string {
	switch t.op {
	case constant:
		return strconv.FormatInt(t.n, 10)
	case argument:
		return "k"
	case length:
		return f.declare("length", "count cell in cell")
	case value:
		return "value(" + f.cell + ")"
	case index:
		return "index-of(" + f.cell + ")"
	case left, right:
		return "value(" + f.side(t.op) + ")"
	case larger, smaller:
		name := f.declare([...]string{larger: "larger", smaller: "smaller"}[t.op], f.number(t.a))
		f.add(f.update(name, t.op, t.b)...)
		return name
	case magnitude:
		name := f.declare("size", f.number(t.a))
		f.add(block("if "+name+" < 0", name+" = 0 - "+name)...)
		return name
	case valueAt:
		f.indexes = true
		return "number-at(" + f.number(t.a) + ")"
	case others:
		return "(count " + f.others(t) + ")"
	case running, final:
		return f.register(t)
	case best:
		return f.newLoop().best(t)
	default:
		return "(" + f.number(t.a) + sign(t.op) + f.number(t.b) + ")"
	}
}

func sign(o op) string {
	return [...]string{plus: " + ", minus: " - ", times: " * ", quotient: " // ", remainder: " % "}[o]
}

func comparison(a string, rel pointers.Relation, b string) string {
	if rel == pointers.Equal {
		return a + " == " + b
	}
	return a + " " + rel.String() + " " + b
}

// others spells the variable and the condition of a search among the other cells.
func (f *frame) others(t *term) string {
	within := [...]string{everyCell: "", earlierCells: "other < cell and ", laterCells: "other > cell and "}[t.scope]
	return "other in cell where " + within + comparison("value(other)", t.rel, f.named(t.a))
}

// update returns the lines by which a variable becomes (variable o x).
func (f *frame) update(variable string, o op, x *term) []string {
	switch o {
	case larger, smaller:
		beaten := beats(o) ^ pointers.NotEqual
		return block("if "+comparison(variable, beaten, f.named(x)), variable+" = "+f.named(x))
	case latter:
		return []string{variable + " = " + f.number(x)}
	default:
		return []string{variable + " = " + variable + sign(o) + f.number(x)}
	}
}

// register declares a register before its loop, which is the frame's own if it is running.
func (f *frame) register(t *term) (name string) {
	if t.op == final {
		f = f.newLoop()
	}
	var condition string
	switch {
	case t.op == final && t.otherwise == stays:
		condition = f.guard(t.when)
	case t.when != nil:
		condition = f.condition(t.when, true)
	}
	for _, operand := range []*term{t.a, t.b} {
		if operand != nil {
			f.number(operand) // so that loops which it needs come before the declaration
		}
	}
	name = f.top.declare(registerName(t), strconv.FormatInt(t.n, 10))
	lines := f.step(t, name)
	if t.otherwise != stays {
		again := [...]string{clears: "0", restarts: f.number(t.a)}[t.otherwise]
		lines, condition = append(block("if "+condition, lines...), block("else", name+" = "+again)...), ""
	}
	switch {
	case t.op == final:
		f.closeLoop("for cell in cell", condition, lines...)
	case condition != "":
		f.add(block("if "+condition, lines...)...)
	default:
		f.add(lines...)
	}
	return name
}

// best writes a loop with two registers: the best key so far, and what goes with it.
func (f *frame) best(t *term) (name string) {
	wanted, key := f.number(t.a), f.named(t.b)
	record, name := f.top.declare(registerName(t), "0"), f.top.declare("chosen", "0")
	f.closeLoop("for cell in cell", "cell == first or "+comparison(key, beats(t.step), record), record+" = "+key, name+" = "+wanted)
	return name
}

func registerName(t *term) string {
	if t.step == plus && t.a.isConstant(1) {
		return "tally"
	}
	return [...]string{plus: "total", times: "product", larger: "largest", smaller: "smallest", former: "found", latter: "latest"}[t.step]
}

// step returns the lines that update a register at a cell where its condition holds.
func (f *frame) step(t *term, name string) []string {
	switch {
	case t.b != nil:
		return slices.Concat(f.update(name, t.step, t.a), f.update(name, t.then, t.b))
	case !t.seeded() || t.step == latter:
		return f.update(name, t.step, t.a)
	case t.step == former && t.op == final:
		return []string{name + " = " + f.number(t.a), "break"}
	}
	x := f.named(t.a)
	unset, takes := "cell == first", []string{name + " = " + x}
	if t.when != nil {
		seen := f.top.declare("seen", "0")
		unset, takes = seen+" == 0", append(takes, seen+" = 1")
	}
	if t.step == former {
		return block("if "+unset, takes...)
	}
	return block("if "+unset+" or "+comparison(x, beats(t.step), name), takes...)
}

// condition spells a condition, or its opposite.
func (f *frame) condition(t *term, sense bool) string {
	oriented := func(rel pointers.Relation) pointers.Relation {
		if sense {
			return rel
		}
		return rel ^ syntax.AnyRelation
	}
	switch t.op {
	case negation:
		return f.condition(t.a, !sense)
	case both:
		word := map[bool]string{true: " and ", false: " or "}[sense]
		return "(" + f.condition(t.a, sense) + word + f.condition(t.b, sense) + ")"
	case atFirst:
		return comparison(f.cell, oriented(pointers.Equal), "first")
	case atLast:
		return comparison(f.cell, oriented(pointers.Equal), "last")
	case soFar:
		if f.names[t] == "" {
			lapses := f.condition(t.a, false)
			f.names[t] = f.top.declare("lapsed", "0")
			f.add(block("if "+lapses, f.names[t]+" = 1")...)
		}
		return comparison(f.names[t], oriented(pointers.Equal), "0")
	default:
		return f.comparison(t.a, oriented(t.rel), t.b)
	}
}

// comparison says "some" or "no" where a count of other cells is only told from 0.
func (f *frame) comparison(a *term, rel pointers.Relation, b *term) string {
	if a.op == others && b.isConstant(0) && rel.Holds(0, 0) != rel.Holds(1, 0) {
		word := map[bool]string{true: "(no ", false: "(some "}[rel.Holds(0, 0)]
		return word + f.others(a) + ")"
	}
	return comparison(f.number(a), rel, f.number(b))
}

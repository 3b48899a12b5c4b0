package export

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"bfgp/domains/vectors"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// level is how tightly a Python expression binds.
type level uint8

const (
	anyExpression level = iota
	orLevel
	andLevel
	notLevel
	comparisonLevel
	sumLevel
	productLevel
	operandLevel
)

var operators = [...]struct {
	sign  string
	binds level
}{
	syntax.Plus: {"+", sumLevel}, syntax.Minus: {"-", sumLevel}, syntax.Times: {"*", productLevel},
	syntax.Quotient: {"//", productLevel}, syntax.Remainder: {"%", productLevel},
}

const (
	cellCount = "len(numbers)"
	lastIndex = cellCount + " - 1"
)

// cellRef is how Python refers to the cell of a variable: by its number alone, by its index, or as a neighbour.
type cellRef struct {
	number, index     string
	beside            pointers.Term
	step              int
	notFirst, notLast bool // known where the code is being written
}

func parenthesized(text string, binds, needed level) string {
	if binds < needed {
		return "(" + text + ")"
	}
	return text
}

func isLiteral(c *syntax.Cond, n int64) bool {
	return c.Op == syntax.Value && c.A.View == ram.Number && c.A.Value == n && c.A.Places == 0
}

// scope returns a function that forgets the variables, and what is known of them, from now on.
func (w *listWriter) scope() (end func()) {
	visible, cells := w.visible, maps.Clone(w.cells)
	return func() { w.visible, w.cells = visible, cells }
}

func (w *listWriter) bind(v pointers.Term, name string) string {
	name = w.names.local(name, w.visible)
	w.visible = append(slices.Clip(w.visible), &variable{name: name, term: v})
	return name
}

func (w *listWriter) bindNumber(v pointers.Term) string {
	return w.bind(v, words(w.Vars[v].Name, "number"))
}

// bindFirstFree gives a variable the first of some names that no other has.
func (w *listWriter) bindFirstFree(v pointers.Term, names ...string) string {
	free := slices.IndexFunc(names, func(name string) bool {
		return !slices.ContainsFunc(w.visible, func(u *variable) bool { return u.name == name })
	})
	return w.bind(v, names[max(free, 0)])
}

// loops binds variables that are used within some statements, and returns their "for" clauses.
// The last one's range takes over a first conjunct that it can; guard is the rest.
func (w *listWriter) loops(binders []syntax.Binder, where *syntax.Cond, within syntax.Block) (clauses []string, guard *syntax.Cond) {
	conjuncts := where.Conjuncts()
	for n, b := range binders {
		_, redeclared := w.cells[b.Var]
		w.beyond = w.beyond || redeclared || w.Vars[b.Var].Type != vectors.Cell
		var over, name string
		switch {
		case !within.Mentions(b.Var):
			over, name = "numbers", "_"
		case w.needsOnlyNumber(b.Var, within):
			over, name = "numbers", w.bindFirstFree(b.Var, "number", "other")
			w.cells[b.Var] = cellRef{number: name}
		default:
			over = call("range", cellCount)
			if n == len(binders)-1 && len(conjuncts) > 0 && w.boundedRange(b.Var, conjuncts[0]) != "" {
				over, conjuncts = w.boundedRange(b.Var, conjuncts[0]), conjuncts[1:]
			}
			name = w.bindFirstFree(b.Var, "i", "j", "m")
			w.cells[b.Var] = cellRef{index: name}
		}
		if b.Down {
			over = call("reversed", over)
		}
		clauses = append(clauses, "for "+name+" in "+over)
	}
	if len(conjuncts) > 0 {
		guard = syntax.All(conjuncts...)
	}
	return clauses, guard
}

// boundedRange is the indices of v that a comparison with another cell allows, or "" if c is none.
func (w *listWriter) boundedRange(v pointers.Term, c *syntax.Cond) string {
	if c.Op != syntax.Compare || c.A.View != ram.Index || c.B.View != ram.Index {
		return ""
	}
	a, b := c.A.Args[0], c.B.Args[0]
	if c.Rel == pointers.Greater {
		a, b = b, a
	}
	switch {
	case c.Rel != pointers.Greater && c.Rel != pointers.Less, a == b:
		return ""
	case a == v:
		return call("range", w.index(b))
	case b == v:
		return call("range", w.index(a)+" + 1", cellCount)
	}
	return ""
}

// needsOnlyNumber reports whether some statements only read the value of a variable's cell, and change no cell.
func (w *listWriter) needsOnlyNumber(v pointers.Term, b syntax.Block) bool {
	elsewhere := func(o ram.Operand) bool {
		readsValue := o.View == ram.State && w.Domain.Functions[o.Func].Name == "value"
		return slices.Contains(o.Args, v) && !readsValue
	}
	return !b.Any(func(s *syntax.Stmt) bool {
		actsOnIndex := s.Op == syntax.Act && slices.Contains(s.A.Args, v) && slices.ContainsFunc(w.Domain.Schemas[s.A.Schema].Effects, w.readsIndex)
		return w.changesCells(s) || actsOnIndex || s.Op == syntax.Assign && s.From == v || s.Cond.Any(func(c *syntax.Cond) bool {
			return elsewhere(c.A) || elsewhere(c.B) || c.Op.Kind().Var && c.Var == v
		})
	})
}

func (w *listWriter) readsIndex(e pointers.Effect) bool {
	return e.Value.Op == pointers.Fluent && w.Domain.Functions[e.Value.Atom.Func].Name == "index-of"
}

func (w *listWriter) changesCells(s *syntax.Stmt) bool {
	return s.Op == syntax.Act && slices.ContainsFunc(w.Domain.Schemas[s.A.Schema].Effects, func(e pointers.Effect) bool {
		return w.Domain.Functions[e.Atom.Func].Name == "value"
	})
}

// index spells where a cell is. A neighbour stays within the list.
func (w *listWriter) index(v pointers.Term) string {
	ref := w.cells[v]
	own := w.cells[ref.beside]
	switch {
	case ref.step < 0 && own.notFirst:
		return own.index + " - 1"
	case ref.step < 0:
		return call("max", own.index+" - 1", "0")
	case ref.step > 0 && own.notLast:
		return own.index + " + 1"
	case ref.step > 0:
		return call("min", own.index+" + 1", lastIndex)
	}
	w.beyond = w.beyond || ref.index == ""
	return ref.index
}

// assume notes which cells are not at an end of the list, given that a condition is true or false.
func (w *listWriter) assume(c *syntax.Cond, holds bool) {
	atFirst := c.Op == syntax.Compare && c.A.View == ram.Index && c.B.View == ram.Number
	switch {
	case c.Op == syntax.Not:
		w.assume(c.Subs[0], !holds)
	case c.Op == syntax.And && holds, c.Op == syntax.Or && !holds:
		for _, sub := range c.Subs {
			w.assume(sub, holds)
		}
	case c.Op == syntax.AtLast && !holds:
		ref := w.cells[c.Var]
		ref.notLast = true
		w.cells[c.Var] = ref
	case atFirst && c.Rel.Holds(0, 0) != holds:
		ref := w.cells[c.A.Args[0]]
		ref.notFirst = true
		w.cells[c.A.Args[0]] = ref
	}
}

// operand spells a number that is read. It binds as tightly as a sum at least.
func (w *listWriter) operand(o ram.Operand) string {
	switch {
	case o.View == ram.Number && o.Places == 0:
		return strconv.FormatInt(o.Value, 10)
	case o.View == ram.Index:
		return w.index(o.Args[0])
	case o.View == ram.Register:
		for _, v := range slices.Backward(w.visible) {
			if v.term == o.Args[0] {
				return v.name
			}
		}
	case o.View == ram.State:
		return w.fluent(o)
	}
	w.beyond = true
	return ""
}

func (w *listWriter) fluent(o ram.Operand) string {
	switch name := w.Domain.Functions[o.Func].Name; {
	case name == "value" && w.cells[o.Args[0]].number != "":
		return w.cells[o.Args[0]].number
	case name == "value":
		return "numbers[" + w.index(o.Args[0]) + "]"
	case name == "index-of":
		return w.index(o.Args[0])
	case name == "result":
		w.usesResult = true
		return name
	case o.Func == vectors.SecondArgument:
		return "k"
	}
	w.beyond = true
	return ""
}

// number spells a number for a place that needs some level.
func (w *listWriter) number(c *syntax.Cond, needed level) string {
	switch {
	case c.Op == syntax.Value:
		text := w.operand(c.A)
		if strings.HasSuffix(text, " 1") { // the index of a neighbour
			return parenthesized(text, sumLevel, needed)
		}
		return text
	case c.Op == syntax.Minus && isLiteral(c.Subs[0], 0):
		return "-" + w.number(c.Subs[1], operandLevel)
	case int(c.Op) < len(operators) && operators[c.Op].sign != "":
		return w.arithmetic(c, needed)
	case c.Op == syntax.Count || c.Op == syntax.Sum:
		return w.total(c, needed)
	case c.Op == syntax.Invoke && w.defined[c.Name] != "":
		return call(w.defined[c.Name], each(c.Subs, func(arg *syntax.Cond) string { return w.number(arg, anyExpression) })...)
	}
	w.beyond = true
	return ""
}

func (w *listWriter) arithmetic(c *syntax.Cond, needed level) string {
	op, by := operators[c.Op], c.Subs[1]
	divisor := w.number(by, op.binds+1)
	text := w.number(c.Subs[0], op.binds) + " " + op.sign + " " + divisor
	neverZero := by.Op == syntax.Value && by.A.View == ram.Number && by.A.Value != 0
	if c.Op >= syntax.Quotient && !neverZero {
		return parenthesized(text+" if "+divisor+" else 0", anyExpression, needed)
	}
	return parenthesized(text, op.binds, needed)
}

// total spells a Count or a Sum. One over all cells is the length, and one over the cell at an index is a look-up.
func (w *listWriter) total(c *syntax.Cond, needed level) string {
	defer w.scope()()
	v, where := c.Binders[0].Var, c.Subs[0]
	overCells := len(c.Binders) == 1 && w.Vars[v].Type == vectors.Cell
	comparesIndex := where.Op == syntax.Compare && where.A.View == ram.State && w.Domain.Functions[where.A.Func].Name == "index-of"
	switch {
	case c.Op == syntax.Count && overCells && len(where.Conjuncts()) == 0:
		return cellCount
	case c.Op == syntax.Count:
		return call("sum", w.generator(c, func() string { return "1" }))
	case overCells && comparesIndex && where.Rel == pointers.Equal && where.A.Args[0] == v && where.B.View == ram.Register:
		i := w.operand(where.B)
		w.cells[v] = cellRef{index: i}
		return parenthesized(w.number(c.Subs[1], orLevel)+" if 0 <= "+i+" < "+cellCount+" else 0", anyExpression, needed)
	}
	return call("sum", w.generator(c, func() string { return w.number(c.Subs[1], anyExpression) }))
}

// generator spells what item gives for each match of a search.
func (w *listWriter) generator(c *syntax.Cond, item func() string) string {
	clauses, guard := w.loops(c.Binders, c.Subs[0], syntax.Block{{Op: syntax.If, Cond: c}})
	if guard != nil {
		clauses = append(clauses, "if "+w.condition(guard, orLevel))
	}
	return item() + " " + strings.Join(clauses, " ")
}

// condition spells a condition for a place that needs some level.
func (w *listWriter) condition(c *syntax.Cond, needed level) string {
	switch {
	case c.Op == syntax.And || c.Op == syntax.Or:
		return w.connective(c, needed)
	case c.Op == syntax.Not && c.Subs[0].Op == syntax.AtLast:
		return w.index(c.Subs[0].Var) + " < " + lastIndex
	case c.Op == syntax.Not:
		return "not " + w.condition(c.Subs[0], sumLevel)
	case c.Op == syntax.Some && len(c.Subs) == 1 && !c.Ranks():
		defer w.scope()()
		clauses, guard := w.loops(c.Binders, c.Subs[0], syntax.Block{{Op: syntax.If, Cond: c}})
		if guard == nil {
			guard = syntax.All()
		}
		return call("any", w.condition(guard, anyExpression)+" "+strings.Join(clauses, " "))
	}
	x := w.comparison(c)
	w.beyond = w.beyond || x.rel == 0 || x.rel == always
	return parenthesized(w.lang.expr(x), comparisonLevel, needed)
}

func (w *listWriter) connective(c *syntax.Cond, needed level) string {
	defer w.scope()()
	word, binds, empty := " and ", andLevel, w.lang.yes
	if c.Op == syntax.Or {
		word, binds, empty = " or ", orLevel, w.lang.no
	}
	if len(c.Subs) == 0 {
		return empty
	}
	var parts []string
	for _, sub := range c.Subs {
		parts = append(parts, w.condition(sub, notLevel))
		w.assume(sub, c.Op == syntax.And)
	}
	return parenthesized(strings.Join(parts, word), binds, needed)
}

// comparison has no relation if c is none.
func (w *listWriter) comparison(c *syntax.Cond) expr {
	switch {
	case c.Op == syntax.Compare:
		return compare(w.operand(c.A), c.Rel, w.operand(c.B))
	case c.Op == syntax.Relates:
		return compare(w.number(c.Subs[0], sumLevel), c.Rel, w.number(c.Subs[1], sumLevel))
	case c.Op == syntax.AtLast:
		return compare(w.index(c.Var), pointers.Equal, lastIndex)
	case c.Op == syntax.Holds && c.A.View == ram.Same:
		return compare(w.index(c.A.Args[0]), pointers.Equal, w.index(c.A.Args[1]))
	case c.Op == syntax.Holds:
		return compare(w.operand(c.A), pointers.NotEqual, "0")
	}
	return compare("", 0, "")
}

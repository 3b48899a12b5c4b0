package translator

import (
	"slices"
	"strings"

	"bfgp/internal/files/source"
	"bfgp/pointers"
)

// textDomain is a domain in BFGP++ text, parsed but for the kinds of its functions.
type textDomain struct {
	file      source.File
	parts     sections
	functions nameTable
	actions   []textSchema
}

type textSchema struct {
	textAction
	pre, effects []relation
}

func parseTextDomain(file source.File) *textDomain {
	tree := parseText(file, "domain")
	tree.sections.check(file, "a domain", "[DOMAIN]", "[TYPES]", "[CONSTANTS]", "[FUNCTIONS]", "[ACTIONS]", "[ACTION]")
	tree.sections.body(file, "[ACTIONS]").finish("[ACTION]:")
	d := &textDomain{file: file, parts: tree.sections}
	for s := d.parts.body(file, "[FUNCTIONS]"); s.peek() != endOfText; {
		d.functions.add(s.name("the name of a function").text)
		s.expect('(')
		for opened := s.pos - 1; s.more(opened); {
			s.next()
		}
	}
	for _, a := range tree.actions {
		a.parts.check(file, "an action", "[TYPE]", "[PRECONDITIONS]", "[EFFECTS]", "[ACTION]")
		pre, effects := a.parts.body(file, "[PRECONDITIONS]"), a.parts.body(file, "[EFFECTS]")
		d.actions = append(d.actions, textSchema{a, pre.relations(), effects.relations()})
	}
	return d
}

// candidates marks the functions that the actions only compare with, and set to,
// 0 and 1. Those that they do not use at all are marked as asked.
func (d *textDomain) candidates(unused bool) []bool {
	marked := slices.Repeat([]bool{unused}, len(d.functions.names))
	used := make([]bool, len(marked))
	for _, a := range d.actions {
		for _, rel := range slices.Concat(a.pre, a.effects) {
			_, isBit := rel.bit()
			for _, side := range []form{rel.left, rel.right} {
				if f, ok := d.functions.find(side.head()); ok {
					marked[f], used[f] = isBit && (marked[f] || !used[f]), true
				}
			}
		}
	}
	return marked
}

// resolve builds the domain in which the marked functions are predicates.
func (d *textDomain) resolve(predicates []bool) *pointers.Domain {
	r := newDomainResolver(d.file, bfgpText, title(d.parts.body(d.file, "[DOMAIN]")).text)
	if r.domain.Name == "" {
		fail(d.file, 0, "expected [DOMAIN]: and a name")
	}
	r.domain.ZeroDefault = true
	r.declareTypes(d.parts.body(d.file, "[TYPES]"))
	r.declareObjects(d.parts.body(d.file, "[CONSTANTS]"))
	r.domain.Constants = r.objects
	for s := d.parts.body(d.file, "[FUNCTIONS]"); s.peek() != endOfText; {
		name, kind := s.name("the name of a function"), pointers.Number
		if f, _ := d.functions.find(name.text); predicates[f] {
			kind = pointers.Predicate
		}
		s.expect('(')
		r.declareFunction(name, s, kind)
	}
	var schemas nameTable
	r.domain.Schemas = make([]pointers.Schema, len(d.actions))
	for i, a := range d.actions {
		r.domain.Schemas[i] = r.textSchema(a, &schemas)
	}
	return r.domain
}

// title reads the name of a domain or an instance, if it has one.
func title(s *scanner) word {
	if s.peek() == endOfText {
		return word{}
	}
	name := s.name("a name")
	s.finish("the next heading")
	return name
}

func (r *resolver) textSchema(a textSchema, schemas *nameTable) pointers.Schema {
	s := scanPart(r.file, a.signature)
	name := s.name("the action's name")
	r.startSchema(name, schemas)
	s.expect('(')
	r.declareVariables(s, true)
	s.finish("[TYPE]:")
	kind := title(a.parts.body(r.file, "[TYPE]"))
	if kind.text != "" && !kind.is("math") && !kind.is("memory") {
		r.unknown(kind, "type of action", []string{"math", "memory"})
	}
	schema := pointers.Schema{Name: name.text, Arity: len(r.vars), Vars: r.vars, SetsFlags: kind.is("math")}
	schema.Pre.Subs = slices.Grow(schema.Pre.Subs, len(a.pre))
	for _, rel := range a.pre {
		join(&schema.Pre, r.textCondition(rel))
	}
	schema.Effects = slices.Grow(schema.Effects, len(a.effects))
	for _, rel := range a.effects {
		schema.Effects = append(schema.Effects, r.textEffect(rel))
	}
	zeroesFirst(&schema)
	return schema
}

// textLiteral resolves (p(...)=0) or (p(...)=1) where p is a predicate.
func (r *resolver) textLiteral(rel relation) (atom pointers.Atom, value, ok bool) {
	if !rel.left.isList() {
		return atom, false, false
	}
	f, name := r.function(rel.left, "function")
	if r.domain.Functions[f].Kind != pointers.Predicate {
		return atom, false, false
	}
	value, ok = rel.bit()
	if !ok {
		r.fail(rel.operator, "%s is a predicate, and can only equal 0 or 1", name)
	}
	return r.atom(f, rel.left), value, true
}

func (r *resolver) textCondition(rel relation) pointers.Formula {
	if atom, value, ok := r.textLiteral(rel); ok {
		return literal(pointers.Formula{Op: pointers.Holds, Atom: atom}, value)
	}
	left, right := r.expr(rel.left), r.expr(rel.right)
	switch rel.operator.text {
	case "+":
		sum := pointers.Expr{Op: pointers.Plus, Args: []pointers.Expr{left, right}}
		return compare(sum, pointers.Less, pointers.Expr{Op: pointers.Bound})
	case "-":
		return compare(left, pointers.GreaterEqual, right)
	}
	relation, ok := relationOf(rel.operator.text)
	if !ok {
		r.fail(rel.operator, "the operator %s is not supported in a condition; use one of = != < <= > >= + -", rel.operator)
	}
	return compare(left, relation, right)
}

func (r *resolver) textEffect(rel relation) pointers.Effect {
	if atom, value, ok := r.textLiteral(rel); ok && value {
		return pointers.Effect{Op: pointers.Add, Atom: atom}
	} else if ok {
		return pointers.Effect{Op: pointers.Delete, Atom: atom}
	}
	var op pointers.EffectOp
	switch operator := rel.operator.text; {
	case operator == "=":
		op = pointers.Assign
	case operator == "+=":
		op = pointers.Increase
	case operator == "-=":
		op = pointers.Decrease
	case operator == "-":
		op = pointers.Subtract
	case strings.ContainsAny(operator, "~&|^") || operator == "<<=" || operator == ">>=":
		unsupported(r.file, rel.operator, "bit-vector operators")
	default:
		r.fail(rel.operator, "the operator %s is not supported in an effect; use one of = += -= -", rel.operator)
	}
	if !rel.left.isList() {
		r.fail(rel.left.word, "an effect must start with a function, not with %s", rel.left.word)
	}
	return pointers.Effect{Op: op, Atom: r.fluent(rel.left), Value: r.expr(rel.right)}
}

// zeroesFirst makes assignments of 0 to numbers behave as deletes do.
func zeroesFirst(s *pointers.Schema) {
	rank := func(e pointers.Effect) int {
		if e.Op == pointers.Assign && e.Value.Op == pointers.Literal && e.Value.Value == 0 {
			return 0
		}
		return 1
	}
	byRank := func(a, b pointers.Effect) int { return rank(a) - rank(b) }
	if slices.IsSortedFunc(s.Effects, byRank) {
		return
	}
	last := s.Effects[len(s.Effects)-1]
	slices.SortStableFunc(s.Effects, byRank)
	if s.SetsFlags && rank(last) == 0 { // the flags must still come from a result of 0
		s.Effects = append(s.Effects, pointers.Effect{Op: pointers.Subtract, Atom: last.Atom, Value: pointers.Expr{Op: pointers.Fluent, Atom: last.Atom}})
	}
}

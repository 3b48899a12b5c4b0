package parser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bfgp/internal/files/source"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// varInfo is what the parser knows about a variable.
type varInfo struct {
	offset   int
	declared bool              // by "var"
	written  bool              // its type was given
	typed    bool              // its type is known, or at least bounded
	needs    []pointers.TypeID // by its uses
	// A parameter takes its type from the terms that it meets, if nothing bounds it.
	parameter bool
	undecided bool // it may turn out to be a number
}

func (p *parser) newVariable(name nameSyntax, of *nameSyntax) pointers.Term {
	v := p.tree.NewVar(name.text(), pointers.Root)
	p.vars = append(p.vars, varInfo{offset: name.Pos.Offset, written: of != nil, typed: of != nil})
	if of != nil {
		p.tree.Vars[v].Type = p.typeNamed(*of)
	}
	return v
}

func (p *parser) introduce(name nameSyntax, of *nameSyntax) pointers.Term {
	v := p.newVariable(name, of)
	p.scope.Introduce(v)
	if len(p.scope.Vars) > ram.MaxPointers {
		p.fail(name.Pos.Offset, "there are over %d variables at once", ram.MaxPointers)
	}
	return v
}

// binders introduces variables. Only a loop over one variable may move a "var".
func (p *parser) binders(list []binderSyntax, mayMove bool) []syntax.Binder {
	binders := make([]syntax.Binder, len(list))
	for i, b := range list {
		name, offset := b.Name.text(), b.Name.Pos.Offset
		v, known := p.lookUp(name)
		switch declared := known && v.IsVar() && p.vars[v].declared; {
		case p.err != nil:
			return binders[:i]
		case declared && mayMove:
			if b.Type != nil {
				p.need(v, p.typeNamed(*b.Type), offset, "this loop")
			}
		case declared:
			p.fail(offset, `%s is already a "var"; use a new name here, and then assign it with "%[1]s = …"`, name)
		case known && slices.Contains(syntax.VarsOf(binders[:i]), v):
			p.fail(offset, "%s is listed twice", name)
		default:
			v = p.introduce(b.Name, b.Type)
		}
		binders[i] = syntax.Binder{Var: v, Down: b.Reversed}
	}
	return binders
}

func (p *parser) lookUp(name string) (pointers.Term, bool) {
	for _, v := range slices.Backward(p.scope.Vars) {
		if p.err == nil && p.tree.Vars[v].Name == name {
			return v, true
		}
	}
	c, ok := p.constants.Find(name)
	return pointers.Const(pointers.ObjectID(c)), ok
}

// isKnown reports whether a name is that of a term, a function, a procedure or a definition.
func (p *parser) isKnown(name string) bool {
	_, isTerm := p.lookUp(name)
	_, isFunction := p.functions.Find(name)
	_, isCallable := p.callables.Find(name)
	return isTerm || isFunction || isCallable
}

func (p *parser) isAction(name string) bool {
	_, ok := p.schemas.Find(name)
	return ok
}

// term resolves a variable or a constant. After an error it gives HoleArg.
func (p *parser) term(n nameSyntax) pointers.Term {
	name := n.text()
	if t, ok := p.lookUp(name); ok {
		return t
	} else if p.err != nil {
		return syntax.HoleArg
	}
	known := slices.Clone(p.constants)
	for _, v := range p.scope.Vars {
		known = append(known, p.tree.Vars[v].Name)
	}
	hint := source.Hint(name, known)
	before, _, hyphenated := strings.Cut(name, "-")
	switch {
	case name == "_":
		p.fail(n.Pos.Offset, "%v", syntax.ErrBlank)
	case hyphenated && slices.Contains(known, before):
		p.fail(n.Pos.Offset, `unknown variable %.80q; to subtract, put spaces around "-"`, name)
	case slices.ContainsFunc(p.outside, func(v pointers.Term) bool { return p.tree.Vars[v].Name == name }):
		p.fail(n.Pos.Offset, `%.80q is out of scope here: a procedure, a method or a definition sees only its parameters; pass it as one, or keep it in a mark such as "%[1]s() = 0"`, name)
	case p.introducedBefore(name, n.Pos.Offset):
		p.fail(n.Pos.Offset, `%.80q is out of scope here: a variable lasts only for its block, and not past "no", "not" or "or"`, name)
	case hint != "":
		p.fail(n.Pos.Offset, "unknown variable %.80q%s", name, hint)
	default:
		p.fail(n.Pos.Offset, `unknown variable %.80q; introduce it with "for", "find", "some" or "var" (a problem's objects cannot be named)`, name)
	}
	return syntax.HoleArg
}

func (p *parser) introducedBefore(name string, offset int) bool {
	for v, info := range p.vars {
		if p.tree.Vars[v].Name == name && info.offset < offset {
			return true
		}
	}
	return false
}

// argument resolves a variable, a constant or a hole.
func (p *parser) argument(s *sumSyntax) pointers.Term {
	switch v := s.sole(); {
	case v == nil || v.View != "" || v.Minus != "":
	case v.Bare == "??":
		return syntax.HoleArg
	case v.Bare != "":
		p.fail(v.Pos.Offset, "unexpected %q (a keyword; as a name it needs quotes)", v.Bare)
	case v.Call != nil && !v.Call.Parens:
		return p.term(v.Call.Name)
	}
	p.fail(s.leading().Pos.Offset, "only a variable or a constant can stand here; numbers are arguments only of procedures and definitions")
	return syntax.HoleArg
}

// isBlank reports whether an argument is "_", and no variable has that name.
func (p *parser) isBlank(s *sumSyntax) bool {
	v := s.sole()
	if !p.isObject(v) || v.Call.Name.text() != "_" {
		return false
	}
	_, taken := p.lookUp("_")
	return !taken
}

func (p *parser) variable(n nameSyntax) pointers.Term {
	t := p.term(n)
	if !t.IsVar() {
		p.fail(n.Pos.Offset, "%s is a constant, and a variable is needed here", n.text())
	}
	return t
}

// find looks a name up, and otherwise fails with the list of all, or a near name among those and others.
func (p *parser) find(kind string, names pointers.Names, n nameSyntax, others ...string) (int, bool) {
	i, ok := names.Find(n.text())
	if !ok && p.err == nil {
		hint := source.Hint(n.text(), slices.Concat(names, others))
		if hint == "" {
			hint = fmt.Sprintf("; the domain has %.400s", cmp.Or(strings.Join(names, ", "), "none"))
		}
		p.fail(n.Pos.Offset, "unknown %s %.80q%s", kind, n.text(), hint)
	}
	return i, ok
}

func (p *parser) typeNamed(n nameSyntax) pointers.TypeID {
	t, _ := p.find("type", p.types, n)
	return pointers.TypeID(t)
}

// misplaced explains a name that belongs to another namespace, or to the language.
func (p *parser) misplaced(call *callSyntax, names, others pointers.Names, advice string) {
	name, offset := call.Name.text(), call.Name.Pos.Offset
	if _, ok := names.Find(name); ok {
		return
	}
	_, other := others.Find(name)
	_, startsStatement := syntax.StmtWithWord(name)
	switch {
	case other:
		p.fail(offset, advice, name)
	case name == "count" || name == "sum":
		p.fail(offset, `write "(count x where CONDITION)" or "(sum f(x) for x where CONDITION)"`)
	case (syntax.Keyword(name) || startsStatement) && call.Parens:
		p.fail(offset, `write %q with a space after it, and no parentheses`, name)
	}
}

func (p *parser) action(call *callSyntax) ram.Operand {
	p.misplaced(call, p.schemas, slices.Concat(p.functions, p.namesOf(syntax.Definition)), `%s is not an action; test it with "if", or make it true with an action, "travel" or "make"`)
	p.misplaced(call, p.schemas, p.callables, `%s is a procedure, and "can" tests only an action`)
	s, ok := p.find("action", p.schemas, call.Name, p.namesOf(syntax.Procedure)...)
	if !ok {
		return ram.Operand{}
	}
	return ram.Call(pointers.SchemaID(s), p.arguments(call, p.tree.Domain.Schemas[s].Params(), nil)...)
}

// function takes a name that is both a predicate and a fluent for the fluent if a number must stand here.
func (p *parser) function(call *callSyntax, number bool) (pointers.FuncID, bool) {
	p.misplaced(call, p.functions, p.schemas, `%s is an action, not a predicate; "can %[1]s(…)" tests whether it applies`)
	p.misplaced(call, p.functions, p.callables, `%s is defined by the program, and only a predicate or a fluent of the domain can stand here`)
	f, ok := p.find("predicate or fluent", p.functions, call.Name, p.callables...)
	if ok && !number {
		return syntax.AsCondition(p.tree.Domain, pointers.FuncID(f)), true
	}
	return pointers.FuncID(f), ok
}

func (p *parser) atom(view ram.View, call *callSyntax, number bool) ram.Operand {
	f, ok := p.function(call, number)
	if !ok {
		return ram.Operand{}
	}
	return ram.Read(view, f, p.arguments(call, p.tree.Domain.Functions[f].Params, p.markParams[f])...)
}

func (p *parser) travel(call callSyntax, to *sumSyntax) ram.Operand {
	f, ok := p.function(&call, false)
	if !ok {
		return ram.Operand{}
	}
	fn, moves := p.tree.Domain.Functions[f], p.tree.Domain.Moves(f)
	switch {
	case moves == nil:
		p.fail(call.Name.Pos.Offset, "travel cannot change %s: no action only moves one of its arguments", fn.Name)
	case to != nil && len(call.Args) != len(fn.Params)-1:
		p.fail(call.Name.Pos.Offset, `argument %d of %s goes after "to", and only the others before it`, moves[0].Position+1, fn.Name)
	case to != nil:
		call.Args = slices.Insert(call.Args, moves[0].Position, *to)
	}
	return p.atom(ram.State, &call, false)
}

// arguments takes, for a mark, the variables that stand for its parameters.
func (p *parser) arguments(call *callSyntax, params []pointers.TypeID, ofMark []pointers.Term) []pointers.Term {
	name := call.Name.text()
	if len(call.Args) != len(params) {
		types := make([]string, len(params))
		for i, t := range params {
			types[i] = p.types[t]
		}
		p.fail(call.Name.Pos.Offset, "wrong number of arguments (%d) for %s(%s)", len(call.Args), name, strings.Join(types, ", "))
		return nil
	}
	var args []pointers.Term
	for i := range call.Args {
		arg, t := &call.Args[i], syntax.Blank
		if !p.isBlank(arg) {
			t = p.argument(arg)
		}
		offset, use := arg.leading().Pos.Offset, fmt.Sprintf("argument %d of %s", i+1, name)
		if ofMark != nil {
			p.pass(t, ofMark[i], offset, use)
		} else {
			p.need(t, params[i], offset, use)
		}
		args = append(args, t)
	}
	return args
}

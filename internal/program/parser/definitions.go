package parser

import (
	"fmt"
	"slices"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// maxNames bounds the procedures and definitions of a program, and its marks. Each use searches their names.
const maxNames = 1000

// signature is what a call needs to know of a Procedure or a Definition.
type signature struct {
	op     syntax.StmtOp
	params []pointers.Term
}

// declareNames goes through the lines once before they are read, since a procedure, a
// definition or a mark may be used above the line that declares it.
func (p *parser) declareNames() {
	for _, l := range p.lines {
		switch s := l.parsed.Simple; {
		case s == nil:
		case s.Write != nil && s.Written.Call != nil:
			p.declareMark(s.Written.Call, pointers.Predicate)
		case s.Value != nil && s.Call.Parens:
			p.declareMark(s.Call, pointers.Number)
		}
	}
	for _, l := range p.lines {
		if h := l.parsed.Header; h != nil && h.Procedure != nil {
			p.declareCallable(syntax.Procedure, h.Procedure)
		}
		if s := l.parsed.Simple; s != nil && s.Define != nil {
			p.declareCallable(syntax.Definition, s.Define)
		}
	}
}

// declareMark gives each parameter of a new mark a variable, which stands for it in the inference of types.
func (p *parser) declareMark(call *callSyntax, kind pointers.Kind) {
	name, offset := call.Name.text(), call.Name.Pos.Offset
	f, known := p.functions.Find(name)
	switch {
	case !known:
		p.admit(call.Name, len(p.markParams))
		f = len(p.functions)
		p.tree.Domain = p.tree.Domain.WithMark(pointers.Function{Name: name, Kind: kind, Params: make([]pointers.TypeID, len(call.Args))})
		p.functions = append(p.functions, name)
		params := make([]pointers.Term, len(call.Args))
		for i := range params {
			params[i] = p.newVariable(nameSyntax{call.Name.Pos, nameMark}, nil)
			p.vars[params[i]].parameter = true
		}
		p.markParams[pointers.FuncID(f)] = params
	case kind == pointers.Number && syntax.HasDial(p.tree.Domain, pointers.FuncID(f)):
	case !p.tree.Domain.Functions[f].Mark:
		p.fail(offset, "%s belongs to the domain, and only the domain's actions change atoms and numbers; give a mark a name of its own, such as %q", name, "my-"+name)
	case p.tree.Domain.Functions[f].Kind != kind:
		p.fail(offset, `%s is written both with "mark" or "unmark" and with "="; a mark is either true or false, or a number`, name)
	}
}

func (p *parser) declareCallable(op syntax.StmtOp, head *headSyntax) {
	name, offset := head.Name.text(), head.Name.Pos.Offset
	_, isAction := p.schemas.Find(name)
	_, isFunction := p.functions.Find(name)
	switch _, again := p.callables.Find(name); {
	case again:
		p.fail(offset, "%s is defined twice", name)
	case isAction && op == syntax.Procedure:
		p.fail(offset, "%s is an action of the domain; give the procedure another name", name)
	case isFunction && op == syntax.Definition:
		p.fail(offset, "%s is already a predicate, a fluent or a mark; give the definition another name", name)
	}
	p.admit(head.Name, len(p.callables))
	p.callables = append(p.callables, name)
	p.signatures = append(p.signatures, signature{op, p.parameters(head.Params)})
}

// admit checks a new name, of which there are some already.
func (p *parser) admit(n nameSyntax, already int) {
	switch {
	case already >= maxNames:
		p.fail(n.Pos.Offset, "there are over %d marks, or procedures and definitions", maxNames)
	case n.text() == "" || strings.EqualFold(n.text(), "return"):
		p.fail(n.Pos.Offset, "%q cannot be the name of a mark, a procedure or a definition", n.text())
	}
}

// parameters makes variables that are not yet in scope, and that may turn out to be numbers.
func (p *parser) parameters(list []parameterSyntax) (params []pointers.Term) {
	for i, param := range list {
		name := param.Name.text()
		if slices.ContainsFunc(list[:i], func(other parameterSyntax) bool { return other.Name.text() == name }) {
			p.fail(param.Name.Pos.Offset, "%s is listed twice; each parameter needs a name of its own", name)
		}
		if i >= ram.MaxPointers {
			p.fail(param.Name.Pos.Offset, "there are over %d variables at once", ram.MaxPointers)
			break
		}
		of := param.Type
		number := of != nil && strings.EqualFold(of.text(), syntax.NumberType(p.tree.Domain))
		if number {
			of = nil
		}
		v := p.newVariable(param.Name, of)
		p.vars[v].parameter, p.vars[v].undecided = true, true
		if number {
			p.makeNumber(v)
		}
		params = append(params, v)
	}
	return params
}

// callable finds a procedure or a definition, as op says.
func (p *parser) callable(name string, op syntax.StmtOp) (int, bool) {
	i, ok := p.callables.Find(name)
	return i, ok && p.signatures[i].op == op
}

// namesOf lists the procedures, or the definitions.
func (p *parser) namesOf(op syntax.StmtOp) (names pointers.Names) {
	for i, name := range p.callables {
		if p.signatures[i].op == op {
			names = append(names, name)
		}
	}
	return names
}

// apart starts the scope of a definition, which sees no other variables. It returns what ends it.
func (p *parser) apart() (end func()) {
	scope, outside := p.scope, p.outside
	p.scope, p.outside = syntax.Scope[pointers.Term]{}, scope.Vars
	return func() { p.scope, p.outside = scope, outside }
}

// open brings the parameters of a procedure or a definition into scope.
func (p *parser) open(s *syntax.Stmt, head *headSyntax) {
	i, _ := p.callables.Find(head.Name.text())
	s.Op, s.Name, s.Binders = p.signatures[i].op, p.callables[i], syntax.Up(p.signatures[i].params...)
	for _, b := range s.Binders {
		p.scope.Introduce(b.Var)
	}
}

func (p *parser) definition(head *headSyntax, meaning *orSyntax) *syntax.Stmt {
	defer p.apart()()
	s := &syntax.Stmt{}
	p.open(s, head)
	if sum := meaning.sum(); sum != nil && p.looksNumeric(sum) {
		s.Cond = p.number(sum)
	} else {
		s.Cond = p.or(meaning)
	}
	return s
}

func (p *parser) method(s *syntax.Stmt, m *methodSyntax) {
	s.Op = syntax.Method
	head := &callSyntax{Name: m.Head.Name, Parens: true}
	for _, param := range m.Head.Params {
		head.Args = append(head.Args, nameAsSum(param.Name))
	}
	p.headVariables(s, m.Head.Params)
	s.Cond = p.holds(head)
	if m.Not {
		s.Cond = negation(s.Cond)
	}
	if m.From != nil && p.err == nil {
		p.hop(s, m)
	}
}

func (p *parser) headVariables(s *syntax.Stmt, list []parameterSyntax) {
	for i, v := range p.parameters(list) {
		name := list[i].Name
		if _, isConstant := p.constants.Find(name.text()); isConstant {
			p.fail(name.Pos.Offset, `%s is a constant, and the head of a method has only variables; use a new name x, and test "x == %[1]s" in the body`, name.text())
		}
		p.scope.Introduce(v)
		s.Binders = append(s.Binders, syntax.Binder{Var: v})
	}
}

// hop reads "by moves from", whose atom is the head with one argument changed.
func (p *parser) hop(s *syntax.Stmt, m *methodSyntax) {
	to, from := m.Head.Params, m.From.Params
	var changed []int
	for i := range min(len(to), len(from)) {
		if to[i].Name.text() != from[i].Name.text() {
			changed = append(changed, i)
		}
	}
	_, sameName := pointers.Names{m.Head.Name.text()}.Find(m.From.Name.text())
	isNew := func(i int) bool {
		v, known := p.lookUp(from[i].Name.text())
		return !known || !v.IsVar()
	}
	if !sameName || len(to) != len(from) || len(changed) != 1 || !isNew(changed[0]) {
		p.fail(m.From.Name.Pos.Offset, `after "from" comes the same atom with one new variable, as in "to make p(x, there) by moves from p(x, here):"`)
		return
	}
	moved := changed[0]
	p.headVariables(s, from[moved:moved+1])
	s.Op, s.Var = syntax.Hop, s.Binders[moved].Var
	p.unite(s.Var, s.Binders[len(to)].Var, m.From.Name.Pos.Offset, "the move")
}

// invoke calls the callable with an index.
func (p *parser) invoke(index int, call *callSyntax) *syntax.Cond {
	c, params := &syntax.Cond{Op: syntax.Invoke, Name: p.callables[index]}, p.signatures[index].params
	if len(call.Args) != len(params) {
		names := make([]string, len(params))
		for i, v := range params {
			names[i] = p.tree.Vars[v].Name
		}
		p.fail(call.Name.Pos.Offset, "wrong number of arguments (%d) for %s(%s)", len(call.Args), c.Name, strings.Join(names, ", "))
		return c
	}
	for i := range call.Args {
		arg := &call.Args[i]
		f := flow{arg: syntax.HoleArg, param: params[i], offset: arg.leading().Pos.Offset, use: fmt.Sprintf("argument %d of %s", i+1, c.Name)}
		if p.mayBeObject(arg.sole()) {
			f.arg = p.argument(arg)
			f.node = valueOf(ram.At(f.arg))
		} else {
			f.number, f.node = true, p.number(arg)
		}
		p.flows, c.Subs = append(p.flows, f), append(c.Subs, f.node)
	}
	return c
}

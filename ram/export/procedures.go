package export

import (
	"slices"

	"bfgp/internal/program/printer"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// This file writes each procedure as a function. Its body runs inside the runtime's
// "new call", which counts the depth and sees to it that the stack has room.

// procedure is a Procedure of the expanded tree, with its function.
type procedure struct {
	*function
	of     *syntax.Stmt
	vacant []bool // by parameter: some call may pass NONE
}

// program defines solve, and then the procedures.
func (e *emitter) program() {
	var main syntax.Block
	var procedures []*procedure
	for _, s := range e.tree.Body {
		if s.Op == syntax.Procedure {
			procedures = append(procedures, e.declareProcedure(s))
		} else {
			main = append(main, s)
		}
	}
	e.define(&function{name: "solve"}, e.tree.Vars, func() {
		e.block(main, func() { e.give() })
		e.comments(e.tree.Closing...)
	})
	for _, p := range procedures {
		e.defineProcedure(p)
	}
	for _, p := range procedures { // only now are all calls known
		e.passOverVacancies(p)
	}
}

func (e *emitter) declareProcedure(s *syntax.Stmt) *procedure {
	f := &function{name: e.names.global(words(s.Name, "procedure")), comments: s.Comments}
	if s.Remark != "" {
		f.comments = append(slices.Clip(f.comments), s.Remark)
	}
	if s.Origin != nil && s.Origin.Name != s.Name {
		f.doc = "Serves this line: " + printer.Stmt(e.written, s.Origin)
	}
	switch {
	case isNamedCondition(e.written, s.Name):
		f.results = []kind{boolean}
	case e.hasResult(s):
		f.results = []kind{number}
	}
	e.needs[needsCalls], e.needs[needsNesting] = true, true
	e.procedures[s.Name] = &procedure{function: f, of: s, vacant: make([]bool, len(s.Binders))}
	return e.procedures[s.Name]
}

// isNamedCondition reports whether the author defines a name as a condition, and not as a number.
func isNamedCondition(t *syntax.Tree, name string) bool {
	for range t.Body { // more steps than that go round in a circle
		s := t.Defined(name)
		if s == nil || s.Op != syntax.Definition {
			return false
		}
		if s.Cond.Op != syntax.Invoke {
			return !s.Cond.Op.Kind().Number
		}
		name = s.Cond.Name
	}
	return false
}

// hasResult reports whether a procedure returns a value, or is asked for one.
func (e *emitter) hasResult(p *syntax.Stmt) bool {
	returns := p.Body.Any(func(s *syntax.Stmt) bool { return s.Op == syntax.Return && s.Cond != nil })
	return returns || e.tree.Body.Any(func(s *syntax.Stmt) bool {
		return s.Cond.Any(func(c *syntax.Cond) bool {
			dropped := s.Op == syntax.Call && c == s.Cond
			return c.Op == syntax.Invoke && c.Name == p.Name && !dropped
		})
	})
}

func (e *emitter) defineProcedure(p *procedure) {
	e.define(p.function, e.tree.Vars, func() {
		e.within, p.params = p, each(syntax.VarsOf(p.of.Binders), e.bind)
		e.emit(&stmt{op: frameStmt, results: p.results, body: e.nested(func() { e.procedureBody(p) })})
	})
}

func (e *emitter) procedureBody(p *procedure) {
	body := p.of.Body
	if p.gives(boolean) && body[0].Op == syntax.If && plain(body[0].Cond, unused) {
		e.give(e.asBoolean(e.condition(body[0].Cond))) // in place of "if it holds return 1, and else 0"
		return
	}
	e.block(body, func() { e.giveBack(nil) })
	if !e.ended() && p.results != nil {
		e.giveBack(nil)
	}
}

func (p *procedure) gives(k kind) bool { return slices.Contains(p.results, k) }

// giveBack leaves the procedure with a result, which is 0 if it is nil.
func (e *emitter) giveBack(result *syntax.Cond) {
	switch p := e.within; {
	case p.results == nil:
		e.give()
	case p.gives(number) && result == nil:
		e.give("0")
	case p.gives(number):
		e.give(e.value(result))
	case result != nil && result.Op == syntax.Invoke:
		e.give(e.asBoolean(e.nonzero(result)))
	case result != nil && result.A.Value != 0:
		e.give(e.lang.yes)
	default:
		e.give(e.lang.no)
	}
}

// asBoolean spells a condition as a value. In C++ an atom is a Number.
func (e *emitter) asBoolean(x expr) string {
	if e.lang.Language == CPP && x.op == isTrue {
		return call("bool", x.text)
	}
	return e.lang.expr(x)
}

// passOverVacancies makes a call with an argument over an empty type do nothing.
func (e *emitter) passOverVacancies(p *procedure) {
	var absent []expr
	for i, v := range p.params {
		if p.vacant[i] {
			absent = append(absent, compare(v.use(), pointers.Equal, e.none()))
		}
	}
	if absent == nil {
		return
	}
	e.frame = &frame{within: p}
	e.when(join(anyOf, absent...), func() { e.giveBack(nil) })
	p.body, e.frame = append(e.out, p.body...), nil
}

// invoke spells a call.
func (e *emitter) invoke(c *syntax.Cond) string {
	p, args := e.procedures[c.Name], make([]string, len(c.Subs))
	for i, arg := range c.Subs {
		if arg.Op == syntax.Value && arg.A.View == ram.Index {
			args[i] = e.term(arg.A.Args[0])
			p.vacant[i] = p.vacant[i] || e.vacant(arg.A.Args[0])
		} else {
			args[i] = e.value(arg)
		}
	}
	return call(p.name, args...)
}

// stop ends the run, from any depth.
func (e *emitter) stop() {
	if e.within == nil {
		e.give()
		return
	}
	e.needs[needsStop] = true
	e.do(e.lang.global("stop run"))
}

package export

import (
	"slices"
	"strconv"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
)

// longChain is how many elifs, finds or conjuncts may each nest in the one
// before. A longer chain is emitted flat, since compilers recurse on nesting.
const longChain = 12

func (e *emitter) comments(lines ...string) {
	for _, line := range lines {
		e.emit(&stmt{op: commentStmt, text: line})
	}
}

// block emits statements. If skip is not nil it emits a jump that does the same
// as reaching their end, which saves nesting.
func (e *emitter) block(b syntax.Block, skip func()) {
	labels := b.OpenLabels()
	for i, s := range b {
		if e.ended() {
			return
		}
		if len(labels) > 0 && b[i:i+1].Any(func(s *syntax.Stmt) bool {
			return (s.Op == syntax.Label || s.Op == syntax.Goto) && slices.Contains(labels, s.Name)
		}) {
			e.dispatch(b[i:], labels)
			return
		}
		e.comments(s.Comments...)
		if s.Remark != "" {
			e.comments(s.Remark)
		}
		switch rest := b[i+1:]; {
		case s.Op == syntax.Find && skip == nil && finds(rest) >= longChain:
			e.once(func(skip func()) {
				e.require(s.Cond.Conjuncts(), rest.Mentions, skip)
				e.block(rest, skip)
			})
			return
		case s.Op == syntax.Find && skip == nil:
			e.given(s.Cond.Conjuncts(), rest.Mentions, func() { e.block(rest, nil) })
			return
		case s.Op == syntax.Find:
			e.require(s.Cond.Conjuncts(), rest.Mentions, skip)
			labels = rest.OpenLabels()
		case s.Op == syntax.Declare:
			e.pointers(s.Binders)
			labels = rest.OpenLabels()
		case s.Op == syntax.Let:
			e.let(s.Binders[0].Var, s.Cond)
			labels = rest.OpenLabels()
		case s.Op == syntax.If && len(rest) == 0:
			e.conditional(s, skip)
		default:
			e.statement(s)
		}
	}
}

func (e *emitter) statement(s *syntax.Stmt) {
	switch s.Op {
	case syntax.Act:
		e.do(e.action(s.A).name, e.terms(s.A.Args)...)
	case syntax.Travel:
		e.do(e.route(s.A.Func)+".travel", e.terms(s.A.Args)...)
	case syntax.Next, syntax.Previous:
		e.move(s.Var, s.Op == syntax.Previous)
	case syntax.First, syntax.Last:
		e.assign(e.lookup(s.Var), e.start(s.Var, s.Op == syntax.Last))
	case syntax.Assign:
		if s.From != s.Var {
			e.assign(e.lookup(s.Var), e.term(s.From))
		}
	case syntax.If:
		e.conditional(s, nil)
	case syntax.For:
		e.forLoop(s)
	case syntax.While:
		e.whileLoop(s)
	case syntax.Repeat:
		e.repeatLoop(s)
	case syntax.Section:
		e.section(s)
	case syntax.Break:
		e.leave(e.turns.Target(s).Place.outer)
	case syntax.Continue:
		e.resume(e.turns.Target(s).Place.inner)
	case syntax.Goto:
		e.labels[s.Name]()
	case syntax.Stop:
		e.stop()
	case syntax.Set, syntax.MarkAtom, syntax.UnmarkAtom:
		e.write(s)
	case syntax.Call:
		e.emit(&stmt{op: callStmt, text: e.invoke(s.Cond)})
	case syntax.Return:
		e.giveBack(s.Cond)
	case syntax.Try, syntax.Undo, syntax.Keep:
		e.stretch(s)
	default:
		panic("export: a statement has no case")
	}
}

func (e *emitter) pointers(binders []syntax.Binder) {
	for _, b := range binders {
		v := e.declare(e.bind(b.Var), e.start(b.Var, b.Down))
		v.pointer, v.vacant = true, true
	}
}

// start is the object at which a variable begins to run up, or down.
func (e *emitter) start(t pointers.Term, down bool) string {
	if down {
		return e.typeOf(t) + ".last"
	}
	return e.typeOf(t) + ".first"
}

func (e *emitter) move(t pointers.Term, down bool) {
	method := ".after"
	if down {
		method = ".before"
	}
	e.needs[needsPointers] = true
	e.assign(e.lookup(t), call(e.typeOf(t)+method, e.term(t)))
}

func finds(b syntax.Block) (n int) {
	for _, s := range b {
		if s.Op == syntax.Find {
			n++
		}
	}
	return n
}

// branches lists an "if" and its elifs.
func branches(s *syntax.Stmt) []*syntax.Stmt {
	all := []*syntax.Stmt{s}
	for s.Else.Only(syntax.If) {
		s = s.Else[0]
		all = append(all, s)
	}
	return all
}

// chain emits branches one after another, with a flag that says when one has been taken.
func (e *emitter) chain(branches []*syntax.Stmt, skip func()) {
	taken := e.declare(e.flag("taken"), e.lang.no)
	open := truth(taken.use()).negated()
	for i, s := range branches {
		if i > 0 {
			e.comments(s.Comments...)
		}
		e.when(open, func() {
			e.given(s.Cond.Conjuncts(), s.Body.Mentions, func() {
				e.assign(taken, e.lang.yes)
				e.block(s.Body, skip)
			})
		})
	}
	if otherwise := branches[len(branches)-1].Else; len(otherwise) > 0 {
		e.when(open, func() { e.block(otherwise, skip) })
	}
}

func (e *emitter) conditional(s *syntax.Stmt, skip func()) {
	if all := branches(s); len(all) > longChain {
		e.chain(all, skip)
		return
	}
	cond, body, otherwise := s.Cond, s.Body, s.Else
	if (cond.Op == syntax.Not || cond.Op == syntax.Or) && !plain(cond, unused) {
		if len(otherwise) == 0 && len(body) == 1 && body.EndsInJump() {
			e.require(syntax.Negate(cond).Conjuncts(), unused, func() { e.block(body, nil) })
			return
		}
		cond, body, otherwise = syntax.Negate(cond), otherwise, body
	}
	conds, used := cond.Conjuncts(), body.Mentions
	then := func() { e.block(body, skip) }
	oneStep := len(conds) == 1 || plain(cond, used)
	searchFollows := otherwise.Only(syntax.If) && !plain(otherwise[0].Cond, otherwise[0].Body.Mentions)
	switch {
	case len(otherwise) == 0:
		e.given(conds, used, then)
	case skip != nil && (searchFollows || !oneStep):
		e.given(conds, used, func() {
			if then(); !e.ended() {
				skip()
			}
		})
		e.block(otherwise, skip)
	case oneStep:
		first, _ := e.step(conds, used)
		e.branch(first, then, func() { e.block(otherwise, skip) })
	default:
		held := e.declare(e.flag("held"), e.lang.no)
		e.given(conds, used, func() {
			e.assign(held, e.lang.yes)
			then()
		})
		e.when(truth(held.use()).negated(), func() { e.block(otherwise, nil) })
	}
}

// dispatch emits a block with labels as a loop over its parts. A goto starts the
// loop again, with a counter that skips the parts before its label.
func (e *emitter) dispatch(b syntax.Block, labels []string) {
	part := e.declare(e.fresh("part", counter), "0")
	e.endless(expr{}, func(l *loop) {
		for i, name := range labels {
			e.labels[name] = func() {
				e.comments("go to " + name)
				e.assign(part, strconv.Itoa(i+1))
				e.resume(l)
			}
		}
		for i, name := range labels {
			end := slices.IndexFunc(b, func(s *syntax.Stmt) bool { return s.Op == syntax.Label && s.Name == name })
			if end > 0 {
				e.when(compare(part.use(), pointers.LessEqual, strconv.Itoa(i)), func() { e.block(b[:end], nil) })
			}
			e.comments(b[end].Comments...)
			e.comments("part " + strconv.Itoa(i+1) + ": " + name)
			b = b[end+1:]
		}
		if e.block(b, nil); !e.ended() {
			e.leave(l)
		}
	})
}

// usage tells whether the code after a condition needs a variable that it binds.
type usage func(pointers.Term) bool

func unused(pointers.Term) bool { return false }

// or adds the uses in conditions.
func (used usage) or(conds []*syntax.Cond) usage {
	return func(v pointers.Term) bool {
		return slices.ContainsFunc(conds, func(c *syntax.Cond) bool { return c.Mentions(v) }) || used(v)
	}
}

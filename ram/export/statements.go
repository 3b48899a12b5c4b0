package export

import (
	"slices"
	"strconv"

	"bfgp/pointers"
	"bfgp/ram/pseudo"
)

// longChain is how many elifs, finds or conjuncts may each nest in the one
// before. A longer chain is emitted flat, since compilers recurse on nesting.
const longChain = 12

func (e *emitter) procedure() {
	e.define(&function{name: "solve"}, e.tree.Vars, func() {
		e.block(e.tree.Body, func() { e.give() })
		e.comments(e.tree.Closing...)
	})
}

func (e *emitter) comments(lines ...string) {
	for _, line := range lines {
		e.emit(&stmt{op: commentStmt, text: line})
	}
}

// block emits statements. If skip is not nil it emits a jump that does the same
// as reaching their end, which saves nesting.
func (e *emitter) block(b pseudo.Block, skip func()) {
	labels := openLabels(b)
	for i, s := range b {
		if e.ended() {
			return
		}
		if len(labels) > 0 && contains(b[i:i+1], func(s *pseudo.Stmt) bool {
			return (s.Op == pseudo.Label || s.Op == pseudo.Goto) && slices.Contains(labels, s.Name)
		}) {
			e.dispatch(b[i:], labels)
			return
		}
		e.comments(s.Comments...)
		if s.Remark != "" {
			e.comments(s.Remark)
		}
		switch rest := b[i+1:]; {
		case s.Op == pseudo.Find && skip == nil && finds(rest) >= longChain:
			e.once(func(skip func()) {
				e.require(s.Cond.Conjuncts(), usedIn(rest), skip)
				e.block(rest, skip)
			})
			return
		case s.Op == pseudo.Find && skip == nil:
			e.given(s.Cond.Conjuncts(), usedIn(rest), func() { e.block(rest, nil) })
			return
		case s.Op == pseudo.Find:
			e.require(s.Cond.Conjuncts(), usedIn(rest), skip)
			labels = openLabels(rest)
		case s.Op == pseudo.Declare:
			e.pointers(s.Binders)
			labels = openLabels(rest)
		case s.Op == pseudo.If && len(rest) == 0:
			e.conditional(s, skip)
		default:
			e.statement(s)
		}
	}
}

func (e *emitter) statement(s *pseudo.Stmt) {
	switch s.Op {
	case pseudo.Act:
		e.do(e.action(s.A).name, e.terms(s.A.Args)...)
	case pseudo.Travel:
		e.do(e.route(s.A.Func)+".travel", e.terms(s.A.Args)...)
	case pseudo.Next, pseudo.Previous:
		e.move(s.Var, s.Op == pseudo.Previous)
	case pseudo.First, pseudo.Last:
		e.assign(e.lookup(s.Var), e.start(s.Var, s.Op == pseudo.Last))
	case pseudo.Assign:
		if s.From != s.Var {
			e.assign(e.lookup(s.Var), e.term(s.From))
		}
	case pseudo.If:
		e.conditional(s, nil)
	case pseudo.For:
		e.forLoop(s)
	case pseudo.While:
		e.whileLoop(s)
	case pseudo.Repeat:
		e.repeatLoop(s)
	case pseudo.Section:
		e.section(s)
	case pseudo.Break:
		e.leave(e.target(s).outer)
	case pseudo.Continue:
		e.resume(e.target(s).inner)
	case pseudo.Goto:
		e.labels[s.Name]()
	default:
		e.give()
	}
}

func (e *emitter) pointers(binders []pseudo.Binder) {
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

func finds(b pseudo.Block) (n int) {
	for _, s := range b {
		if s.Op == pseudo.Find {
			n++
		}
	}
	return n
}

// branches lists an "if" and its elifs.
func branches(s *pseudo.Stmt) []*pseudo.Stmt {
	all := []*pseudo.Stmt{s}
	for len(s.Else) == 1 && s.Else[0].Op == pseudo.If {
		s = s.Else[0]
		all = append(all, s)
	}
	return all
}

// chain emits branches one after another, with a flag that says when one has been taken.
func (e *emitter) chain(branches []*pseudo.Stmt, skip func()) {
	taken := e.declare(e.flag("taken"), e.lang.no)
	open := truth(taken.use()).negated()
	for i, s := range branches {
		if i > 0 {
			e.comments(s.Comments...)
		}
		e.when(open, func() {
			e.given(s.Cond.Conjuncts(), usedIn(s.Body), func() {
				e.assign(taken, e.lang.yes)
				e.block(s.Body, skip)
			})
		})
	}
	if otherwise := branches[len(branches)-1].Else; len(otherwise) > 0 {
		e.when(open, func() { e.block(otherwise, skip) })
	}
}

func (e *emitter) conditional(s *pseudo.Stmt, skip func()) {
	if all := branches(s); len(all) > longChain {
		e.chain(all, skip)
		return
	}
	cond, body, otherwise := s.Cond, s.Body, s.Else
	if (cond.Op == pseudo.Not || cond.Op == pseudo.Or) && !plain(cond, unused) {
		if len(otherwise) == 0 && len(body) == 1 && isJump(body[0]) {
			e.require(pseudo.Negate(cond).Conjuncts(), unused, func() { e.block(body, nil) })
			return
		}
		cond, body, otherwise = pseudo.Negate(cond), otherwise, body
	}
	conds, used := cond.Conjuncts(), usedIn(body)
	then := func() { e.block(body, skip) }
	oneStep := len(conds) == 1 || plain(cond, used)
	searchFollows := len(otherwise) == 1 && otherwise[0].Op == pseudo.If && !plain(otherwise[0].Cond, usedIn(otherwise[0].Body))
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

func isJump(s *pseudo.Stmt) bool {
	return s.Op == pseudo.Break || s.Op == pseudo.Continue || s.Op == pseudo.Stop || s.Op == pseudo.Goto
}

// openLabels lists the labels that a goto at the start of a block could reach:
// those before its first new variable.
func openLabels(b pseudo.Block) (labels []string) {
	for _, s := range b {
		if s.Op == pseudo.Declare || s.Op == pseudo.Find {
			break
		}
		if s.Op == pseudo.Label {
			labels = append(labels, s.Name)
		}
	}
	return labels
}

// dispatch emits a block with labels as a loop over its parts. A goto starts the
// loop again, with a counter that skips the parts before its label.
func (e *emitter) dispatch(b pseudo.Block, labels []string) {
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
			end := slices.IndexFunc(b, func(s *pseudo.Stmt) bool { return s.Op == pseudo.Label && s.Name == name })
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

// contains reports whether a statement of b, at any depth, passes a test.
func contains(b pseudo.Block, test func(*pseudo.Stmt) bool) bool {
	return slices.ContainsFunc(b, func(s *pseudo.Stmt) bool {
		return test(s) || contains(s.Body, test) || contains(s.Else, test)
	})
}

// usage tells whether the code after a condition needs a variable that it binds.
type usage func(pointers.Term) bool

func unused(pointers.Term) bool { return false }

func usedIn(b pseudo.Block) usage {
	return func(v pointers.Term) bool {
		return contains(b, func(s *pseudo.Stmt) bool {
			for t := range (pseudo.Site{Stmt: s}).Terms() {
				if *t == v {
					return true
				}
			}
			return s.Cond.Mentions(v)
		})
	}
}

// or adds the uses in conditions.
func (used usage) or(conds []*pseudo.Cond) usage {
	return func(v pointers.Term) bool {
		return slices.ContainsFunc(conds, func(c *pseudo.Cond) bool { return c.Mentions(v) }) || used(v)
	}
}

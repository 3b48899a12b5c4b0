package export

import (
	"cmp"
	"fmt"
	"slices"

	"bfgp/internal/program/lower"
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// loop is an emitted loop.
type loop struct {
	name    string      // as in the tree, or else empty
	label   string      // in Go, once a jump from an inner loop needs it
	advance func()      // emits what ends each round, if the header does not do it
	flags   []*variable // set by jumps to this loop from inner ones
	crossed []jump      // to outer loops, from inside this one
}

// jump is a break or a continue, whatever loop it stands in.
type jump struct {
	to   *loop
	word string
	flag *variable
}

// turn is a loop or a section of the tree. A loop is one emitted loop for each of its variables.
type turn struct {
	of           *syntax.Stmt
	outer, inner *loop
}

func (e *emitter) leave(l *loop) { e.jump(l, "break") }

func (e *emitter) resume(l *loop) {
	if l.advance != nil {
		l.advance()
	}
	if !e.ended() {
		e.jump(l, "continue")
	}
}

// jump crosses inner loops by a label in Go, and elsewhere by setting a flag that
// is tested after each of them.
func (e *emitter) jump(to *loop, word string) {
	j := jump{to: to, word: word}
	if inner := e.loops[len(e.loops)-1]; inner != to {
		name := words(cmp.Or(to.name, "outer"), "loop")
		if e.lang.Language == Go {
			if to.label == "" {
				to.label = e.names.global(name)
			}
			e.emit(&stmt{op: jumpStmt, text: word + " " + to.label})
			return
		}
		if i := slices.IndexFunc(inner.crossed, func(k jump) bool { return k.to == to && k.word == word }); i >= 0 {
			j = inner.crossed[i]
		} else {
			j.flag = e.flag(word + " " + name)
			to.flags = append(to.flags, j.flag)
		}
		e.assign(j.flag, e.lang.yes)
	}
	e.pass(j)
}

func (e *emitter) pass(j jump) {
	if inner := e.loops[len(e.loops)-1]; inner != j.to {
		if !slices.Contains(inner.crossed, j) {
			inner.crossed = append(inner.crossed, j)
		}
		j.word = "break"
	}
	e.emit(&stmt{op: jumpStmt, text: j.word})
}

// loop emits s, with a body that may complete its header.
func (e *emitter) loop(s *stmt, body func(*loop)) {
	l := &loop{}
	e.loops = append(e.loops, l)
	s.body = e.nested(func() {
		if body(l); l.advance != nil && !e.ended() {
			l.advance()
		}
	})
	e.loops = e.loops[:len(e.loops)-1]
	for _, flag := range l.flags {
		s.body = slices.Insert(s.body, 0, &stmt{op: declareStmt, vars: []*variable{flag}, text: e.lang.no})
	}
	s.label = l.label
	e.emit(s)
	for _, j := range l.crossed {
		e.when(truth(j.flag.use()), func() { e.pass(j) })
	}
}

// endless emits a loop that nothing bounds, so it checks that each round differs.
func (e *emitter) endless(test expr, body func(*loop)) {
	e.loop(&stmt{op: whileStmt, test: test}, func(l *loop) {
		e.watch()
		body(l)
	})
}

// loopBody emits the body of one of the tree's loops or sections.
func (e *emitter) loopBody(t turn) {
	around := e.turns
	e.turns = around.Enter(t.of, t)
	t.outer.name, t.inner.name = t.of.Name, t.of.Name
	switch {
	case t.of.Op == syntax.Section:
		e.block(t.of.Body, func() { e.leave(t.inner) })
	case t.inner.advance == nil:
		e.block(t.of.Body, func() { e.resume(t.inner) })
	default:
		e.block(t.of.Body, nil)
	}
	e.turns = around
}

func (e *emitter) section(s *syntax.Stmt) {
	e.once(func(func()) {
		l := e.loops[len(e.loops)-1]
		e.loopBody(turn{s, l, l})
	})
}

// once emits a body that can skip the rest of itself.
func (e *emitter) once(body func(skip func())) {
	e.comments("This runs once: it is a loop only so that break can skip the rest of it.")
	e.loop(&stmt{op: whileStmt}, func(l *loop) {
		body(func() { e.leave(l) })
		if !e.ended() {
			e.leave(l)
		}
	})
}

func (e *emitter) whileLoop(s *syntax.Stmt) {
	conds, used, test := s.Cond.Conjuncts(), s.Body.Mentions, expr{}
	if plain(syntax.All(conds...), used) {
		test, conds = e.condition(syntax.All(conds...)), nil
	}
	e.endless(test, func(l *loop) {
		e.require(conds, used, func() { e.leave(l) })
		e.loopBody(turn{s, l, l})
	})
}

func (e *emitter) repeatLoop(s *syntax.Stmt) {
	e.endless(expr{}, func(l *loop) {
		l.advance = func() { e.require(syntax.Negate(s.Cond).Conjuncts(), unused, func() { e.leave(l) }) }
		e.loopBody(turn{s, l, l})
	})
}

func (e *emitter) forLoop(s *syntax.Stmt) {
	n := nest{binders: s.Binders, levels: lower.Levels(e.domain, s.Binders, s.Cond, s.Body), body: s.Body, once: s.Once}
	if v := e.lookup(s.Binders[0].Var); v != nil && v.pointer {
		n.pointer, n.levels = v, lower.Sweep(n.levels)
	}
	n.next = e.nextToMake(s)
	outer := len(e.loops)
	e.nest(n, s.Body.Mentions, func() { e.loopBody(turn{s, e.loops[outer], e.loops[len(e.loops)-1]}) })
}

// nest is guarded loops, one inside the other.
type nest struct {
	binders []syntax.Binder
	levels  []lower.Level
	body    syntax.Block // which may move the variables
	once    bool
	pointer *variable // the sole binder's, if it exists already

	contexts [][]pointers.Term // of each loop, if they may remember failures; see sleep.go
	aimed    []pointers.Term   // the place that a move leads to, if travel may aim it at a target

	// Those of passes.go.
	next  func(after string) string // the search from which the first loop takes its objects
	after *variable                 // in that search, the object after which the first loop starts
}

// nest emits the loops around inside, which needs the variables that are used.
func (e *emitter) nest(n nest, used usage, inside func()) {
	var level func(depth int, tests, again []*syntax.Cond)
	level = func(depth int, tests, again []*syntax.Cond) {
		later := used
		for _, deeper := range n.levels[depth+1:] {
			later = later.or(deeper.Tests)
		}
		given := e.given
		if n.contexts != nil && depth > 0 {
			given = e.givenAwake
		}
		given(tests, later.or(n.levels[depth].Again), func() {
			if depth == len(n.binders) {
				inside()
				return
			}
			again = slices.Concat(again, n.levels[depth].Again)
			e.over(n, n.binders[depth], n.levels[depth+1], func(l *loop, tests []*syntax.Cond) {
				e.require(again, unused, func() { e.leave(l) })
				level(depth+1, tests, again)
			})
		})
	}
	level(0, n.levels[0].Tests, nil)
}

// over emits the loop of one binder. The body gets the tests that the loop does
// not already ensure.
func (e *emitter) over(n nest, b syntax.Binder, level lower.Level, body func(*loop, []*syntax.Cond)) {
	tests, depth := level.Tests, slices.Index(n.binders, b)
	if syntax.ChangesOf(e.domain, n.body).Moves(b.Var) {
		e.stepping(n, b, func(l *loop) { body(l, tests) })
		return
	}
	if n.next != nil && depth == 0 {
		e.skipping(b.Var, n.next, func(l *loop) { body(l, tests) })
		return
	}
	s, of := &stmt{op: eachStmt}, e.typeOf(b.Var)
	awake := func() string {
		candidates := e.awake(b.Var, n.contexts[depth])
		if n.after == nil || depth > 0 {
			return candidates
		}
		return call(candidates+".after", n.after.use())
	}
	switch {
	case n.once:
		s.text, e.needs[needsOnce] = call(of+"."+e.lang.local("at least once")), true
	case b.Down:
		s.text, e.needs[needsBackward] = call(of+".backward"), true
	case slices.Contains(n.aimed, b.Var):
		s.text = call(of + ".destinations")
	case n.remembers(depth) && level.Seeks:
		s.text, tests = e.seek(awake()+".where", tests[0], b.Var), tests[1:]
	case n.remembers(depth):
		s.text = call(awake() + ".all")
	case n.pointer == nil && level.Seeks:
		s.text, tests = e.seek(of+".where", tests[0], b.Var), tests[1:]
	default:
		s.text = fmt.Sprintf(e.lang.members, of)
	}
	e.loop(s, func(l *loop) {
		if n.pointer != nil {
			s.op, s.vars = sweepStmt, []*variable{n.pointer}
		} else {
			s.vars = []*variable{e.bind(b.Var)}
			s.vars[0].vacant = n.once
		}
		body(l, tests)
	})
}

// stepping emits a loop that goes on from wherever its body leaves the variable.
func (e *emitter) stepping(n nest, b syntax.Binder, body func(*loop)) {
	inhabited := compare(e.start(b.Var, b.Down), pointers.NotEqual, e.none())
	if n.once {
		inhabited = expr{}
	}
	e.when(inhabited, func() {
		if n.pointer != nil {
			e.assign(n.pointer, e.start(b.Var, b.Down))
		} else {
			e.declare(e.bind(b.Var), e.start(b.Var, b.Down)).vacant = n.once
		}
		onward := &syntax.Cond{Op: syntax.Advances, Var: b.Var}
		if b.Down {
			onward.Op = syntax.Retreats
		}
		e.endless(expr{}, func(l *loop) {
			l.advance = func() { e.require([]*syntax.Cond{onward}, unused, func() { e.leave(l) }) }
			body(l)
		})
	})
}

// seek calls a method that draws the values of v from the index of an atom.
func (e *emitter) seek(method string, c *syntax.Cond, v pointers.Term) string {
	e.needs[needsSeek] = true
	return call(method, append([]string{e.table(c.A)}, e.pattern(c.A, v)...)...)
}

// pattern spells the arguments of an operand, with ANY for v.
func (e *emitter) pattern(o ram.Operand, v pointers.Term) []string {
	return each(o.Args, func(t pointers.Term) string {
		if t == v {
			return e.lang.constant("any")
		}
		return e.term(t)
	})
}

package compose

import (
	"cmp"
	"slices"
	"strings"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// methodWriter writes the body of one method. It binds each variable as late as it can,
// since making one thing changes another, and gathers what comes between two makes in one search.
type methodWriter struct {
	*writer
	*method
	terms   []pointers.Term // by the method's variable, the tree's
	bound   varSet
	pending []literal     // the tests not yet written
	out     *syntax.Block // where the next statement goes

	fresh varSet // the variables of the search being gathered
	where []literal
	extra []*syntax.Cond
}

func (w *writer) newMethodWriter(m *method) *methodWriter {
	mw := &methodWriter{writer: w, method: m, pending: slices.Clone(m.tests), terms: slices.Repeat([]pointers.Term{syntax.Blank}, len(m.vars))}
	for _, v := range m.head.Args {
		if v.IsVar() && !mw.bound.has(v) {
			mw.introduce(v)
		}
	}
	return mw
}

func (w *writer) method(m *method) *syntax.Stmt {
	mw := w.newMethodWriter(m)
	s := &syntax.Stmt{Op: syntax.Method}
	head := mw.renamed(m.head)
	mw.out = &s.Body
	switch m.form {
	case hop:
		mw.startHop(s, &head)
	case journey, filledJourney:
		mw.journey()
	case repetition:
		mw.nest(&syntax.Stmt{Op: syntax.While, Cond: mw.unfinished()})
	case universal:
		mw.startLoop()
	default:
	}
	mw.pending = slices.DeleteFunc(mw.pending, mw.isImplied)
	s.Cond, s.Binders = w.made(head), append(syntax.Up(head.Args...), s.Binders...)
	mw.steps()
	return s
}

// isImplied reports whether a test is for a kind that all methods of the head ask of an argument, and so tells none apart.
func (mw *methodWriter) isImplied(test literal) bool {
	if !mw.isKind(test) || !mw.acts() || !slices.Contains(mw.head.Args, test.Args[0]) || !mw.stats.isSort(test.Func) {
		return false
	}
	i := slices.Index(mw.head.Args, test.Args[0])
	return !slices.ContainsFunc(mw.offered, func(m *method) bool {
		return m.head.sameKind(mw.head) && !slices.Contains(mw.sortOf(m, m.head.Args[i]).kinds, test.Func)
	})
}

func (mw *methodWriter) introduce(v pointers.Term) {
	mw.terms[v] = mw.tree.NewVar(mw.nameOf(v), mw.vars[v].Type)
	mw.bound |= 1 << v
}

// nameOf calls a variable after its type, unless another has that type and the schema has a word for this one.
func (mw *methodWriter) nameOf(v pointers.Term) string {
	kind := func(v pointers.Term) string { return mw.kindName(mw.method, v) }
	own := strings.ToLower(mw.vars[v].Name)
	shared := slices.ContainsFunc(parameters(len(mw.vars)), func(u pointers.Term) bool { return u != v && kind(u) == kind(v) })
	if shared && len(strings.TrimRight(own, "0123456789")) > 2 && !syntax.Keyword(own) {
		return own
	}
	return kind(v)
}

func (mw *methodWriter) renamed(l literal) literal {
	return renaming(func(v pointers.Term) pointers.Term { return mw.terms[v] }).literal(l)
}

func (mw *methodWriter) emit(s *syntax.Stmt) { *mw.out = append(*mw.out, s) }

func (mw *methodWriter) nest(s *syntax.Stmt) {
	mw.emit(s)
	mw.out = &s.Body
}

// startHop names the two places. All hops of a predicate take any of its places, so that they are one graph.
func (mw *methodWriter) startHop(s *syntax.Stmt, head *literal) {
	i := mw.mover()
	of := mw.domain.Functions[head.Func].Params[i]
	place := func(name string, v pointers.Term) pointers.Term {
		wide := mw.tree.NewVar(name, of)
		mw.terms[v] = wide
		mw.bound |= 1 << v
		if mw.vars[v].Type != of {
			mw.introduce(v)
			mw.fresh |= 1 << v
			mw.extra = append(mw.extra, equality(mw.terms[v], wide, false).cond())
		}
		return wide
	}
	here, there := place("here", mw.from.Args[i]), place("there", mw.head.Args[i])
	s.Op, s.Var, s.Binders, head.Args[i] = syntax.Hop, there, syntax.Up(here), there
	// A route reads these from the action.
	mw.pending = slices.DeleteFunc(mw.pending, func(l literal) bool {
		return mw.fresh == 0 && l.vars().within(mw.bound) && l.isAtom() && mw.conditionOf(l.Func) == nil
	})
}

func (mw *methodWriter) unfinished() *syntax.Cond {
	head := mw.renamed(mw.head)
	if mw.short == 0 {
		return syntax.Negate(mw.test(head))
	}
	c := mw.conditionOf(head.Func)
	behind := c.body
	behind.Rel = mw.short
	return mw.formula(c.vars, behind, head.Args)
}

func (mw *methodWriter) startLoop() {
	loop := &syntax.Stmt{Op: syntax.For}
	for _, v := range mw.each {
		mw.introduce(v)
		loop.Binders = append(loop.Binders, syntax.Binder{Var: mw.terms[v]})
	}
	loop.Cond = syntax.All(mw.conds(append(mw.pending, mw.needs[0].not()))...)
	mw.pending = nil
	mw.nest(loop)
}

func (mw *methodWriter) conds(tests []literal) (conds []*syntax.Cond) {
	for _, l := range tests {
		conds = append(conds, mw.test(mw.renamed(l)))
	}
	return conds
}

// mannerOf is found for a need whose methods are all left out.
func (mw *methodWriter) mannerOf(n need) manner {
	if n.isMade() && mw.fitting(mw.offered, n.literal, mw.method) == nil {
		return found
	}
	return n.manner
}

func (mw *methodWriter) steps() {
	last := 0 // the needs from here on are all found
	for i, n := range mw.needs {
		if mw.mannerOf(n) != found {
			last = i + 1
		}
	}
	mw.bindLoose(last > 0)
	for i, n := range mw.needs {
		switch manner := mw.mannerOf(n); {
		case manner == found && i >= last && mw.leftToAction(n):
		case manner == found:
			mw.bind(n.vars())
			mw.where = append(mw.where, n.literal)
		case manner == travelled:
			mw.choose(i, i == last-1)
			mw.emit(&syntax.Stmt{Op: syntax.Travel, A: mw.renamed(n.literal).Operand})
		case mw.leftOpen(n):
			mw.search(syntax.Choose, nil)
			mw.emit(&syntax.Stmt{Op: syntax.Make, Cond: mw.renamed(n.literal).cond()})
		default:
			mw.choose(i, false)
			mw.renew(n)
			mw.avoidLock(n)
			mw.emit(&syntax.Stmt{Op: syntax.Make, Cond: mw.made(mw.renamed(n.literal))})
		}
	}
	if mw.acts() {
		if mw.fresh != 0 || mw.form == hop {
			mw.search(syntax.Choose, nil)
		}
		mw.emit(&syntax.Stmt{Op: syntax.Act, A: mw.renamed(literal{Operand: mw.action}).Operand})
	}
}

// leftOpen reports whether a need can be made with blanks, since nothing else is asked of their objects.
func (mw *methodWriter) leftOpen(n need) bool {
	open := n.vars() &^ mw.bound
	if open == 0 || n.manner != madeFreely || n.negated || n.renewed || mw.outermost() || mw.conditionOf(n.Func) != nil {
		return false
	}
	for i, v := range n.Args {
		narrower := open.has(v) && mw.vars[v].Type != mw.domain.Functions[n.Func].Params[i]
		if narrower || open.has(v) && slices.Index(n.Args, v) != i {
			return false
		}
	}
	return mw.standsAlone(n, open) && !slices.ContainsFunc(mw.pending, func(l literal) bool { return l.vars()&open != 0 }) &&
		mw.wantedEffects(mw.bound|open, open) == nil && mw.approach(n, open) == nil
}

func (mw *methodWriter) standsAlone(n need, vars varSet) bool {
	return vars.within(mw.private(mw.method, n.literal))
}

// renew first makes a need false, if it is to be made anew.
func (mw *methodWriter) renew(n need) {
	if n.renewed && mw.fitting(mw.offered, n.not(), mw.method) != nil {
		l := mw.renamed(n.literal)
		mw.emit(&syntax.Stmt{Op: syntax.If, Cond: l.cond(), Body: syntax.Block{{Op: syntax.Make, Cond: l.not().cond()}}})
	}
}

// leftToAction reports whether the action can find the objects of a need itself, as there is little to choose.
func (mw *methodWriter) leftToAction(n need) bool {
	open := n.vars() &^ mw.bound
	if open == 0 || !mw.acts() || mw.conditionOf(n.Func) != nil {
		return open == 0 || !mw.acts()
	}
	for i, v := range n.Args {
		if open.has(v) && !mw.stats.unique[n.Func][i] {
			return false
		}
	}
	return mw.standsAlone(n, open)
}

// bindLoose sees at once to the variables that no need mentions, so that a method which
// has no objects for them fails before it has done anything.
func (mw *methodWriter) bindLoose(prepares bool) {
	var needed, all varSet
	for _, n := range mw.needs {
		needed |= n.vars() &^ mw.bound
	}
	for _, l := range mw.pending {
		all |= l.vars()
	}
	loose := all &^ mw.bound &^ connected(mw.pending, needed, ^mw.bound)
	for _, group := range components(mw.pending, loose) {
		tests := slices.DeleteFunc(slices.Clone(mw.pending), func(l literal) bool { return l.vars()&group == 0 })
		plain := len(tests) == 1 && tests[0].isAtom() && !tests[0].negated && mw.conditionOf(tests[0].Func) == nil
		switch {
		case mw.wantedEffects(mw.bound|group, group) != nil || prepares && !plain && mw.form != hop:
			mw.bind(group)
		case prepares && mw.form != hop:
			mw.extra = append(mw.extra, mw.conds(tests)...) // with blanks
		}
	}
	// So do those that the head decides, and of which more is asked.
	for v := range pointers.Var(len(mw.vars)) {
		tests := slices.DeleteFunc(atoms(mw.pending), func(l literal) bool { return !l.vars().has(v) || !l.vars().within(mw.bound|1<<v) })
		if prepares && len(tests) > 1 && !mw.bound.has(v) && mw.stats.determines(tests, v, mw.bound) && connected(atoms(mw.pending), 1<<v, ^mw.bound) == 1<<v {
			mw.bind(1 << v)
		}
	}
	mw.bind(0)
}

// bind adds some variables to the search, with those that tests tie to them, and the tests that this decides.
func (mw *methodWriter) bind(vars varSet) {
	vars = connected(atoms(mw.pending), vars&^mw.bound, ^mw.bound)
	for v := range pointers.Var(len(mw.vars)) {
		if vars.has(v) {
			mw.introduce(v)
		}
	}
	mw.fresh |= vars
	mw.pending = slices.DeleteFunc(mw.pending, func(l literal) bool {
		decided := l.vars().within(mw.bound)
		if decided {
			mw.where = append(mw.where, l)
		}
		return decided
	})
}

// gathered is the search for what has been gathered, or a plain condition if it has no variables.
func (mw *methodWriter) gathered() *syntax.Cond {
	// An object that a relation finds has its sort checked by the action.
	relations := slices.DeleteFunc(atoms(mw.where), func(l literal) bool { return len(l.Args) < 2 })
	mw.where = slices.DeleteFunc(mw.where, func(l literal) bool {
		finds := func(relation literal) bool { return relation.vars()&l.vars()&mw.fresh != 0 }
		return mw.acts() && mw.isKind(l) && mw.stats.isSort(l.Func) && slices.ContainsFunc(relations, finds)
	})
	order := mw.order(mw.vars, mw.where, mw.fresh, 0)
	depth := func(l literal) (deepest int) {
		for i, v := range order {
			if l.vars().has(v) {
				deepest = i + 1
			}
		}
		return deepest
	}
	slices.SortStableFunc(mw.where, func(x, y literal) int {
		return cmp.Or(depth(x)-depth(y), cmp.Compare(mw.stats.share(x), mw.stats.share(y)))
	})
	return some(syntax.All(append(mw.conds(mw.where), mw.extra...)...), mw.renamed(literal{Operand: ram.Operand{Args: order}}).Args)
}

// search writes that as a choice, or as a test.
func (mw *methodWriter) search(op syntax.StmtOp, keys []*syntax.Cond) {
	where := mw.gathered()
	switch {
	case mw.fresh != 0:
		addKeys(where, mw.withGoalKeys(keys))
		mw.emit(&syntax.Stmt{Op: op, Cond: where})
	case len(where.Conjuncts()) == 0:
	case mw.form == hop || mw.form == repetition:
		mw.emit(&syntax.Stmt{Op: syntax.If, Cond: syntax.Negate(where), Body: syntax.Block{{Op: syntax.Fail}}})
	default:
		mw.nest(&syntax.Stmt{Op: syntax.If, Cond: where})
	}
	mw.fresh, mw.where, mw.extra = 0, nil, nil
}

// addKeys gives a sole key that is an operand the form in which the machine searches outward.
func addKeys(some *syntax.Cond, keys []*syntax.Cond) {
	if len(keys) != 1 || keys[0].Op == syntax.Prefer || keys[0].Subs[0].Op != syntax.Value {
		some.Subs = append(some.Subs, keys...)
		return
	}
	some.Rel, some.A = pointers.Less, keys[0].Subs[0].A
	if keys[0].Op == syntax.Maximize {
		some.Rel = pointers.Greater
	}
}

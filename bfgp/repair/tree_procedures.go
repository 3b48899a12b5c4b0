package repair

import (
	"math"
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// The edits that procedures, methods, marks and numbers add. A program that has none is offered none.

// ownStatements is statements for calls, makes, and writes to marks and numbers.
func (e *treeEditor) ownStatements(at syntax.Site, yield func(float64, func() *syntax.Stmt)) {
	words := e.in(at.Scope)
	each := func(op syntax.StmtOp, price float64, a ram.Operand, conds []wording) {
		for _, w := range conds {
			yield(price+w.price, func() *syntax.Stmt { return &syntax.Stmt{Op: op, A: a, Cond: w.Clone()} })
		}
	}
	each(syntax.Call, callStmtBits, ram.Operand{}, words.wordings[aCall])
	each(syntax.Make, makeStmtBits, ram.Operand{}, words.wordings[aSubgoal])
	for _, p := range words.marks {
		each(syntax.MarkAtom, markStmtBits+p.price, p.Operand, []wording{{}})
		each(syntax.UnmarkAtom, unmarkStmtBits+p.price, p.Operand, []wording{{}})
	}
	for _, p := range words.counters {
		numbers := e.plainNumbers(at.Scope)
		if p.View != ram.Register {
			numbers = append(numbers, stepped(phrase{Operand: p.Operand})...)
		}
		each(syntax.Set, setStmtBits+p.price, p.Operand, numbers)
	}
	if at.Within != nil && at.Within.Op == syntax.Procedure && e.callee(at.Within.Name).counts {
		each(syntax.Return, resultStmtBits, ram.Operand{}, words.wordings[aNumber])
	}
}

// ownControls lists the statements that leave a procedure or a method, or open or end a stretch.
func (e *treeEditor) ownControls(at syntax.Site) (list []syntax.Stmt) {
	if at.Within != nil {
		list = append(list, syntax.Stmt{Op: syntax.Return})
	}
	if inMethod(at) {
		return append(list, syntax.Stmt{Op: syntax.Fail})
	}
	if e.stretches {
		list = append(list, syntax.Stmt{Op: syntax.Try}, syntax.Stmt{Op: syntax.Undo}, syntax.Stmt{Op: syntax.Keep})
	}
	return list
}

func inMethod(at syntax.Site) bool { return at.Within != nil && roleIn(at.Within) == aHead }

// changeWrite changes what a statement writes, or a mark into an unmark.
func (e *treeEditor) changeWrite(at syntax.Site) {
	s, words := at.Stmt, e.in(at.Scope)
	targets := words.counters
	if s.Op != syntax.Set {
		targets = words.marks
		e.alter(negateBits, s, func(s *syntax.Stmt) { s.Op = syntax.MarkAtom + syntax.UnmarkAtom - s.Op })
	}
	for _, p := range targets {
		e.alter(unlike(s.A, p), s, func(s *syntax.Stmt) { s.A = p.Operand })
	}
}

// changeDefinition drops a method, or exchanges two parameters of a procedure or a definition.
func (e *treeEditor) changeDefinition(at syntax.Site) {
	s := at.Stmt
	if roleIn(s) == aHead {
		e.replace(dropMethodBits, s)
		return
	}
	pairSwaps(s.Binders, func(i, j int, binders []syntax.Binder) {
		if e.typeOf(binders[i].Var) == e.typeOf(binders[j].Var) {
			e.alter(exchangeParamBits, s, func(s *syntax.Stmt) { s.Binders = binders })
		}
	})
}

// pairSwaps yields a copy of a list for each two of its items, with those exchanged.
func pairSwaps[T any](items []T, yield func(i, j int, exchanged []T)) {
	for j := range items {
		for i := range j {
			exchanged := slices.Clone(items)
			exchanged[i], exchanged[j] = items[j], items[i]
			yield(i, j, exchanged)
		}
	}
}

// changeNode edits a node of a statement's Cond, as its role allows.
func (e *treeEditor) changeNode(at syntax.Site) {
	s, c, role := at.Stmt, at.Cond, e.roleOf(at)
	offer := func(price float64, with *syntax.Cond) { e.rewrite(price, s, c, with.Clone) }
	switch role {
	case aCondition:
		e.changeCond(at)
		if c.Op == syntax.Holds || c.Op == syntax.Invoke {
			e.reword(c, e.in(at.Scope).wordings[aCondition], offer)
		}
	case aNumber:
		e.changeNumber(at, offer)
	case aKey:
		if c.Op != syntax.Prefer {
			offer(reverseRankBits, changed(c, func(c *syntax.Cond) { c.Op = syntax.Minimize + syntax.Maximize - c.Op }))
		}
	case aCall, aSubgoal:
		if c == s.Cond {
			e.reword(c, e.in(at.Scope).wordings[role], offer)
		}
	case anObject:
	case aHead:
		return
	}
	if of, ok := e.objectsAt(at); ok {
		for i, old := range termsOf(c) {
			for _, t := range e.terms(at.Outer, of) {
				if t != *old {
					offer(wrongArgumentBits, withTerm(c, i, t))
				}
			}
		}
	}
	e.changeParts(at, offer)
}

// reword offers other calls or subgoals in the place of one. Changes to a call's own arguments are not among them.
func (e *treeEditor) reword(c *syntax.Cond, others []wording, offer func(float64, *syntax.Cond)) {
	old := e.operandOf(atomOf(c))
	for _, w := range others {
		p := phrase{Operand: e.operandOf(atomOf(w.Cond)), price: w.price}
		price := unlike(old, p)
		switch negated := (c.Op == syntax.Not) != (w.Op == syntax.Not); {
		case negated && old.Equal(p.Operand):
			price = negateBits
		case negated:
			price += negateBits
		case w.Op == syntax.Invoke && w.Name == c.Name && price <= wrongArgumentBits:
			continue
		}
		offer(price, w.Cond)
	}
}

// changeParts edits the list of a node's parts: the arguments of a call, the keys of a search, the edges of a path.
func (e *treeEditor) changeParts(at syntax.Site, offer func(float64, *syntax.Cond)) {
	c := at.Cond
	with := func(subs []*syntax.Cond) *syntax.Cond { return changed(c, func(c *syntax.Cond) { c.Subs = subs }) }
	switch c.Op {
	case syntax.Invoke:
		params := e.callee(c.Name).params
		pairSwaps(c.Subs, func(i, j int, subs []*syntax.Cond) {
			if (params[i] == ram.Numeric) == (params[j] == ram.Numeric) {
				offer(wrongArgumentBits, with(subs))
			}
		})
	case syntax.Some:
		for i := 1; i < len(c.Subs); i++ {
			offer(dropRankBits, with(slices.Concat(c.Subs[:i], c.Subs[i+1:])))
		}
		pairSwaps(c.Subs[1:], func(_, _ int, keys []*syntax.Cond) { offer(exchangeKeyBits, with(slices.Concat(c.Subs[:1], keys))) })
	case syntax.PathLength, syntax.Leads:
		offer(wrongArgumentBits, changed(c, func(c *syntax.Cond) { c.A, c.B = c.B, c.A }))
		fallthrough
	case syntax.Count, syntax.Sum:
		e.extend(at.Stmt, c.Subs[0], slices.Concat(at.Outer, syntax.VarsOf(c.Binders)), true)
	default:
	}
}

func (e *treeEditor) changeNumber(at syntax.Site, offer func(float64, *syntax.Cond)) {
	c := at.Cond
	switch {
	case c.Op == syntax.Value && c.A.View == ram.Number:
		for _, by := range []int64{1, -1} {
			offer(offByOneBits, changed(c, func(c *syntax.Cond) { nudge(&c.A, by) }))
		}
	case c.Op >= syntax.Plus && c.Op <= syntax.Over:
		for op := syntax.Plus; op <= syntax.Over; op++ {
			if op != c.Op {
				offer(changeOperatorBits, changed(c, func(c *syntax.Cond) { c.Op = op }))
			}
		}
		if c.Op == syntax.Minus || c.Op == syntax.Over {
			offer(changeOperatorBits, &syntax.Cond{Op: c.Op, Subs: []*syntax.Cond{c.Subs[1], c.Subs[0]}})
		}
		offer(dropPartBits, c.Subs[0])
		offer(dropPartBits, c.Subs[1])
	case at.Stmt.Calls() && c == at.Stmt.Cond && e.callee(c.Name).role == aCall:
		e.reword(c, e.results(at), offer)
	default:
		for _, op := range []syntax.CondOp{syntax.Minus, syntax.Plus} {
			offer(offByOneBits, &syntax.Cond{Op: op, Subs: []*syntax.Cond{c, literal(1)}})
		}
	}
	for _, w := range e.in(at.Scope).wordings[aNumber] {
		price := unrelatedBits + w.price
		if c.Op == syntax.Value && w.Op == syntax.Value {
			price = unlike(c.A, phrase{Operand: w.A, price: w.price})
		}
		offer(price, w.Cond)
	}
}

// results lists the calls of procedures that give a number.
func (e *treeEditor) results(at syntax.Site) []wording {
	return slices.DeleteFunc(slices.Clone(e.in(at.Scope).wordings[aCall]), func(w wording) bool { return !e.callee(w.Name).counts })
}

// fillNumber offers numbers for a hole. One that is a statement's whole value may be a procedure's result.
func (e *treeEditor) fillNumber(at syntax.Site) {
	numbers := e.in(at.Scope).wordings[aNumber]
	if at.Cond == at.Stmt.Cond {
		numbers = slices.Concat(numbers, e.results(at))
	}
	for _, w := range numbers {
		e.fill(w.price, at.Stmt, withCond(at.Stmt, at.Cond, w.Clone()))
	}
}

// fillObject offers terms for the first hole among a call's argument or a path's places.
func (e *treeEditor) fillObject(at syntax.Site, of pointers.TypeID) {
	i := slices.IndexFunc(termsOf(at.Cond), func(t *pointers.Term) bool { return *t == syntax.HoleArg })
	terms := e.terms(at.Outer, of)
	for _, t := range terms {
		e.fill(math.Log2(float64(len(terms))), at.Stmt, withCond(at.Stmt, at.Cond, withTerm(at.Cond, i, t)))
	}
}

// guessObjects fills those holes with terms that the call or the path does not have yet, if there are any.
func (f *treeForm) guessObjects(at syntax.Site, of pointers.TypeID) {
	whole, terms := at.Cond, f.terms(at.Outer, of)
	if whole.Op == syntax.Value {
		whole, _ = parentOf(at)
	}
	for _, t := range termsOf(at.Cond) {
		if *t == syntax.HoleArg && len(terms) > 0 {
			unused := slices.IndexFunc(terms, func(t pointers.Term) bool { return !whole.Mentions(t) })
			*t = terms[max(unused, 0)]
		}
	}
}

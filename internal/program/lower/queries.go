package lower

import (
	"slices"

	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

func (l *lowering) bindAll(binders []syntax.Binder) {
	for _, b := range binders {
		if !l.full() {
			l.bind(b.Var)
		}
	}
}

// openFor emits a for, and returns what emits its endfor at the label next.
func (l *lowering) openFor(pointer pointers.Term, down bool, next label) (end func()) {
	top := l.place(l.newLabel())
	l.emit(ram.Instruction{Op: ram.For, Down: down, A: ram.At(pointer), Target: int(next)})
	return func() {
		l.place(next)
		l.emit(ram.Instruction{Op: ram.EndFor, Down: down, A: ram.At(pointer), Target: int(top)})
	}
}

// nest emits guarded loops around body, and falls through to the label exit.
func (l *lowering) nest(binders []syntax.Binder, levels []Level, exit label, body func()) {
	next, ends := []label{exit}, []func(){}
	var search ram.Query
	for depth, level := range levels {
		if depth > 0 {
			b := binders[depth-1]
			next = append(next, l.newLabel())
			search.Loops = append(search.Loops, ram.Loop{For: len(l.program.Lines), Seeks: level.Seeks})
			ends = append(ends, l.openFor(l.term(b.Var), b.Down, next[depth]))
		}
		for _, c := range level.Tests {
			l.branch(c, false, next[depth])
		}
	}
	l.program.Queries = append(l.program.Queries, search)
	body()
	for depth, level := range levels {
		for _, c := range level.Again {
			l.branch(c, false, next[depth])
		}
	}
	for _, end := range slices.Backward(ends) {
		end()
	}
}

// search lowers a Some. The best match is found by taking the first one, and
// then running through all matches with a second set of pointers.
func (l *lowering) search(c *syntax.Cond, sense bool, to label) {
	levels := Levels(l.program.Domain, c.Binders, c.Subs[0], nil)
	found, failed := l.newLabel(), l.newLabel()
	if sense && !c.Ranks() {
		found = to
	}
	l.bindAll(c.Binders)
	var q int
	l.nest(c.Binders, levels, failed, func() {
		q = len(l.program.Queries) - 1
		l.program.Queries[q].Found = len(l.program.Lines)
		l.jump(found)
	})
	l.program.Queries[q].Search = l.nativeOf(c, levels)
	l.place(failed)
	if found == to {
		return
	}
	after := l.newLabel()
	if sense {
		l.jump(after)
	} else {
		l.jump(to)
	}
	l.place(found)
	if c.Ranks() && !l.full() {
		l.improve(c, levels)
		l.program.Queries[q].Found = len(l.program.Lines)
	}
	if sense {
		l.jump(to)
	}
	l.place(after)
}

// improve lowers "for matches where better than the best: the best = the match".
// The best keeps the pointers of the first match, under stand-in variables.
func (l *lowering) improve(c *syntax.Cond, levels []Level) {
	guard := withinLoops(levels) // level 0 has held, whatever the match
	var copies syntax.Block
	best := syntax.CloneOperand(c.A)
	for _, v := range append(syntax.VarsOf(c.Binders), syntax.All(guard...).Bound()...) {
		standIn := pointers.Var(len(l.pointer))
		l.pointer = append(l.pointer, l.pointer[v])
		copies = append(copies, &syntax.Stmt{Op: syntax.Assign, Var: standIn, From: v})
		for i, arg := range best.Args {
			if arg == v {
				best.Args[i] = standIn
			}
		}
	}
	better := &syntax.Cond{Op: syntax.Compare, Rel: c.Rel, A: c.A, B: best}
	guard = append(guard, better)
	if c.A.View == ram.Distance && c.Rel == pointers.Less {
		guard = append(guard, beatable(best))
	}
	levels = Levels(l.program.Domain, c.Binders, &syntax.Cond{Op: syntax.And, Subs: guard}, copies)
	for _, level := range levels {
		// A comparison is cheaper than the searches that it may save.
		for i := slices.Index(level.Tests, better); i > 0; i-- {
			before := level.Tests[i-1]
			if !before.Any(func(c *syntax.Cond) bool { return c.Op == syntax.Some }) || slices.ContainsFunc(before.Bound(), better.Mentions) {
				break
			}
			level.Tests[i-1], level.Tests[i] = better, before
		}
	}
	start, done := l.scope.Mark(), l.newLabel()
	l.bindAll(c.Binders)
	l.nest(c.Binders, levels, done, func() {
		for _, s := range copies {
			l.assign(s)
		}
	})
	l.place(done)
	l.scope.EndBlock(start)
}

// beatable is the condition that some distance could be less than this one.
func beatable(distance ram.Operand) *syntax.Cond {
	return &syntax.Cond{Op: syntax.Compare, Rel: pointers.Greater, A: distance, B: ram.Operand{View: ram.Number}}
}

package pseudo

import (
	"slices"

	"bfgp/pointers"
	"bfgp/ram"
)

// branch emits code that jumps if c has the value sense, and otherwise falls
// through. It leaves c.Bound() in scope, for the caller to release.
func (l *lowering) branch(c *Cond, sense bool, to label) {
	if l.full() {
		return
	}
	outer := l.at
	l.at.Cond = c
	switch c.Op {
	case Not:
		mark := len(l.live)
		l.branch(c.Subs[0], !sense, to)
		l.release(mark)
	case And, Or:
		l.junction(c, sense, to)
	case Some:
		l.search(c, sense, to)
	case Compare:
		l.compare(c, sense, to)
	case AtLast:
		mark, from := len(l.live), l.term(c.Var)
		l.bind(c.Var)
		l.emit(ram.Instruction{Op: ram.Set, A: ram.At(l.term(c.Var)), B: ram.At(from)})
		l.move(ram.Inc, l.term(c.Var))
		l.release(mark)
		l.jumpOnTruth(!sense, to)
	case Retreats:
		// dec's flags cannot tell staying at the first object from arriving there.
		stayed := l.newLabel()
		l.move(ram.Test, l.term(c.Var))
		if !sense {
			l.jumpOnTruth(false, to)
			l.move(ram.Dec, l.term(c.Var))
			break
		}
		l.jumpOnTruth(false, stayed)
		l.move(ram.Dec, l.term(c.Var))
		l.jump(to)
		l.place(stayed)
	case Advances:
		l.move(ram.Inc, l.term(c.Var))
		l.jumpOnTruth(sense, to)
	case Holds:
		l.emit(ram.Instruction{Op: ram.Test, A: l.operand(c.A)})
		if c.A.View == ram.State && l.program.Domain.Functions[c.A.Func].Kind != pointers.Predicate {
			l.jumpOn(pointers.NotEqual, sense, to)
		} else {
			l.jumpOnTruth(sense, to)
		}
	default:
		l.emit(ram.Instruction{})
		l.jumpOnTruth(sense, to)
	}
	l.at = outer
}

// jumpOnTruth follows a result that is never negative.
func (l *lowering) jumpOnTruth(sense bool, to label) {
	if sense {
		l.jumpUnless(ram.Zero, to)
	} else {
		l.jumpUnless(ram.Positive, to)
	}
}

// flagsOf gives the flags that each outcome of a comparison sets.
func flagsOf(outcome pointers.Relation) ram.Flags {
	return [...]ram.Flags{pointers.Less: ram.Negative, pointers.Equal: ram.Zero, pointers.Greater: ram.Positive}[outcome]
}

// jumpOn jumps if "the result stands in rel to 0" has the value sense.
func (l *lowering) jumpOn(rel pointers.Relation, sense bool, to label) {
	if !sense {
		rel ^= anyRelation
	}
	switch rel {
	case 0:
	case anyRelation:
		l.jump(to)
	case pointers.Less, pointers.Equal, pointers.Greater:
		skip := l.newLabel()
		l.jumpUnless(flagsOf(rel), skip)
		l.jump(to)
		l.place(skip)
	default:
		l.jumpUnless(flagsOf(rel^anyRelation), to)
	}
}

func (l *lowering) compare(c *Cond, sense bool, to label) {
	in := ram.Instruction{Op: ram.Cmp, A: l.operand(c.A), B: l.operand(c.B)}
	if c.B.View == ram.Number && c.B.Value == 0 {
		in = ram.Instruction{Op: ram.Test, A: in.A}
	}
	l.emit(in)
	l.jumpOn(c.Rel, sense, to)
}

func (l *lowering) junction(c *Cond, sense bool, to label) {
	decisive := c.Op == Or // the value of one part that settles the whole
	settled, skip := to, l.newLabel()
	if sense != decisive {
		settled = skip
	}
	if len(c.Subs) == 0 && sense != decisive {
		l.jump(to)
	}
	for i, sub := range c.Subs {
		mark := len(l.live)
		if i < len(c.Subs)-1 {
			l.branch(sub, decisive, settled)
		} else {
			l.branch(sub, sense, to)
		}
		if c.Op == Or {
			l.release(mark)
		}
	}
	l.place(skip)
}

func (l *lowering) bindAll(binders []Binder) {
	for _, b := range binders {
		if !l.full() {
			l.bind(b.Var)
		}
	}
}

// nest emits guarded loops around body, and falls through to the label exit.
func (l *lowering) nest(binders []Binder, levels []Level, exit label, body func()) {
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
func (l *lowering) search(c *Cond, sense bool, to label) {
	levels := Levels(l.program.Domain, c.Binders, c.Subs[0], nil)
	found, failed := l.newLabel(), l.newLabel()
	if sense && c.Rel == 0 {
		found = to
	}
	l.bindAll(c.Binders)
	l.nest(c.Binders, levels, failed, func() { l.jump(found) })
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
	if c.Rel != 0 && !l.full() {
		l.improve(c, levels)
	}
	if sense {
		l.jump(to)
	}
	l.place(after)
}

// improve lowers "for matches where better than the best: the best = the match".
// The best keeps the pointers of the first match, under stand-in variables.
func (l *lowering) improve(c *Cond, levels []Level) {
	var guard []*Cond
	for _, level := range levels[1:] { // level 0 has held, whatever the match
		guard = append(guard, level.Tests...)
	}
	var copies Block
	best := owned(c.A)
	for _, v := range append(varsOf(c.Binders), All(guard...).Bound()...) {
		standIn := pointers.Var(len(l.pointer))
		l.pointer = append(l.pointer, l.pointer[v])
		copies = append(copies, &Stmt{Op: Assign, Var: standIn, From: v})
		for i, arg := range best.Args {
			best.Args[i] = either(arg == v, standIn, arg)
		}
	}
	better := &Cond{Op: Compare, Rel: c.Rel, A: c.A, B: best}
	guard = append(guard, better)
	if c.A.View == ram.Distance && c.Rel == pointers.Less {
		guard = append(guard, beatable(best))
	}
	levels = Levels(l.program.Domain, c.Binders, &Cond{Op: And, Subs: guard}, copies)
	for _, level := range levels {
		// A comparison is cheaper than the searches that it may save.
		for i := slices.Index(level.Tests, better); i > 0; i-- {
			before := level.Tests[i-1]
			if !before.any(func(c *Cond) bool { return c.Op == Some }) || slices.ContainsFunc(before.Bound(), better.Mentions) {
				break
			}
			level.Tests[i-1], level.Tests[i] = better, before
		}
	}
	mark, done := len(l.live), l.newLabel()
	l.bindAll(c.Binders)
	l.nest(c.Binders, levels, done, func() {
		for _, s := range copies {
			l.simple(s)
		}
	})
	l.place(done)
	l.release(mark)
}

// beatable is the condition that some distance could be less than this one.
func beatable(distance ram.Operand) *Cond {
	return &Cond{Op: Compare, Rel: pointers.Greater, A: distance, B: ram.Operand{View: ram.Number}}
}

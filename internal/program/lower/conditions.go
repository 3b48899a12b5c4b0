package lower

import (
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// branch emits code that jumps if c has the value sense, and otherwise falls
// through. It leaves c.Bound() in scope.
func (l *lowering) branch(c *syntax.Cond, sense bool, to label) {
	if l.full() {
		return
	}
	outer := l.at
	l.at.Cond = c
	switch c.Op {
	case syntax.Not:
		start := l.scope.Mark()
		l.branch(c.Subs[0], !sense, to)
		l.scope.EndPart(c.Op, start)
	case syntax.And, syntax.Or:
		l.junction(c, sense, to)
	case syntax.Some:
		l.search(c, sense, to)
	case syntax.Compare:
		l.compare(c, sense, to)
	case syntax.Relates:
		l.relates(c, sense, to)
	case syntax.Invoke:
		l.invoke(c, ram.Operand{})
		l.jumpOn(pointers.NotEqual, sense, to)
	case syntax.Bind:
		l.let(c.Binders[0].Var, c.Subs[0])
		if sense {
			l.jump(to)
		}
	case syntax.AtLast:
		start, from := l.scope.Mark(), l.term(c.Var)
		l.bind(c.Var)
		l.emit(ram.Instruction{Op: ram.Set, A: ram.At(l.term(c.Var)), B: ram.At(from)})
		l.move(ram.Inc, l.term(c.Var))
		l.scope.EndBlock(start)
		l.jumpOnTruth(!sense, to)
	case syntax.Retreats:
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
	case syntax.Advances:
		l.move(ram.Inc, l.term(c.Var))
		l.jumpOnTruth(sense, to)
	case syntax.Holds:
		l.emit(ram.Instruction{Op: ram.Test, A: l.operand(c.A)})
		isFluent := c.A.View == ram.State && l.program.Domain.Functions[c.A.Func].Kind != pointers.Predicate
		if isFluent || c.A.View == ram.Register {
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
		rel ^= syntax.AnyRelation
	}
	switch rel {
	case 0:
	case syntax.AnyRelation:
		l.jump(to)
	case pointers.Less, pointers.Equal, pointers.Greater:
		skip := l.newLabel()
		l.jumpUnless(flagsOf(rel), skip)
		l.jump(to)
		l.place(skip)
	default:
		l.jumpUnless(flagsOf(rel^syntax.AnyRelation), to)
	}
}

func (l *lowering) compare(c *syntax.Cond, sense bool, to label) {
	in := ram.Instruction{Op: ram.Cmp, A: l.operand(c.A), B: l.operand(c.B)}
	if c.B.View == ram.Number && c.B.Value == 0 {
		in = ram.Instruction{Op: ram.Test, A: in.A}
	}
	l.emit(in)
	l.jumpOn(c.Rel, sense, to)
}

func (l *lowering) junction(c *syntax.Cond, sense bool, to label) {
	decisive := c.Op == syntax.Or // the value of one part that settles the whole
	settled, skip := to, l.newLabel()
	if sense != decisive {
		settled = skip
	}
	if len(c.Subs) == 0 && sense != decisive {
		l.jump(to)
	}
	for i, sub := range c.Subs {
		start := l.scope.Mark()
		if i < len(c.Subs)-1 {
			l.branch(sub, decisive, settled)
		} else {
			l.branch(sub, sense, to)
		}
		l.scope.EndPart(c.Op, start)
	}
	l.place(skip)
}

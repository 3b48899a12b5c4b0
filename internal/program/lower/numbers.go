package lower

import (
	"bfgp/internal/program/syntax"
	"bfgp/pointers"
	"bfgp/ram"
)

// operations gives the instruction for each operator of arithmetic.
var operations = [...]ram.Op{
	syntax.Plus: ram.Add, syntax.Minus: ram.Subtract, syntax.Times: ram.Multiply, syntax.Over: ram.Divide,
	syntax.Quotient: ram.Quotient, syntax.Remainder: ram.Remainder,
}

func isArithmetic(c *syntax.Cond) bool { return c.Op >= syntax.Plus && c.Op <= syntax.Remainder }

func register(pointer pointers.Term) ram.Operand {
	return ram.Operand{View: ram.Register, Args: []pointers.Term{pointer}}
}

func literal(n int64) ram.Operand { return ram.Operand{View: ram.Number, Value: n} }

func calls(c *syntax.Cond) bool {
	return c.Any(func(c *syntax.Cond) bool { return c.Op == syntax.Invoke })
}

// temporaries are the registers of the numbers within one instruction.
type temporaries []pointers.Term

func (l *lowering) free(held temporaries) {
	for _, pointer := range held {
		l.busy[pointer] = false
	}
}

// value returns an operand that reads a number, after any code that computes it.
func (l *lowering) value(c *syntax.Cond, held *temporaries) ram.Operand {
	if c.Op == syntax.Value {
		return l.operand(c.A)
	}
	return l.inRegister(c, held)
}

// settled is value for a register or a literal, which no call can change.
func (l *lowering) settled(c *syntax.Cond, held *temporaries) ram.Operand {
	if c.Op == syntax.Value && c.A.View == ram.Number {
		return c.A
	}
	return l.inRegister(c, held)
}

// inRegister is value for a register.
func (l *lowering) inRegister(c *syntax.Cond, held *temporaries) ram.Operand {
	if c.Op == syntax.Value && c.A.View == ram.Register {
		return l.operand(c.A)
	}
	pointer, _ := l.take(ram.Numeric)
	*held = append(*held, pointer)
	l.compute(register(pointer), c)
	return register(pointer)
}

// compute puts a number in a register that it does not read.
func (l *lowering) compute(target ram.Operand, c *syntax.Cond) {
	if l.full() {
		return
	}
	outer := l.at
	l.at.Cond = c
	switch {
	case c.Op == syntax.Value:
		l.emit(ram.Instruction{Op: ram.Assign, A: target, B: l.operand(c.A)})
	case isArithmetic(c):
		l.compute(target, c.Subs[0])
		l.calculate(operations[c.Op], target, c.Subs[1])
	case c.Op == syntax.Invoke:
		l.invoke(c, target)
	case c.Op == syntax.Truth:
		l.truth(target, c.Subs[0])
	default:
		l.truth(target, c)
	}
	l.at = outer
}

func (l *lowering) calculate(op ram.Op, target ram.Operand, c *syntax.Cond) {
	var held temporaries
	l.emit(ram.Instruction{Op: op, A: target, B: l.value(c, &held)})
	l.free(held)
}

func (l *lowering) truth(target ram.Operand, c *syntax.Cond) {
	start, done := l.scope.Mark(), l.newLabel()
	l.emit(ram.Instruction{Op: ram.Assign, A: target, B: literal(0)})
	l.branch(c, false, done)
	l.emit(ram.Instruction{Op: ram.Assign, A: target, B: literal(1)})
	l.place(done)
	l.scope.EndBlock(start)
}

// let introduces a number variable, for a Let or a Bind.
func (l *lowering) let(v pointers.Term, c *syntax.Cond) {
	l.bind(v)
	if c.Mentions(v) {
		l.emit(ram.Instruction{Op: ram.Assign, A: register(l.term(v)), B: literal(0)})
	}
	l.set(register(v), c)
}

// set gives a number to a variable or a numeric mark.
func (l *lowering) set(to ram.Operand, c *syntax.Cond) {
	target, isVariable := l.operand(to), to.View == ram.Register
	updates := isArithmetic(c) && c.Subs[0].Op == syntax.Value && c.Subs[0].A.Equal(to)
	switch {
	case updates && (isVariable || !calls(c)): // a call may change a mark after it has been read
		l.calculate(operations[c.Op], target, c.Subs[1])
	case isVariable && (c.Op == syntax.Invoke || !c.Mentions(to.Args[0])):
		l.compute(target, c)
	default:
		l.calculate(ram.Assign, target, c)
	}
}

func (l *lowering) relates(c *syntax.Cond, sense bool, to label) {
	var held temporaries
	read := l.value
	if calls(c.Subs[1]) {
		read = l.settled
	}
	left := read(c.Subs[0], &held)
	l.emit(ram.Instruction{Op: ram.Cmp, A: left, B: l.value(c.Subs[1], &held)})
	l.free(held)
	l.jumpOn(c.Rel, sense, to)
}

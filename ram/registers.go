package ram

import (
	"math/big"
	"slices"

	"bfgp/pointers"
)

// Machine.registers has a code for each pointer, of which those of the type Numeric
// are used. The program's literals follow them, so one opcode reads either.

// Fractional reports whether the program divides, or calculates with a decimal. Its
// runs then compute with rationals, whatever the task.
func (p *Program) Fractional() bool { return fractional(p.Lines) }

func fractional(lines []Instruction) bool {
	for i := range lines {
		in := &lines[i]
		if in.Op == Divide || in.Op.Calculates() && in.B.Places > 0 || in.Op == Return && in.A.Places > 0 {
			return true
		}
	}
	return false
}

// Register returns the number in pointer i as a new rational, or false if that is no register.
func (m *Machine) Register(i int) (*big.Rat, bool) {
	return (&Frame{machine: m, registers: m.registers}).Register(i)
}

// register finds a register or a literal among Machine.registers.
func (m *Machine) register(o *Operand) (int32, bool) {
	switch {
	case o.View == Register:
		return int32(o.Args[0]), true
	case o.View == Number && (o.Places == 0 || m.numbers.Decimal()):
		m.registers = append(m.registers, m.coded(o.Number()))
		return int32(len(m.registers) - 1), true
	}
	return 0, false
}

// numberCell finds the cell of a fluent or a numeric mark.
func (m *Machine) numberCell(o *Operand) (ref, bool) {
	if o.View != State || !m.funcs[o.Func].numeric {
		return ref{}, false
	}
	return m.ref(o.Func, o.Args, nil)
}

// compileCalculation gives the commonest calculations opcodes of their own.
func (m *Machine) compileCalculation(in *Instruction, o *op) {
	o.code = opCalculate
	if m.plain {
		return
	}
	source, fromRegister := m.register(&in.B)
	o.n = source
	if in.A.View == State {
		cell, found := m.numberCell(&in.A)
		if found && fromRegister && in.Op == Assign {
			o.code, o.a = opStore, cell
		}
		return
	}
	o.p = uint8(in.A.Args[0])
	cell, fromCell := m.numberCell(&in.B)
	switch {
	case in.Op == Assign && fromRegister:
		o.code = opCopy
	case in.Op == Assign && fromCell:
		o.code, o.a = opLoad, cell
	case in.Op == Add && fromRegister:
		o.code = opAdd
	case in.Op == Subtract && fromRegister:
		o.code, o.sign = opAdd, -1
	}
}

// compileRegisterTest compiles a test or a comparison that reads a register.
func (m *Machine) compileRegisterTest(in *Instruction, o *op) {
	register, other := &in.A, &in.B
	switch {
	case m.plain:
		return
	case in.Op == Test:
		other = &Operand{View: Number}
	case register.View != Register:
		register, other, o.sign = other, register, -1
	}
	o.p = uint8(register.Args[0])
	if n, ok := m.register(other); ok {
		o.code, o.n = opCmpRegisters, n
	} else if cell, ok := m.numberCell(other); ok {
		o.code, o.a = opCmpRegisterCell, cell
	}
}

// compareRegister sets the flags for the register of an op and a code, in the op's order.
func (m *Machine) compareRegister(o *op, other int64) {
	m.flags = compare(int64(int(o.sign)*m.numbers.Compare(m.registers[o.p], other)), 0)
	m.cycle.blind = false
}

// codeOf reads a value as the code of its number.
func (m *Machine) codeOf(o *Operand) int64 {
	value := m.operand(o)
	if m.isCode(o) {
		return value.Digits
	}
	return m.coded(value)
}

// calculate runs any calculation. If it overflows or is cancelled, it writes nothing.
func (m *Machine) calculate(in *Instruction) {
	result := m.codeOf(&in.B)
	switch {
	case in.Op == Assign:
	case in.Op == Divide && result == 0:
	case in.Op == Quotient || in.Op == Remainder:
		result = m.floorDivide(in.Op, m.codeOf(&in.A), result)
	default:
		operators := [...]pointers.ExprOp{Add: pointers.Plus, Subtract: pointers.Minus, Multiply: pointers.Times, Divide: pointers.Divide}
		result = m.ownArithmetic(operators[in.Op], m.codeOf(&in.A), result)
	}
	switch {
	case m.overflow || m.cancelled:
	case in.A.View == Register:
		m.registers[in.A.Args[0]] = result
	default:
		m.writeMark(&in.A, result)
	}
}

// floorDivide computes a Quotient or a Remainder, and notes an overflow.
func (m *Machine) floorDivide(op Op, a, b int64) int64 {
	divide := m.numbers.Quotient
	if op == Remainder {
		divide = m.numbers.Remainder
	}
	result, fits := divide(a, b)
	m.overflow = m.overflow || !fits
	return result
}

// writeMark gives any atom of a mark a value. No rule reads one.
func (m *Machine) writeMark(atom *Operand, value int64) {
	if m.vacant(atom.Args) {
		return
	}
	fl := &m.funcs[atom.Func]
	m.writeMarkAt(fl, fl.address(m.bindArgs(atom.Args)), value)
}

func (m *Machine) writeMarkAt(fl *funcLayout, address int, value int64) {
	if m.values[m.cell(fl, address)] == value {
		return
	}
	written := len(m.trail)
	m.change(m.claim(fl, address), value)
	if !fl.dense && len(m.trail) > written {
		m.saved -= byteWork * cellBytes
	}
}

// sameMarks reports whether two copies of a domain lay out their functions alike.
func sameMarks(a, b *pointers.Domain) bool {
	return a == b || slices.EqualFunc(a.Functions, b.Functions, func(f, g pointers.Function) bool {
		return f.Kind == g.Kind && slices.Equal(f.Params, g.Params)
	})
}

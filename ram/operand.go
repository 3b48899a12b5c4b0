package ram

import (
	"cmp"

	"bfgp/pointers"
)

// general runs an instruction that has no compiled form.
func (m *Machine) general(in *Instruction) {
	flags := m.flags
	m.cycle.blind = m.cycle.blind && in.Op == Act && !m.domain.Schemas[in.A.Schema].SetsFlags
	switch in.Op {
	case Act:
		m.act(&in.A)
	case Travel:
		m.flags = compare(truth(m.travel(&in.A)), 0)
	case Test:
		m.flags = m.sign(&in.A)
	default:
		m.flags = m.order(&in.A, &in.B)
	}
	if m.cancelled {
		m.flags = flags // the instruction runs again when the run resumes
	}
}

// sign gives the flags for a test of an operand.
func (m *Machine) sign(o *Operand) Flags {
	value := m.operand(o).Digits
	if m.isCode(o) {
		return m.compareNumbers(value, 0)
	}
	return compare(value, 0)
}

// order gives the flags for a comparison of two operands. It is exact: a task of
// integers has no code for 2.5, so only a fluent's code asks for another.
func (m *Machine) order(a, b *Operand) Flags {
	x, y := m.operand(a), m.operand(b)
	switch codeA, codeB := m.isCode(a), m.isCode(b); {
	case codeA && codeB:
		return m.compareNumbers(x.Digits, y.Digits)
	case codeA:
		return m.compareNumbers(x.Digits, m.coded(y))
	case codeB:
		return m.compareNumbers(m.coded(x), y.Digits)
	case x.Places > y.Places:
		return compare(excess(x, y), 0)
	case x.Places < y.Places:
		return compare(0, excess(y, x))
	}
	return compare(x.Digits, y.Digits)
}

// isCode reports whether an operand reads a code that differs from its number.
func (m *Machine) isCode(o *Operand) bool {
	return m.numbers.Decimal() && (o.View == Register || o.View == Distance || o.View == State && m.funcs[o.Func].numeric)
}

// excess has the sign of long − short, where long has more places.
func excess(long, short pointers.Decimal) int64 {
	const ten = 10
	kept := long.Digits
	for range long.Places - short.Places {
		kept /= ten
	}
	if kept == short.Digits {
		return long.Digits // the digits dropped are not all 0
	}
	return int64(cmp.Compare(kept, short.Digits))
}

// operand reads any operand but a constant's Index. Of a fluent, a register or a distance, Digits is the code.
func (m *Machine) operand(o *Operand) pointers.Decimal {
	switch {
	case o.View == Register:
		return pointers.Decimal{Digits: m.registers[o.Args[0]]}
	case o.View == Distance:
		return pointers.Decimal{Digits: m.distance(o)}
	case m.vacant(o.Args):
		return pointers.Decimal{}
	case o.View == Number:
		return o.Number()
	case o.View == GoalNumber:
		wanted, _ := m.inGoal(o)
		return wanted
	case o.View == GoalForm:
		_, found := m.inGoal(o)
		return pointers.Decimal{Digits: truth(found)}
	}
	return pointers.Decimal{Digits: m.integer(o)}
}

// integer reads an operand that has no places.
func (m *Machine) integer(o *Operand) int64 {
	switch o.View {
	case Index:
		return int64(m.ptr[uint8(o.Args[0])])
	case Same:
		args := m.bindArgs(o.Args)
		return truth(args[0] == args[1])
	case Can:
		m.bindArgs(o.Args)
		return truth(m.prepare(&m.domain.Schemas[o.Schema]))
	case Reachable:
		return truth(m.reachable(o))
	default:
		return m.atom(o)
	}
}

// atom reads a cell of the state, or what the goal wants of it.
func (m *Machine) atom(o *Operand) int64 {
	fl := &m.funcs[o.Func]
	return m.see(o.View, m.cell(fl, fl.address(m.bindArgs(o.Args))))
}

// vacant reports whether one of the terms is a pointer over an empty type.
func (m *Machine) vacant(args []pointers.Term) bool {
	for _, t := range args {
		if t.IsVar() && len(m.members[t]) == 0 {
			return true
		}
	}
	return false
}

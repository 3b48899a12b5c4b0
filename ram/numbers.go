package ram

import (
	"math/big"

	"bfgp/pointers"
)

const (
	// tidyWork is the work on rationals between looks at their table and at the context.
	tidyWork = 1 << 20
	// fewRationals are not worth compacting.
	fewRationals = 1 << 12
)

// Value returns the current value of an atom, and whether it has one. A fraction is
// rounded toward zero, and a larger number brought within ±(2⁶³−1); Number is exact.
func (m *Machine) Value(f pointers.FuncID, args ...pointers.ObjectID) (int64, bool) {
	fl := &m.funcs[f]
	value := m.values[m.cell(fl, fl.address(args))]
	if value == undefined {
		return 0, false
	}
	if fl.numeric && m.numbers.Decimal() {
		value, _ = m.numbers.Whole(value)
	}
	return value, true
}

// Number returns the exact value of an atom as a new rational, and whether it has one.
// Of total-cost it gives the sum so far.
func (m *Machine) Number(f pointers.FuncID, args ...pointers.ObjectID) (*big.Rat, bool) {
	fl := &m.funcs[f]
	value := m.values[m.cell(fl, fl.address(args))]
	switch {
	case fl == m.tally:
		return m.rational(m.spent)
	case fl.numeric:
		return m.rational(value)
	}
	return big.NewRat(value, 1), true
}

func (m *Machine) rational(code int64) (*big.Rat, bool) {
	if code == undefined {
		return nil, false
	}
	return new(big.Rat).Set(m.numbers.Rat(code)), true
}

// coded is the code of a number, without a call in a task of integers.
func (m *Machine) coded(d pointers.Decimal) int64 {
	if m.numbers.Decimal() {
		return m.numbers.Code(d)
	}
	return d.Digits
}

// whole is the code of an integer.
func (m *Machine) whole(n int64) int64 { return m.coded(pointers.Decimal{Digits: n}) }

// arithmetic is that of the task, whose integers keep their range in a program that has fractions.
func (m *Machine) arithmetic(op pointers.ExprOp, a, b int64) int64 {
	result, fits := m.numbers.Apply(op, a, b)
	if m.widened && fits && result != undefined {
		_, fits = m.numbers.Whole(result)
	}
	if !fits {
		m.overflow = true
	}
	return result
}

// ownArithmetic is that of the program. Both propagate undefined values and note an overflow.
func (m *Machine) ownArithmetic(op pointers.ExprOp, a, b int64) int64 {
	result, fits := m.numbers.Apply(op, a, b)
	if !fits {
		m.overflow = true
	}
	return result
}

// relates reports whether the numbers of two defined codes stand in a relation.
func (m *Machine) relates(rel pointers.Relation, a, b int64) bool {
	if m.numbers.Decimal() {
		a, b = int64(m.numbers.Compare(a, b)), 0
	}
	return rel.Holds(a, b)
}

// compareNumbers gives the flags for two defined codes.
func (m *Machine) compareNumbers(a, b int64) Flags {
	return compare(int64(m.numbers.Compare(a, b)), 0)
}

// tidy runs between instructions, after each tidyWork, and reports whether the run may go on.
func (m *Machine) tidy() bool {
	m.tidyAt = m.numbers.Work + tidyWork
	m.dropRationals()
	return !m.look()
}

// dropRationals forgets those made since the mark that nothing holds,
// so that a run's memory follows its state and not its length.
func (m *Machine) dropRationals() {
	changes := m.trail[m.mark.trail:]
	// Each cell holds at most two, so more than half then go.
	if m.numbers.Tabled()-m.mark.tabled < 4*len(changes)+2*m.extensionSize()+fewRationals {
		return
	}
	inUse := append(m.extensionCodes(), &m.spent, &m.cycle.spent)
	for i := range changes {
		c := &changes[i]
		inUse = append(inUse, &m.values[c.cell])
		if c.stamp == m.epoch {
			inUse = append(inUse, &c.snapshot)
		}
	}
	m.numbers.Compact(m.mark.tabled, inUse)
}

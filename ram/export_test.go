package ram

import (
	"math/big"

	"bfgp/pointers"
)

// NewPlainMachine returns a machine that takes no shortcut and never seeks.
func NewPlainMachine(p *Program) *Machine {
	m := NewMachine(p)
	m.plain = true
	return m
}

// NewEagerMachine returns a machine that answers searches, and remembers, however small the instance.
func NewEagerMachine(p *Program) *Machine {
	m := NewMachine(p)
	m.eager = true
	return m
}

// Subscripts reports whether an effect has found an object by the first function.
func (m *Machine) Subscripts() bool { return m.counting[0].counts }

// Tabled counts the rationals that the machine keeps.
func (m *Machine) Tabled() int { return m.numbers.Tabled() }

// Instance is the one that is loaded.
func (m *Machine) Instance() *pointers.Instance { return m.in }

// LongestJournal is the most entries that compacting has left.
func (m *Machine) LongestJournal() int { return m.journal.longest }

// Distance reads that operand.
func (m *Machine) Distance(f pointers.FuncID, args ...pointers.ObjectID) *big.Rat {
	atom := Read(Distance, f)
	for _, o := range args {
		atom.Args = append(atom.Args, pointers.Const(o))
	}
	distance, _ := m.rational(m.distance(&atom))
	return distance
}

// Unreachable is the Distance of an atom to which there is no way.
func (m *Machine) Unreachable(f pointers.FuncID) *big.Rat {
	return big.NewRat(m.moveMap(f).unreachable, 1)
}

// StartsBarred reports whether a run would pass over a loop on its first line.
func (m *Machine) StartsBarred() bool {
	defer m.Restart()
	m.left = stride
	return m.ops[m.code[0].Instruction].code == opBarrier && m.passBarredLoop()
}

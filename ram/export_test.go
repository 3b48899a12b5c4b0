package ram

// NewPlainMachine returns a machine that takes no shortcut and never seeks.
func NewPlainMachine(p *Program) *Machine {
	m := NewMachine(p)
	m.plain = true
	return m
}

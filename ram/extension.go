package ram

import (
	"slices"

	"bfgp/internal/work/room"
)

// Registers, marks, stretches and calls extend the machine of BFGP++. The line search uses
// none of them, so all that they add to a run waits behind Machine.extended.

// The Work of the extension. Memory counts when a run first needs it, so a budget bounds that too.
const (
	wordsPerStep = 4   // of a frame, saved and put back in the time of an instruction
	byteWork     = 2   // the default budget then allows some 500 MB
	wordBytes    = 8   // on the stack
	entryBytes   = 16  // in the journal
	cellBytes    = 100 // of a sparse atom, with its notes and its place in the table
)

// memoryWork is the Work for the largest stack and journal so far.
func (m *Machine) memoryWork() int64 {
	return byteWork * int64(wordBytes*m.calls.deepest+entryBytes*m.journal.longest)
}

// extends reports whether an instruction belongs to the extension.
func (in *Instruction) extends() bool {
	compares := in.Op == Test || in.Op == Cmp
	return in.Op > EndFor || compares && in.A.View == Register || in.Op == Cmp && in.B.View == Register
}

// resetExtension precedes the compiling of a program.
func (m *Machine) resetExtension() {
	m.extended, m.sites, m.mark.extension = false, m.sites[:0], nil
	m.registers = room.Zeroed(m.registers, len(m.pointers))
	m.restoreExtension()
}

func (m *Machine) compileExtension(in *Instruction, o *op) {
	m.extended = true
	switch in.Op {
	case Test, Cmp:
		o.code = opCompare
		m.compileRegisterTest(in, o)
	case MarkAtom, UnmarkAtom:
		cell, found := m.ref(in.A.Func, in.A.Args, nil)
		o.code, o.a, o.n = opMark, cell, int32(truth(in.Op == MarkAtom))
		if found {
			o.code = opMarkCell
		}
	case Try:
		o.code = opTry
	case Undo:
		o.code = opUndo
	case Keep:
		o.code = opKeep
	case Procedure, Invoke, Return:
		m.compileLinkage(in, o)
	default:
		m.compileCalculation(in, o)
	}
}

// compileLinkage leaves a call empty in a search machine, where no line has a fixed place.
func (m *Machine) compileLinkage(in *Instruction, o *op) {
	switch {
	case !m.fixed || in.Op == Procedure:
		o.code = opEmpty
	case in.Op == Invoke:
		o.code = opCall // compileCalls does the rest
	case in.A.View == Register:
		o.code, o.n = opReturn, int32(in.A.Args[0])
	default:
		o.code = opReturn
		o.n, _ = m.register(&Operand{View: Number, Value: in.A.Value, Places: in.A.Places})
	}
}

// halted is the next line of an instruction that has not been run.
const halted = -1

// extension runs an op of the extension on a line, and returns the next. The status counts if that is halted.
func (m *Machine) extension(o *op, line int) (next int, _ Status) {
	if m.numbers.Work >= m.tidyAt && !m.tidy() {
		return halted, OutOfBudget
	}
	switch o.code {
	case opCopy:
		m.registers[o.p] = m.registers[o.n]
	case opLoad:
		m.registers[o.p] = defined(m.values[o.a.cell(&m.ptr)])
	case opStore:
		m.write(o.a.cell(&m.ptr), m.registers[o.n])
	case opAdd:
		if x, y := m.registers[o.p], m.registers[o.n]; isTame(x, y) {
			m.registers[o.p] = x + int64(o.sign)*y
			break
		}
		fallthrough
	case opCalculate:
		m.calculate(o.source)
		if m.overflow || m.cancelled {
			return halted, m.trouble()
		}
	case opCmpRegisters:
		m.compareRegister(o, m.registers[o.n])
	case opCmpRegisterCell:
		m.compareRegister(o, defined(m.values[o.a.cell(&m.ptr)]))
	case opMarkCell:
		m.write(o.a.cell(&m.ptr), int64(o.n))
	case opMark:
		m.writeMark(&o.source.A, int64(o.n))
	case opTry:
		if m.Stretches() == MaxDepth {
			return halted, TooDeep
		}
		m.openStretch()
	case opKeep:
		m.keep()
	case opCall:
		if m.calls.depth == MaxDepth && !m.sites[o.n].vacant {
			return halted, TooDeep
		}
		return m.call(o.n), OutOfBudget
	case opReturn:
		return m.leave(m.registers[o.n]), OutOfBudget
	default:
	}
	return line + 1, OutOfBudget
}

// markedExtension is what Mark remembers of the extension.
type markedExtension struct {
	registers []int64
	calls     callStack
	journal   journal
	plan      []int32 // if an open stretch may cut it short
}

func (m *Machine) markExtension() {
	k := &markedExtension{registers: slices.Clone(m.registers[:len(m.pointers)]), calls: m.calls, journal: m.journal}
	k.calls.words = slices.Clone(m.calls.words)
	k.journal.entries, k.journal.stretches = slices.Clone(m.journal.entries), slices.Clone(m.journal.stretches)
	if m.Stretches() > 0 {
		k.plan = slices.Clone(m.plan)
	}
	m.mark.extension = k
}

// restoreExtension returns to the mark, or to the start if there is none.
func (m *Machine) restoreExtension() {
	var k markedExtension
	if m.mark.extension != nil {
		k = *m.mark.extension
	}
	clear(m.registers[:len(m.pointers)])
	copy(m.registers, k.registers)
	copy(m.plan, k.plan)
	k.calls.words = append(m.calls.words[:0], k.calls.words...)
	k.journal.entries = append(m.journal.entries[:0], k.journal.entries...)
	k.journal.stretches = append(m.journal.stretches[:0], k.journal.stretches...)
	m.calls, m.journal = k.calls, k.journal
	n := &m.cycle.nesting
	*n = nesting{registers: n.registers[:0], popped: n.popped[:0]}
}

// extensionSize bounds the codes that extensionCodes lists.
func (m *Machine) extensionSize() int {
	return 2*len(m.pointers) + len(m.calls.words) + len(m.cycle.nesting.popped) + len(m.journal.entries) + m.Stretches()
}

// extensionCodes lists where the extension may hold a rational. A pointer on the stack reads as a plain code.
func (m *Machine) extensionCodes() (codes []*int64) {
	n := &m.cycle.nesting
	for _, words := range [...][]int64{m.registers[:len(m.pointers)], m.calls.words, n.registers, n.popped} {
		for i := range words {
			codes = append(codes, &words[i])
		}
	}
	for i := range m.journal.entries {
		codes = append(codes, &m.journal.entries[i].old)
	}
	for i := range m.journal.stretches {
		codes = append(codes, &m.journal.stretches[i].spent)
	}
	return codes
}

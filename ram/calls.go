package ram

import (
	"iter"
	"math/big"
	"slices"

	"bfgp/pointers"
)

// MaxDepth is the number of calls, or of stretches, that may be open at once.
const MaxDepth = 1_000_000

// procedure is one of the loaded program's. All share the machine's pointers and registers,
// so a call sets aside those that the procedure mentions, and its return puts them back.
type procedure struct {
	line                int
	pointers, registers []uint8
}

// frameSize is the words that a call takes on the stack: the last is its callSite.
func (p *procedure) frameSize() int { return len(p.pointers) + len(p.registers) + 1 }

// callSite is an Invoke compiled for the loaded instance.
type callSite struct {
	*procedure
	from      int // its line
	arguments []argument
	vacant    bool
	keeps     bool // the result, in this register:
	result    uint8
}

// argument says how a parameter gets its value.
type argument struct {
	passing
	from, to uint8
	members  []pointers.ObjectID // of the argument's type
	ranks    []int32             // in the parameter's
	value    int64               // of a constant, or of the call being made
}

type passing uint8

const (
	passPointer passing = iota
	passWider           // a pointer, to a parameter of a wider type
	passConstant
	passRegister
)

// callStack is the calls that are open.
type callStack struct {
	words   []int64 // for each call, the caller's pointers and registers, and its callSite
	depth   int
	deepest int // the most words so far
}

// compileCalls numbers the Invoke lines, in their ops, by their callSites.
func (m *Machine) compileCalls() {
	procedures := map[int64]*procedure{}
	var current *procedure
	for line := range m.instructions {
		in := &m.instructions[line]
		if in.Op == Procedure {
			current = &procedure{line: line}
			procedures[in.A.Value] = current
		}
		if current != nil {
			m.noteVariables(current, in.A.Args)
			m.noteVariables(current, in.B.Args)
		}
	}
	for line := range m.instructions {
		if in := &m.instructions[line]; in.Op == Invoke {
			m.ops[line].n = int32(len(m.sites))
			m.sites = append(m.sites, m.compileCall(in, line, procedures[in.A.Value]))
		}
	}
}

func (m *Machine) noteVariables(p *procedure, terms []pointers.Term) {
	for _, t := range terms {
		if !t.IsVar() {
			continue
		}
		list := &p.pointers
		if m.pointers[t].Type == Numeric {
			list = &p.registers
		}
		if !slices.Contains(*list, uint8(t)) {
			*list = append(*list, uint8(t))
		}
	}
}

func (m *Machine) compileCall(in *Instruction, line int, callee *procedure) callSite {
	site := callSite{procedure: callee, from: line}
	if len(in.B.Args) > 0 {
		site.keeps, site.result = true, uint8(in.B.Args[0])
	}
	for i, param := range m.instructions[callee.line].A.Args {
		given, wanted := in.A.Args[i], m.pointers[param].Type
		a := argument{from: uint8(given), to: uint8(param)}
		switch {
		case wanted == Numeric:
			a.passing = passRegister
		case !given.IsVar():
			a.passing, a.value = passConstant, int64(m.rank(wanted)[given.Object()])
		case len(m.members[given]) == 0:
			site.vacant = true
		case m.pointers[given].Type != wanted:
			a.passing, a.members, a.ranks = passWider, m.members[given], m.rank(wanted)
		}
		site.arguments = append(site.arguments, a)
	}
	return site
}

// call enters a procedure, and returns the line to run next.
func (m *Machine) call(id int32) int {
	site := &m.sites[id]
	if site.vacant {
		return m.deliver(site, 0)
	}
	m.readArguments(site)
	words := m.calls.words
	for _, p := range site.pointers {
		words = append(words, int64(m.ptr[p]))
		m.ptr[p] = 0
	}
	for _, r := range site.registers {
		words = append(words, m.registers[r])
		m.registers[r] = 0
	}
	words = append(words, int64(id))
	m.calls = callStack{words: words, depth: m.calls.depth + 1, deepest: max(m.calls.deepest, len(words))}
	m.saved -= int64(site.frameSize() / wordsPerStep)
	for i := range site.arguments {
		if a := &site.arguments[i]; a.passing == passRegister {
			m.registers[a.to] = a.value
		} else {
			m.ptr[a.to] = int32(a.value)
		}
	}
	m.flags = Negative
	return site.line + 1
}

// readArguments reads them all before a parameter, which may be one of them, is written.
func (m *Machine) readArguments(site *callSite) {
	for i := range site.arguments {
		switch a := &site.arguments[i]; a.passing {
		case passPointer:
			a.value = int64(m.ptr[a.from])
		case passWider:
			a.value = int64(a.ranks[a.members[m.ptr[a.from]]])
		case passRegister:
			a.value = m.registers[a.from]
		case passConstant:
		}
	}
}

// leave ends the innermost call, and returns the line to run next.
func (m *Machine) leave(result int64) int {
	site, below := m.unwind(m.calls.words, &m.ptr, m.registers)
	m.cycle.nesting.notePop(m.calls.words, len(below))
	m.calls.words = below
	m.calls.depth--
	return m.deliver(site, result)
}

// unwind puts back the variables that the last call on a stack has set aside.
func (m *Machine) unwind(words []int64, ptr *[MaxPointers]int32, registers []int64) (site *callSite, below []int64) {
	site = &m.sites[words[len(words)-1]]
	start := len(words) - site.frameSize()
	for i, p := range site.pointers {
		ptr[p] = int32(words[start+i])
	}
	for i, r := range site.registers {
		registers[r] = words[start+len(site.pointers)+i]
	}
	return site, words[:start]
}

func (m *Machine) deliver(site *callSite, result int64) int {
	if site.keeps {
		m.registers[site.result] = result
	}
	m.flags = m.compareNumbers(result, 0)
	return site.from + 1
}

// Frame is the main program, or a call that is open. Its variables are the pointers and
// registers that its lines mention; the others are left over from its callers.
type Frame struct {
	Procedure int // the line that defines it, or −1 for the main program
	Line      int // the machine's, or else that of the Invoke at which it waits

	machine   *Machine
	ptr       [MaxPointers]int32
	registers []int64
}

// Pointer returns the object under pointer i, or false if its type is empty or it is a register.
func (f *Frame) Pointer(i int) (pointers.ObjectID, bool) {
	members := f.machine.members[i]
	if len(members) == 0 {
		return 0, false
	}
	return members[f.ptr[i]], true
}

// Register returns the number in pointer i as a new rational, or false if that is no register.
func (f *Frame) Register(i int) (*big.Rat, bool) {
	if f.machine.pointers[i].Type != Numeric {
		return nil, false
	}
	return f.machine.rational(f.registers[i])
}

// Frames yields the calls that are open, the innermost first, and then the main
// program. Each Frame lasts until the next, and none beyond the machine's next step.
func (m *Machine) Frames() iter.Seq[*Frame] {
	return func(yield func(*Frame) bool) {
		f := &Frame{Line: m.line, machine: m, ptr: m.ptr, registers: slices.Clone(m.registers)}
		for words := m.calls.words; len(words) > 0; {
			f.Procedure = m.sites[words[len(words)-1]].line
			if !yield(f) {
				return
			}
			site, below := m.unwind(words, &f.ptr, f.registers)
			f.Line, words = site.from, below
		}
		f.Procedure = -1
		yield(f)
	}
}

// Depth counts the calls that are open.
func (m *Machine) Depth() int { return m.calls.depth }

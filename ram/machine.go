package ram

import (
	"bfgp/internal/derive"
	"bfgp/internal/work/room"
	"bfgp/pointers"
)

// Slot is a line of a program whose instructions are numbered: which one, and
// where it jumps to.
type Slot struct {
	Instruction, Target uint16
}

// Undecided is the Target of a jump that a search has yet to aim. A run that
// takes it halts there, as on an empty line.
const Undecided = 1<<16 - 1

// Machine runs a program on one instance at a time. It is not safe for
// concurrent use, and it keeps its memory from one Load to the next.
type Machine struct {
	// Record keeps the applied actions for Plan.
	Record bool
	// MostRecorded, unless it is 0, makes RunFor clear Record after about so many actions.
	MostRecorded int64
	// MostWork, unless it is 0, is the Work at which a slow quantifier gives up, so
	// that Run returns OutOfBudget. Steps alone cannot bound a goal or an action that has one.
	MostWork int64
	// Bound is the bound on sums in BFGP++ text. Set it before Load.
	Bound int64
	// LoopsEnd, set before Load, vouches that no for loop is left or has its pointer
	// moved by its body. No cycle is then looked for at an endfor.
	LoopsEnd bool
	// Counts, if it has an entry for each line before Load, adds up how often each runs.
	Counts []int64

	workspace
	code    []Slot
	paused  map[operations][]Slot // code that halts on those, made by RunTo
	line    int
	flags   Flags
	steps   int64
	left    int64 // the steps that Resume may still take
	actions int64
	spent   int64 // total-cost
	saved   int64 // steps that seeks passed over, less the edges that travel looked at
	mapped  int64 // those of the edges whose routes outlast the run
	rounds  int64 // of quantifiers
	store
	ptr   [MaxPointers]int32
	cycle snapshot
	mark  mark

	domain       *pointers.Domain
	pointers     []Pointer
	instructions []Instruction
	queries      []Query
	fixed        bool                  // code is the instructions in order, so its loops can seek
	seeks        []*seek               // found on the first instance large enough to need them
	answers      []*answer             // likewise
	eager        bool                  // tests take every shortcut of large instances in small ones too
	searcher     *searcher             // nil unless they are in use
	plain        bool                  // tests turn off every shortcut, to compare
	members      [][]pointers.ObjectID // by pointer
	initial      origin
	tally        *funcLayout // total-cost, if it is outside the state
	tidyAt       int64       // the numbers' Work at which tidy is due
	maps         map[pointers.FuncID]*moveMap
	patterns     goalTables
	counting     []counting // by function

	rules     *derive.Program
	rulesOf   *pointers.Domain
	upkeep    *upkeep // nil unless a derived atom can change
	deriving  bool    // a rule is being read
	underived bool    // Load was cancelled, and Watch must do it again

	env       []pointers.ObjectID
	updates   []update
	plan      []int32 // each action's schema, then its arguments
	overflow  bool
	cancelled bool
	done      <-chan struct{}

	given      *pointers.Instance // as Load got it; the store's has the program's marks
	fractional bool               // the program that it was loaded for
	widened    bool               // that program is fractional, and the task is not
	extended   bool               // the program has an instruction of the extension
	registers  []int64
	sites      []callSite
	calls      callStack
}

type snapshot struct {
	line       int // −1 before the first
	flags      Flags
	jumps, due int64
	spent      int64 // what Cycle puts back
	// blind holds while no flag has depended on an atom. Pointers and flags
	// that repeat are then enough to show a search that the run never halts.
	blind bool
	ptr   [MaxPointers]int32

	nesting nesting
}

func (s *snapshot) forget() { s.line, s.jumps, s.due = -1, 0, 0 }

// NewMachine returns a machine for a program that passes Check.
func NewMachine(p *Program) *Machine {
	m := &Machine{Bound: pointers.DefaultBound}
	m.Reprogram(p)
	return m
}

// NewSearchMachine returns a machine for many programs: the lines of repertoire
// are the instructions to choose from, and code, which the caller may change
// between runs, says which of them stands on each line. It also calls a run
// Infinite whose control flow provably repeats while its numbers grow.
// It runs no procedure: a call is an empty line to it.
func NewSearchMachine(repertoire *Program, code []Slot) *Machine {
	return &Machine{
		Bound: pointers.DefaultBound, code: code,
		domain: repertoire.Domain, pointers: repertoire.Pointers, instructions: repertoire.Lines,
	}
}

// Reprogram starts a fresh run of another program of the domain on the loaded
// instance. Indexes and routes are kept, so it is far cheaper than Load, unless
// the program has other marks or another kind of numbers. If Load would refuse its
// marks, the run halts at once as Undefined.
func (m *Machine) Reprogram(p *Program) {
	m.domain, m.pointers, m.instructions, m.queries = p.Domain, p.Pointers, p.Lines, p.Queries
	if !m.fixed {
		m.code = nil // it was the caller's
	}
	m.fixed, m.seeks, m.answers = true, nil, nil
	switch {
	case m.in == nil:
	case sameMarks(m.in.Domain, p.Domain) && m.fractional == p.Fractional():
		m.bind()
	case m.Load(m.given) != nil:
		m.domain, m.instructions, m.queries = m.given.Domain, make([]Instruction, 1), nil
		_ = m.Load(m.given) // it has been loaded before
		m.domain, m.instructions, m.queries, m.seeks, m.answers = p.Domain, p.Lines, p.Queries, nil, nil
	}
}

// Load starts a fresh run on an instance of the program's domain. To derive its
// initial atoms may take long, which a context given to Watch can cut short.
func (m *Machine) Load(in *pointers.Instance) (err error) {
	m.given, m.fractional, m.journal.recording = in, fractional(m.instructions), false
	m.widened = m.fractional && !in.Fractional()
	m.initial.unmet, err = m.load(in.ForProgram(m.domain, m.fractional))
	if err != nil {
		m.in = nil // nothing is loaded
		return err
	}
	m.loadCost()
	clear(m.maps)
	clear(m.patterns.byForm)
	m.counting = room.Zeroed(m.counting, len(m.domain.Functions))
	width := max(len(in.Goal.Vars), 2)
	for i := range m.domain.Schemas {
		width = max(width, len(m.domain.Schemas[i].Vars))
	}
	for _, f := range m.domain.Functions {
		width = max(width, len(f.Params))
	}
	m.env = room.Zeroed(m.env, width)
	m.deriveInitial()
	m.initial.loaded = m.numbers.Tabled()
	m.bind()
	return nil
}

// bind compiles the instructions for the loaded instance, and restarts.
func (m *Machine) bind() {
	m.numbers.Forget(m.initial.loaded)
	m.members, m.paused = m.members[:0], nil
	for _, p := range m.pointers {
		var members []pointers.ObjectID
		if p.Type != Numeric {
			members = m.in.Members(p.Type)
		}
		m.members = append(m.members, members)
	}
	m.resetExtension()
	m.makeRoomForOps(len(m.instructions))
	for i := range m.instructions {
		m.compile(&m.instructions[i], &m.ops[i])
	}
	if m.fixed && m.extended {
		m.compileCalls()
	}
	if m.fixed {
		m.code = m.code[:0]
		for line := range m.instructions {
			m.code = append(m.code, Slot{uint16(line), uint16(m.instructions[line].Target)})
		}
		m.installAnswers()
		for line := range m.Counts { // in front of the answers, each of which counts once
			if m.ops[line].code > opEnd {
				m.wrap(line, op{code: opCount})
			}
		}
		m.installSeeks()
		m.installBarriers()
	}
	m.initial.tabled = m.numbers.Tabled()
	m.Restart()
}

// wrap puts an op in front of a line's, so that other lines pay nothing for it.
func (m *Machine) wrap(line int, o op) {
	o.n, m.code[line].Instruction = int32(m.code[line].Instruction), uint16(len(m.ops))
	m.ops = append(m.ops, o)
}

// Line is the line to be executed next, or the one on which the run halted.
func (m *Machine) Line() int { return m.line }

// Steps counts the instructions executed; halting is not one.
func (m *Machine) Steps() int64 { return m.steps }

// Work measures the time that the run has taken, repeatably: its steps, without
// those that seeks passed over, and with the edges that travel looked at, the
// rounds of quantifiers and of rules, arithmetic on rationals, and the memory
// of calls, stretches and marks.
func (m *Machine) Work() int64 {
	return m.steps - m.saved + roundWork*m.rounds + m.numbers.Work + m.memoryWork()
}

// SteadyWork is Work without the search of fixed maps, or quantifiers, which find
// their edges. Reprogram keeps both, so only this is the same whatever the
// machine has run before.
func (m *Machine) SteadyWork() int64 { return m.steps - m.saved - m.mapped + m.memoryWork() }

// Actions counts the actions that applied and were not undone: the length of the plan.
func (m *Machine) Actions() int64 { return m.actions }

// Flags returns the flags.
func (m *Machine) Flags() Flags { return m.flags }

// Pointer returns the object under pointer i, or false if its type is empty or it is a register.
func (m *Machine) Pointer(i int) (pointers.ObjectID, bool) {
	if len(m.members[i]) == 0 {
		return 0, false
	}
	return m.members[i][m.ptr[i]], true
}

func (m *Machine) record(id pointers.SchemaID) {
	m.plan = append(m.plan, int32(id))
	for _, o := range m.env[:m.domain.Schemas[id].Arity] {
		m.plan = append(m.plan, int32(o))
	}
}

// Plan returns the actions that applied while Record was set, and were not undone.
func (m *Machine) Plan() []pointers.Action {
	plan := make([]pointers.Action, 0, min(int(m.actions), len(m.plan)))
	objects := make([]pointers.ObjectID, len(m.plan))
	for i, o := range m.plan {
		objects[i] = pointers.ObjectID(o)
	}
	for len(objects) > 0 {
		id := pointers.SchemaID(objects[0])
		end := 1 + m.domain.Schemas[id].Arity
		plan = append(plan, pointers.Action{Schema: id, Args: objects[1:end:end]})
		objects = objects[end:]
	}
	return plan
}

// TakePlan is Plan for the actions since its last call, which the machine then forgets.
// An Undo instruction may yet take some back, which it shows by lowering Actions.
func (m *Machine) TakePlan() []pointers.Action {
	plan := m.Plan()
	m.plan, m.mark.plan = m.plan[:0], 0
	m.journal.forgetPlan()
	if k := m.mark.extension; k != nil {
		k.journal.forgetPlan()
	}
	return plan
}

package ram

import (
	"slices"

	"bfgp/internal/query/search"
	"bfgp/pointers"
)

// In a large problem the machine answers a "some" by itself, in one step, and ends where
// its lines would. This file starts such a search and makes its tests; sweep.go has its
// loops, sleep.go what they remember, and nearest.go the search for the least distance.

// The limits of searches. Those called a factor multiply the problem's objects and atoms.
const (
	// answerFloor is the number of objects from which remembering pays. Synthesis stays below it.
	answerFloor = 128
	// answerGoals is the number of goal atoms from which it pays among fewer objects, as on a grid of rows and columns.
	answerGoals = 1 << 10
	// fewObjects is the size of a type that is quicker to go through than to keep an index for.
	fewObjects = 4
	// fewFailures is how many candidates may fail in one pass of a loop that has no memory.
	fewFailures = 8
	// testsFactor bounds one step. A search that needs more is left to its lines, which can be paused.
	testsFactor = 64
	// keptFactor bounds what is remembered, at some 20 bytes an entry.
	keptFactor = 16
	// leastBulk stands for the objects and atoms of any smaller problem.
	leastBulk = 1 << 12
)

type (
	condition = search.Condition[Operand]
	quest     = search.Search[Operand]
	nest      = search.Nest[Operand]
)

// answer is a search that the machine answers.
type answer struct {
	*search.Plan[Operand]
	line, found, failed int
	loops               []loopState
	graph               pathGraph
}

// searcher is the state of all answers in the loaded instance.
type searcher struct {
	sleep
	answering *answer                      // nil between searches
	types     [MaxPointers]pointers.TypeID // of the program's pointers, and the scratch ones in use
	static    []bool                       // by function
	bulk      int
	tests     int // that the present step may still make
}

// installAnswers puts an answer in front of the outermost loop of each search that has one.
func (m *Machine) installAnswers() {
	m.searcher, m.mostWritten = nil, 0
	if !m.isLarge() && !m.eager || m.plain {
		return
	}
	if m.answers == nil {
		m.answers = m.planAnswers()
	}
	for _, a := range m.answers {
		if !m.vacant(a.Given) && (m.eager || !m.isSlight(a)) {
			a.loops, a.graph = make([]loopState, a.Loops), pathGraph{}
			m.wrap(a.line, op{code: opAnswer, answer: a})
		}
	}
	if len(m.answers) > 0 {
		m.searcher = m.newSearcher()
		m.members = append(m.members, make([][]pointers.ObjectID, MaxPointers-len(m.members))...)
	}
}

// isLarge reports whether the loaded instance is one in which searches are answered.
func (m *Machine) isLarge() bool {
	goals := 0
	for f := range m.in.Goal.Wanted {
		goals += m.in.Goal.Wanted[f].Len
	}
	return m.in.Size() >= answerFloor || goals >= answerGoals
}

// isSlight reports whether a search has so few candidates in all that its lines are quicker.
func (m *Machine) isSlight(a *answer) bool {
	candidates := 1
	for _, t := range a.Scratch {
		candidates = min(candidates*max(len(m.in.Members(t)), 1), fewObjects+1)
	}
	return a.Paths == nil && a.Rel == 0 && candidates <= fewObjects
}

func (m *Machine) planAnswers() []*answer {
	answers := []*answer{}
	for _, q := range m.queries {
		if q.Search == nil {
			continue
		}
		switch plan := q.Search.Plan(); {
		case plan == nil || len(m.pointers)+len(plan.Scratch) > MaxPointers:
		case plan.Paths != nil:
			answers = append(answers, &answer{Plan: plan, line: q.Found})
		default:
			line := q.Loops[0].For
			answers = append(answers, &answer{Plan: plan, line: line, found: q.Found, failed: m.instructions[line].Target + 1})
		}
	}
	return answers
}

func (m *Machine) newSearcher() *searcher {
	s := &searcher{bulk: m.in.Size()}
	for i, p := range m.pointers {
		s.types[i] = p.Type
	}
	for f := range m.in.Domain.Functions {
		s.bulk += m.in.Init[f].Len + m.in.Goal.Wanted[f].Len
	}
	s.bulk = max(s.bulk, leastBulk)
	for f := range m.domain.Functions {
		s.static = append(s.static, m.domain.Static(pointers.FuncID(f)))
	}
	return s
}

// answer returns the line on which the run goes on, or false if it gives up.
func (m *Machine) answer(a *answer) (next int, answered bool) {
	s := m.searcher
	m.wake()
	for i, t := range a.Scratch {
		s.types[MaxPointers-1-i], m.members[MaxPointers-1-i] = t, m.in.Members(t)
	}
	s.answering, s.tests, s.reasons = a, testsFactor*s.bulk, s.reasons[:0]
	found, result := false, int64(0)
	if a.Paths != nil {
		result = m.answerPaths(a)
	} else {
		found = m.search(&a.Search)
	}
	s.answering = nil
	switch {
	case m.givesUp():
		m.overflow = false // the lines decide whether the run meets it
		return 0, false
	case a.Paths != nil:
		return m.leave(result), true
	case !found:
		return a.failed, true
	}
	m.copyAll(a.Results)
	return a.found, true
}

// givesUp reports whether the present search must end. What its tests give then means nothing.
func (m *Machine) givesUp() bool { return m.searcher.tests < 0 || m.cancelled || m.overflow }

func (m *Machine) giveUp() { m.searcher.tests = -1 }

// charge counts one test as work.
func (m *Machine) charge() {
	m.saved--
	m.searcher.tests--
	if m.searcher.tests&(stride-1) == stride-1 {
		m.look()
	}
}

func (m *Machine) copyAll(copies []search.Copy) {
	for _, c := range copies {
		m.ptr[uint8(c.To)] = m.ptr[uint8(c.From)]
	}
}

// search leaves the scratch pointers at the match, if there is one.
func (m *Machine) search(q *quest) bool {
	if q.Rel == 0 {
		return m.round(q.Nest, 0, nil)
	}
	found, decided := false, false
	if q.Nearest != nil {
		found, decided = m.nearest(q)
	}
	if !decided {
		found = m.best(q)
	}
	if found {
		for _, c := range q.Keep {
			m.ptr[uint8(c.From)] = m.ptr[uint8(c.To)]
		}
		m.searcher.because(anything())
	}
	return found
}

// best goes through the matches, and keeps the first that has the best key.
func (m *Machine) best(q *quest) bool {
	return m.round(q.Nest, 0, &tour{depth: q.KeyDepth, ranked: q})
}

// passes makes a test, and leaves the reasons for its result.
func (m *Machine) passes(c *condition) bool {
	switch c.Op {
	case search.Holds:
		m.charge()
		if c.A.View == State && !m.funcs[c.A.Func].numeric {
			fl, address := m.readAtom(&c.A)
			return m.values[m.cell(fl, address)] != 0
		}
		if c.A.View == Goal && !m.funcs[c.A.Func].numeric {
			fl := &m.funcs[c.A.Func]
			return m.see(Goal, m.cell(fl, m.addressAt(fl, c.A.Args))) != 0
		}
		m.watch(&c.A)
		return m.sign(&c.A) != Zero
	case search.Compare:
		m.charge()
		m.watch(&c.A)
		m.watch(&c.B)
		return holdsFor(c.Rel, m.orderInSearch(&c.A, &c.B))
	case search.Relates:
		m.charge()
		a, b := m.number(&c.Subs[0]), m.number(&c.Subs[1])
		return !m.overflow && m.relates(c.Rel, a, b)
	case search.Not:
		return !m.passes(&c.Subs[0])
	case search.Some:
		return m.search(c.Search)
	default:
	}
	decisive := c.Op == search.Or
	for i := range c.Subs {
		if m.passes(&c.Subs[i]) == decisive {
			return decisive
		}
	}
	return !decisive
}

// readAtom finds the atom of an operand of the state, and makes it a reason if it can change.
func (m *Machine) readAtom(o *Operand) (fl *funcLayout, address int) {
	fl = &m.funcs[o.Func]
	address = m.addressAt(fl, o.Args)
	if !m.searcher.static[o.Func] {
		m.searcher.because(reason{atomSignals, address})
	}
	return fl, address
}

// addressAt is the address of an atom over pointers and constants.
func (m *Machine) addressAt(fl *funcLayout, args []pointers.Term) int {
	address := fl.base
	for i, t := range args {
		o := t.Object()
		if t.IsVar() {
			o = m.members[t][m.ptr[uint8(t)]]
		}
		address += fl.strides[i] * int(fl.ranks[i][o])
	}
	return address
}

// watch leaves the reason for an operand's value.
func (m *Machine) watch(o *Operand) {
	switch {
	case o.View == State:
		m.readAtom(o)
	case o.View == Reachable: // which leaves its own
	case !o.View.ReadsGoal() && !slices.Contains([]View{Index, Same, Number}, o.View):
		m.searcher.because(anything())
	}
}

// orderInSearch is order, also for a constant's Index.
func (m *Machine) orderInSearch(a, b *Operand) Flags {
	if a.View != Index || b.View != Index {
		return m.order(a, b)
	}
	index := func(t, other pointers.Term) int64 {
		if t.IsVar() {
			return int64(m.ptr[uint8(t)])
		}
		return int64(m.rank(m.searcher.types[uint8(other)])[t.Object()])
	}
	return compare(index(a.Args[0], b.Args[0]), index(b.Args[0], a.Args[0]))
}

// holdsFor reports whether a relation holds of two values whose comparison gave these flags.
func holdsFor(rel pointers.Relation, flags Flags) bool {
	return rel&[...]pointers.Relation{Negative: pointers.Less, Zero: pointers.Equal, Positive: pointers.Greater}[flags] != 0
}

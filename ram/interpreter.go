package ram

// Status says how a run ended, or that it has not.
type Status uint8

// The statuses.
const (
	OutOfBudget Status = iota // still running when its steps or its time ran out
	Solved                    // ended, and the goal holds
	Incorrect                 // ended short of the goal
	Infinite                  // a machine state repeated
	Undefined                 // halted on an empty line
	Overflow                  // a number grew too large to keep
	TooDeep                   // a call or a stretch would be one more than MaxDepth
)

func (s Status) String() string {
	return [...]string{"out of budget", "solved", "incorrect", "infinite", "undefined", "overflow", "too deep"}[s]
}

func compare(a, b int64) Flags {
	return Flags(truth(a == b)) | Flags(truth(a > b))<<1
}

// sign gives the flags for an index, which is never negative.
func sign(index int32) Flags { return Zero + Flags(truth(index > 0)) }

// Resume runs until the program halts or has executed maxSteps instructions in
// all. It is the interpreter; Run and Step only decide how long to call it for.
func (m *Machine) Resume(maxSteps int64) Status {
	if m.underived {
		return OutOfBudget
	}
	m.left = maxSteps - m.steps
	status := m.interpret()
	m.steps = maxSteps - m.left
	return status
}

// interpret is the inner loop. The line and the steps that are left stay in registers only
// if no call comes between their uses, so it hands them to the machine around each call.
func (m *Machine) interpret() Status {
	line, left := m.line, m.left
	for uint(line) < uint(len(m.code)) {
		o := &m.ops[m.code[line].Instruction]
		if left <= 0 && o.code > opEnd {
			m.line, m.left = line, left
			return OutOfBudget
		}
		var next int
	dispatch:
		switch o.code {
		case opEmpty:
			m.line, m.left = line, left
			return Undefined
		case opEnd:
			m.line, m.left = line, left
			return m.verdict()
		case opNothing:
		case opInc:
			m.flags = Zero
			if m.ptr[o.p] < o.n {
				m.ptr[o.p]++
				m.flags = Positive
			}
		case opDec:
			index := max(m.ptr[o.p]-1, 0)
			m.ptr[o.p], m.flags = index, sign(index)
		case opSet:
			index := m.ptr[o.q]
			m.ptr[o.p], m.flags = index, sign(index)
		case opPoint:
			m.ptr[o.p], m.flags = o.n, sign(o.n)
		case opCmpPointers:
			m.flags = compare(int64(m.ptr[o.p]), int64(m.ptr[o.q]))
		case opCmpIndex:
			m.flags = compare(int64(o.sign)*int64(m.ptr[o.p]-o.n), 0)
		case opTestAtom:
			m.flags, m.cycle.blind = Zero+Flags(m.at(&o.a)), false
		case opCmpCells:
			m.flags, m.cycle.blind = compare(defined(m.at(&o.a)), defined(m.at(&o.b))), false
		case opGuardedAct:
			if m.at(&o.a) != int64(o.n) || !m.allows(o.action) {
				break
			}
			fallthrough
		case opAct:
			m.line, m.left = line, left
			if !m.takeShortcut(o) {
				if status := m.generalStep(o); status != running {
					return status
				}
			}
			line, left = m.line, m.left
		case opFor:
			m.ptr[o.p] = 0
			if o.sign < 0 {
				m.ptr[o.p] = o.n
			}
		case opSkipFor:
			line = int(m.code[line].Target)
		case opSafeEndFor:
			if m.advance(o) {
				line = int(m.code[line].Target)
			}
		case opEndFor:
			if m.advance(o) {
				next = int(m.code[line].Target) + 1
				goto jump
			}
		case opJump:
			if m.flags == o.when {
				break
			}
			next = int(m.code[line].Target)
			if next != Undecided {
				goto jump
			}
			m.line, m.left = line, left
			return Undefined
		default:
			m.line, m.left = line, left
			wrapped, status := m.slowStep(o)
			if status != running {
				return status
			}
			line, left, o = m.line, m.left, wrapped
			if o != nil {
				goto dispatch
			}
			continue
		}
		line++
		left--
		continue

	jump:
		backward := next <= line
		line = next
		left--
		if !backward {
			continue
		}
		if m.cycle.jumps+1 < m.cycle.due && !m.nearSnapshot(line) { // then repeats would only count the jump
			m.cycle.jumps++
			continue
		}
		m.line, m.left = line, left
		if m.repeats() {
			return Infinite
		}
		line, left = m.line, m.left
	}
	m.line, m.left = line, left
	return m.verdict()
}

// running is what a single step returns if the run goes on.
const running Status = 1<<8 - 1

// at reads the cell of a ref.
func (m *Machine) at(r *ref) int64 { return m.values[r.cell(&m.ptr)] }

// advance moves a loop's pointer on, unless that was its last round.
func (m *Machine) advance(o *op) bool {
	index := m.ptr[o.p] + int32(o.sign)
	if index < 0 || index > o.n {
		return false
	}
	m.ptr[o.p] = index
	return true
}

// generalStep runs an instruction that has no compiled form, and leaves the line as it is.
func (m *Machine) generalStep(o *op) Status {
	if m.numbers.Work >= m.tidyAt && !m.tidy() {
		return OutOfBudget
	}
	m.general(o.source)
	if m.overflow || m.cancelled {
		return m.trouble()
	}
	return running
}

// slowStep runs an op that the line search seldom has, and goes to the next line.
// A wrapper may instead return the op that it stands in front of.
func (m *Machine) slowStep(o *op) (wrapped *op, _ Status) {
	next, backward := m.line+1, false
	switch o.code {
	case opCmpNumbers:
		m.flags, m.cycle.blind = m.compareNumbers(defined(m.at(&o.a)), defined(m.at(&o.b))), false
	case opTestFar:
		m.flags, m.cycle.blind = Zero+Flags(m.atom(&o.source.A)), false
	case opCompare, opTravel:
		if status := m.generalStep(o); status != running {
			return nil, status
		}
	case opSeek:
		skipped := m.skip(o.seek, m.left-1)
		m.left, m.saved = m.left-skipped, m.saved+skipped
		return &m.ops[o.n], running
	case opBarrier:
		if m.passBarredLoop() {
			return nil, running
		}
		return &m.ops[o.n], running
	case opCount:
		m.Counts[m.line]++
		return &m.ops[o.n], running
	case opAnswer:
		if m.numbers.Work >= m.tidyAt && !m.tidy() {
			return nil, OutOfBudget
		}
		to, answered := m.answer(o.answer)
		if m.cancelled {
			return nil, OutOfBudget
		}
		if !answered {
			return &m.ops[o.n], running
		}
		next = to
	case opUndo:
		m.undo()
		backward = true // so that a snapshot can be retaken here
	default:
		to, halt := m.extension(o, m.line)
		if to == halted {
			return nil, halt
		}
		next = to
	}
	backward = backward || next <= m.line
	m.line = next
	m.left--
	if backward && m.repeats() {
		return nil, Infinite
	}
	return nil, running
}

func (m *Machine) trouble() Status {
	if m.cancelled {
		return OutOfBudget
	}
	return Overflow
}

func (m *Machine) verdict() Status {
	unmet := m.Unmet()
	switch {
	case m.overflow || m.cancelled:
		return m.trouble()
	case unmet > 0:
		return Incorrect
	}
	cost, fits := m.cost()
	switch {
	case !fits:
		return Overflow
	case cost == undefined: // no plan is valid without a value of the metric
		return Incorrect
	}
	return Solved
}

// repeats is called after each backward jump and each undo, and reports whether the whole
// machine is as it was at the last snapshot. This is Brent's method, but the
// gap between snapshots grows by a quarter instead of doubling: most runs that
// the search rejects enter a very short cycle.
func (m *Machine) repeats() bool {
	c, line := &m.cycle, m.line
	if m.nearSnapshot(line) && sameOtherPointers(&m.ptr, &c.ptr, len(m.pointers)) {
		if !m.extended || m.sameNesting() {
			return true
		}
	}
	c.jumps++
	if c.jumps >= c.due {
		c.due = c.jumps + c.jumps/4 + 2
		c.line, c.flags, c.blind = line, m.flags, !m.fixed
		copyPointers(&c.ptr, &m.ptr, len(m.pointers))
		m.epoch++
		m.differing = 0
		if m.extended {
			m.snapshotNesting()
		}
	}
	return false
}

// nearSnapshot is the part of repeats that needs no call, and settles nearly every case.
func (m *Machine) nearSnapshot(line int) bool {
	c := &m.cycle
	return line == c.line && (m.differing == 0 || c.blind) && m.flags == c.flags &&
		*(*[4]int32)(m.ptr[:]) == *(*[4]int32)(c.ptr[:]) && *(*[4]int32)(m.ptr[4:]) == *(*[4]int32)(c.ptr[4:])
}

// fewPointers are copied and compared as one block, without a call.
const fewPointers = 8

func copyPointers(to, from *[MaxPointers]int32, n int) {
	*(*[fewPointers]int32)(to[:]) = *(*[fewPointers]int32)(from[:])
	if n > fewPointers {
		copy(to[:n], from[:n])
	}
}

// sameOtherPointers compares those beyond the few.
func sameOtherPointers(a, b *[MaxPointers]int32, n int) bool {
	for i := fewPointers; i < n; i++ {
		if a[uint8(i)] != b[uint8(i)] {
			return false
		}
	}
	return true
}

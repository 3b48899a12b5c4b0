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
	code, ops, ptr := m.code, m.ops, &m.ptr
	line, left := m.line, maxSteps-m.steps
	status := OutOfBudget
run:
	for {
		if uint(line) >= uint(len(code)) {
			status = m.verdict()
			break
		}
		o := &ops[code[line].Instruction]
		if left <= 0 && o.code > opEnd {
			break
		}
		next := line + 1
	dispatch:
		switch o.code {
		case opEmpty:
			status = Undefined
			break run
		case opEnd:
			status = m.verdict()
			break run
		case opNothing:
		case opInc:
			m.flags = Zero
			if ptr[o.p] < o.n {
				ptr[o.p]++
				m.flags = Positive
			}
		case opDec:
			index := max(ptr[o.p]-1, 0)
			ptr[o.p], m.flags = index, sign(index)
		case opSet:
			index := ptr[o.q]
			ptr[o.p], m.flags = index, sign(index)
		case opPoint:
			ptr[o.p], m.flags = o.n, sign(o.n)
		case opCmpPointers:
			m.flags = compare(int64(ptr[o.p]), int64(ptr[o.q]))
		case opCmpIndex:
			m.flags = compare(int64(o.sign)*int64(ptr[o.p]-o.n), 0)
		case opCmpCells:
			m.flags = compare(defined(m.values[o.a.cell(ptr)]), defined(m.values[o.b.cell(ptr)]))
			m.cycle.blind = false
		case opCmpNumbers:
			m.flags = m.compareNumbers(defined(m.values[o.a.cell(ptr)]), defined(m.values[o.b.cell(ptr)]))
			m.cycle.blind = false
		case opAct:
			for i := range o.action.literals {
				if l := &o.action.literals[i]; m.values[l.cell(ptr)] != l.value {
					break dispatch
				}
			}
			if a := &o.action; a.complete && !m.Record {
				if len(a.ranges)+len(a.sums) == 0 {
					m.switchAtoms(a)
					break
				}
				if m.compute(a) {
					break
				}
			}
			fallthrough
		case opCompare, opTravel:
			if m.numbers.Work >= m.tidyAt && !m.tidy() {
				break run
			}
			m.general(o.source)
			if m.overflow || m.cancelled {
				status = m.trouble()
				break run
			}
		case opJump:
			if m.flags != o.when {
				next = int(code[line].Target)
				if next == Undecided {
					status = Undefined
					break run
				}
			}
		case opFor:
			ptr[o.p] = 0
			if o.sign < 0 {
				ptr[o.p] = o.n
			}
		case opSkipFor:
			next = int(code[line].Target) + 1
		case opEndFor:
			if index := ptr[o.p] + int32(o.sign); index >= 0 && index <= o.n {
				ptr[o.p], next = index, int(code[line].Target)+1
			}
		case opSeek:
			skipped := m.skip(o.seek, left-1)
			left, m.saved = left-skipped, m.saved+skipped
			o = &ops[o.n]
			goto dispatch
		case opAnswer:
			if m.numbers.Work >= m.tidyAt && !m.tidy() {
				break run
			}
			to, answered := m.answer(o.answer)
			if m.cancelled {
				break run
			}
			if !answered {
				o = &ops[o.n]
				goto dispatch
			}
			next = to
		case opCount:
			m.Counts[line]++
			o = &ops[o.n]
			goto dispatch
		case opUndo:
			m.undo()
			line = next // as after a backward jump, so that a snapshot can be retaken here
		default:
			to, halt := m.extension(o, line)
			if to == halted {
				status = halt
				break run
			}
			next = to
		}
		left--
		backward := next <= line
		line = next
		if backward && m.repeats(line) {
			status = Infinite
			break
		}
	}
	m.line, m.steps = line, maxSteps-left
	return status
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
func (m *Machine) repeats(line int) bool {
	c := &m.cycle
	if line == c.line && (m.differing == 0 || c.blind) && m.flags == c.flags && samePointers(&m.ptr, &c.ptr, len(m.pointers)) {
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

// fewPointers are copied and compared as one block, without a call.
const fewPointers = 8

func copyPointers(to, from *[MaxPointers]int32, n int) {
	*(*[fewPointers]int32)(to[:]) = *(*[fewPointers]int32)(from[:])
	if n > fewPointers {
		copy(to[:n], from[:n])
	}
}

func samePointers(a, b *[MaxPointers]int32, n int) bool {
	for i := range n {
		if a[uint8(i)] != b[uint8(i)] {
			return false
		}
	}
	return true
}

package ram

import (
	"slices"

	"bfgp/pointers"
)

// seekFloor is the number of objects from which an index beats a scan.
const seekFloor = 24

// seek describes a loop whose rounds do nothing while all its guards are false,
// so that the interpreter can count those rounds instead of running them.
type seek struct {
	lines     []int // of an idle round, from the head of the loop
	pointer   pointers.Term
	direction int32
	lowest    int32 // a dec that reaches 0 sets other flags, so that round is run
	flags     Flags // after an idle round; Never if it leaves them alone
	guards    []guard
}

// guard is an atom or a pattern over pointers in which the loop's pointer stands once.
type guard struct {
	Operand
	position int
	index    *index
}

// installSeeks puts a seek in front of each loop that has one.
func (m *Machine) installSeeks() {
	if m.in.Size() < seekFloor || m.plain {
		return
	}
	if m.seeks == nil {
		m.seeks = m.findSeeks()
	}
	for _, s := range m.seeks {
		usable := len(m.members[s.pointer]) >= seekFloor
		for i := range s.guards {
			s.guards[i].index = nil
			usable = usable && !m.vacant(s.guards[i].Args)
		}
		if usable {
			m.wrap(s.lines[0], op{code: opSeek, seek: s})
		}
	}
}

// findSeeks takes the plans of the program's queries as they are, and examines its other loops.
func (m *Machine) findSeeks() []*seek {
	seeks, planned := []*seek{}, map[int]bool{}
	for _, q := range m.queries {
		for _, loop := range q.Loops {
			if loop.Seeks {
				seeks, planned[loop.For+1] = append(seeks, m.seekOf(loop)), true
			}
		}
	}
	return append(seeks, m.recognizeSeeks(planned)...)
}

// direction is the step of a for loop's pointer.
func direction(in *Instruction) int32 { return 1 - 2*int32(truth(in.Down)) }

// skip moves the loop's pointer to the next object for which a guard holds, or
// to the last, and returns the steps that the idle rounds would have taken.
func (m *Machine) skip(s *seek, budget int64) int64 {
	from := m.ptr[uint8(s.pointer)]
	rounds := int32(len(m.members[s.pointer])) - 1 - from
	if s.direction < 0 {
		rounds = from - s.lowest
	}
	for i := 0; i < len(s.guards) && rounds > 0; i++ {
		rounds = m.idleRounds(s, &s.guards[i], from, rounds)
	}
	steps := int64(len(s.lines))
	if int64(rounds)*steps > budget {
		rounds = int32(budget / steps)
	}
	if rounds <= 0 {
		return 0
	}
	m.ptr[uint8(s.pointer)] += rounds * s.direction
	if s.flags != Never {
		m.flags = s.flags
	}
	for i := 0; m.Counts != nil && i < len(s.lines); i++ {
		m.Counts[s.lines[i]] += int64(rounds)
	}
	return int64(rounds) * steps
}

// idleRounds counts the rounds, up to a limit, before one guard holds.
func (m *Machine) idleRounds(s *seek, g *guard, from, limit int32) int32 {
	own := m.rank(m.pointers[s.pointer].Type)
	if g.View == GoalForm {
		row, present := m.matchingRow(g)
		return s.roundsTo(from, limit, nextInRow(row, present, s.direction, own))
	}
	if g.index == nil {
		g.index = m.index(g.View, g.Func, g.position)
	}
	// The index counts in the parameter's type, which may be wider than the pointer's.
	row, rank := m.rowOf(g)
	ranks := g.index.lists[g.index.listOf(row)]
	for rank = ranks.next(rank, s.direction); rank >= 0; rank = ranks.next(rank+s.direction, s.direction) {
		if to := own[g.index.members[rank]]; to >= 0 {
			return s.roundsTo(from, limit, to)
		}
	}
	return limit
}

// rowOf finds a guard's atom in its index.
func (m *Machine) rowOf(g *guard) (row int, rank int32) {
	fl, args := g.index.fl, m.bindArgs(g.Args)
	rank = fl.ranks[g.position][args[g.position]]
	return fl.address(args) - int(rank)*fl.strides[g.position], rank
}

// roundsTo counts the rounds, up to a limit, between two places of the pointer. The second may be −1, for none.
func (s *seek) roundsTo(from, limit, to int32) int32 {
	if to < 0 {
		return limit
	}
	return min(limit, (to-from)*s.direction)
}

// nextInRow goes through a sorted row from an item on, and returns the first place in
// the pointer's type that it finds. An item of another type has the place −1.
func nextInRow(row []pointers.ObjectID, from pointers.ObjectID, direction int32, own []int32) int32 {
	i, here := slices.BinarySearch(row, from)
	if direction < 0 && !here {
		i--
	}
	for ; i >= 0 && i < len(row); i += int(direction) {
		if to := own[row[i]]; to >= 0 {
			return to
		}
	}
	return -1
}

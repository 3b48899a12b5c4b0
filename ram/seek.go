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

// guard is an atom over pointers in which the loop's pointer stands once.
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

func (m *Machine) findSeeks() []*seek {
	seeks, tried := []*seek{}, map[int]bool{}
	for line, in := range m.instructions {
		head := in.Target + int(truth(in.Op == EndFor))
		if in.Jumps() && head <= line && !tried[head] {
			tried[head] = true
			if s := m.idleRound(head); s != nil {
				seeks = append(seeks, s)
			}
		}
	}
	return seeks
}

// idleRound follows the program from a line as if every test gave 0 and no
// action applied. That is a seek if it moves one pointer once and comes back.
func (m *Machine) idleRound(head int) *seek {
	const longest = 16
	s := &seek{flags: Never}
	var tests []*Operand
	for line := head; s.lines == nil || line != head; {
		if line >= len(m.instructions) || len(s.lines) == longest {
			return nil
		}
		in := &m.instructions[line]
		s.lines = append(s.lines, line)
		line++
		switch moved := s.direction != 0; {
		case in.Op == Goto || in.Op == If:
			if s.flags == Never && in.When != Never {
				return nil // it depends on flags from before the round
			}
			if in.When == Never || s.flags != in.When {
				line = in.Target
			}
		case moved:
			return nil
		case in.Op == Test:
			tests, s.flags = append(tests, &in.A), Zero
		case in.Op == Act:
			tests = append(tests, &in.A)
		case in.Op == Inc || in.Op == Dec:
			s.pointer, s.flags, s.lowest = in.A.Args[0], Positive, int32(truth(in.Op == Dec))
			s.direction = 1 - 2*s.lowest
		case in.Op == EndFor:
			s.pointer, s.direction, line = in.A.Args[0], 1-2*int32(truth(in.Down)), in.Target+1
		default:
			return nil
		}
	}
	for _, test := range tests {
		g, ok := m.guardOf(test, s.pointer)
		if !ok {
			return nil
		}
		s.guards = append(s.guards, g)
	}
	if s.direction == 0 {
		return nil
	}
	return s
}

// guardOf finds an atom without which a test gives 0 or an action does nothing.
// Among an action's preconditions, the widest is likely to be the sparsest.
func (m *Machine) guardOf(test *Operand, p pointers.Term) (best guard, found bool) {
	atoms := []Operand{*test}
	if test.View == Can {
		atoms = nil
		for _, c := range m.domain.Schemas[test.Schema].Pre.Conjuncts() {
			if c.Op == pointers.Holds {
				atoms = append(atoms, Read(State, c.Atom.Func, c.Atom.Substitute(test.Args).Args...))
			}
		}
	}
	for _, a := range atoms {
		position := slices.Index(a.Args, p)
		stored := a.View == State || a.View == Goal || a.View == GoalNot
		if stored && position >= 0 && !slices.Contains(a.Args[position+1:], p) &&
			m.domain.Functions[a.Func].Kind == pointers.Predicate && len(a.Args) > len(best.Args) {
			best, found = guard{Operand: a, position: position}, true
		}
	}
	return best, found
}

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
	if g.index == nil {
		g.index = m.index(g.View, g.Func, g.position)
	}
	// The index counts in the parameter's type, which may be wider than the pointer's.
	fl, args := g.index.fl, m.bindArgs(g.Args)
	rank := fl.ranks[g.position][args[g.position]]
	ranks := g.index.inRow(fl.address(args) - int(rank)*fl.strides[g.position])
	i, here := slices.BinarySearch(ranks, rank)
	if here {
		return 0
	}
	if s.direction < 0 {
		i--
	}
	own := m.rank(m.pointers[s.pointer].Type)
	for ; i >= 0 && i < len(ranks); i += int(s.direction) {
		if to := own[g.index.members[ranks[i]]]; to >= 0 {
			return min(limit, (to-from)*s.direction)
		}
	}
	return limit
}

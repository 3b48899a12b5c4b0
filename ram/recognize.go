package ram

import (
	"bfgp/internal/query"
	"bfgp/pointers"
)

// A listing has no queries, only jumps, and pseudo-code may step a variable by
// hand. This file finds the loops among those that can seek all the same.

// recognizeSeeks examines each loop whose first line is not among the given ones.
func (m *Machine) recognizeSeeks(tried map[int]bool) (seeks []*seek) {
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
			s.pointer, s.direction, line = in.A.Args[0], direction(in), in.Target+1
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
		position, once := query.Position(a.Args, p)
		if once && a.Indexed(m.domain) && len(a.Args) > len(best.Args) {
			best, found = guard{Operand: a, position: position}, true
		}
	}
	return best, found
}

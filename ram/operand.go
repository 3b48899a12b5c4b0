package ram

import "bfgp/pointers"

// general runs an instruction that has no compiled form.
func (m *Machine) general(in *Instruction) {
	flags := m.flags
	m.cycle.blind = m.cycle.blind && in.Op == Act && !m.domain.Schemas[in.A.Schema].SetsFlags
	switch in.Op {
	case Act:
		m.act(&in.A)
	case Travel:
		m.flags = compare(truth(m.travel(&in.A)), 0)
	case Test:
		m.flags = compare(m.operand(&in.A), 0)
	default:
		m.flags = compare(m.operand(&in.A), m.operand(&in.B))
	}
	if m.cancelled {
		m.flags = flags // the instruction runs again when the run resumes
	}
}

// operand reads any operand but a constant's Index.
func (m *Machine) operand(o *Operand) int64 {
	if m.vacant(o.Args) {
		return truth(o.View == Distance) * Unreachable
	}
	args := m.bindArgs(o.Args)
	switch o.View {
	case Index:
		return int64(m.ptr[uint8(o.Args[0])])
	case Number:
		return o.Value
	case Same:
		return truth(args[0] == args[1])
	case Can:
		return truth(m.prepare(&m.domain.Schemas[o.Schema]))
	case Distance, Reachable:
		_, moves := m.route(o.Func, args, false)
		if o.View == Reachable {
			return truth(moves != Unreachable)
		}
		return int64(moves)
	default:
		fl := &m.funcs[o.Func]
		return m.see(o.View, m.cell(fl, fl.address(args)))
	}
}

// vacant reports whether one of the terms is a pointer over an empty type.
func (m *Machine) vacant(args []pointers.Term) bool {
	for _, t := range args {
		if t.IsVar() && len(m.members[t]) == 0 {
			return true
		}
	}
	return false
}

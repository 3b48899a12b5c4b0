package ram

import (
	"cmp"
	"slices"

	"bfgp/internal/query"
	"bfgp/pointers"
)

// This file applies any action by walking its schema. compile.go prepares a
// shortcut for the plain ones.

// update is an effect that has been read from the old state and waits to be written.
type update struct {
	op      pointers.EffectOp
	fl      *funcLayout // nil for total-cost
	address int
	value   int64
}

// every binds the terms in each way that can give body the value, for as long as
// ok agrees. A large product can outlast any step budget, so it also gives up
// once the run is cancelled.
func (m *Machine) every(terms []pointers.Term, body *pointers.Formula, value bool, vars []pointers.Variable, env []pointers.ObjectID, ok func() bool) bool {
	if len(terms) == 0 {
		return ok()
	}
	v := terms[0]
	if len(terms) > 1 {
		return m.everyTrue(v, nil, 0, vars, env, func() bool { return m.every(terms[1:], body, value, vars, env, ok) })
	}
	if len(m.in.Members(vars[v].Type)) >= seekFloor && !m.plain {
		if guard, position := query.Guard(body, v, value); guard != nil {
			return m.everyTrue(v, &guard.Atom, position, vars, env, ok)
		}
	}
	return m.everyTrue(v, nil, 0, vars, env, ok)
}

// everyTrue is every for one variable. If there is an atom, which has it at the
// position, it takes only the objects that make the atom true.
func (m *Machine) everyTrue(v pointers.Term, atom *pointers.Atom, position int, vars []pointers.Variable, env []pointers.ObjectID, ok func() bool) bool {
	if atom == nil {
		for _, env[v] = range m.in.Members(vars[v].Type) {
			if m.interrupted() || !ok() {
				return false
			}
		}
		return true
	}
	x, own := m.index(State, atom.Func, position), m.rank(vars[v].Type)
	for _, rank := range x.inRow(x.fl.row(atom.Args, env, position)) {
		if env[v] = x.members[rank]; own[env[v]] >= 0 && (m.interrupted() || !ok()) {
			return false
		}
	}
	return true
}

// prepare reports whether the schema applies to the parameters in m.env, and if
// so leaves its effects in m.updates.
func (m *Machine) prepare(s *pointers.Schema) bool {
	env := m.env
	m.updates = m.updates[:0]
	if !m.holds(&s.Pre, s.Vars, env) {
		return false
	}
	for i := range s.Effects {
		if !m.fire(&s.Effects[i], s.Vars, env) {
			return false
		}
	}
	return !m.cancelled && !m.clashes()
}

// fire queues an effect wherever its condition holds, and reports whether all
// that it reads is defined.
func (m *Machine) fire(e *pointers.Effect, vars []pointers.Variable, env []pointers.ObjectID) bool {
	if e.Plain() {
		return m.read(e, env)
	}
	if o, ok := m.subscript(e, vars); ok {
		env[e.Forall[0]] = o
		return o == noObject || m.read(e, env)
	}
	return m.every(e.Forall, &e.When, true, vars, env, func() bool {
		condition := m.judge(&e.When, vars, env)
		return condition == no || condition == yes && m.read(e, env)
	})
}

func (u *update) replaces() bool { return u.op == pointers.Assign || u.op == pointers.Scale }

// fewUpdates are compared pair by pair, which is quicker than sorting them.
const fewUpdates = 8

// clashes reports whether the prepared effects assign or scale a number that they change again.
func (m *Machine) clashes() bool {
	updates, reach := m.updates, fewUpdates
	if m.domain.ZeroDefault {
		return false
	}
	if len(updates) > fewUpdates {
		if !slices.ContainsFunc(updates, func(u update) bool { return u.replaces() }) {
			return false
		}
		// Only the order of the changes to one cell matters to commit.
		slices.SortStableFunc(updates, func(a, b update) int { return cmp.Compare(a.address, b.address) })
		reach = 1
	}
	for i := 1; i < len(updates); i++ {
		for j := max(i-reach, 0); j < i; j++ {
			if a, b := &updates[i], &updates[j]; a.address == b.address && (a.replaces() || b.replaces()) {
				return true
			}
		}
	}
	return false
}

// read queues one effect, and reports whether all that it needs is defined.
func (m *Machine) read(e *pointers.Effect, env []pointers.ObjectID) bool {
	fl := &m.funcs[e.Atom.Func]
	u := update{op: e.Op, fl: fl, address: fl.under(e.Atom.Args, env), value: truth(e.Op == pointers.Add)}
	if e.Op != pointers.Add && e.Op != pointers.Delete {
		u.value = m.evaluate(&e.Value, env)
		if u.value == undefined {
			return false
		}
		if m.domain.Functions[e.Atom.Func].Kind == pointers.Cost {
			u.fl = nil
			m.updates = append(m.updates, u)
			return true
		}
		old := m.values[m.cell(fl, u.address)]
		if e.Op != pointers.Assign && old == undefined {
			return false
		}
		if e.Op == pointers.Subtract {
			u.value = m.arithmetic(pointers.Minus, old, u.value)
		}
	}
	m.updates = append(m.updates, u)
	return true
}

// commit writes the prepared effects and returns the result of the last. If the run
// is cancelled while derived atoms catch up, it has done nothing.
func (m *Machine) commit(id pointers.SchemaID) (result int64) {
	spent := m.spent
	for _, u := range m.updates {
		if u.op == pointers.Delete {
			m.put(u.fl, m.cell(u.fl, u.address), 0)
		}
	}
	for _, u := range m.updates {
		result = u.value
		if u.op == pointers.Delete || u.op == pointers.Subtract {
			continue
		}
		if u.fl == nil {
			m.spent = m.arithmetic(pointers.Plus, m.spent, u.value)
			continue
		}
		cell := m.claim(u.fl, u.address)
		result = m.updated(cell, &u)
		m.put(u.fl, cell, result)
	}
	if m.upkeep != nil {
		_, complete := m.upkeep.settle()
		if !complete {
			m.spent = spent
			return 0
		}
	}
	m.actions++
	if m.Record {
		m.record(id)
	}
	return result
}

// updated is the value that an effect gives its cell.
func (m *Machine) updated(cell int, u *update) int64 {
	switch u.op {
	case pointers.Increase:
		return m.arithmetic(pointers.Plus, m.values[cell], u.value)
	case pointers.Decrease:
		return m.arithmetic(pointers.Minus, m.values[cell], u.value)
	case pointers.Scale:
		return m.arithmetic(pointers.Times, m.values[cell], u.value)
	default:
		return u.value
	}
}

// bindArgs puts the objects of an operand's arguments in m.env.
func (m *Machine) bindArgs(args []pointers.Term) []pointers.ObjectID {
	for i, t := range args {
		if t.IsVar() {
			m.env[i] = m.members[t][m.ptr[uint8(t)]]
		} else {
			m.env[i] = t.Object()
		}
	}
	return m.env[:len(args)]
}

// act runs an action instruction.
func (m *Machine) act(call *Operand) {
	s := &m.domain.Schemas[call.Schema]
	m.bindArgs(call.Args)
	if !m.prepare(s) || m.overflow {
		return
	}
	result := m.commit(call.Schema)
	if s.SetsFlags {
		m.flags = m.compareNumbers(result, 0)
	}
}

package ram

import (
	"slices"

	"bfgp/internal/derive"
	"bfgp/pointers"
)

// Derived atoms are cells like any other, so indexes, seeks, undo and cycle detection
// need not know them. Those of the initial state lie at the bottom of the trail.

// upkeep is the machine as a derive.Store.
type upkeep struct {
	m          *Machine
	maintainer *derive.Maintainer[pointers.ObjectID] // nil until the initial state is derived
	written    []change                              // by the step under way, which may be taken back
	args       []pointers.ObjectID
}

// deriveInitial adds the derived atoms to a state that has just been loaded.
func (m *Machine) deriveInitial() {
	m.upkeep, m.underived, m.initial.trail = nil, false, 0
	if len(m.domain.Strata) == 0 {
		return
	}
	if m.rulesOf != m.domain {
		m.rules, m.rulesOf = derive.Compile(m.domain), m.domain
	}
	// This work is the instance's, and no run's.
	defer func(most int64) { m.MostWork = most }(m.MostWork)
	m.MostWork, m.overflow, m.cancelled = 0, false, false
	m.rewind(0)
	u := &upkeep{m: m}
	u.maintainer = derive.NewMaintainer[pointers.ObjectID](m.domain, m.rules, u)
	m.underived, m.initial.trail = m.cancelled, len(m.trail)
	m.initial.unmet += m.progress(0)
	changes := func(rules []pointers.Rule) bool { return !m.domain.Static(rules[0].Head.Func) }
	if slices.ContainsFunc(m.domain.Strata, changes) {
		m.upkeep = u
	}
}

// feedsRules reports whether a change to f can change a derived atom.
func (m *Machine) feedsRules(f pointers.FuncID) bool { return m.upkeep != nil && m.rules.Reads(f) }

// put writes a basic atom or a number. The step must end with settle.
func (m *Machine) put(fl *funcLayout, cell int, value int64) {
	switch {
	case m.values[cell] == value:
	case m.upkeep == nil:
		m.change(cell, value)
	default:
		m.upkeep.put(fl, cell, value)
	}
}

func (u *upkeep) put(fl *funcLayout, cell int, value int64) {
	m := u.m
	if !m.rules.Reads(fl.id) {
		u.write(cell, value)
		return
	}
	u.args = m.appendArgs(u.args[:0], fl, m.addressOf(cell))
	u.maintainer.Before(fl.id, u.args, m.values[cell] != 0)
	u.write(cell, value)
	u.maintainer.After(fl.id, u.args, value != 0)
}

func (u *upkeep) write(cell int, value int64) {
	if u.maintainer != nil {
		u.written = append(u.written, change{cell, u.m.values[cell]})
	}
	u.m.write(cell, value)
}

// settle ends a step by bringing the derived atoms up to date, and lists all that the step
// wrote, until the next one. If the run is cancelled meanwhile, it takes the whole step back.
func (u *upkeep) settle() (written []change, complete bool) {
	u.maintainer.Settle()
	written, u.written = u.written, u.written[:0]
	if !u.m.cancelled {
		return written, true
	}
	for _, c := range slices.Backward(written) {
		u.m.write(c.cell, c.old)
	}
	return nil, false
}

func (u *upkeep) Holds(f pointers.FuncID, args []pointers.ObjectID) bool {
	fl := &u.m.funcs[f]
	return u.m.values[u.m.cell(fl, fl.address(args))] != 0
}

func (u *upkeep) Set(f pointers.FuncID, args []pointers.ObjectID, value bool) {
	fl := &u.m.funcs[f]
	u.write(u.m.claim(fl, fl.address(args)), truth(value))
}

// Prepare plans a query. It has no answers once the run is cancelled, so Settle soon returns.
func (u *upkeep) Prepare(q *derive.Query) derive.Answers[pointers.ObjectID] {
	m := u.m
	levels := m.planJoin(q.Vars, q.Open, q.Tests, true)
	env, head := make([]pointers.ObjectID, len(q.Vars)), make([]pointers.ObjectID, len(q.Head.Args))
	return func(given []pointers.ObjectID, visit func([]pointers.ObjectID) bool) bool {
		if m.interrupted() || !m.match(q.Given, given, q.Vars, env) {
			return true
		}
		m.deriving = true
		ended := m.join(levels, q.Vars, env, func() bool {
			for i, t := range q.Head.Args {
				head[i] = object(t, env)
			}
			return visit(head)
		})
		m.deriving = false
		return ended || m.cancelled
	}
}

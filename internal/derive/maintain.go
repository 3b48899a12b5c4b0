package derive

import (
	"slices"

	"bfgp/pointers"
)

// Object is how a store numbers objects.
type Object interface{ ~int | ~int32 }

// Store is a state whose derived atoms are to be maintained.
type Store[O Object] interface {
	Holds(f pointers.FuncID, args []O) bool
	// Set writes a derived atom, as any other write would, and tells the Maintainer nothing.
	Set(f pointers.FuncID, args []O, value bool)
	// Prepare plans a query. A comparison that reads an undefined number is false in it.
	Prepare(q *Query) Answers[O]
}

// Answers calls visit with the arguments of the query's Head, for each answer in
// the current state, until visit returns false. It reports whether it got to the
// end. Visit neither changes the state nor keeps the arguments.
type Answers[O Object] func(given []O, visit func(head []O) bool) bool

// Maintainer keeps the derived atoms of one store. The store changes one basic
// atom at a time, between Before and After, and calls Settle when a step is complete.
type Maintainer[O Object] struct {
	program  *Program
	domain   *pointers.Domain
	store    Store[O]
	triggers [][]Answers[O] // beside the program's, planned on first use
	proofs   [][]Answers[O]
	// By stratum, the true atoms that have lost a derivation, and the atoms that may have one.
	suspects, candidates []atoms[O]
	popped               []O
}

// NewMaintainer derives all that follows from a store's basic atoms. It must hold no derived ones yet.
func NewMaintainer[O Object](d *pointers.Domain, p *Program, store Store[O]) *Maintainer[O] {
	m := &Maintainer[O]{
		program: p, domain: d, store: store,
		triggers: make([][]Answers[O], len(d.Functions)), proofs: make([][]Answers[O], len(d.Functions)),
		suspects: make([]atoms[O], len(p.Strata)), candidates: make([]atoms[O], len(p.Strata)),
	}
	for n := range p.Strata {
		for i := range p.Strata[n].Seeds {
			seed := &p.Strata[n].Seeds[i]
			store.Prepare(seed)(nil, func(head []O) bool {
				m.candidates[n].push(seed.Head.Func, head)
				return true
			})
		}
		m.settle(n, n)
	}
	return m
}

// Before is called before an atom changes from a value. For a number, any value will do.
func (m *Maintainer[O]) Before(f pointers.FuncID, args []O, value bool) {
	m.ask(f, args, value, len(m.program.Strata), m.suspects, true)
}

// After is called after an atom has changed to a value.
func (m *Maintainer[O]) After(f pointers.FuncID, args []O, value bool) {
	m.ask(f, args, value, len(m.program.Strata), m.candidates, false)
}

// ask notes, in the strata up to the last, the derived atoms that are now true or
// false as given and that have a derivation which needs this atom's value.
func (m *Maintainer[O]) ask(f pointers.FuncID, args []O, value bool, last int, notes []atoms[O], derived bool) {
	triggers := m.program.Triggers[f]
	if m.triggers[f] == nil {
		m.triggers[f] = make([]Answers[O], len(triggers))
	}
	for i := range triggers {
		t := &triggers[i]
		needed := value && t.IfTrue || !value && t.IfFalse
		if !needed || t.Stratum > last {
			continue
		}
		if m.triggers[f][i] == nil {
			m.triggers[f][i] = m.store.Prepare(&t.Query)
		}
		m.triggers[f][i](args, func(head []O) bool {
			if m.store.Holds(t.Head.Func, head) == derived {
				notes[t.Stratum].push(t.Head.Func, head)
			}
			return true
		})
	}
}

// Settle brings all derived atoms up to date.
func (m *Maintainer[O]) Settle() {
	for n := range m.program.Strata {
		m.settle(n, len(m.program.Strata))
	}
}

// settle brings stratum n up to date, and tells the strata up to the last what changes.
func (m *Maintainer[O]) settle(n, last int) {
	// In a cycle, atoms that have lost their grounds would still prove each other.
	recursive := m.program.Strata[n].Recursive
	for m.suspects[n].any() {
		f, args := m.pop(&m.suspects[n])
		if m.store.Holds(f, args) && (recursive || !m.provable(f, args)) {
			m.write(f, args, false, last)
			if recursive {
				m.candidates[n].push(f, args)
			}
		}
	}
	for m.candidates[n].any() {
		f, args := m.pop(&m.candidates[n])
		if !m.store.Holds(f, args) && m.provable(f, args) {
			m.write(f, args, true, last)
		}
	}
}

func (m *Maintainer[O]) write(f pointers.FuncID, args []O, value bool, last int) {
	m.ask(f, args, !value, last, m.suspects, true)
	m.store.Set(f, args, value)
	m.ask(f, args, value, last, m.candidates, false)
}

func (m *Maintainer[O]) provable(f pointers.FuncID, args []O) bool {
	if m.proofs[f] == nil {
		for i := range m.program.Proofs[f] {
			m.proofs[f] = append(m.proofs[f], m.store.Prepare(&m.program.Proofs[f][i]))
		}
	}
	return slices.ContainsFunc(m.proofs[f], func(proof Answers[O]) bool {
		return !proof(args, func([]O) bool { return false })
	})
}

// atoms is a stack of ground atoms.
type atoms[O Object] struct {
	funcs []pointers.FuncID
	args  []O
}

func (a *atoms[O]) any() bool { return len(a.funcs) > 0 }

func (a *atoms[O]) push(f pointers.FuncID, args []O) {
	a.funcs, a.args = append(a.funcs, f), append(a.args, args...)
}

// pop returns an atom whose arguments last until the next pop.
func (m *Maintainer[O]) pop(a *atoms[O]) (pointers.FuncID, []O) {
	f := a.funcs[len(a.funcs)-1]
	rest := len(a.args) - len(m.domain.Functions[f].Params)
	m.popped = append(m.popped[:0], a.args[rest:]...)
	a.funcs, a.args = a.funcs[:len(a.funcs)-1], a.args[:rest]
	return f, m.popped
}

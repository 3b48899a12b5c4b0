package ram

import (
	"math/big"
	"slices"

	"bfgp/internal/number"
	"bfgp/pointers"
)

// outcome is the value of a formula, by the rules in docs/machine.md.
type outcome uint8

const (
	no outcome = iota
	yes
	meaningless // it reads an undefined number
)

func outcomeOf(holds bool) outcome { return outcome(truth(holds)) }

func (m *Machine) holds(f *pointers.Formula, vars []pointers.Variable, env []pointers.ObjectID) bool {
	return m.judge(f, vars, env) == yes
}

func (m *Machine) judge(f *pointers.Formula, vars []pointers.Variable, env []pointers.ObjectID) outcome {
	switch f.Op {
	case pointers.Holds:
		return outcomeOf(m.valueOf(&f.Atom, env) != 0)
	case pointers.Not:
		return outcomeOf(m.judge(&f.Subs[0], vars, env) == no)
	case pointers.Same:
		return outcomeOf(object(f.Terms[0], env) == object(f.Terms[1], env))
	case pointers.Compare:
		if m.deriving {
			return outcomeOf(m.holdsInRule(f, env))
		}
		return m.comparison(f, env)
	case pointers.And:
		return m.conjunction(f.Subs, vars, env)
	case pointers.Or:
		for i := range f.Subs {
			if result := m.judge(&f.Subs[i], vars, env); result != no {
				return result
			}
		}
		return no
	default:
		return m.quantifier(f, vars, env)
	}
}

func (m *Machine) comparison(f *pointers.Formula, env []pointers.ObjectID) outcome {
	if a := m.evaluate(&f.Sides[0], env); a != undefined {
		if b := m.evaluate(&f.Sides[1], env); b != undefined {
			return outcomeOf(m.relates(f.Rel, a, b))
		}
	}
	return meaningless
}

// holdsInRule is a comparison that has no limit on its numbers, and is false if one is undefined.
func (m *Machine) holdsInRule(f *pointers.Formula, env []pointers.ObjectID) bool {
	earlier := m.overflow
	m.overflow = false
	holds := m.comparison(f, env) == yes
	if m.overflow {
		a, b := m.exactly(&f.Sides[0], env), m.exactly(&f.Sides[1], env)
		holds = a != nil && b != nil && f.Rel.Holds(int64(a.Cmp(b)), 0)
	}
	m.overflow = earlier
	return holds
}

// exactly is evaluate with no overflow. It gives nil for an undefined number.
func (m *Machine) exactly(e *pointers.Expr, env []pointers.ObjectID) *big.Rat {
	if len(e.Args) > 0 {
		return number.Exact(e.Op, m.exactly(&e.Args[0], env), m.exactly(&e.Args[1], env))
	}
	value, _ := m.rational(m.evaluate(e, env))
	return value
}

func (m *Machine) conjunction(parts []pointers.Formula, vars []pointers.Variable, env []pointers.ObjectID) outcome {
	for i := range parts {
		switch m.judge(&parts[i], vars, env) {
		case no:
			return no
		case meaningless:
			// The parts without numbers count as read first.
			for j := i + 1; j < len(parts); j++ {
				if !compares(parts[j]) && !m.holds(&parts[j], vars, env) {
					return no
				}
			}
			return meaningless
		case yes:
		}
	}
	return yes
}

func compares(f pointers.Formula) bool {
	return f.Op == pointers.Compare || slices.ContainsFunc(f.Subs, compares)
}

// quantifier goes on past the object that decides it if another may be meaningless.
func (m *Machine) quantifier(f *pointers.Formula, vars []pointers.Variable, env []pointers.ObjectID) outcome {
	body, usual := &f.Subs[0], outcomeOf(f.Op == pointers.Forall)
	result := usual
	m.every(f.Terms, body, usual == no, vars, env, func() bool {
		found := m.judge(body, vars, env)
		if found == usual || found == result {
			return true
		}
		result = found
		return found != meaningless && m.mayBeMeaningless(body)
	})
	return result
}

// mayBeMeaningless reports whether f may divide by zero, or reads a function that lacks some initial value.
func (m *Machine) mayBeMeaningless(f *pointers.Formula) bool {
	if m.domain.ZeroDefault || m.deriving || !compares(*f) {
		return false
	}
	if m.numbers.Decimal() {
		return true
	}
	for atom := range f.Atoms() {
		if m.domain.Functions[atom.Func].Kind == pointers.Number && (m.plain || m.partial(atom.Func)) {
			return true
		}
	}
	return false
}

func (m *Machine) partial(f pointers.FuncID) bool {
	known, fl, facts := &m.counting[f], &m.funcs[f], &m.in.Init[f]
	if !known.sized {
		addresses := make([]int, facts.Len)
		for i := range addresses {
			args, _ := facts.Row(i)
			addresses[i] = fl.address(args)
		}
		slices.Sort(addresses)
		known.sized, known.partial = true, len(slices.Compact(addresses)) < fl.size
	}
	return known.partial
}

func (m *Machine) valueOf(a *pointers.Atom, env []pointers.ObjectID) int64 {
	fl := &m.funcs[a.Func]
	return m.values[m.cell(fl, fl.under(a.Args, env))]
}

func (m *Machine) evaluate(e *pointers.Expr, env []pointers.ObjectID) int64 {
	switch e.Op {
	case pointers.Literal:
		return m.coded(e.Number())
	case pointers.Fluent:
		return m.valueOf(&e.Atom, env)
	case pointers.Bound:
		return m.whole(m.Bound)
	default:
		a := m.evaluate(&e.Args[0], env)
		if a == undefined {
			return undefined
		}
		return m.arithmetic(e.Op, a, m.evaluate(&e.Args[1], env))
	}
}

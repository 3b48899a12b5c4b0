package checker

import (
	"slices"

	"bfgp/pointers"
)

// reader gives the value of a ground atom in some state. A predicate is always defined.
type reader func(f pointers.FuncID, args []pointers.ObjectID) (value number, defined bool)

// evaluator reads formulas straight from the model, by their textbook meaning.
type evaluator struct {
	in         *pointers.Instance
	read       reader
	fractional bool   // the instance is
	inRule     bool   // a comparison that is undefined is false
	unlimited  bool   // arithmetic does not overflow
	expanded   bool   // it reads a goal of which the translator made an expansion
	state      *State // that read reads, if it is the checker's
	vars       []pointers.Variable
	binding    []pointers.ObjectID // one object for each of vars
	args       []pointers.ObjectID // the last result of ground
	// fuel is how many more values quantifiers may try. Once it is negative
	// they stop early, and what they then say means nothing.
	fuel int64

	// What went wrong in arithmetic since the last bind.
	overflow  bool
	undefined string // the last number that had no value
}

// bind starts on a schema or a goal whose first variables take the given objects.
func (e *evaluator) bind(vars []pointers.Variable, objects []pointers.ObjectID) {
	e.vars, e.overflow, e.undefined = vars, false, ""
	e.binding = append(e.binding[:0], objects...)
	for range vars[len(objects):] {
		e.binding = append(e.binding, unbound)
	}
}

// unbound is the value of a quantified variable outside its quantifier.
const unbound pointers.ObjectID = -1

func (e *evaluator) object(t pointers.Term) pointers.ObjectID {
	if t.IsVar() {
		return e.binding[t]
	}
	return t.Object()
}

func (e *evaluator) isA(o pointers.ObjectID, t pointers.TypeID) bool {
	return e.in.Domain.IsA(e.in.Objects[o].Type, t)
}

// ground returns the objects of an atom, which last until the next call.
func (e *evaluator) ground(a *pointers.Atom) []pointers.ObjectID {
	e.args = e.args[:0]
	for _, t := range a.Args {
		e.args = append(e.args, e.object(t))
	}
	return e.args
}

// every reports whether visit holds for all values of the variables. It stops
// at the first for which it does not.
func (e *evaluator) every(vars []pointers.Term, visit func() bool) bool {
	if len(vars) == 0 {
		return visit()
	}
	v := vars[0]
	defer func() { e.binding[v] = unbound }()
	for _, o := range e.in.Members(e.vars[v].Type) {
		e.binding[v] = o
		if !e.burn() || !e.every(vars[1:], visit) {
			return false
		}
	}
	return true
}

// burn uses a unit of fuel, and reports whether there was any. The checker's is gone when its context ends.
func (e *evaluator) burn() bool {
	const stride = 1 << 12
	e.fuel--
	if e.fuel%stride == 0 && e.state != nil && e.state.ctx.Err() != nil {
		e.fuel = -1
	}
	return e.fuel >= 0
}

// truth is the value of a formula.
type truth uint8

const (
	isFalse truth = iota
	isTrue
	isUndefined // it reads a number that has no value
)

func truthOf(holds bool) truth {
	if holds {
		return isTrue
	}
	return isFalse
}

func (e *evaluator) holds(f *pointers.Formula) bool { return e.truth(f) == isTrue }

func (e *evaluator) truth(f *pointers.Formula) truth {
	switch f.Op {
	case pointers.And, pointers.Or:
		return e.junction(f)
	case pointers.Not:
		return truthOf(!e.holds(&f.Subs[0]))
	case pointers.Holds:
		value, _ := e.read(f.Atom.Func, e.ground(&f.Atom))
		return truthOf(!value.isZero())
	case pointers.Same:
		return truthOf(e.object(f.Terms[0]) == e.object(f.Terms[1]))
	case pointers.Compare:
		a, b, defined := e.sides(f)
		if !defined && !e.inRule {
			return isUndefined
		}
		return truthOf(defined && a.is(f.Rel, b))
	default:
		return e.quantified(f)
	}
}

// sides has no limit on numbers in a rule, nor in a static part of an expanded goal. Others
// read those at other times and in another order, so an overflow there could not be one verdict.
func (e *evaluator) sides(f *pointers.Formula) (a, b number, defined bool) {
	e.unlimited = e.inRule || e.expanded && e.isStatic(f)
	a, b, defined = e.both(f.Sides)
	e.unlimited = false
	return a, b, defined
}

func (e *evaluator) isStatic(f *pointers.Formula) bool {
	for atom := range f.Atoms() {
		if !e.in.Domain.Static(atom.Func) {
			return false
		}
	}
	return true
}

// junction reads from the left until a part decides. A false conjunct without
// numbers decides wherever it stands.
func (e *evaluator) junction(f *pointers.Formula) truth {
	neutral := truthOf(f.Op == pointers.And)
	refutes := func(part pointers.Formula) bool { return !hasNumbers(part) && !e.holds(&part) }
	for i := range f.Subs {
		part := e.truth(&f.Subs[i])
		if part == isUndefined && f.Op == pointers.And && slices.ContainsFunc(f.Subs[i+1:], refutes) {
			return isFalse
		}
		if part != neutral {
			return part
		}
	}
	return neutral
}

func hasNumbers(f pointers.Formula) bool {
	return len(f.Sides) > 0 || slices.ContainsFunc(f.Subs, hasNumbers)
}

// quantified is undefined if the body is so for any objects, whatever their order.
func (e *evaluator) quantified(f *pointers.Formula) truth {
	body, neutral := &f.Subs[0], truthOf(f.Op == pointers.Forall)
	result := neutral
	e.everyBut(neutral, f.Terms, body, func() bool {
		if instance := e.truth(body); instance != neutral {
			result = instance
		}
		return result == neutral || result != isUndefined && e.mayBeUndefined(body)
	})
	return result
}

func (e *evaluator) mayBeUndefined(f *pointers.Formula) bool {
	if e.inRule {
		return false
	}
	for atom := range f.Atoms() {
		if e.in.Domain.Functions[atom.Func].Kind == pointers.Number && (e.state == nil || !e.state.total[atom.Func]) {
			return true
		}
	}
	return e.fractional && hasNumbers(*f) // it may divide
}

// value is false if the expression reads an undefined number, divides by zero or overflows.
func (e *evaluator) value(x *pointers.Expr) (number, bool) {
	switch x.Op {
	case pointers.Literal:
		return decimal(x.Number()), true
	case pointers.Bound:
		return number{whole: pointers.DefaultBound}, true
	case pointers.Fluent:
		return e.fluent(&x.Atom)
	case pointers.Length:
		return number{whole: int64(e.state.steps)}, true
	default:
		a, b, defined := e.both(x.Args)
		if !defined {
			return number{}, false
		}
		return e.arithmetic(x.Op, a, b)
	}
}

func (e *evaluator) both(pair []pointers.Expr) (a, b number, defined bool) {
	a, defined = e.value(&pair[0])
	if defined {
		b, defined = e.value(&pair[1])
	}
	return a, b, defined
}

func (e *evaluator) fluent(a *pointers.Atom) (number, bool) {
	value, defined := e.read(a.Func, e.ground(a))
	if !defined && !e.inRule {
		e.undefined = e.atomText(*a)
	}
	return value, defined
}

package validate

import (
	"math/big"

	"bfgp/pointers"
)

// reader gives the value of a ground atom in some state. A predicate is always defined.
type reader func(f pointers.FuncID, args ...pointers.ObjectID) (value int64, defined bool)

// evaluator reads formulas straight from the model, by their textbook meaning.
type evaluator struct {
	in      *pointers.Instance
	read    reader
	state   *State // that read reads, if it is the checker's
	vars    []pointers.Variable
	binding []pointers.ObjectID // one object for each of vars
	args    []pointers.ObjectID // the last result of ground
	// fuel is how many more values quantifiers may try. Once it is negative
	// they stop early, and what they then say means nothing.
	fuel int64

	// What went wrong in arithmetic since the last bind.
	overflow  bool
	undefined *pointers.Atom
}

// bind starts on a schema or a goal whose first variables take the given objects.
func (e *evaluator) bind(vars []pointers.Variable, objects []pointers.ObjectID) {
	e.vars, e.overflow, e.undefined = vars, false, nil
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
		if e.fuel--; e.fuel < 0 || !e.every(vars[1:], visit) {
			return false
		}
	}
	return true
}

// everyWith is every, but may pass over values for which body cannot have the given value.
func (e *evaluator) everyWith(vars []pointers.Term, body *pointers.Formula, value bool, visit func() bool) bool {
	if len(vars) == 0 || e.state == nil {
		return e.every(vars, visit)
	}
	v := vars[len(vars)-1]
	guard, atom, position := body.Guard(v, value)
	if guard == nil {
		return e.every(vars, visit)
	}
	defer func() { e.binding[v] = unbound }()
	return e.every(vars[:len(vars)-1], func() bool {
		objects, filed := e.state.matching(guard, atom, position)
		if !filed {
			objects = e.in.Members(e.vars[v].Type)
		}
		for _, e.binding[v] = range objects {
			if e.in.Domain.IsA(e.in.Objects[e.binding[v]].Type, e.vars[v].Type) && !visit() {
				return false
			}
		}
		return true
	})
}

func (e *evaluator) holds(f *pointers.Formula) bool {
	switch f.Op {
	case pointers.And, pointers.Or:
		decisive := f.Op == pointers.Or
		for i := range f.Subs {
			if e.holds(&f.Subs[i]) == decisive {
				return decisive
			}
		}
		return !decisive
	case pointers.Not:
		return !e.holds(&f.Subs[0])
	case pointers.Holds:
		value, _ := e.read(f.Atom.Func, e.ground(&f.Atom)...)
		return value != 0
	case pointers.Same:
		return e.object(f.Terms[0]) == e.object(f.Terms[1])
	case pointers.Compare:
		a, okA := e.value(&f.Sides[0])
		b, okB := e.value(&f.Sides[1])
		return okA && okB && f.Rel.Holds(a, b)
	case pointers.Forall:
		return e.everyWith(f.Terms, &f.Subs[0], false, func() bool { return e.holds(&f.Subs[0]) })
	default:
		return !e.everyWith(f.Terms, &f.Subs[0], true, func() bool { return !e.holds(&f.Subs[0]) })
	}
}

// value is false if the expression reads an undefined number or overflows.
func (e *evaluator) value(x *pointers.Expr) (int64, bool) {
	switch x.Op {
	case pointers.Literal:
		return x.Value, true
	case pointers.Bound:
		return pointers.DefaultBound, true
	case pointers.Fluent:
		return e.fluent(&x.Atom)
	default:
		a, okA := e.value(&x.Args[0])
		b, okB := e.value(&x.Args[1])
		if !okA || !okB {
			return 0, false
		}
		return e.arithmetic(x.Op, a, b)
	}
}

func (e *evaluator) fluent(a *pointers.Atom) (int64, bool) {
	value, defined := e.read(a.Func, e.ground(a)...)
	if !defined {
		e.undefined = a
	}
	return value, defined
}

// arithmetic computes exactly and then asks whether the result fits, so that it
// shares no overflow test with the interpreter that it checks.
func (e *evaluator) arithmetic(op pointers.ExprOp, a, b int64) (int64, bool) {
	var exact big.Int
	switch op {
	case pointers.Plus:
		exact.Add(big.NewInt(a), big.NewInt(b))
	case pointers.Minus:
		exact.Sub(big.NewInt(a), big.NewInt(b))
	default:
		exact.Mul(big.NewInt(a), big.NewInt(b))
	}
	e.overflow = e.overflow || !exact.IsInt64()
	return exact.Int64(), exact.IsInt64()
}

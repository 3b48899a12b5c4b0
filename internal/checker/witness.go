package checker

import (
	"context"
	"fmt"
	"math/big"

	"bfgp/pointers"
)

// witnessFuel bounds the work on one goal, precondition or function.
const witnessFuel = 1 << 22

// Witness says what is so in someone else's state, such as that of a failed run.
type Witness struct{ evaluator }

// Store is someone else's state, with its derived atoms. Value serves for
// predicates and for the numbers of a task without fractions, and Number for the rest and for total-cost.
type Store interface {
	Value(f pointers.FuncID, args ...pointers.ObjectID) (value int64, defined bool)
	Number(f pointers.FuncID, args ...pointers.ObjectID) (value *big.Rat, defined bool)
}

// NewWitness returns a witness to the state of a store.
func NewWitness(in *pointers.Instance, store Store) *Witness {
	fractional := in.Fractional()
	return &Witness{evaluator{in: in, read: readerOf(in.Domain, store, fractional), fractional: fractional}}
}

func readerOf(d *pointers.Domain, store Store, fractional bool) reader {
	return func(f pointers.FuncID, args []pointers.ObjectID) (number, bool) {
		kind := d.Functions[f].Kind
		if kind == pointers.Predicate || kind == pointers.Number && !fractional {
			value, defined := store.Value(f, args...)
			return number{whole: value}, defined
		}
		value, defined := store.Number(f, args...)
		if !defined {
			return number{}, false
		}
		return numberOf(value), true
	}
}

// UnmetGoals writes the first few false parts of the goal, and counts them all.
func (w *Witness) UnmetGoals(limit int) (first []string, total int) {
	w.fuel = witnessFuel
	return w.unmetGoals(&w.in.Goal, limit)
}

// Obstacle says why an action does not apply.
func (w *Witness) Obstacle(a pointers.Action) string {
	w.fuel = witnessFuel
	cause := w.obstacle(a, func(*pointers.Effect, number) {})
	if w.fuel < 0 {
		return "it does not apply"
	}
	return cause
}

// Atom writes a ground atom.
func (w *Witness) Atom(f pointers.FuncID, args []pointers.ObjectID) string {
	return w.groundText(f, args)
}

// ChangingAtoms writes the first few of the true atoms and the numbers that actions can change, and counts them all.
func (w *Witness) ChangingAtoms(ctx context.Context, limit int) (first []string, total int) {
	add := func(text func() string) {
		total++
		if total <= limit {
			first = append(first, text())
		}
	}
	d := w.in.Domain
	for i, fn := range d.Functions {
		f := pointers.FuncID(i)
		if fn.Kind == pointers.Cost || d.Static(f) {
			continue
		}
		if ctx.Err() != nil {
			add(func() string { return "(there was no time to read the other atoms)" })
			break
		}
		w.fuel = witnessFuel
		w.everyAtom(fn, func(args []pointers.ObjectID) {
			switch value, defined := w.read(f, args); {
			case !defined:
			case fn.Kind == pointers.Number:
				add(func() string { return fmt.Sprintf("(= %s %v)", w.groundText(f, args), value) })
			case !value.isZero():
				add(func() string { return w.groundText(f, args) })
			}
		})
		if w.fuel < 0 {
			add(func() string { return fmt.Sprintf("(the other atoms of %s are too many to read)", Clip(fn.Name)) })
		}
	}
	return first, total
}

func (e *evaluator) everyAtom(fn pointers.Function, visit func(args []pointers.ObjectID)) {
	vars, terms := make([]pointers.Variable, len(fn.Params)), make([]pointers.Term, len(fn.Params))
	for i, t := range fn.Params {
		vars[i].Type, terms[i] = t, pointers.Var(i)
	}
	e.bind(vars, nil)
	e.every(terms, func() bool {
		visit(e.binding)
		return true
	})
}

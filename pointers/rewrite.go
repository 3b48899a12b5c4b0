package pointers

import (
	"reflect"
	"slices"
)

// SymmetricIn reports whether exchanging two parameters leaves the schema as it
// is, but for the order of its conjuncts and effects.
func (s *Schema) SymmetricIn(a, b Term) bool {
	exchange := rewrite(func(t Term) Term {
		switch t {
		case a:
			return b
		case b:
			return a
		}
		return t
	})
	return closedUnder(s.Effects, exchange.effect) && closedUnder(s.Pre.Conjuncts(), exchange.formula)
}

func closedUnder[T any](items []T, change func(T) T) bool {
	rest := slices.Clone(items)
	for _, item := range mapped(items, change) {
		i := slices.IndexFunc(rest, func(other T) bool { return reflect.DeepEqual(item, other) })
		if i < 0 {
			return false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return true
}

// Rewritten returns a copy of f with each term replaced, quantified ones included.
func (f Formula) Rewritten(replace func(Term) Term) Formula { return rewrite(replace).formula(f) }

// Rewritten returns a copy of n with each term replaced. Its Vars stay as they are.
func (n Network) Rewritten(replace func(Term) Term) Network {
	n.Pre = n.Pre.Rewritten(replace)
	n.Subtasks = mapped(n.Subtasks, func(c Call) Call { return Call{c.Task, mapped(c.Args, replace)} })
	return n
}

// rewrite copies parts of the model with each term replaced.
type rewrite func(Term) Term

func (r rewrite) atom(a Atom) Atom { return Atom{a.Func, mapped(a.Args, r)} }

func (r rewrite) expr(e Expr) Expr {
	e.Atom, e.Args = r.atom(e.Atom), mapped(e.Args, r.expr)
	return e
}

func (r rewrite) formula(f Formula) Formula {
	f.Atom, f.Terms = r.atom(f.Atom), mapped(f.Terms, r)
	f.Sides, f.Subs = mapped(f.Sides, r.expr), mapped(f.Subs, r.formula)
	return f
}

func (r rewrite) effect(e Effect) Effect {
	e.Atom, e.Value, e.When = r.atom(e.Atom), r.expr(e.Value), r.formula(e.When)
	return e
}

func mapped[T any](items []T, change func(T) T) []T {
	out := slices.Clone(items)
	for i, item := range out {
		out[i] = change(item)
	}
	return out
}

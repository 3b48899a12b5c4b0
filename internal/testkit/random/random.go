// Package random draws seeded random instances, listings and trees of any domain,
// for property tests.
package random

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"bfgp/internal/query/pattern"
	"bfgp/pointers"
	"bfgp/ram"
)

// Inputs makes random instances, listings and trees.
type Inputs struct {
	*rand.Rand
	d        *pointers.Domain
	vars     []pointers.Variable
	patterns []*pattern.Pattern // nil unless WithPatterns
	language language
	program
}

// New returns random inputs for a domain. The same seed gives the same draws.
func New(d *pointers.Domain, seed int) *Inputs {
	return &Inputs{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), d: d}
}

func pick[T any](r *Inputs, items ...T) T { return items[r.IntN(len(items))] }

// OneIn is true once in n draws.
func (r *Inputs) OneIn(n int) bool { return r.IntN(n) == 0 }

// Instance may leave any type empty.
func (r *Inputs) Instance() *pointers.Instance {
	objects := slices.Clone(r.d.Constants)
	for i := range r.IntN(9) {
		of := pointers.TypeID(min(1+r.IntN(max(len(r.d.Types)-1, 1)), len(r.d.Types)-1))
		objects = append(objects, pointers.Object{Name: fmt.Sprint("o", i), Type: of})
	}
	in := pointers.NewInstance(r.d, "random", objects)
	fractional := r.patterns != nil && r.OneIn(2)
	for f, fn := range r.d.Functions {
		for _, args := range Tuples(in, fn.Params) {
			switch {
			case fn.Kind == pointers.Number && fractional && r.OneIn(2):
				in.Init[f].AppendNumber(pick(r, Numbers()...), args...)
			case fn.Kind == pointers.Number:
				in.Init[f].Append(int64(r.IntN(4)-1), args...)
			case r.OneIn(2):
				in.Init[f].Append(1, args...)
			}
			if fn.Kind == pointers.Predicate && r.OneIn(6) {
				in.Goal.Wanted[f].Append(int64(r.IntN(2)), args...)
			}
		}
	}
	r.AddConjuncts(in, 4, fractional)
	return in
}

// Tuples lists every way to choose one object of each type.
func Tuples(in *pointers.Instance, types []pointers.TypeID) [][]pointers.ObjectID {
	if len(types) == 0 {
		return [][]pointers.ObjectID{nil}
	}
	var all [][]pointers.ObjectID
	for _, first := range in.Members(types[0]) {
		for _, rest := range Tuples(in, types[1:]) {
			all = append(all, append([]pointers.ObjectID{first}, rest...))
		}
	}
	return all
}

// args prefers the innermost variables.
func (r *Inputs) args(scope []pointers.Term, params ...pointers.TypeID) (args []pointers.Term, ok bool) {
	for _, want := range params {
		var fit []pointers.Term
		for i, c := range r.d.Constants {
			if r.d.IsA(c.Type, want) {
				fit = append(fit, pointers.Const(pointers.ObjectID(i)))
			}
		}
		for _, v := range scope {
			if r.d.IsA(r.vars[v].Type, want) {
				fit = append(fit, v)
			}
		}
		if fit == nil {
			return nil, false
		}
		args = append(args, fit[max(r.IntN(len(fit)), r.IntN(len(fit)))])
	}
	return args, true
}

// operand draws one of the views, and reports false if the scope has no arguments for it.
func (r *Inputs) operand(scope []pointers.Term, views ...ram.View) (o ram.Operand, ok bool) {
	if o, ok := r.patternOperand(scope, views); ok {
		return o, true
	}
	for range 20 {
		switch o = (ram.Operand{View: pick(r, views...)}); o.View {
		case ram.Number:
			o.Value, ok = int64(r.IntN(4)-1), true
			if r.patterns != nil && r.OneIn(2) {
				number := pick(r, Numbers()...)
				o.Value, o.Places = number.Digits, number.Places
			}
		case ram.Same:
			o.Args, ok = r.args(scope, pointers.Root, pointers.Root)
		case ram.Can:
			o.Schema = pointers.SchemaID(r.IntN(len(r.d.Schemas)))
			o.Args, ok = r.args(scope, r.d.Schemas[o.Schema].Params()...)
		default:
			o.Func = pointers.FuncID(r.IntN(len(r.d.Functions)))
			fn := r.d.Functions[o.Func]
			o.Args, ok = r.args(scope, fn.Params...)
			travels := o.View == ram.Distance || o.View == ram.Reachable
			ok = ok && fn.Kind != pointers.Cost && (o.View == ram.State || fn.Kind == pointers.Predicate && !fn.Mark) && (!travels || r.d.Moves(o.Func) != nil)
		}
		if ok {
			return o, true
		}
	}
	return ram.Operand{View: ram.Number}, false
}

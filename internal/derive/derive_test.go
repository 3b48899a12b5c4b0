package derive

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"bfgp/pointers"
)

const (
	objects = 4
	basic   = 3 // predicates; the others are derived
)

type ground struct {
	f    pointers.FuncID
	args [2]int
}

func groundOf(f pointers.FuncID, args []int) ground {
	g := ground{f: f}
	copy(g.args[:], args)
	return g
}

// slowStore answers a query by trying all objects.
type slowStore map[ground]bool

func (s slowStore) Holds(f pointers.FuncID, args []int) bool { return s[groundOf(f, args)] }

func (s slowStore) Set(f pointers.FuncID, args []int, value bool) {
	s[groundOf(f, args)] = true
	if !value {
		delete(s, groundOf(f, args))
	}
}

func objectsOf(terms []pointers.Term, binding []int) (args []int) {
	for _, t := range terms {
		if t.IsVar() {
			args = append(args, binding[t])
		} else {
			args = append(args, int(t.Object()))
		}
	}
	return args
}

func every(vars []pointers.Term, binding []int, visit func() bool) bool {
	if len(vars) == 0 {
		return visit()
	}
	for binding[vars[0]] = range objects {
		if !every(vars[1:], binding, visit) {
			return false
		}
	}
	return true
}

func (s slowStore) satisfies(f pointers.Formula, binding []int) bool {
	holds := func(sub pointers.Formula) bool { return s.satisfies(sub, binding) }
	switch f.Op {
	case pointers.Holds:
		return s.Holds(f.Atom.Func, objectsOf(f.Atom.Args, binding))
	case pointers.Not:
		return !holds(f.Subs[0])
	case pointers.Or:
		return slices.ContainsFunc(f.Subs, holds)
	case pointers.Forall:
		return every(f.Terms, binding, func() bool { return holds(f.Subs[0]) })
	case pointers.Exists:
		return !every(f.Terms, binding, func() bool { return !holds(f.Subs[0]) })
	default:
		return !slices.ContainsFunc(f.Subs, func(sub pointers.Formula) bool { return !holds(sub) })
	}
}

func (s slowStore) Prepare(q *Query) Answers[int] {
	return func(given []int, visit func([]int) bool) bool {
		binding := make([]int, len(q.Vars))
		for i, t := range q.Given {
			if t.IsVar() {
				binding[t] = given[i]
			}
		}
		return !slices.Equal(objectsOf(q.Given, binding), given) || every(q.Open, binding, func() bool {
			return !s.satisfies(pointers.Formula{Subs: q.Tests}, binding) || visit(objectsOf(q.Head.Args, binding))
		})
	}
}

// afresh derives everything from the basic atoms, by applying rules until nothing is new.
func (s slowStore) afresh(d *pointers.Domain) slowStore {
	fresh := maps.Clone(s)
	maps.DeleteFunc(fresh, func(g ground, _ bool) bool { return g.f >= basic })
	for _, rules := range d.Strata {
		for size := -1; size < len(fresh); {
			size = len(fresh)
			for _, r := range rules {
				binding := make([]int, len(r.Vars))
				every(r.Head.Args, binding, func() bool {
					if fresh.satisfies(r.Body, binding) {
						fresh.Set(r.Head.Func, objectsOf(r.Head.Args, binding), true)
					}
					return true
				})
			}
		}
	}
	return fresh
}

// author writes one rule, which may read predicates below top and negate those below own.
type author struct {
	*rand.Rand
	d        *pointers.Domain
	own, top int
	vars     int
}

func (a *author) formula(scope []pointers.Term, depth int) pointers.Formula {
	op := []pointers.FormulaOp{pointers.And, pointers.And, pointers.Or, pointers.Exists, pointers.Forall, pointers.Holds}[a.IntN(6)]
	switch {
	case depth == 0 || op == pointers.Holds:
		atom := pointers.Atom{Func: pointers.FuncID(a.IntN(a.top))}
		for range a.d.Functions[atom.Func].Params {
			atom.Args = append(atom.Args, scope[max(a.IntN(len(scope)), a.IntN(len(scope)))])
		}
		f := pointers.Formula{Op: pointers.Holds, Atom: atom}
		if int(atom.Func) < a.own && a.IntN(3) == 0 {
			return pointers.Formula{Op: pointers.Not, Subs: []pointers.Formula{f}}
		}
		return f
	case op == pointers.And || op == pointers.Or:
		return pointers.Formula{Op: op, Subs: []pointers.Formula{a.formula(scope, depth-1), a.formula(scope, depth-1)}}
	default:
		v := pointers.Var(a.vars)
		a.vars++
		return pointers.Formula{Op: op, Terms: []pointers.Term{v}, Subs: []pointers.Formula{a.formula(append(slices.Clip(scope), v), depth-1)}}
	}
}

func randomDomain(rng *rand.Rand) *pointers.Domain {
	d := &pointers.Domain{Schemas: []pointers.Schema{{Effects: []pointers.Effect{{Atom: pointers.Atom{Func: 0}}, {Atom: pointers.Atom{Func: 1}}}}}}
	for range basic + 4 {
		d.Functions = append(d.Functions, pointers.Function{Params: make([]pointers.TypeID, rng.IntN(3))})
	}
	for own := basic; own < len(d.Functions); own += 2 {
		var rules []pointers.Rule
		for f := range 3 {
			head := pointers.Atom{Func: pointers.FuncID(own + f%2)}
			for v := range d.Functions[head.Func].Params {
				head.Args = append(head.Args, pointers.Var(v))
			}
			a := &author{Rand: rng, d: d, own: own, top: own + 2, vars: len(head.Args)}
			body := a.formula(append([]pointers.Term{pointers.Const(0)}, head.Args...), 3)
			rules = append(rules, pointers.Rule{Head: head, Vars: make([]pointers.Variable, a.vars), Body: body})
		}
		d.Strata = append(d.Strata, rules)
	}
	return d
}

func TestMaintainedAtomsAreThoseDerivedAfresh(t *testing.T) {
	changes := 0
	for seed := range uint64(400) {
		rng := rand.New(rand.NewPCG(seed, 0))
		d, store := randomDomain(rng), slowStore{}
		randomAtom := func(among int) (pointers.FuncID, []int) {
			f := pointers.FuncID(rng.IntN(among))
			return f, []int{rng.IntN(objects), rng.IntN(objects)}[:len(d.Functions[f].Params)]
		}
		for range 10 {
			f, args := randomAtom(basic)
			store.Set(f, args, true)
		}
		m := NewMaintainer(d, Compile(d), Store[int](store))
		for step := range 15 {
			want := store.afresh(d)
			if !maps.Equal(store, want) {
				t.Fatalf("seed %d, step %d: the atoms are\n%s, want\n%s", seed, step, fmt.Sprint(store), fmt.Sprint(want))
			}
			for range 1 + rng.IntN(3) {
				f, args := randomAtom(basic - 1) // the last is static
				was := store.Holds(f, args)
				m.Before(f, args, was)
				store.Set(f, args, !was)
				m.After(f, args, !was)
			}
			before := len(store)
			m.Settle()
			changes += min(max(len(store)-before, before-len(store)), 1)
		}
	}
	if changes < 1000 {
		t.Errorf("only %d steps changed what is derived", changes)
	}
}

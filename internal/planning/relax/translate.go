package relax

import (
	"math/big"
	"slices"

	"bfgp/internal/derive"
	"bfgp/internal/planning/state"
	"bfgp/pointers"
)

// rule is a schema's unconditional effects, one of its other effects, or one way to derive an atom.
type rule struct {
	id        pointers.SchemaID
	schema    *pointers.Schema // nil for a derivation
	vars      []pointers.Variable
	open      []pointers.Term // those that make up an instance of the rule
	condition pointers.Formula
	effects   []pointers.Effect
}

// readGoal lists the facts that the goal needs.
func (g *grounder) readGoal() {
	t, goal := g.task, &g.in.Goal
	for i := range goal.Wanted {
		f := pointers.FuncID(i)
		for row := range goal.Wanted[f].Len {
			objects, _ := goal.Wanted[f].Row(row)
			args := g.ints(objects)
			wanted := goal.Wanted[f].Number(row)
			if g.fluent(f) && wanted.Digits == 0 && g.in.Domain.Derived(f) { // no effect deletes it, so it counts as met
				continue
			}
			if g.ForPlanning && g.in.Domain.Functions[f].Kind != pointers.Predicate {
				t.hopeless = !g.require(equation(f, objects, wanted), state.Binding{}, &t.goals) || t.hopeless
			} else if g.fluent(f) && wanted.Digits != 0 {
				t.goals = append(t.goals, g.fact(f, args))
			} else if _, added := g.values.Add(int32(f), args); added {
				id := g.fact(^f, args) // a head of its own, since "not p" is another fact than p
				g.valueFacts, t.goals, t.wanted[id] = append(g.valueFacts, id), append(t.goals, id), valueOf(wanted)
			}
		}
	}
	t.hopeless = !g.require(&goal.Rest, state.NewBinding(goal.Vars), &t.goals) || t.hopeless
	slices.Sort(t.goals)
	t.goals = slices.Compact(t.goals)
}

func valueOf(number pointers.Decimal) value {
	exact := number.Rat()
	return value{number, new(big.Int).Quo(exact.Num(), exact.Denom()).Int64()}
}

// require appends facts without which a formula is false. It reports false if
// the formula is false in every state.
func (g *grounder) require(f *pointers.Formula, b state.Binding, needs *[]int32) bool {
	switch {
	case f.Op == pointers.Holds && !g.static[f.Atom.Func]:
		*needs = append(*needs, g.fact(f.Atom.Func, b.Ground(g.args[:0], f.Atom.Args)))
	case f.Op == pointers.And:
		for i := range f.Subs {
			if !g.require(&f.Subs[i], b, needs) {
				return false
			}
		}
	case f.Op == pointers.Holds || g.fixed(f):
		return g.reached.Holds(f, b)
	case f.Op == pointers.Not && g.anyGoal && !g.in.Domain.Derived(f.Subs[0].Atom.Func):
		atom := f.Subs[0].Atom
		*needs = append(*needs, g.fact(^atom.Func, b.Ground(g.args[:0], atom.Args)))
	case f.Op == pointers.Compare && g.comparable(f):
		*needs = append(*needs, g.comparison(f, b))
	case f.Op == pointers.Forall:
		return g.reached.Every(f.Terms, b, func() bool { return g.require(&f.Subs[0], b, needs) })
	case f.Op == pointers.Or: // as an implication with a static side, it has one way left
		start, ways := len(*needs), 0
		for i := range f.Subs {
			before := len(*needs)
			if g.require(&f.Subs[i], b, needs) {
				ways++
			} else {
				*needs = (*needs)[:before]
			}
		}
		if ways != 1 {
			*needs = (*needs)[:start]
		}
		return ways > 0
	}
	return true
}

// matters reports whether an effect can achieve a fact.
func (g *grounder) matters(e pointers.Effect) bool {
	switch {
	case e.Op == pointers.Add:
		return true
	case e.Op == pointers.Subtract:
		return false
	case g.anyGoal, g.ForPlanning && e.Op >= pointers.Assign:
		return g.in.Domain.Functions[e.Atom.Func].Kind != pointers.Cost
	default:
		return g.in.Goal.Wanted[e.Atom.Func].Len > 0
	}
}

func (g *grounder) rules() (rules []*rule) {
	for i := range g.in.Domain.Schemas {
		schema := &g.in.Domain.Schemas[i]
		plain := &rule{id: pointers.SchemaID(i), schema: schema, vars: schema.Vars, open: state.Parameters(schema.Arity), condition: schema.Pre}
		for _, e := range schema.Effects {
			switch {
			case !g.matters(e):
			case e.Plain():
				plain.effects = append(plain.effects, e)
			default:
				both := pointers.Formula{Subs: []pointers.Formula{schema.Pre, e.When}}
				rules = append(rules, &rule{plain.id, schema, schema.Vars, slices.Concat(plain.open, e.Forall), both, []pointers.Effect{e}})
			}
		}
		if len(plain.effects) > 0 {
			rules = append(rules, plain)
		}
	}
	return append(rules, g.derivations()...)
}

// derivations lists the ways to the derived atoms that change.
func (g *grounder) derivations() (rules []*rule) {
	program := derive.Compile(g.in.Domain)
	if program == nil {
		return nil
	}
	for _, stratum := range program.Strata {
		for _, way := range stratum.Seeds {
			if !g.static[way.Head.Func] {
				head := []pointers.Effect{{Op: pointers.Add, Atom: way.Head}}
				rules = append(rules, &rule{vars: way.Vars, open: way.Open, condition: pointers.Formula{Subs: way.Tests}, effects: head})
			}
		}
	}
	return rules
}

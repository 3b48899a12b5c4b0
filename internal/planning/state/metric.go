package state

import (
	"slices"

	"bfgp/internal/number"
	"bfgp/internal/planning/explore"
	"bfgp/pointers"
)

// prices is a metric as a sum over steps: each adds perStep, and what it adds to each
// term's atom times the term's weight. All are codes, negated if the metric is maximized.
type prices struct {
	additive bool // if not, the other fields make each step cost 1
	perStep  int64
	terms    [][]term // by FuncID
	rounded  bool     // some step's cost was no whole number of units
}

type term struct {
	args   []int
	weight int64
}

// readMetric sets the prices, in the initial state.
func (sp *Space) readMetric() {
	metric, one := sp.Instance.Objective(), sp.Numbers.One()
	sign := one
	if metric.Maximize {
		sign = -one
	}
	sp.prices = prices{additive: true, terms: make([][]term, len(sp.relations))}
	if !sp.addTerms(&metric.Value, sign) {
		sp.prices = prices{perStep: one, terms: make([][]term, len(sp.relations))}
	}
}

// addTerms adds a multiple of an expression to the prices. It reports false unless
// that is linear in total-time and in numbers that are only increased and decreased.
func (sp *Space) addTerms(e *pointers.Expr, weight int64) (linear bool) {
	scaled := func(e *pointers.Expr, op pointers.ExprOp, constant *pointers.Expr) bool {
		factor, defined := sp.Evaluate(constant, Binding{})
		product, fits := sp.combine(op, weight, factor)
		return defined && fits && sp.addTerms(e, product)
	}
	switch {
	case sp.constant(e):
		return true
	case e.Op == pointers.Length:
		sp.prices.perStep, linear = sp.combine(pointers.Plus, sp.prices.perStep, weight)
		return linear
	case e.Op == pointers.Fluent:
		f := e.Atom.Func
		sp.prices.terms[f] = append(sp.prices.terms[f], term{Binding{}.Ground(nil, e.Atom.Args), weight})
		return !replaced(sp.Instance.Domain, f)
	case e.Op == pointers.Plus:
		return sp.addTerms(&e.Args[0], weight) && sp.addTerms(&e.Args[1], weight)
	case e.Op == pointers.Minus:
		opposite, _ := sp.combine(pointers.Minus, 0, weight)
		return sp.addTerms(&e.Args[0], weight) && sp.addTerms(&e.Args[1], opposite)
	case sp.constant(&e.Args[1]):
		return scaled(&e.Args[0], e.Op, &e.Args[1])
	default:
		return e.Op == pointers.Times && sp.constant(&e.Args[0]) && scaled(&e.Args[1], e.Op, &e.Args[0])
	}
}

// constant reports whether a part of the metric has one value in all states.
func (sp *Space) constant(e *pointers.Expr) bool {
	if e.Op == pointers.Fluent {
		return sp.Instance.Domain.Static(e.Atom.Func)
	}
	return e.Op != pointers.Length && !slices.ContainsFunc(e.Args, func(arg pointers.Expr) bool { return !sp.constant(&arg) })
}

// replaced reports whether some action assigns or scales f.
func replaced(d *pointers.Domain, f pointers.FuncID) bool {
	return slices.ContainsFunc(d.Schemas, func(schema pointers.Schema) bool {
		return slices.ContainsFunc(schema.Effects, func(e pointers.Effect) bool { return e.Atom.Func == f && replaces(e.Op) })
	})
}

// price is the code of what the latest action added to the metric, or Undefined on overflow.
func (sp *Space) price() int64 {
	apply := func(op pointers.ExprOp, a, b int64) int64 {
		if result, fits := sp.Numbers.Apply(op, a, b); fits {
			return result
		}
		return number.Undefined
	}
	sum := sp.prices.perStep
	for i := range sp.pending {
		p := &sp.pending[i]
		for _, t := range sp.prices.terms[p.effect.Atom.Func] {
			switch {
			case !slices.Equal(t.args, p.args):
			case p.effect.Op == pointers.Increase:
				sum = apply(pointers.Plus, sum, apply(pointers.Times, t.weight, p.value))
			case p.effect.Op == pointers.Decrease:
				sum = apply(pointers.Minus, sum, apply(pointers.Times, t.weight, p.value))
			}
		}
	}
	return sum
}

// stepCost is the price of the latest action in whole units, as a search adds them up.
// A step that improves the metric counts 1, so that no search circles on such steps for ever.
func (sp *Space) stepCost() int64 {
	price := sp.price()
	switch {
	case price == number.Undefined:
		return explore.MaxCost
	case sp.Numbers.Compare(price, 0) < 0:
		return sp.Unit()
	case sp.Numbers.Plain(price):
		return min(price, explore.MaxCost)
	default:
		sp.prices.rounded = true
		return int64(min(sp.Numbers.Float(price)*float64(sp.Unit()), explore.MaxCost))
	}
}

// Unit is the cost that Apply returns for a step which adds 1 to the metric.
func (sp *Space) Unit() int64 { return sp.Numbers.One() }

// PricesByMetric reports whether paths that cost less are better by the metric: it
// is a sum over steps, none can improve it, and no cost so far has been rounded.
func (sp *Space) PricesByMetric() bool {
	_, bounded := sp.LeastCost()
	return sp.prices.additive && !sp.prices.rounded && bounded
}

// PricesByLength reports whether shorter plans are better by the metric, or as good.
func (sp *Space) PricesByLength() bool {
	weighs := slices.ContainsFunc(sp.prices.terms, func(terms []term) bool { return len(terms) > 0 })
	return !weighs && sp.PricesByMetric()
}

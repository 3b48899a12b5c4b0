package state

import (
	"slices"

	"bfgp/internal/number"
	"bfgp/internal/planning/explore"
	"bfgp/internal/planning/metric"
	"bfgp/pointers"
)

type prices struct {
	metric.Prices
	rounded bool // some step's cost was no whole number of units
}

// readMetric sets the prices, in the initial state.
func (sp *Space) readMetric() {
	evaluate := func(e *pointers.Expr) (int64, bool) { return sp.Evaluate(e, Binding{}) }
	sp.prices = prices{Prices: metric.Read(sp.Instance, &sp.Numbers, evaluate)}
}

// price is the code of what the latest action added to the metric, or Undefined on overflow.
func (sp *Space) price() int64 {
	apply := func(op pointers.ExprOp, a, b int64) int64 {
		if result, fits := sp.Numbers.Apply(op, a, b); fits {
			return result
		}
		return number.Undefined
	}
	sum := sp.prices.PerStep
	for i := range sp.pending {
		p := &sp.pending[i]
		for _, t := range sp.prices.Terms[p.effect.Atom.Func] {
			switch {
			case !slices.Equal(t.Args, p.args):
			case p.effect.Op == pointers.Increase:
				sum = apply(pointers.Plus, sum, apply(pointers.Times, t.Weight, p.value))
			case p.effect.Op == pointers.Decrease:
				sum = apply(pointers.Minus, sum, apply(pointers.Times, t.Weight, p.value))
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
	return sp.prices.Additive && !sp.prices.rounded && bounded
}

// PricesByLength reports whether shorter plans are better by the metric, or as good.
func (sp *Space) PricesByLength() bool {
	weighs := slices.ContainsFunc(sp.prices.Terms, func(terms []metric.Term) bool { return len(terms) > 0 })
	return !weighs && sp.PricesByMetric()
}

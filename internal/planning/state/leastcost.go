package state

import (
	"math/big"
	"slices"

	"bfgp/internal/number"
	"bfgp/pointers"
)

// LeastCost returns a number that no step's price is below. It reports false, with 0,
// if a price may be negative, as far as the schemas and the static numbers tell.
func (sp *Space) LeastCost() (cost float64, bounded bool) {
	var least *big.Rat
	for i := range sp.schemas {
		price := sp.leastPrice(sp.schemas[i].Schema)
		if price == nil || price.Sign() < 0 {
			return 0, false
		}
		if least == nil || price.Cmp(least) < 0 {
			least = price
		}
	}
	if least != nil {
		cost, _ = least.Float64()
	}
	return cost, true
}

// leastPrice returns nil if it knows of no bound.
func (sp *Space) leastPrice(schema *pointers.Schema) *big.Rat {
	sum := new(big.Rat).Set(sp.Numbers.Rat(sp.prices.PerStep))
	for _, e := range schema.Effects {
		if len(sp.prices.Terms[e.Atom.Func]) == 0 || e.Op == pointers.Subtract {
			continue
		}
		added := sp.weights(e.Atom.Func).combine(pointers.Times, sp.span(&e.Value))
		if e.Op == pointers.Decrease {
			added = spanning(new(big.Rat)).combine(pointers.Minus, added)
		}
		switch {
		case added == nil || len(e.Forall) > 0 && added.low.Sign() < 0:
			return nil
		case e.Plain() || added.low.Sign() < 0:
			sum.Add(sum, added.low)
		}
	}
	return sum
}

// weights spans the weights in the metric of all atoms of f.
func (sp *Space) weights(f pointers.FuncID) *interval {
	var weights []*big.Rat
	var atoms Table
	for _, t := range sp.prices.Terms[f] {
		id, added := atoms.Add(0, t.Args)
		if added {
			weights = append(weights, new(big.Rat))
		}
		weights[id].Add(weights[id], sp.Numbers.Rat(t.Weight))
	}
	if len(sp.Instance.Domain.Functions[f].Params) > 0 {
		weights = append(weights, new(big.Rat)) // of the atoms that it leaves out
	}
	return spanning(weights...)
}

// span bounds the values of an expression in all states.
func (sp *Space) span(e *pointers.Expr) *interval {
	switch e.Op {
	case pointers.Literal, pointers.Bound:
		code, _ := sp.Evaluate(e, Binding{})
		return spanning(sp.Numbers.Rat(code))
	case pointers.Fluent:
		d, facts := sp.Instance.Domain, &sp.Instance.Init[e.Atom.Func]
		if !d.Static(e.Atom.Func) || sp.relations[e.Atom.Func] != nil {
			return nil
		}
		var codes []int64
		if d.ZeroDefault || facts.Len == 0 {
			codes = append(codes, 0)
		}
		for i := range facts.Len {
			codes = append(codes, sp.Numbers.Code(facts.Number(i)))
		}
		low, high := slices.MinFunc(codes, sp.Numbers.Compare), slices.MaxFunc(codes, sp.Numbers.Compare)
		return spanning(sp.Numbers.Rat(low), sp.Numbers.Rat(high))
	default:
		return sp.span(&e.Args[0]).combine(e.Op, sp.span(&e.Args[1]))
	}
}

// interval is the numbers from low to high. A nil one is all numbers.
type interval struct{ low, high *big.Rat }

func spanning(numbers ...*big.Rat) *interval {
	return &interval{slices.MinFunc(numbers, (*big.Rat).Cmp), slices.MaxFunc(numbers, (*big.Rat).Cmp)}
}

// combine spans all values of x op y, of which the extremes are at the corners.
func (x *interval) combine(op pointers.ExprOp, y *interval) *interval {
	if x == nil || y == nil || op == pointers.Divide && y.low.Sign()*y.high.Sign() <= 0 {
		return nil
	}
	corner := func(a, b *big.Rat) *big.Rat { return number.Exact(op, a, b) }
	return spanning(corner(x.low, y.low), corner(x.low, y.high), corner(x.high, y.low), corner(x.high, y.high))
}

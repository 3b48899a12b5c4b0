package pointers

import (
	"iter"
	"math/big"
	"slices"
	"strconv"
)

// MaxFractionBits bounds the numerator and the denominator of every number in a
// Fractional task; beyond it is an overflow. Some 2,400 digits allow over a
// thousand steps of compound interest, and keep one operation under a millisecond.
const MaxFractionBits = 8192

// Decimal is a number as a file writes it: Digits divided by ten to the power of
// Places. Digits does not end in 0 unless Places is 0, so equal numbers are ==.
type Decimal struct {
	Digits int64
	Places int16
}

// Rat returns the number as a new rational.
func (d Decimal) Rat() *big.Rat {
	const ten = 10
	if d.Places == 0 {
		return new(big.Rat).SetInt64(d.Digits)
	}
	power := new(big.Int).Exp(big.NewInt(ten), big.NewInt(int64(d.Places)), nil)
	return new(big.Rat).SetFrac(big.NewInt(d.Digits), power)
}

func (d Decimal) String() string {
	if d.Places == 0 {
		return strconv.FormatInt(d.Digits, 10)
	}
	return d.Rat().FloatString(int(d.Places))
}

// Fractional reports whether a task can have numbers that are not whole: it has a
// decimal or a division anywhere. Any other computes with 64-bit integers.
func (in *Instance) Fractional() bool {
	goal := in.Goal.AsWritten()
	hasPlaces := func(f Facts) bool { return f.Places != nil }
	return in.divided || in.Domain.analysis().fractional ||
		slices.ContainsFunc(in.Init, hasPlaces) || slices.ContainsFunc(goal.Wanted, hasPlaces) ||
		goal.Rest.fractional() || in.Metric != nil && in.Metric.Value.fractional() ||
		in.Network != nil && in.Network.Pre.fractional()
}

func (d *Domain) isFractional() bool {
	for f := range d.conditions() {
		if f.fractional() {
			return true
		}
	}
	return slices.ContainsFunc(d.Schemas, func(s Schema) bool {
		return slices.ContainsFunc(s.Effects, func(e Effect) bool { return e.Value.fractional() })
	})
}

// conditions yields every formula that the domain's actions, methods and rules test.
func (d *Domain) conditions() iter.Seq[Formula] {
	var all []Formula
	for _, s := range d.Schemas {
		all = append(all, s.Pre)
		for _, e := range s.Effects {
			all = append(all, e.When)
		}
	}
	for _, m := range d.Methods {
		all = append(all, m.Pre)
	}
	for _, r := range slices.Concat(d.Strata...) {
		all = append(all, r.Body)
	}
	return slices.Values(all)
}

func (f Formula) fractional() bool {
	return slices.ContainsFunc(f.Sides, Expr.fractional) || slices.ContainsFunc(f.Subs, Formula.fractional)
}

func (e Expr) fractional() bool {
	return e.Places != 0 || e.Op == Divide || slices.ContainsFunc(e.Args, Expr.fractional)
}

package checker

import (
	"math"
	"math/big"

	"bfgp/internal/files/format"
	"bfgp/pointers"
)

// number is an exact value. It has a ratio only if it is no 64-bit integer, so
// that a task without fractions allocates nothing. The zero value is 0.
type number struct {
	whole int64
	ratio *big.Rat // never changed
}

// one is the value of a true atom.
func one() number { return number{whole: 1} }

func numberOf(r *big.Rat) number {
	if r.IsInt() && r.Num().IsInt64() && r.Num().Int64() != inRatios {
		return number{whole: r.Num().Int64()}
	}
	return number{ratio: r}
}

func decimal(d pointers.Decimal) number {
	if d.Places == 0 {
		return number{whole: d.Digits}
	}
	return numberOf(d.Rat())
}

// rat returns a rational that the caller must not change.
func (n number) rat() *big.Rat {
	if n.ratio == nil {
		return new(big.Rat).SetInt64(n.whole)
	}
	return n.ratio
}

func (n number) isZero() bool { return n == number{} }

func (n number) String() string { return format.Number(n.rat()) }

// is reports whether n stands in a relation to m.
func (n number) is(rel pointers.Relation, m number) bool {
	if n.ratio == nil && m.ratio == nil {
		return rel.Holds(n.whole, m.whole)
	}
	return rel.Holds(int64(n.rat().Cmp(m.rat())), 0)
}

// arithmetic computes exactly and then asks whether the result fits, so that it
// shares no overflow test with the interpreter that it checks.
func (e *evaluator) arithmetic(op pointers.ExprOp, a, b number) (result number, defined bool) {
	if op == pointers.Divide && b.isZero() {
		e.undefined = divisionByZero
		return number{}, false
	}
	switch {
	case e.unlimited:
		result, _ = rational(op, a.rat(), b.rat())
		return result, true
	case e.fractional:
		result, defined = rational(op, a.rat(), b.rat())
	default:
		result, defined = integer(op, a.whole, b.whole)
	}
	e.overflow = e.overflow || !defined
	return result, defined
}

func integer(op pointers.ExprOp, a, b int64) (result number, fits bool) {
	var exact big.Int
	switch op {
	case pointers.Plus:
		exact.Add(big.NewInt(a), big.NewInt(b))
	case pointers.Minus:
		exact.Sub(big.NewInt(a), big.NewInt(b))
	default:
		exact.Mul(big.NewInt(a), big.NewInt(b))
	}
	return number{whole: exact.Int64()}, exact.IsInt64() && exact.Int64() != math.MinInt64 // the range is symmetric
}

func rational(op pointers.ExprOp, a, b *big.Rat) (result number, fits bool) {
	exact := new(big.Rat)
	switch op {
	case pointers.Plus:
		exact.Add(a, b)
	case pointers.Minus:
		exact.Sub(a, b)
	case pointers.Times:
		exact.Mul(a, b)
	default:
		exact.Quo(a, b)
	}
	return numberOf(exact), max(exact.Num().BitLen(), exact.Denom().BitLen()) <= pointers.MaxFractionBits
}

// Package number is the exact arithmetic of the interpreter and the planners.
//
// A state holds each number as one int64, its code, and equal numbers have equal
// codes, so states are compared, hashed and undone without knowing what they hold.
// In a task of integers a number is its own code. In a task with decimals or
// division, the code of a number with at most six places is its millionths: such
// codes add and compare as integers do. Any other rational is kept in a table.
//
// Nothing is ever rounded. A result that is too large to keep is an overflow.
// The plan checker does not use this package.
package number

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"bfgp/pointers"
)

const (
	// Undefined is the code of a number that has no value, such as a quotient by zero.
	Undefined = math.MinInt64

	// places is more than models use, and leaves room for values up to 10¹².
	places, million = 6, 1_000_000
	// The codes of millionths lie strictly within ±plainLimit, so two add without overflow.
	plainLimit = 1 << 61
	// firstTabled is the code of the table's first entry.
	firstTabled = 1 << 62
	// An operation on rationals of w words takes about as long as so many instructions, plus w².
	rationalWork = 128
)

// System codes the numbers of one task. Its zero value is for integers. It is not
// safe for concurrent use, and codes mean nothing to another System.
type System struct {
	// Work adds up the time of operations on rationals, in the interpreter's instructions.
	// Those on plain codes are free. The owner may reset it.
	Work int64

	decimal bool
	table   []*big.Rat
	codes   map[string]int64 // of the table's entries
}

// For returns a fresh System for an instance.
func For(in *pointers.Instance) System { return System{decimal: in.Fractional()} }

// Rationals returns a fresh System for fractions, in which the sums of any task's integers fit too.
func Rationals() System { return System{decimal: true} }

// Import returns the code of a number that another System has coded, and whether it has one.
func (s *System) Import(from *System, code int64) (imported int64, fits bool) {
	switch {
	case code == Undefined:
		return code, true
	case !s.decimal:
		return from.Whole(code)
	case !from.decimal:
		return s.Code(pointers.Decimal{Digits: code}), true
	case from.Plain(code):
		return code, true
	}
	return s.code(from.Rat(code))
}

// Decimal reports whether codes differ from the integers that they stand for.
func (s *System) Decimal() bool { return s.decimal }

// One is the code of 1.
func (s *System) One() int64 {
	if s.decimal {
		return million
	}
	return 1
}

// Plain reports whether a defined code is its number times One.
func (s *System) Plain(code int64) bool { return !s.decimal || code < firstTabled }

// Code returns the code of a number from a file. In a System of integers it must be whole.
func (s *System) Code(d pointers.Decimal) int64 {
	if !s.decimal {
		return d.Digits
	}
	code, fits := d.Digits, d.Places <= places
	for i := d.Places; fits && i < places; i++ {
		code, fits = multiply(code, 10)
	}
	if fits && isPlain(code) {
		return code
	}
	code, _ = s.code(d.Rat()) // files hold no number that overflows
	return code
}

// Rat returns the number of a defined code. The caller must not change it.
func (s *System) Rat(code int64) *big.Rat {
	if s.Plain(code) {
		return big.NewRat(code, s.One())
	}
	return s.table[code-firstTabled]
}

// Whole returns the number of a defined code, rounded toward zero and brought within
// ±(2⁶³−1), and whether that left it as it was.
func (s *System) Whole(code int64) (n int64, exact bool) {
	if s.Plain(code) {
		return code / s.One(), code%s.One() == 0
	}
	r := s.Rat(code)
	whole := new(big.Int).Quo(r.Num(), r.Denom())
	if whole.BitLen() >= 64 {
		return int64(r.Sign()) * math.MaxInt64, false
	}
	return whole.Int64(), r.IsInt()
}

// Float returns the nearest float64 to the number of a defined code, or one beside it.
func (s *System) Float(code int64) float64 {
	if s.Plain(code) {
		return float64(code) / float64(s.One())
	}
	value, _ := s.table[code-firstTabled].Float64()
	return value
}

// Compare compares the numbers of two defined codes, as cmp.Compare does.
func (s *System) Compare(a, b int64) int {
	if a == b || s.Plain(a) && s.Plain(b) {
		return cmp.Compare(a, b)
	}
	x, y := s.operands(a, b)
	return x.Cmp(y)
}

// operands returns the numbers of two codes, and counts the Work of an operation on them.
func (s *System) operands(a, b int64) (x, y *big.Rat) {
	x, y = s.Rat(a), s.Rat(b)
	words := int64(x.Num().BitLen()+x.Denom().BitLen()+y.Num().BitLen()+y.Denom().BitLen()) / 64
	s.Work += rationalWork + words*words
	return x, y
}

// Apply computes a op b. The result is Undefined if either is, or if op divides
// by zero. It reports false on overflow.
func (s *System) Apply(op pointers.ExprOp, a, b int64) (result int64, fits bool) {
	switch {
	case a == Undefined || b == Undefined || op == pointers.Divide && b == 0:
		return Undefined, true
	case !s.decimal:
		return integers(op, a, b)
	case s.Plain(a) && s.Plain(b):
		if result, exact := millionths(op, a, b); exact && isPlain(result) {
			return result, true
		}
	}
	x, y := s.operands(a, b)
	return s.code(Exact(op, x, y))
}

// Exact computes x op y as a new rational, with no limit on its size. Nil stands
// for an undefined number, which a quotient by zero is.
func Exact(op pointers.ExprOp, x, y *big.Rat) *big.Rat {
	switch {
	case x == nil, y == nil, op == pointers.Divide && y.Sign() == 0:
		return nil
	case op == pointers.Plus:
		return new(big.Rat).Add(x, y)
	case op == pointers.Minus:
		return new(big.Rat).Sub(x, y)
	case op == pointers.Times:
		return new(big.Rat).Mul(x, y)
	}
	return new(big.Rat).Quo(x, y)
}

// Tabled counts the numbers in the table, which only Forget and Compact make smaller.
func (s *System) Tabled() int { return len(s.table) }

// Forget drops the numbers that were tabled after there were n. No code of theirs may be left in use.
func (s *System) Forget(n int) {
	for _, r := range s.table[n:] {
		delete(s.codes, key(r))
	}
	s.table = slices.Delete(s.table, n, len(s.table))
}

// Compact is Forget for all but the numbers whose codes are in use, which it gives new codes.
func (s *System) Compact(n int, inUse []*int64) {
	kept := map[*int64]*big.Rat{}
	for _, code := range inUse {
		if !s.Plain(*code) {
			kept[code] = s.Rat(*code)
		}
	}
	s.Forget(n)
	for _, code := range inUse {
		if r := kept[code]; r != nil {
			*code, _ = s.code(r)
		}
	}
}

func (s *System) code(r *big.Rat) (code int64, fits bool) {
	if max(r.Num().BitLen(), r.Denom().BitLen()) > pointers.MaxFractionBits {
		return 0, false
	}
	if r.Num().IsInt64() && r.Denom().IsInt64() && million%r.Denom().Int64() == 0 {
		if code, fits := multiply(r.Num().Int64(), million/r.Denom().Int64()); fits && isPlain(code) {
			return code, true
		}
	}
	name := key(r)
	code, known := s.codes[name]
	if !known {
		if s.codes == nil {
			s.codes = map[string]int64{}
		}
		code = firstTabled + int64(len(s.table))
		s.table, s.codes[name] = append(s.table, r), code
	}
	return code, true
}

func key(r *big.Rat) string {
	bytes, _ := r.GobEncode() // it fails only beyond 2³² bytes
	return string(bytes)
}

func isPlain(code int64) bool { return -plainLimit < code && code < plainLimit }

// integers computes within ±(2⁶³−1). No task of integers divides.
func integers(op pointers.ExprOp, a, b int64) (result int64, fits bool) {
	if op == pointers.Times {
		return multiply(a, b)
	}
	if op == pointers.Minus {
		b = -b
	}
	sum := a + b
	return sum, (sum > a) == (b > 0) && sum != Undefined
}

func multiply(a, b int64) (product int64, fits bool) {
	high, low := bits.Mul64(magnitude(a), magnitude(b))
	return a * b, high == 0 && low <= math.MaxInt64
}

// millionths computes on plain codes, if the result is a whole number of millionths.
func millionths(op pointers.ExprOp, a, b int64) (result int64, exact bool) {
	switch op {
	case pointers.Times:
		return scaled(a, b, million)
	case pointers.Divide:
		return scaled(a, million, b)
	default:
		return integers(op, a, b)
	}
}

// scaled is a·b/c, if that is an int64.
func scaled(a, b, c int64) (result int64, exact bool) {
	high, low := bits.Mul64(magnitude(a), magnitude(b))
	if high >= magnitude(c) {
		return 0, false
	}
	quotient, remainder := bits.Div64(high, low, magnitude(c))
	result = int64(quotient)
	if a^b^c < 0 {
		result = -result
	}
	return result, remainder == 0 && quotient <= math.MaxInt64
}

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

package number

import (
	"math/big"

	"bfgp/pointers"
)

// FloorDivide gives a / b rounded down and what remains, which has the sign of b. Both are 0 if b is.
func FloorDivide(a, b int64) (quotient, remainder int64) {
	if b == 0 {
		return 0, 0
	}
	quotient, remainder = a/b, a%b
	if remainder != 0 && remainder^b < 0 {
		return quotient - 1, remainder + b
	}
	return quotient, remainder
}

// Quotient is the first result of FloorDivide, for two defined codes. It reports false on overflow.
func (s *System) Quotient(a, b int64) (result int64, fits bool) {
	if b == 0 || s.Plain(a) && s.Plain(b) {
		quotient, _ := FloorDivide(a, b)
		return s.Code(pointers.Decimal{Digits: quotient}), true
	}
	return s.code(floorOf(s.operands(a, b)))
}

// Remainder is its second result.
func (s *System) Remainder(a, b int64) (result int64, fits bool) {
	if b == 0 || s.Plain(a) && s.Plain(b) {
		_, remainder := FloorDivide(a, b)
		return remainder, true
	}
	x, y := s.operands(a, b)
	return s.code(Exact(pointers.Minus, x, Exact(pointers.Times, floorOf(x, y), y)))
}

func floorOf(x, y *big.Rat) *big.Rat {
	ratio := Exact(pointers.Divide, x, y)
	return new(big.Rat).SetInt(new(big.Int).Div(ratio.Num(), ratio.Denom()))
}

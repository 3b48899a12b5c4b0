package number

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"bfgp/pointers"
)

var operators = [...]pointers.ExprOp{pointers.Plus, pointers.Minus, pointers.Times, pointers.Divide}

func slowly(op pointers.ExprOp, a, b *big.Rat) *big.Rat {
	methods := map[pointers.ExprOp]func(z, a, b *big.Rat) *big.Rat{
		pointers.Plus: (*big.Rat).Add, pointers.Minus: (*big.Rat).Sub, pointers.Times: (*big.Rat).Mul, pointers.Divide: (*big.Rat).Quo,
	}
	return methods[op](new(big.Rat), a, b)
}

func randomDigits(rng *rand.Rand) int64 {
	edges := [...]int64{0, 1, 3, 10, million, plainLimit / million, plainLimit, math.MaxInt64, rng.Int64N(100), rng.Int64() >> rng.IntN(63)}
	return max(edges[rng.IntN(len(edges))]-rng.Int64N(2), 0) * (1 - 2*rng.Int64N(2))
}

func TestDecimalsAgreeWithRationals(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	s, seen := System{decimal: true}, map[string]int64{}
	var codes []int64
	keep := func(code int64, want *big.Rat) {
		if s.Rat(code).Cmp(want) != 0 {
			t.Fatalf("got %v, want %v", s.Rat(code), want)
		}
		if earlier, ok := seen[want.String()]; ok && earlier != code {
			t.Fatalf("%v has the codes %d and %d", want, earlier, code)
		}
		seen[want.String()], codes = code, append(codes, code)
	}
	for range 10_000 {
		d := pointers.Decimal{Digits: randomDigits(rng), Places: int16(rng.IntN(9))}
		keep(s.Code(d), d.Rat())
		a, b, op := codes[rng.IntN(len(codes))], codes[rng.IntN(len(codes))], operators[rng.IntN(4)]
		if got, want := s.Compare(a, b), s.Rat(a).Cmp(s.Rat(b)); got != want {
			t.Fatalf("%v against %v gives %d", s.Rat(a), s.Rat(b), got)
		}
		result, fits := s.Apply(op, a, b)
		if (result == Undefined) != (op == pointers.Divide && s.Rat(b).Sign() == 0) {
			t.Fatalf("%v op%d %v has the code %d", s.Rat(a), op, s.Rat(b), result)
		}
		if fits && result != Undefined {
			keep(result, slowly(op, s.Rat(a), s.Rat(b)))
		}
	}
}

func TestIntegersOverflowBeyondTheirRange(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var s System
	for range 10_000 {
		a, b, op := randomDigits(rng), randomDigits(rng), operators[rng.IntN(3)]
		want := slowly(op, s.Rat(a), s.Rat(b)).Num()
		if got, fits := s.Apply(op, a, b); fits != (want.BitLen() < 64) || fits && got != want.Int64() {
			t.Fatalf("%d op%d %d gives %d, %v; want %v", a, op, b, got, fits, want)
		}
	}
}

func TestAFractionOverflowsAndCanBeForgotten(t *testing.T) {
	s := System{decimal: true}
	three := s.Code(pointers.Decimal{Digits: 3})
	third, _ := s.Apply(pointers.Divide, s.One(), three)
	squarings := 0
	for x, fits := third, true; fits; squarings++ {
		x, fits = s.Apply(pointers.Times, x, x)
	}
	if squarings != 13 { // 3 to the 2¹³ has 12,985 bits
		t.Errorf("squaring a third overflows in round %d, want 13", squarings)
	}
	s.Forget(1)
	ninth, _ := s.Apply(pointers.Divide, third, three)
	if s.Tabled() != 2 || s.Rat(ninth).Cmp(big.NewRat(1, 9)) != 0 {
		t.Errorf("a ninth is %v, in a table of %d", s.Rat(ninth), s.Tabled())
	}
}

package stages

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"bfgp/domains/vectors"
)

// constants are those that terms are built from. Thresholds, and the two numbers of a
// linear function, are not among them: they are solved for.
type constants struct {
	operands, factors []int64
	hasArgument       bool
}

// constantsOf adds to the small numbers those that the outputs suggest.
func constantsOf(examples []vectors.Pair, hasArgument bool) constants {
	c := constants{operands: []int64{0, 1, 2, -1}, hasArgument: hasArgument}
	for n := int64(2); n <= smallFactor; n++ {
		c.factors = append(c.factors, n)
	}
	var ins, outs []int64
	for _, e := range examples {
		ins, outs = append(ins, e.In...), append(outs, e.Out...)
	}
	if len(ins) == 0 || len(outs) == 0 {
		return c
	}
	slices.Sort(outs)
	least, most := outs[0], outs[len(outs)-1]
	// A bound that a function imposes, or a default that it gives, comes up again and again.
	frequent := slices.Compact(slices.Clone(outs))
	if len(frequent) > fewOutputs {
		frequent = []int64{least, most, commonest(outs)}
	}
	for _, n := range frequent {
		first := slices.Index(outs, n)
		if first+1 < len(outs) && outs[first+1] == n && !slices.Contains(c.operands, n) {
			c.operands = append(c.operands, n)
		}
	}
	if most > math.MaxInt64/2 {
		return c
	}
	// A remainder stays just below its modulus, multiples share a divisor, and a quotient shrinks by its own.
	shrinkage := slices.Max(ins) / max(most, 1)
	for _, n := range []int64{most + 1, roundest(most+1, most+1+most/8), commonDivisor(outs), shrinkage, roundest(shrinkage-shrinkage/4, shrinkage)} {
		if n > smallFactor && !slices.Contains(c.factors, n) {
			c.factors = append(c.factors, n)
		}
	}
	return c
}

func commonest(sorted []int64) (n int64) {
	longest, start := 0, 0
	for i := range sorted {
		if sorted[i] != sorted[start] {
			start = i
		}
		if i-start >= longest {
			longest, n = i-start+1, sorted[i]
		}
	}
	return n
}

func commonDivisor(numbers []int64) int64 {
	divisor := new(big.Int)
	for _, n := range numbers {
		divisor.GCD(nil, nil, divisor, big.NewInt(n))
	}
	return divisor.Int64()
}

// roundest is the number from low to high that a person would likeliest have chosen.
func roundest(low, high int64) int64 {
	switch {
	case low <= 0 && high >= 0:
		return 0
	case high < 0:
		return -roundest(-high, -low)
	}
	for power := int64(1e18); power > 1; power /= 10 {
		for _, unit := range []int64{power, power / 2} {
			if n := high - high%unit; n >= low {
				return n
			}
		}
	}
	return low
}

// roundness is the largest of 1, 5, 10, 50 and so on that divides a number.
func roundness(n int64) int64 {
	for power := int64(1e18); power > 1; power /= 10 {
		for _, unit := range []int64{power, power / 2} {
			if n%unit == 0 {
				return unit
			}
		}
	}
	return 1
}

// landmarks are the roundest of some numbers and of the numbers between them, the roundest first.
func landmarks(numbers []int64) []int64 {
	sorted := slices.Compact(slices.Sorted(slices.Values(numbers)))
	marks := slices.Clone(sorted)
	for i := 1; i < len(sorted); i++ {
		marks = append(marks, roundest(sorted[i-1], sorted[i]))
	}
	slices.SortFunc(marks, func(a, b int64) int { return cmp.Or(cmp.Compare(roundness(b), roundness(a)), cmp.Compare(a, b)) })
	marks = slices.Compact(marks)
	return marks[:min(len(marks), mostThresholds)]
}

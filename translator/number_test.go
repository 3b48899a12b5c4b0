package translator

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bfgp/internal/files/format"
	"bfgp/internal/testkit"
)

func TestDecimalsAgainstRationals(t *testing.T) {
	d := postProblem().Domain
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[-+]?[019]{1,20}(\.[057]{0,19})?([eE]-?[12]?[0-9])?`).Draw(t, "number")
		want, _ := new(big.Rat).SetString(text)
		digits := new(big.Rat).Abs(want)
		for !digits.IsInt() {
			digits.Mul(digits, big.NewRat(10, 1))
		}
		fits := digits.Cmp(big.NewRat(math.MaxInt64, 1)) <= 0
		got, err := format.Literal(text)
		if fits != (err == nil) || fits && (got.Rat().Cmp(want) != 0 || got.Places > 0 && got.Digits%10 == 0) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
		checkProblem(t, d, "(define (problem p) (:objects v w - van) (:init (= (fuel w) 1) (= (fuel v) "+text+")) (:goal (and (= (fuel v) "+text+"))))")
	})
}

func TestNumbersAsTheyAreTyped(t *testing.T) {
	d := postProblem().Domain
	for text, want := range map[string]string{
		"1.": "1", ".5": "0.5", "-.5": "-0.5", "+2.50": "2.5", "1e-3": "0.001", "1.5E+2": "150", "-0.0": "0", "-0.25": "-0.25", "007.10": "7.1",
		"0.30000000000000004":    "0.30000000000000004",
		"1.2246467991473532e-16": "0.00000000000000012246467991473532",
		"2.50000000000000000000": "2.5",
		"5e-324":                 "0." + strings.Repeat("0", 323) + "5",
	} {
		in := testkit.Must(checkBulk(t, d, "(define (problem p) (:objects v - van) (:init (= (fuel v) "+text+")) (:goal ()))"))
		if got := format.Problem(in); !strings.Contains(got, "(= (fuel v) "+want+")") || in.Fractional() != strings.Contains(want, ".") {
			t.Errorf("%s gives %s", text, got)
		}
	}
}

package format

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"bfgp/pointers"
)

// MaxLiteralPlaces lets a file hold any number that a 64-bit float prints as.
const MaxLiteralPlaces = 400

// ErrNoNumber is a text that does not have the form of a number.
var ErrNoNumber = errors.New("expected a number")

// TooLarge is the error for a whole number beyond 64 bits.
func TooLarge(text string) error { return fmt.Errorf("the number %q does not fit in 64 bits", text) }

// Literal reads 3, 3.0, .5 or 1e-3. It is exact, which floats are not, and
// linear in the text, which big.Rat is not.
func Literal(text string) (number pointers.Decimal, err error) {
	mantissa, exponent, scientific := strings.Cut(strings.ToLower(text), "e")
	unsigned := strings.TrimLeft(mantissa, "+-")
	sign := mantissa[:len(mantissa)-len(unsigned)]
	whole, fraction, _ := strings.Cut(unsigned, ".")
	digits := whole + fraction
	if len(sign) > 1 || digits == "" || strings.Trim(digits, "0123456789") != "" {
		return number, ErrNoNumber
	}
	significant := strings.TrimRight(digits, "0")
	zeros := int64(len(whole) - len(significant)) // after those digits; if negative, the places
	if scientific {
		shift, err := strconv.ParseInt(exponent, 10, 32)
		if errors.Is(err, strconv.ErrSyntax) {
			return number, ErrNoNumber
		}
		zeros += shift // one that is out of range is clamped, and refused below
	}
	if significant == "" {
		return number, nil
	}
	const tooMany = 19 // zeros after any other digit overflow an int64
	value, err := strconv.ParseInt(sign+significant+strings.Repeat("0", int(min(max(zeros, 0), tooMany))), 10, 64)
	fits := err == nil && (zeros >= 0 || value != math.MinInt64)
	switch {
	case zeros < -MaxLiteralPlaces, zeros < 0 && !fits:
		return number, fmt.Errorf("the number %q has more than the limit of 18 significant digits, or of %d places; round it", text, MaxLiteralPlaces)
	case !fits:
		return number, TooLarge(text)
	}
	return pointers.Decimal{Digits: value, Places: int16(max(-zeros, 0))}, nil
}

package translator

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"bfgp/pointers"
)

func isDigit(c byte) bool { return c-'0' < 10 }

func isBit(value int64) bool { return value == 0 || value == 1 }

// isNumber reports whether a word starts as a number does.
func (w word) isNumber() bool {
	digits := strings.TrimLeft(w.text, "+-.")
	return digits != "" && isDigit(digits[0])
}

// maxPlaces lets a file hold any number that a 64-bit float prints as.
const maxPlaces = 400

func (r *resolver) number(w word) pointers.Decimal {
	number, err := parseDecimal(w.text)
	switch {
	case errors.Is(err, errTooPrecise):
		r.fail(w, "the number %s has more than the limit of 18 significant digits, or of %d places; round it", w, maxPlaces)
	case errors.Is(err, strconv.ErrRange):
		r.fail(w, "the number %s does not fit in 64 bits", w)
	case err != nil:
		r.fail(w, "expected a number, found %s", w)
	case number.Places != 0 && r.syntax == bfgpText:
		unsupported(r.file, w, "non-integer values in BFGP++ text")
	}
	return number
}

// refuseDecimalComma stops at 1,5 among the items of a list.
func (r *resolver) refuseDecimalComma(f form) {
	for i := 1; i+1 < len(f.items); i++ {
		before, after := f.items[i-1], f.items[i+1]
		if f.items[i].is(",") && before.isNumber() && after.isNumber() {
			r.fail(before.word, "a number cannot hold a comma; write decimals with a point, as in 1.5, and thousands with no mark")
		}
	}
}

func constant(number pointers.Decimal) pointers.Expr {
	return pointers.Expr{Value: number.Digits, Places: number.Places}
}

var errTooPrecise = errors.New("too many digits")

// parseDecimal reads 3, 3.0, .5 or 1e-3. It is exact, which floats are not, and
// linear in the text, which big.Rat is not.
func parseDecimal(text string) (number pointers.Decimal, err error) {
	mantissa, exponent, scientific := strings.Cut(strings.ToLower(text), "e")
	unsigned := strings.TrimLeft(mantissa, "+-")
	sign := mantissa[:len(mantissa)-len(unsigned)]
	whole, fraction, _ := strings.Cut(unsigned, ".")
	digits := whole + fraction
	if len(sign) > 1 || digits == "" || strings.Trim(digits, "0123456789") != "" {
		return number, strconv.ErrSyntax
	}
	significant := strings.TrimRight(digits, "0")
	zeros := int64(len(whole) - len(significant)) // after those digits; if negative, the places
	if scientific {
		shift, err := strconv.ParseInt(exponent, 10, 32)
		if errors.Is(err, strconv.ErrSyntax) {
			return number, err
		}
		zeros += shift // one that is out of range is clamped, and refused below
	}
	if significant == "" {
		return number, nil
	}
	const tooMany = 19 // zeros after any other digit overflow an int64
	value, err := strconv.ParseInt(sign+significant+strings.Repeat("0", int(min(max(zeros, 0), tooMany))), 10, 64)
	fits := err == nil && value != math.MinInt64 // the machine keeps that for "undefined"
	switch {
	case zeros < -maxPlaces, zeros < 0 && !fits:
		return number, errTooPrecise
	case !fits:
		return number, strconv.ErrRange
	}
	return pointers.Decimal{Digits: value, Places: int16(max(-zeros, 0))}, nil
}

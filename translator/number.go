package translator

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

func isDigit(c byte) bool { return c-'0' < 10 }

func isBit(value int64) bool { return value == 0 || value == 1 }

// isNumber reports whether a word starts as a number does.
func (w word) isNumber() bool {
	digits := strings.TrimLeft(w.text, "+-.")
	return digits != "" && isDigit(digits[0])
}

func (r *resolver) integer(w word) int64 {
	value, err := parseInteger(w.text)
	switch {
	case errors.Is(err, errFraction):
		unsupported(r.file, w, "non-integer values")
	case errors.Is(err, strconv.ErrRange), value == math.MinInt64: // the machine keeps that for "undefined"
		r.fail(w, "the number %s does not fit in 64 bits", w)
	case err != nil:
		r.fail(w, "expected a number, found %s", w)
	}
	return value
}

var errFraction = errors.New("not a whole number")

// parseInteger reads a whole number, which may be written 3.0 or 1e3. It is
// exact, which floats are not, and linear in the text, which big.Rat is not.
func parseInteger(text string) (int64, error) {
	mantissa, exponent, scientific := strings.Cut(strings.ToLower(text), "e")
	unsigned := strings.TrimLeft(mantissa, "+-")
	sign := mantissa[:len(mantissa)-len(unsigned)]
	whole, fraction, _ := strings.Cut(unsigned, ".")
	digits := whole + fraction
	if len(sign) > 1 || digits == "" || strings.Trim(digits, "0123456789") != "" {
		return 0, strconv.ErrSyntax
	}
	significant := strings.TrimRight(digits, "0")
	zeros := int64(len(whole) - len(significant))
	if scientific {
		shift, err := strconv.ParseInt(exponent, 10, 32)
		if err != nil {
			return 0, err
		}
		zeros += shift
	}
	const tooMany = 19 // zeros after any other digit overflow an int64
	switch {
	case significant == "":
		return 0, nil
	case zeros < 0:
		return 0, errFraction
	}
	return strconv.ParseInt(sign+significant+strings.Repeat("0", int(min(zeros, tooMany))), 10, 64)
}
